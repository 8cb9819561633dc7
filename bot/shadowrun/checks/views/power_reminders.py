"""Reminders of the sustained powers that bear on a test, and that the bot does not apply."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.sustained_powers import list_sustained_powers
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.pool_rolls import Subroll
from bot.shadowrun.dice.rules.dice_rules import Glitch
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Viewer

GUARDED, CONCEALED = "guarded", "concealed"
MAX_CONCEALMENT_REMINDERS = 3


def list_subroll_reminders(subroll: Subroll, table: Table, viewer: Viewer) -> tuple[str, ...]:
    """Return the reminders for `subroll`, whose dice `viewer` must be allowed to see."""
    reminders = []
    has_glitch = subroll.dice_result.glitch is not Glitch.NONE
    if has_glitch and get_character_model(table, subroll.participant).find_effect(GUARDED):
        reminders.append("Guard can prevent this glitch.")
    if any(term.name.startswith("Perception") for term in subroll.pool.terms):
        reminders += _list_concealment_reminders(subroll, table, viewer)[:MAX_CONCEALMENT_REMINDERS]
    return tuple(reminders)


def _list_concealment_reminders(subroll: Subroll, table: Table, viewer: Viewer) -> list[str]:
    """Omit a Concealment unless `viewer` sees the sheets of its user and its subject."""
    reminders = []
    for critter, power in list_sustained_powers(table):
        subject = table.find_row(Character, power.subject_id)
        if power.condition != CONCEALED or not subject or subject.id == subroll.participant.character_id:
            continue
        if viewer.can_see_sheet(critter) and viewer.can_see_sheet(subject.participant):
            magic = get_character_model(table, critter).get_effective_rating(Stat.MAGIC)
            reminders.append(f"Not included: Concealment is −{magic} dice to perceive {subject.name}.")
    return reminders
