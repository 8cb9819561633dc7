-- One channel's game. guild_id is NULL in a DM.
CREATE TABLE tables (id INTEGER PRIMARY KEY, guild_id INTEGER);
CREATE INDEX tables_by_guild ON tables (guild_id);

-- One row for each character, task, fight, open roll and so on, as JSON.
CREATE TABLE state (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, shelf, id)
) WITHOUT ROWID;

-- For undo: the rows of state as they were before each change.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    data TEXT NOT NULL
);
CREATE INDEX steps_by_table ON steps (table_id);

-- The roll log. name is the roller's, folded for comparison.
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    event INTEGER NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX log_by_table ON log (table_id, event);
CREATE INDEX log_by_name ON log (table_id, name, event);

-- Ids of recently processed interactions, for deduplication.
CREATE TABLE events (id INTEGER PRIMARY KEY);

-- Servers that removed the bot, and since when in Unix time.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, since INTEGER NOT NULL);

-- Key-value metadata, such as the hash of the synced commands.
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
