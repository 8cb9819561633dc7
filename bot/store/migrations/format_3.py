"""Migrates the rows in each table's state and undo records, and in each library, from format 2 to format 3.

To change a stored structure, add a function to `UPGRADES_BY_KIND`. It mutates one row, and receives a
snapshot of the table from the time when that row was current.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple, cast

from bot.store.migrations.format_2 import CORRUPT_DATA_ERRORS, JsonObject, encode_json
from bot.store.migrations.format_3_ledgers import LEDGER_KIND, PAGE_KIND, PageBuilder, upgrade_ledger

type Snapshot = dict[str, dict[int, JsonObject]]  # A table's rows, by kind and id.

MACHINE_STATS = {"Pilot", "Response", "System", "Firewall", "Signal"}
LIVING_STATS = {"Body", "Reaction", "Intuition", "Logic", "Willpower"}
WEAPON_PROFILE_KEYS = ("melee", "impact", "burst", "knocks", "suppresses", "blast")


class StoredUndoRecord(NamedTuple):
    id: int
    fields: list[Any]
    rows_before: Snapshot
    rows_after: Snapshot

    @property
    def roll_id(self) -> int | None:
        return cast("int | None", self.fields[4])

    @property
    def changed_rows(self) -> list[tuple[str, int, JsonObject | None]]:
        return cast("list[tuple[str, int, JsonObject | None]]", self.fields[5])


class DerivedTableData(NamedTuple):
    """Data that format 2 did not store, derived from a table's state, log and undo records."""

    introduced_ids: set[int]
    heals_by_roll_id: dict[int, tuple[int, int]]  # The patient's id and the boxes healed, by roll id.
    hidden_names: set[str]  # For a library: names of the hidden NPCs at the tables where its owner is GM.


def rewrite_tables(connection: sqlite3.Connection) -> None:
    """Migrate every table. Corrupt data is left unchanged, to be quarantined when it is next loaded."""
    table_ids = [table_id for (table_id,) in connection.execute("SELECT id FROM tables")]
    hidden_names: dict[int, set[str]] = {}
    for table_id in table_ids:
        with suppress(*CORRUPT_DATA_ERRORS):
            for gm_id, name in _list_hidden_npcs(_load_state(connection, table_id)):
                hidden_names.setdefault(gm_id, set()).add(name)
    for table_id in table_ids:  # A library's id is its owner's.
        _rewrite_table(connection, table_id, hidden_names.get(table_id, set()))


def _rewrite_table(connection: sqlite3.Connection, table_id: int, hidden_names: set[str]) -> None:
    state = _load_state(connection, table_id)
    undo_records = list(_load_undo_records(connection, table_id, state))
    derived_data = DerivedTableData(
        _collect_introduced_ids(connection, table_id, state, undo_records),
        _collect_heals(undo_records),
        hidden_names,
    )
    for kind, rows in state.items():
        for row_id, row in rows.items():
            upgraded = _upgrade_row(kind, row, state, derived_data)
            if upgraded != row:
                sql = "UPDATE state SET data = ? WHERE (table_id, kind, id) = (?, ?, ?)"
                connection.execute(sql, (encode_json(upgraded), table_id, kind, row_id))
    page_builder = PageBuilder()
    for ledger in state.get(LEDGER_KIND, {}).values():
        for page_id, page in page_builder.build_pages(ledger).items():
            sql = "INSERT INTO state VALUES (?, ?, ?, ?)"
            connection.execute(sql, (table_id, PAGE_KIND, page_id, encode_json(page)))
    for record in undo_records:
        ledgers_after = record.rows_after.get(LEDGER_KIND, {})
        previous_pages = [
            previous_page
            for kind, row_id, row in record.changed_rows
            if kind == LEDGER_KIND
            for previous_page in page_builder.list_previous_pages(row, ledgers_after.get(row_id))
        ]
        record.fields[5] = [
            (kind, row_id, row and _upgrade_row(kind, row, record.rows_before, derived_data))
            for kind, row_id, row in record.changed_rows
        ] + previous_pages
        connection.execute("UPDATE steps SET data = ? WHERE id = ?", (encode_json(record.fields), record.id))


