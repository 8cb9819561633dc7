ALTER TABLE state RENAME COLUMN shelf TO kind;

-- Quarantined state rows and undo records that could not be decoded, kept for the host to repair.
CREATE TABLE set_aside (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX set_aside_by_table ON set_aside (table_id);

-- Messages in Discord that show a roll or a change, which is their subject. Undo marks them.
CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    subject INTEGER NOT NULL,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    PRIMARY KEY (table_id, subject, message)
) WITHOUT ROWID;

-- Servers that had the bot as a member at the last check. Only these can be detected as departed.
CREATE TABLE memberships (guild_id INTEGER PRIMARY KEY);
-- Format 1 also counted servers that have the commands and no bot member.
DELETE FROM departures;

-- Format 1 log entries keep their preformatted text, as legacy payloads.
UPDATE log SET data = json_remove(
    json_insert(
        data, '$.note.type', 'worded', '$.note.dice', json('[]'), '$.note.scored', json_extract(data, '$.note.luck')
    ),
    '$.note.luck'
) WHERE json_valid(data);
