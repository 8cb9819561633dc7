"""Preparing and starting encounters. Every function that reads one requires a GM first."""

from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name, to_name_key
from bot.table import character_lifecycle, character_search, characters, fights, library, npc_batches
from bot.table.characters import Character, SelectedNpc
from bot.table.encounter_rows import Encounter, EncounterEntry
from bot.table.fights import MAX_COMBATANTS
from bot.table.npc_batches import BatchOptions
from bot.table.npc_support import NpcSupport
from bot.table.permissions import require_gm
from bot.table.state import Table

MAX_ENCOUNTERS = 25  # The capacity of a select menu.
MAX_ENTRIES = 15


class EntrySource(Enum):
    """The origin of an entry's sheet. Only `TABLE` is linked; the others are snapshots."""

    TABLE = auto()
    LIBRARY = auto()
    READY = auto()
    FIGHT = auto()


class EntryAddition(NamedTuple):
    encounter: Encounter
    entry: EncounterEntry
    replaced_count: int  # The `count` of the entry that `entry` replaced; 0 if there was none.
    source: EntrySource


def list_encounters(table: Table) -> list[Encounter]:
    require_gm(table, "use encounters")
    return sorted(table.list_rows(Encounter), key=lambda encounter: encounter.name.casefold())


def find_encounter(table: Table, name: str) -> Encounter | None:
    encounters_by_key = {to_name_key(encounter.name): encounter for encounter in list_encounters(table)}
    return encounters_by_key.get(to_name_key(name))


def get_encounter(table: Table, name: str) -> Encounter:
    if encounter := find_encounter(table, name):
        return encounter
    names = [encounter.name for encounter in list_encounters(table)]
    raise build_unknown_name_error("encounter", name, names, "/encounter list shows them.")


def get_encounter_by_id(table: Table, encounter_id: int) -> Encounter:
    require_gm(table, "use encounters")
    if encounter := table.find_row(Encounter, encounter_id):
        return encounter
    raise UserError("That encounter has been removed. /encounter list shows the others.")


def add_entry(
    table: Table, support: NpcSupport, name: str, npc_name: str, options: BatchOptions
) -> EntryAddition:
    """Add `npc_name` to the encounter `name`, which is created if necessary.

    The new entry replaces one that has the same name, `is_squad` and `is_hidden`.
    """
    encounter = find_encounter(table, name) or _build_encounter(table, name)
    entry, source = _create_entry(table, support, encounter, npc_name, options)
    support.validate_batch(table, encounter.build_template(entry).participant, entry.count, entry.is_squad)
    duplicates = [other for other in encounter.entries if _get_entry_key(other) == _get_entry_key(entry)]
    encounter = _delete_entries(table, encounter, duplicates)
    encounter = replace(encounter, entries=(*encounter.entries, entry))
    if len(encounter.entries) > MAX_ENTRIES:
        raise UserError(f"An encounter holds {MAX_ENTRIES} entries at most. Put the rest in another.")
    if encounter.npc_count > MAX_COMBATANTS:
        raise UserError(
            f"That makes {encounter.npc_count} NPCs, and a fight holds {MAX_COMBATANTS} combatants at most."
        )
    replaced_count = sum(duplicate.count for duplicate in duplicates)
    return EntryAddition(table.put_row(encounter), entry, replaced_count, source)


def remove_entries(table: Table, name: str, npc_name: str | None) -> Encounter:
    """Remove the entries called `npc_name`, or all if it is None. An encounter with none left is deleted."""
    encounter = get_encounter(table, name)
    entries = [
        entry for entry in encounter.entries if npc_name is None or find_exact_name(npc_name, [entry.name])
    ]
    if npc_name and not entries:
        names = [entry.name for entry in encounter.entries]
        raise build_unknown_name_error("NPC in that encounter", npc_name, names, "See /encounter list.")
    encounter = table.put_row(_delete_entries(table, encounter, entries))
    if not encounter.entries:
        table.delete_row(encounter)
    return encounter


def start_encounter(table: Table, support: NpcSupport, encounter: Encounter) -> list[list[Character]]:
    """Add new copies of the NPCs of `encounter` to the fight. Return each entry's, hidden entries last."""
    require_gm(table, "use encounters")
    _validate_start(table, support, encounter)
    batches = []
    previous_selection = table.find_row(SelectedNpc, table.invocation.user_id)
    # Hidden NPCs are numbered last, so that no gap in the visible numbers discloses them.
    for entry in sorted(encounter.entries, key=attrgetter("is_hidden")):
        options = BatchOptions(entry.count, entry.is_hidden, entry.is_squad)
        npcs = npc_batches.add_temporary_npcs(table, entry.name, options)
        for npc in npcs:
            character_lifecycle.copy_sheet(table, encounter.build_template(entry), table, npc)
        support.add_batch_to_fight(table, npcs, entry.is_squad)
        batches.append([characters.get_by_id(table, npc.id) for npc in npcs])
    characters.restore_npc_selection(table, previous_selection)
    # A public undo notice names the command, and must not disclose that the fight was prepared.
    table.invocation = table.invocation._replace(command="/init add")
    return batches


