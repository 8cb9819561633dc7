"""Creating and importing sheets."""

from msgspec.structs import replace

from bot.core.currency import CurrencyAmounts
from bot.core.name_matching import (
    to_name_key,
)
from bot.shadowrun.characters.actions import character_models, stat_input
from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.rows import ShadowrunLedger
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.magic import Spell
from bot.shadowrun.characters.rules.powers import add_powers
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.combat.actions import ammo_stock
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.magic.actions import conjuring
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter
from bot.shadowrun.sheets.parse.files import validate_edition
from bot.table import character_lifecycle, character_search, characters, records, stat_reviews
from bot.table.character_imports import ensure_import_target
from bot.table.ledger import actions as ledgers
from bot.table.ledger.rows import get_ledger
from bot.table.record_rows import GearRow, get_record_row
from bot.table.state import Table
from bot.table.visibility import Participant


def create_with_stats(table: Table, name: str, stats: str) -> CharacterChange:
    """Create a character, or reuse the user's character called `name` if its sheet is minimal.

    A reused character keeps its Edge.
    """
    existing = character_search.find_by_name(table, name)
    if (
        existing
        and existing.player_id == table.invocation.user_id
        and get_character_model(table, existing.participant).sheet.has_only_edge_and_initiative
    ):
        character = character_lifecycle.activate_character(table, existing)
    else:
        character = character_lifecycle.create_character(table, name)
    return set_stats(table, character.participant, stats)


def set_stats(table: Table, participant: Participant, stats: str) -> CharacterChange:
    sheet = get_character_model(table, participant).sheet
    block = stat_input.review_stat_block(table, stats, sheet, records.get_note_lines(table, participant))
    records.set_notes(table, participant, block.notes)
    ledgers.set_balances(table, ShadowrunLedger, participant, block.balances)
    return stat_input.save_read_sheet(table, participant, block.sheet)


def paste_sheet(table: Table, name: str, text: str) -> CharacterChange:
    """Create or replace the character `name`, which defaults to the name in `text`.

    An existing character keeps its play state, its squad, its vehicles and its records.
    """
    block = stat_input.review_stat_block(table, text, character_models.get_empty_model(table).sheet)
    participant = stat_reviews.ensure_paste_target(table, name or block.name).participant
    previous = get_character_model(table, participant).sheet
    ledgers.set_balances(table, ShadowrunLedger, participant, block.balances)
    records.append_notes(table, participant, block.notes)
    sheet = replace(block.sheet, squad_id=previous.squad_id, vehicles=previous.vehicles)
    ammo_stock.unload_removed_weapons(table, participant, sheet)
    return stat_input.save_read_sheet(table, participant, sheet)


def import_character(
    table: Table, imported: ImportedCharacter, requested_name: str | None
) -> tuple[CharacterChange, bool]:
    """Import a sheet. Return the change and whether the character is new.

    An existing character keeps its damage, Edge and effects.
    """
    validate_edition(imported, get_edition(table))
    change, is_new = _import_sheet(table, imported, requested_name)
    import_records = records.import_records if imported.is_export else records.merge_records
    import_records(table, change.participant, imported.records)
    has_ledger_entries = bool(get_ledger(table, ShadowrunLedger, change.participant).recent_entries)
    # An export of this same character already includes its ledger entries in the balance.
    is_balance_counted = (
        imported.is_export and not change.before.sheet.has_only_edge_and_initiative and has_ledger_entries
    )
    if imported.balance and not is_balance_counted:
        ledgers.add_opening_balance(
            table, ShadowrunLedger, change.participant, CurrencyAmounts(*imported.balance)
        )
    return change, is_new


def _import_sheet(
    table: Table, imported: ImportedCharacter, requested_name: str | None
) -> tuple[CharacterChange, bool]:
    participant, is_new = ensure_import_target(table, imported.name, requested_name)
    if is_new:
        character_models.save_model(table, participant, CharacterModel(state=imported.state))
        _import_owned_characters(table, participant, imported)
        return character_models.set_sheet(table, participant, imported.sheet), True
    return _merge_import(table, participant, imported), False


def _merge_import(table: Table, participant: Participant, imported: ImportedCharacter) -> CharacterChange:
    """Update an existing character from `imported`. Its current gun and vehicle states take precedence."""
    model = get_character_model(table, participant)
    merged_model = model.with_changes(
        guns=imported.state.guns | model.state.guns,
        stowed_vehicles=imported.state.stowed_vehicles | model.state.stowed_vehicles,
    )
    character_models.save_model(table, participant, merged_model)
    previous = model.sheet
    new_sheet = _omit_disposed_items(table, participant, imported)
    sheet = replace(
        imported.sheet,
        weapons=_merge_entries(previous.weapons, new_sheet.weapons),
        squad_id=previous.squad_id,
        tradition=imported.sheet.tradition or previous.tradition,
        spells=_merge_entries(previous.spells, imported.sheet.spells),
        vehicles=previous.vehicles | new_sheet.vehicles,
    )
    imported_names = {power.name for power in sheet.powers}
    sheet = add_powers(sheet, [power for power in previous.powers if power.name not in imported_names])
    has_abilities = previous.spells or previous.programs or previous.complex_forms
    if not (has_abilities or characters.get_owned_characters(table, participant)):
        _import_owned_characters(table, participant, imported)
    ammo_stock.unload_removed_weapons(table, participant, sheet)
    return character_models.set_sheet(table, participant, sheet)


def _omit_disposed_items(table: Table, participant: Participant, imported: ImportedCharacter) -> Sheet:
    """Return the imported sheet without the weapons and vehicles that /gear gave away or removed."""
    row = get_record_row(table, GearRow, participant)
    disposed_names = {
        name
        for name, quantity in row.items.items()
        if not quantity
        and (imported.is_export or imported.records.gear.get(name, 0) <= row.imported_items.get(name, 0))
    }
    sheet = imported.sheet
    return replace(
        sheet,
        weapons=tuple(weapon for weapon in sheet.weapons if weapon.name not in disposed_names),
        vehicles={name: vehicle for name, vehicle in sheet.vehicles.items() if name not in disposed_names},
    )


def _import_owned_characters(table: Table, participant: Participant, imported: ImportedCharacter) -> None:
    for name, model in imported.owned_characters:
        conjuring.create_owned_character(table, participant, name, model)


def _merge_entries[Entry: Weapon | Spell](
    existing_entries: tuple[Entry, ...], imported_entries: tuple[Entry, ...]
) -> tuple[Entry, ...]:
    """Return `imported_entries` plus the manually entered `existing_entries`.

    Only a manual entry in an export replaces an existing manual entry. An entry whose `is_manual` is None
    is kept unless the file has one with the same name.
    """
    entries = {to_name_key(entry.name): entry for entry in imported_entries}
    for existing in existing_entries:
        key = to_name_key(existing.name)
        if key not in entries:
            if existing.is_manual is not False:
                entries[key] = existing
        elif existing.is_manual and not entries[key].is_manual:
            entries[key] = existing
    return tuple(entries.values())
