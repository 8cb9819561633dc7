"""Notices of the latest change to a fight."""

from bot.core.durations import format_duration
from bot.core.formatting import format_count, format_signed
from bot.shadowrun.characters.views import EffectListView
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.dice.rules.rulesets import COMBAT_TURN_SECONDS
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.initiative_rules import Interrupt
from bot.shadowrun.initiative.views.notices import InitiativeRollView
from cogs.shadowrun.characters.render import format_ended_effect_lines
from cogs.shadowrun.checks.render.subrolls import format_dice_result_lines
from cogs.ui import cards
from cogs.ui.markdown import format_bold, join_parts
from cogs.ui.reply import Reply


def format_kept_roll_notice(name: str, is_change_immediate: bool) -> str:
    notice = f"{format_bold(name)} keeps this turn's roll."
    return notice if is_change_immediate else f"{notice} New numbers apply from the next."


def format_roll_notice(name: str, roll: InitiativeRollView | None) -> str:
    if roll is None:
        return f"{format_bold(name)} joins."
    combatant = roll.combatant
    dice_result, hits = combatant.dice_result, combatant.rules.count_hits(combatant)
    dice_text = f"{len(dice_result.initial_faces)}d6" if hits is None else format_count(hits, "hit")
    calculation = f"Initiative {combatant.effective_initiative} + {dice_text}"
    if combatant.stats.score_modifier:
        calculation += f" {format_signed(combatant.stats.score_modifier)} for wounds"
    score = combatant.get_pass_score(roll.pass_number)
    if score != combatant.score:
        calculation += f" {format_signed(score - combatant.score)} for passes gone"
    heading = cards.format_heading(name, "", f"{calculation} = {score}", roll.edge)
    return "\n".join([heading, *_format_dice_lines(combatant)])


def format_edge_notice(
    name: str, description: str, rolled_combatant: Combatant | None, edge: EdgePool | None
) -> str:
    dice_text = rolled_combatant and _format_dice_lines(rolled_combatant)[-1]
    return join_parts(f"{format_bold(name)} {description}", dice_text, edge)


def format_interrupt_notice(name: str, interrupt: Interrupt, cost: int) -> str:
    notice = f"{format_bold(name)} takes {interrupt}, for {format_signed(-cost)} Initiative."
    return f"{notice} Make the melee attack with `/attack`." if interrupt is Interrupt.INTERCEPT else notice


def _format_dice_lines(combatant: Combatant) -> list[str]:
    if combatant.rules.count_hits(combatant) is not None:
        return format_dice_result_lines(combatant.dice_result)
    faces = (*combatant.dice_result.initial_faces, *combatant.dice_changes)
    return [" ".join(str(face) if face > 0 else format_signed(face) for face in faces)]


def render_fight_end(user_name: str, turn_count: int, ended_effects: list[EffectListView]) -> Reply:
    duration_text = ""
    if turn_count:
        elapsed_time = format_duration(turn_count * COMBAT_TURN_SECONDS)
        duration_text = f" after {format_count(turn_count, 'turn')} ({elapsed_time})"
    lines = [f"{format_bold(user_name)} ended it{duration_text}.", *format_ended_effect_lines(ended_effects)]
    return Reply("The fight is over", lines)