def _validate_start(table: Table, support: NpcSupport, encounter: Encounter) -> None:
    combatant_count = len(fights.list_combatant_ids(table))
    if combatant_count + encounter.npc_count > MAX_COMBATANTS:
        raise UserError(
            f"The fight has {combatant_count} combatants and {encounter.name} adds {encounter.npc_count}, "
            f"but the most is {MAX_COMBATANTS}. Make room with /init remove or /init end."
        )
    for entry in encounter.entries:
        template = encounter.build_template(entry)
        try:
            support.validate_batch(table, template.participant, entry.count, entry.is_squad)
        except UserError as error:
            raise UserError(
                f"{encounter.name} cannot start with its entry {entry.name}. {error} "
                f"/encounter remove name:{encounter.name} npc:{entry.name} takes it out."
            ) from None


def _build_encounter(table: Table, name: str) -> Encounter:
    if len(table.list_rows(Encounter)) >= MAX_ENCOUNTERS:
        raise UserError(
            f"A table holds {MAX_ENCOUNTERS} encounters at most. Make room with /encounter remove."
        )
    return Encounter(name, player_id=npc_batches.get_npc_player_id(table), id=table.generate_id(Encounter))


def _create_entry(
    table: Table, support: NpcSupport, encounter: Encounter, npc_name: str, options: BatchOptions
) -> tuple[EncounterEntry, EntrySource]:
    """Return an entry for `npc_name`, and its source. Store any snapshot that it needs.

    A temporary NPC is the last resort, and its `hidden` flag, which belongs to its fight, is not inherited.
    """
    entry = EncounterEntry(
        npc_name,
        _generate_snapshot_id(table),
        0,
        options.npc_count,
        bool(options.squad),
        bool(options.hidden),
    )
    snapshot = encounter.build_template(entry)
    exact_match = character_search.find_by_name(table, npc_name)
    npc = exact_match or npc_batches.find_last_numbered_npc(table, npc_name)
    if npc and not npc.batch_name:
        if npc.player_id != encounter.player_id:
            raise UserError(f"{npc.name} is a player's character, and an encounter holds only NPCs.")
        return _inherit_from_sheet(replace(entry, source_id=npc.id), npc, options), EntrySource.TABLE
    if saved_character := npc_batches.find_saved_character(table, npc_name):
        character_lifecycle.copy_sheet(library.get_library(table), saved_character, table, snapshot)
        return _inherit_from_sheet(entry, saved_character, options), EntrySource.LIBRARY
    if ready_name := find_exact_name(npc_name, support.get_ready_stats(table)):
        support.set_stats(table, snapshot.participant, support.get_ready_stats(table)[ready_name])
        return replace(entry, name=ready_name), EntrySource.READY
    if npc:
        character_lifecycle.copy_sheet(table, npc, table, snapshot)
        return replace(entry, name=npc.batch_name), EntrySource.FIGHT
    names = npc_batches.list_source_names(table, support)
    raise build_unknown_name_error("sheet or ready NPC", npc_name, names, "/character create makes one.")


def _inherit_from_sheet(entry: EncounterEntry, source: Character, options: BatchOptions) -> EncounterEntry:
    is_hidden = source.hidden if options.hidden is None else options.hidden
    return replace(entry, name=source.name, is_hidden=is_hidden)


def _generate_snapshot_id(table: Table) -> int:
    used_ids = (entry.snapshot_id for encounter in table.list_rows(Encounter) for entry in encounter.entries)
    return min([-table.invocation.event_id, *used_ids]) - 1


def _get_entry_key(entry: EncounterEntry) -> tuple[str, bool, bool]:
    return to_name_key(entry.name), entry.is_squad, entry.is_hidden


def _delete_entries(table: Table, encounter: Encounter, entries: list[EncounterEntry]) -> Encounter:
    """Delete the snapshots of `entries`, and return `encounter` without those entries."""
    for entry in entries:
        if not entry.source_id:
            for component in characters.list_components(table, encounter.build_template(entry)):
                table.delete_row(component)
    return replace(encounter, entries=tuple(entry for entry in encounter.entries if entry not in entries))
