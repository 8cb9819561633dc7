"""Applying typed stats, a stat block or a form's values to a sheet."""

import re

from bot.core.errors import UserError
from bot.core.stat_reports import StatReport
from bot.shadowrun.characters.actions.character_models import (
    CharacterChange,
    get_character_model,
    save_model,
    set_sheet,
)
from bot.shadowrun.characters.parse.stat_blocks import StatBlock, read_stat_block
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.worn_armor import ENCUMBRANCE_SOURCE
from bot.shadowrun.dice.actions.presets import get_edition
from bot.table import records
from bot.table.npc_support import load_ready_stats
from bot.table.stat_reviews import record_report
from bot.table.state import Table
from bot.table.visibility import Participant


def get_ready_stats(table: Table) -> dict[str, str]:
    """Return the `stats` text of each ready NPC of the table's edition, by name."""
    return load_ready_stats(f"bot.shadowrun.editions.{get_edition(table)}")


def review_stat_block(table: Table, text: str, sheet: Sheet, notes: tuple[str, ...] = ()) -> StatBlock:
    """Apply `text` to `sheet` and `notes`, and record its new notes and problems for the command's review."""
    block = read_stat_block(text, sheet, notes)
    record_report(table, StatReport(block.new_notes, block.warnings, block.errors))
    return block


def apply_stats(
    table: Table, stats: str, sheet: Sheet, notes: tuple[str, ...] = ()
) -> tuple[Sheet, tuple[str, ...]]:
    """Return `sheet` and `notes` with `stats` applied. There is no ledger, so balances become notes."""
    block = review_stat_block(table, stats, sheet, notes)
    balance_notes = tuple(f"{currency.title()}: {amount:,}" for currency, amount in block.balances.items())
    record_report(table, StatReport(balance_notes))
    return block.sheet, (*block.notes, *(note for note in balance_notes if note not in block.notes))


def set_stats(table: Table, participant: Participant, stats: str) -> CharacterChange:
    sheet = get_character_model(table, participant).sheet
    sheet, notes = apply_stats(table, stats, sheet, records.get_note_lines(table, participant))
    records.set_notes(table, participant, notes)
    return save_read_sheet(table, participant, sheet)


def save_read_sheet(table: Table, participant: Participant, sheet: Sheet) -> CharacterChange:
    """Save `sheet`. The encumbrance of gear that was put on ends if `sheet` has less armour, or its own."""
    change = set_sheet(table, participant, sheet)
    has_less_armor = any(
        sheet.ratings.get(stat, 0) < change.before.sheet.ratings.get(stat, 0) for stat in sheet.armor_stats
    )
    has_own_encumbrance = any(effect.source == ENCUMBRANCE_SOURCE for effect in sheet.effects)
    if not (change.after.find_effect(ENCUMBRANCE_SOURCE) and (has_less_armor or has_own_encumbrance)):
        return change
    model = change.after.with_effects(removed_sources=[ENCUMBRANCE_SOURCE])
    return change._replace(after=save_model(table, participant, model).after)


def set_stats_from_form(table: Table, participant: Participant, form_values: dict[str, str]) -> None:
    """Save the non-empty `form_values` to the sheet, so that the form need not ask for them again."""
    for name, value in form_values.items():
        if not re.fullmatch(r"(\d+( ?\(\d+\))?)?", value):
            raise UserError(f"{name} must be a number, not “{value}”. Press the button again.")
    set_stats(
        table, participant, ", ".join(f"{name} {value}" for name, value in form_values.items() if value)
    )
