-- Against an NPC's Defense, a Cold Sun check now hides only the DC, and not the player's own dice.
UPDATE log SET data = json_remove(data, '$.veiled')
WHERE iif(json_valid(data), json_extract(data, '$.note.type') = 'coldsun.check', false);

-- The entries that a later event added to a roll. log_by_table finds the others, whose event id is the roll id.
CREATE INDEX log_by_roll ON log (table_id, iif(json_valid(data), json_extract(data, '$.roll'), NULL))
WHERE iif(json_valid(data), json_extract(data, '$.roll'), NULL) <> event;
