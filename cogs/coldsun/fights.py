"""/init and the tracker's buttons at a Cold Sun table."""

from typing import Annotated

from bot.coldsun.actions import rounds, weapons
from bot.coldsun.actions.weapons import AttackOptions
from bot.coldsun.parse.stats import MAX_INITIATIVE_MODIFIER
from bot.coldsun.views.fights import project_attack_form, project_initiative_roll
from bot.core.errors import UserError
from bot.table import fights
from bot.table.npc_batches import BatchOptions
from bot.table.permissions import require_control
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.coldsun.options import StatsOption
from cogs.coldsun.render.fights import format_initiative_notice, render_attack_form, render_fight_end
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.fights import (
    CombatantOption,
    HiddenOption,
    InitiativeScoreOption,
    NpcCountOption,
    format_join_notice,
    format_ready_npc,
    render_correction_reply,
)
from cogs.ui.games import variant
from cogs.ui.library import NpcNameOption
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, IntegerOption
from cogs.ui.reply import Reply
from cogs.ui.tracker import build_tracker_reply, render_tracker, render_tracker_with_gm_followup

InitiativeModifierOption = Annotated[
    int, IntegerOption("The modifier", -MAX_INITIATIVE_MODIFIER, MAX_INITIATIVE_MODIFIER)
]


@variant("init join")
def join_initiative(
    table: Table,
    initiative: InitiativeModifierOption | None = None,
    character: ActingCharacterOption | None = None,
) -> Response:
    return _render_join_reply(table, *rounds.join_fight(table, character, initiative))


@variant("init add")
def add_npcs(
    table: Table,
    name: NpcNameOption,
    initiative: InitiativeModifierOption | None = None,
    stats: StatsOption = "",
    count: NpcCountOption = 1,
    hidden: HiddenOption | None = None,
) -> Response:
    npcs, ready_stats = rounds.add_npcs(table, name, initiative, stats, BatchOptions(count, hidden))
    return build_tracker_reply(
        table, npcs[0], format_join_notice(npcs), gm_notices=format_ready_npc(ready_stats)
    )


@variant("init start")
def start_fight(table: Table) -> Response:
    rounds.start_fight(table)
    return render_tracker(table)


@variant("init next")
def advance_turn(table: Table) -> Response:
    rounds.advance_turn(table)
    return render_tracker(table)


@variant("init delay")
def delay_turn(table: Table) -> Response:
    return _render_delay_reply(table, rounds.delay_turn(table))


@variant("init show")
def show_tracker(table: Table) -> Response:
    return render_tracker_with_gm_followup(table)


@variant("init remove")
def remove_combatant(table: Table, name: CombatantOption | None = None) -> Response:
    character = fights.get_controlled_combatant(table, name)
    fights.remove_from_fight(table, character)
    notice = f"{format_bold(character.name)} leaves the fight."
    return build_tracker_reply(table, character.participant, notice, has_stats=False)


@variant("init set")
def adjust_combatant(
    table: Table,
    name: CombatantOption,
    score: InitiativeScoreOption | None = None,
    hidden: HiddenOption | None = None,
) -> Response:
    return render_correction_reply(table, rounds.adjust_combatant(table, name, score, hidden), hidden)


@variant("init end")
def end_fight(table: Table) -> Reply:
    return render_fight_end(table.invocation.user_name, rounds.end_fight(table))


@button("enter", "/init join")
def join_fight(context: ButtonContext, start_event_id: int) -> Response:
    fights.validate_tracker_button(context.table, start_event_id=start_event_id)
    return _render_join_reply(context.table, *rounds.join_fight(context.table, None, None), is_edit=True)


@button("round", "/init next")
def advance_from_tracker(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    rounds.advance_turn(context.table)
    return render_tracker(context.table)


@button("defer", "/init delay")
def delay_from_tracker(context: ButtonContext, revision: int) -> Response:
    fights.validate_tracker_button(context.table, revision=revision)
    return _render_delay_reply(context.table, rounds.delay_turn(context.table))


@button("strike", "/check")
def handle_attack_button(context: ButtonContext, revision: int) -> Response:
    """Open the Attack form for the current combatant, or roll the attack when the form is submitted."""
    table = context.table
    fights.validate_tracker_button(table, revision=revision)
    attacker = fights.find_current_combatant(table)
    if not attacker:
        raise UserError("Nobody is acting. /init next moves the fight on.")
    require_control(table, attacker.participant)
    form_values = context.form_values
    if form_values is None:
        return render_attack_form(project_attack_form(attacker, table))
    options = AttackOptions(
        form_values["target"], form_values.get("weapon", ""), form_values["modifiers"], form_values["damage"]
    )
    combatants = fights.index_visible_combatants(table)
    attacker_name = next(name for name, combatant in combatants.items() if combatant == attacker)
    return roll_replies.render_roll_reply(table, weapons.perform_attack(table, attacker_name, options))


def _render_delay_reply(table: Table, participant: Participant) -> Response:
    return build_tracker_reply(
        table, participant, f"{format_bold(participant.name)} delays.", has_stats=False
    )


def _render_join_reply(
    table: Table, participant: Participant, has_rolled: bool, is_edit: bool = False
) -> Response:
    if has_rolled:
        roll = project_initiative_roll(participant, table, table.public_viewer)
        notice = format_initiative_notice(participant.name, roll)
    else:
        notice = f"{format_bold(participant.name)} keeps their roll"
    return build_tracker_reply(table, participant, notice, is_edit=is_edit)
