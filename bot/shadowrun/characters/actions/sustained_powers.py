"""Powers that last while their user sustains them or holds the target. Each is a `SustainedSpell`."""

from bot.shadowrun.characters.actions.character_models import StateRow, get_character_model
from bot.shadowrun.characters.actions.effects import update_sustained_spell
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant


def find_sustained_power(
    table: Table, critter: Participant, name: str, subject: Participant
) -> SustainedSpell | None:
    for spell in get_character_model(table, critter).state.sustained_spells:
        if spell.condition and (spell.name, spell.subject_id) == (name, subject.character_id):
            return spell
    return None


def set_sustained_power(
    table: Table, critter: Participant, name: str, subject: Participant, current: SustainedSpell | None
) -> None:
    """Replace the power `name` that `critter` sustains on `subject` with `current`, or end it if None."""
    if character := table.find_row(Character, critter.character_id or 0):
        previous = find_sustained_power(table, critter, name, subject)
        update_sustained_spell(table, character.participant, previous, current)


def list_sustained_powers(table: Table) -> list[tuple[Participant, SustainedSpell]]:
    """Return each sustained power, with the character who sustains it."""
    return [
        (character.participant, spell)
        for row in table.list_rows(StateRow)
        for spell in row.state.sustained_spells
        if spell.condition and (character := table.find_row(Character, row.id))
    ]


def list_powers_on_subject(table: Table, subject: Participant) -> list[tuple[Participant, SustainedSpell]]:
    powers = list_sustained_powers(table)
    return [(critter, spell) for critter, spell in powers if spell.subject_id == subject.character_id]