def _upgrade_row(
    kind: str, row: JsonObject, snapshot: Snapshot, derived_data: DerivedTableData
) -> JsonObject:
    if kind in UPGRADES_BY_KIND:
        with suppress(*CORRUPT_DATA_ERRORS):
            upgraded = deepcopy(row)
            UPGRADES_BY_KIND[kind](upgraded, snapshot, derived_data)
            return upgraded
    return row


def _upgrade_character(row: JsonObject, snapshot: Snapshot, derived_data: DerivedTableData) -> None:
    if row["player"] is None and row["id"] in derived_data.introduced_ids:
        row["introduced"] = True
    if row["name"].casefold() in derived_data.hidden_names:
        row["hidden"] = True
    if _was_transferred(row, snapshot):
        row["master"] = _find_new_owner_id(row, snapshot)
    if row.pop("extra", False):
        row["batch"] = row["name"].rpartition(" ")[0]


def _upgrade_roll(row: JsonObject, snapshot: Snapshot, derived_data: DerivedTableData) -> None:
    """Tag the attack profile, which had the fields of every type of attack."""
    profile = row.get("strike")
    if profile is None:
        return
    if "program" in profile:
        profile["type"] = "program"
        for key in WEAPON_PROFILE_KEYS:
            profile.pop(key, None)
    elif "direct" in profile:
        profile["type"] = "direct_spell"
    elif "countered" in profile:
        profile["type"] = "spell"
    else:
        profile["type"] = "weapon"


def _upgrade_sheet(row: JsonObject, snapshot: Snapshot, derived_data: DerivedTableData) -> None:
    sheet = row["sheet"]
    stats = set(sheet.get("ratings", ()))
    has_living_stats = stats & LIVING_STATS or sheet.get("skills") or sheet.get("groups")
    is_node = stats & MACHINE_STATS and not has_living_stats
    if "nature" not in sheet and (is_node or sheet.get("metatype") in ("IC", "Black IC")):
        sheet["nature"] = "software"
    for owned_character in snapshot.get("character", {}).values():
        if owned_character.get("master") == row["id"] and _was_transferred(owned_character, snapshot):
            vehicles = row["sheet"].get("vehicles", {})
            vehicles.pop(_get_sheet(owned_character["id"], snapshot).get("metatype"), None)


def _upgrade_state(row: JsonObject, snapshot: Snapshot, derived_data: DerivedTableData) -> None:
    state = row["state"]
    drone = snapshot.get("character", {}).get(state.get("drone"))
    if drone and _was_transferred(drone, snapshot):
        del state["drone"]
    for spell in state.get("sustained", ()):
        if spell.get("turns") and spell["id"] in derived_data.heals_by_roll_id:
            spell["subject"], spell["healed_boxes"] = derived_data.heals_by_roll_id[spell["id"]]


UPGRADES_BY_KIND: dict[str, Callable[[JsonObject, Snapshot, DerivedTableData], None]] = {
    "character": _upgrade_character,
    "roll": _upgrade_roll,
    "shadowrun.sheet": _upgrade_sheet,
    "shadowrun.state": _upgrade_state,
    LEDGER_KIND: lambda row, *_: upgrade_ledger(row),
}


def _was_transferred(owned_character: JsonObject, snapshot: Snapshot) -> bool:
    """Return whether `owned_character` and its owner have different players, which format 2 allowed."""
    owner = snapshot["character"].get(owned_character.get("master", 0))
    return owner is not None and owner["player"] != owned_character["player"]


def _find_new_owner_id(owned_character: JsonObject, snapshot: Snapshot) -> int | None:
    """Return the id of the player's newest unowned character with no vehicle of the same name, or None."""
    vehicle_name = _get_sheet(owned_character["id"], snapshot).get("metatype")
    candidate_ids = (
        character_id
        for character_id, character in snapshot["character"].items()
        if character["player"] == owned_character["player"] and not character.get("master")
        if vehicle_name not in _get_sheet(character_id, snapshot).get("vehicles", ())
    )
    return max(candidate_ids, default=None)


