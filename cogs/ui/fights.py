"""The /init options and notices that all games share."""

from collections.abc import Sequence
from typing import Annotated

from bot.table import fights
from bot.table.characters import Character
from bot.table.fights import MAX_COMBATANTS
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.ui.markdown import escape_markdown, format_bold
from cogs.ui.operations import Response
from cogs.ui.options import BooleanOption, IntegerOption, TextOption, build_name_suggester
from cogs.ui.reply import Reply
from cogs.ui.tracker import build_tracker_reply


def _list_controlled_combatant_names(table: Table) -> list[str]:
    return [
        name
        for name, combatant in fights.index_visible_combatants(table).items()
        if can_control(table, combatant.participant)
    ]


CombatantOption = Annotated[
    str,
    TextOption("Who, if not your active character", build_name_suggester(_list_controlled_combatant_names)),
]
NpcCountOption = Annotated[int, IntegerOption("How many, numbered from 1", 1, MAX_COMBATANTS)]
HiddenOption = Annotated[bool, BooleanOption("Never name this NPC in public")]
SquadOption = Annotated[bool, BooleanOption("Grunts: one place in the order, one track each, shared Edge")]
InitiativeScoreOption = Annotated[int, IntegerOption("Their place in the order", -99, 99)]


def format_join_notice(participants: Sequence[Participant]) -> str:
    first_name, last_name = format_bold(participants[0].name), format_bold(participants[-1].name)
    conjunction = "and" if len(participants) == 2 else "to"
    return (
        f"{first_name} {conjunction} {last_name} join." if len(participants) > 1 else f"{first_name} joins."
    )


def format_ready_npc(ready_stats: str) -> list[str]:
    """Return the lines that tell a GM that a ready NPC was used. Empty `ready_stats` gives none."""
    if not ready_stats:
        return []
    lines = [f"> {escape_markdown(line)}" for line in ready_stats.splitlines()]
    return ["That is a ready NPC, which leaves the table when its fight ends. It has:", *lines]


def render_correction_reply(
    table: Table, character: Character, hidden: bool | None, squad_name: str = ""
) -> Response:
    name = format_bold(squad_name or character.name)
    if fights.is_combatant(table, character):
        status = "corrected"
        if hidden is not None:
            status = "hidden" if hidden else "in sight"
        return build_tracker_reply(table, character.participant, f"{name} is {status}.")
    return Reply(content=f"{name} is {'' if hidden else 'not '}hidden.", is_ephemeral=True)
