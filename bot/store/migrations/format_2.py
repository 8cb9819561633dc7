"""Migrates the rows in each table's state and undo records from format 1 to format 2."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

JsonObject = dict[str, Any]
# (kind, id, row). In an undo record, row is None if it did not exist before the change.
StoredRow = tuple[str, int, JsonObject | None]

CORRUPT_DATA_ERRORS = (ValueError, LookupError, TypeError, AttributeError)
RENAMED_KINDS = {"preset": "shadowrun.preset", "task": "shadowrun.task"}
RENAMED_TAGS = {
    **{tag: f"shadowrun.{tag}" for tag in ("preset", "task", "fight", "teamwork", "interval", "attack")},
    "success test": "shadowrun.success",
    "opposed test": "shadowrun.opposed",
    "check": "coldsun.check",
    "contest": "coldsun.contest",
    "dice": "dice.roll",
}


def rewrite_tables(connection: sqlite3.Connection) -> None:
    """Migrate every table. Corrupt data is left unchanged, to be quarantined when it is next loaded."""
    for (table_id,) in connection.execute("SELECT id FROM tables").fetchall():
        gm_ids = _rewrite_state(connection, table_id)
        _rewrite_undo_records(connection, table_id, gm_ids)


def upgrade_row(kind: str, row_id: int, row: JsonObject | None) -> list[StoredRow]:
    """Return the format 2 rows for one format 1 `row`. A character is split into three rows."""
    if kind == "character":
        parts = _split_character(row) if row else (None, None, None)
        return [
            (part_kind, row_id, part)
            for part_kind, part in zip((kind, "shadowrun.sheet", "shadowrun.state"), parts, strict=True)
        ]
    if row is not None:
        upgrades_by_tag = {
            "fight": _upgrade_fight,
            "attack": _upgrade_attack,
            "contest": _upgrade_contest,
            "interval": _upgrade_interval,
        }
        row = upgrades_by_tag.get(row["type"], dict)(row) | {
            "type": RENAMED_TAGS.get(row["type"], row["type"])
        }
    return [(RENAMED_KINDS.get(kind, kind), row_id, row)]


def _split_character(row: JsonObject) -> tuple[JsonObject, JsonObject, JsonObject]:
    sheet = row.pop("sheet", {})
    edge_left = row.pop("edge_left", 0)
    state = {
        "damage": row.pop("damage", {}),
        "edge_spent": sheet.get("ratings", {}).get("Edge", 0) - edge_left,
        "edge_burnt": row.pop("edge_burnt", 0),
    }
    shared_fields = {"id": row["id"], "player": row["player"]}
    return (
        row,
        {"type": "shadowrun.sheet", "sheet": sheet, **shared_fields},
        {"type": "shadowrun.state", "state": state, **shared_fields},
    )


def _upgrade_fight(row: JsonObject) -> JsonObject:
    fight = row["fight"]
    for combatant in fight.get("combatants", ()):
        combatant["guarding"] = combatant.get("guarding", False) or combatant.get("owes", False)
    member_ids = [combatant["id"] for combatant in fight.get("combatants", ()) if not combatant.get("left")]
    return row | {"members": member_ids, "up": (fight.get("stack") or [None])[-1]}


def _upgrade_attack(row: JsonObject) -> JsonObject:
    """Move the defender's fields into `targets`. Format 1's subrolls were attack, defence, resistance."""
    subrolls = row["sides"]
    profile = row["strike"]
    target: JsonObject = {key: row.pop(key) for key in ("victim", "cover", "full_defence") if key in row}
    armor = row.pop("armor", 0)
    damage_before = row.pop("before", {})
    damage_after = row.pop("after", {})
    if len(subrolls) > 1:
        target["defence"] = 1
    if len(subrolls) > 2:
        damage_value = profile["value"] + _count_hits(subrolls[0]) - _count_hits(subrolls[1])
        amount = [damage_value, profile["track"] if damage_value > armor else "stun"]
        resistance = {"side": 2, "harm": amount, "before": damage_before, "after": damage_after}
        target |= {"armor": armor, "resistance": resistance}
    return row | {"targets": [target]}


def _count_hits(subroll: JsonObject) -> int:
    return sum(face >= 5 for key in ("first", "later") for face in subroll["throw"].get(key, ()))


def _upgrade_contest(row: JsonObject) -> JsonObject:
    name = row.pop("opponent", "")
    return row | ({"opponent": {"name": name}} if name else {})


def _upgrade_interval(row: JsonObject) -> JsonObject:
    return row | {"task": row["task"] | {"type": RENAMED_TAGS["task"]}}


def _rewrite_state(connection: sqlite3.Connection, table_id: int) -> list[int]:
    """Migrate the state rows of `table_id`, and return its GM ids."""
    gm_ids: list[int] = []
    cursor = connection.execute(
        "SELECT kind, id, CAST(data AS BLOB) FROM state WHERE table_id = ?", (table_id,)
    )
    for kind, row_id, data in cursor.fetchall():
        with suppress(*CORRUPT_DATA_ERRORS):
            row = dict(json.loads(data))
            gm_ids += row.get("gms", ())
            new_rows = [
                (table_id, part_kind, row_id, encode_json(part))
                for part_kind, _, part in upgrade_row(kind, row_id, row)
            ]
            connection.execute(
                "DELETE FROM state WHERE (table_id, kind, id) = (?, ?, ?)", (table_id, kind, row_id)
            )
            connection.executemany("INSERT INTO state VALUES (?, ?, ?, ?)", new_rows)
    return gm_ids


def _rewrite_undo_records(connection: sqlite3.Connection, table_id: int, gm_ids: list[int]) -> None:
    hidden_roll_sql = "SELECT 1 FROM log WHERE table_id = ? AND event = ? AND instr(data, '\"visibility\":')"
    cursor = connection.execute("SELECT id, CAST(data AS BLOB) FROM steps WHERE table_id = ?", (table_id,))
    for record_id, data in cursor.fetchall():
        with suppress(*CORRUPT_DATA_ERRORS):
            event_id, author_id, author_name, command, roll_id, previous_rows = json.loads(data)
            if previous_rows[0][0] == "setup":  # Undo never changes who is GM.
                connection.execute("DELETE FROM steps WHERE id = ?", (record_id,))
                continue
            # Format 1 did not record whether a GM's change was public, so its undo reply is ephemeral.
            is_private = (
                author_id in gm_ids or connection.execute(hidden_roll_sql, (table_id, event_id)).fetchone()
            )
            previous_rows = [new_row for old_row in previous_rows for new_row in upgrade_row(*old_row)]
            announced_channel_id = 0 if is_private else table_id
            record = [event_id, author_id, author_name, command, roll_id, previous_rows, announced_channel_id]
            connection.execute("UPDATE steps SET data = ? WHERE id = ?", (encode_json(record), record_id))


def encode_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