def _get_sheet(character_id: int, snapshot: Snapshot) -> JsonObject:
    return dict(snapshot.get("shadowrun.sheet", {}).get(character_id, {}).get("sheet", {}))


def _collect_introduced_ids(
    connection: sqlite3.Connection, table_id: int, state: Snapshot, undo_records: list[StoredUndoRecord]
) -> set[int]:
    """Return the ids of the characters that appeared in a public log entry or in a fight."""
    sql = (
        "SELECT DISTINCT json_extract(data, '$.note.who.character') FROM log WHERE table_id = ? AND iif("
        "json_valid(data), json_extract(data, '$.visibility') IS NULL"
        " AND json_extract(data, '$.note.who.hidden') IS NULL, false)"
    )
    introduced_ids = {character_id for (character_id,) in connection.execute(sql, (table_id,))}
    for snapshot in (state, *(record.rows_before for record in undo_records)):
        with suppress(*CORRUPT_DATA_ERRORS):
            for fight_row in snapshot.get("fight", {}).values():
                introduced_ids.update(fight_row.get("members", ()))
    return introduced_ids


def _collect_heals(undo_records: list[StoredUndoRecord]) -> dict[int, tuple[int, int]]:
    """Return (patient id, Physical boxes healed) by roll id, for the rolls in `undo_records` that healed."""
    heals: dict[int, tuple[int, int]] = {}
    for record in undo_records:
        for kind, row_id, row in record.changed_rows:
            if kind == "shadowrun.state" and row and record.roll_id:
                with suppress(*CORRUPT_DATA_ERRORS):
                    boxes = _count_healable_boxes(row) - _count_healable_boxes(
                        record.rows_after[kind][row_id]
                    )
                    if boxes > 0:
                        _, other_boxes = heals.get(record.roll_id, (row_id, 0))
                        heals[record.roll_id] = row_id, other_boxes + boxes
    return heals


def _count_healable_boxes(state_row: JsonObject) -> int:
    damage = state_row["state"].get("damage", {})
    return int(damage.get("physical", 0) - damage.get("drained", 0))


def _list_hidden_npcs(state: Snapshot) -> Iterator[tuple[int, str]]:
    """Yield (GM id, casefolded library name) for every pair of a GM and a hidden NPC in `state`."""
    gm_ids = state.get("setup", {}).get(0, {}).get("gms", ())
    for character in state.get("character", {}).values():
        if character.get("hidden"):
            name = character["name"].rpartition(" ")[0] if character.get("extra") else character["name"]
            yield from ((gm_id, name.casefold()) for gm_id in gm_ids)


def _load_state(connection: sqlite3.Connection, table_id: int) -> Snapshot:
    state: Snapshot = {}
    sql = "SELECT kind, id, CAST(data AS BLOB) FROM state WHERE table_id = ?"
    for kind, row_id, data in connection.execute(sql, (table_id,)):
        with suppress(*CORRUPT_DATA_ERRORS):
            state.setdefault(kind, {})[row_id] = dict(json.loads(data))
    return state


def _load_undo_records(
    connection: sqlite3.Connection, table_id: int, state: Snapshot
) -> Iterator[StoredUndoRecord]:
    """Yield undo records, newest first, stopping at the first corrupt one: undo cannot skip a record."""
    sql = "SELECT id, CAST(data AS BLOB) FROM steps WHERE table_id = ? ORDER BY id DESC"
    rows_after = state
    with suppress(*CORRUPT_DATA_ERRORS):
        for record_id, data in connection.execute(sql, (table_id,)).fetchall():
            rows_before = {kind: dict(rows) for kind, rows in rows_after.items()}
            record = StoredUndoRecord(record_id, json.loads(data), rows_before, rows_after)
            for kind, row_id, row in record.changed_rows:
                if row is None:
                    rows_before.get(kind, {}).pop(row_id, None)
                else:
                    rows_before.setdefault(kind, {})[row_id] = dict(row)
            yield record
            rows_after = rows_before
