-- Every write of a table's save, as a trigger on one view. A batch of saves is then a single INSERT:
-- one call to SQLite's thread and one commit, with no transaction left open across an await.
CREATE TEMP VIEW writes (op, table_id, id, name, data) AS SELECT NULL, NULL, NULL, NULL, NULL;

-- The log entries of each roll, found by index however old it is. The second SELECT must match log_by_roll.
CREATE TEMP VIEW roll_entries (table_id, roll_id, id) AS
SELECT table_id, event, id FROM log WHERE iif(json_valid(data), json_extract(data, '$.roll'), NULL) = event
UNION ALL
SELECT table_id, iif(json_valid(data), json_extract(data, '$.roll'), NULL), id FROM log INDEXED BY log_by_roll
WHERE iif(json_valid(data), json_extract(data, '$.roll'), NULL) <> event;

-- id is the event id. A duplicate violates the primary key, which fails the whole save.
-- data is the guild id. A guild with activity has not departed, even if the bot is not a member.
CREATE TEMP TRIGGER begin_save INSTEAD OF INSERT ON writes WHEN new.op = 'begin' BEGIN
    INSERT INTO events SELECT new.id WHERE new.id IS NOT NULL;
    INSERT OR IGNORE INTO tables VALUES (new.table_id, new.data);
    DELETE FROM departures WHERE guild_id = new.data;
END;

CREATE TEMP TRIGGER put_row INSTEAD OF INSERT ON writes WHEN new.op = 'put' BEGIN
    INSERT OR REPLACE INTO state VALUES (new.table_id, new.name, new.id, new.data);
END;

CREATE TEMP TRIGGER drop_row INSTEAD OF INSERT ON writes WHEN new.op = 'drop' BEGIN
    DELETE FROM state WHERE table_id = new.table_id AND kind = new.name AND id = new.id;
END;

CREATE TEMP TRIGGER log_roll INSTEAD OF INSERT ON writes WHEN new.op = 'log' BEGIN
    INSERT INTO log (table_id, event, name, data) VALUES (new.table_id, new.id, new.name, new.data);
END;

-- id is the maximum number of undo records to keep.
CREATE TEMP TRIGGER take_step INSTEAD OF INSERT ON writes WHEN new.op = 'step' BEGIN
    INSERT INTO steps (table_id, data) VALUES (new.table_id, new.data);
    DELETE FROM steps WHERE id IN (
        SELECT id FROM steps WHERE table_id = new.table_id ORDER BY id DESC LIMIT -1 OFFSET new.id
    );
END;

-- id is the undone event's id, and data is the id of the roll that it reverts.
CREATE TEMP TRIGGER undo_step INSTEAD OF INSERT ON writes WHEN new.op = 'undo' BEGIN
    DELETE FROM steps WHERE id = (SELECT max(id) FROM steps WHERE table_id = new.table_id);
    UPDATE log SET data = json_set(data, '$.undone', json('true'))
    WHERE event >= new.id AND json_valid(data) AND id IN (
        SELECT id FROM log WHERE table_id = new.table_id AND event = new.id
        UNION ALL
        SELECT id FROM roll_entries WHERE table_id = new.table_id AND roll_id = new.data
    );
END;

-- id is the roll id, which equals its first event id. data lists the ids of the NPCs that it introduces.
CREATE TEMP TRIGGER reveal_roll INSTEAD OF INSERT ON writes WHEN new.op = 'reveal' BEGIN
    UPDATE log SET data = json_remove(
        data,
        '$.visibility',
        iif(json_extract(data, '$.note.who.character') IN (SELECT value FROM json_each(new.data)),
            '$.note.who.hidden', '$.visibility'),
        iif(json_extract(data, '$.note.target.character') IN (SELECT value FROM json_each(new.data)),
            '$.note.target.hidden', '$.visibility')
    )
    WHERE id IN (SELECT id FROM roll_entries WHERE table_id = new.table_id AND roll_id = new.id);
END;

-- id is the roll id, and data maps each outcome key ('$.throw') to its outcome.
CREATE TEMP TRIGGER decide_roll INSTEAD OF INSERT ON writes WHEN new.op = 'decide' BEGIN
    UPDATE log SET data = json_set(
        data, '$.outcome', json_extract(new.data, '$.' || coalesce(json_extract(data, '$.throw'), 0))
    )
    WHERE id IN (SELECT id FROM roll_entries WHERE table_id = new.table_id AND roll_id = new.id);
END;

-- id is the user id. The same save rewrites the undo records without the user's data.
CREATE TEMP TRIGGER forget_user INSTEAD OF INSERT ON writes WHEN new.op = 'forget' BEGIN
    DELETE FROM steps WHERE table_id = new.table_id;
    DELETE FROM set_aside WHERE table_id = new.table_id AND (id = new.id OR instr(data, new.id));
END;

-- id is the user id; name and data are the first and last event id of a range of the log.
-- Deletes the user's entries, and removes the user's id, name and labels from other players' entries.
CREATE TEMP TRIGGER forget_rolls INSTEAD OF INSERT ON writes WHEN new.op = 'forget rolls' BEGIN
    DELETE FROM log
    WHERE table_id = new.table_id AND event BETWEEN new.name AND new.data AND instr(data, new.id) AND iif(
        json_valid(data),
        coalesce(json_extract(data, '$.note.who.player'), json_extract(data, '$.by'), new.id) = new.id,
        true
    );
    UPDATE log SET data = json_remove(json_set(data, '$.by', 0, '$.by_name', ''), '$.note.reason')
    WHERE table_id = new.table_id AND event BETWEEN new.name AND new.data AND instr(data, new.id)
        AND json_extract(data, '$.by') = new.id;
    UPDATE log SET data = json_set(data, '$.roller', 0, '$.label', '')
    WHERE table_id = new.table_id AND event BETWEEN new.name AND new.data AND instr(data, new.id)
        AND json_extract(data, '$.roller') = new.id;
    UPDATE log SET data = json_remove(data, '$.note.target')
    WHERE table_id = new.table_id AND event BETWEEN new.name AND new.data AND instr(data, new.id)
        AND json_extract(data, '$.note.target.player') = new.id;
END;

CREATE TEMP TRIGGER set_row_aside INSTEAD OF INSERT ON writes WHEN new.op = 'row aside' BEGIN
    INSERT INTO set_aside SELECT * FROM state WHERE table_id = new.table_id AND kind = new.name AND id = new.id;
    DELETE FROM state WHERE table_id = new.table_id AND kind = new.name AND id = new.id;
END;

CREATE TEMP TRIGGER set_steps_aside INSTEAD OF INSERT ON writes WHEN new.op = 'steps aside' BEGIN
    INSERT INTO set_aside SELECT table_id, new.name, id, data FROM steps WHERE table_id = new.table_id;
    DELETE FROM steps WHERE table_id = new.table_id;
END;

-- id is the subject id, name the message id and data the channel id. A table keeps the newest 500.
CREATE TEMP TRIGGER note_post INSTEAD OF INSERT ON writes WHEN new.op = 'post' BEGIN
    INSERT OR IGNORE INTO posts SELECT id, new.id, new.name, new.data FROM tables WHERE id = new.table_id;
    DELETE FROM posts WHERE table_id = new.table_id AND subject < (
        SELECT subject FROM posts WHERE table_id = new.table_id ORDER BY subject DESC LIMIT 1 OFFSET 499
    );
END;

CREATE TEMP TRIGGER forget_posts INSTEAD OF INSERT ON writes WHEN new.op = 'unpost' BEGIN
    DELETE FROM posts WHERE table_id = new.table_id AND subject = new.id;
END;
