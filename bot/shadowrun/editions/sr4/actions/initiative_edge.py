"""Edge on Initiative: more dice, the first action of a pass, or an extra pass."""

from types import MappingProxyType

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.limits import MAX_PASSES
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.editions.sr4.rules.initiative import grant_first_action
from bot.shadowrun.initiative.actions import fight_state
from bot.shadowrun.initiative.actions.edge import EdgeRequest, EdgeResult, InitiativeEdgeActions
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.order import update_combatant
from bot.table.state import Table


class Sr4InitiativeEdgeActions(InitiativeEdgeActions):
    hints_by_use = MappingProxyType(
        {"dice": "Edge dice on this turn's roll", "first": "go first in one pass", "pass": "an extra pass"}
    )

    def apply_use(self, table: Table, use: str, request: EdgeRequest) -> EdgeResult:
        fight, combatant, character_name, edge_rating = request
        if use == "dice":
            combatant = _add_edge_dice(table, fight, combatant, edge_rating)
            return EdgeResult(update_combatant(fight, combatant, table.rng), "adds Edge dice", combatant)
        if use == "pass":
            return EdgeResult(fight.with_combatants(_add_extra_pass(fight, combatant)), "takes an extra pass")
        if combatant.goes_first_next_pass or (combatant.goes_first and not fight.has_pass_started):
            raise UserError(f"{character_name} has already paid to go first.")
        fight = grant_first_action(fight, combatant, table.rng)
        is_deferred = (fight.find_by_id(combatant.id) or combatant).goes_first_next_pass
        return EdgeResult(fight, "goes first in their next pass" if is_deferred else "goes first")


def _add_edge_dice(table: Table, fight: Fight, combatant: Combatant, edge_rating: int) -> Combatant:
    if combatant.dice_result.edge_use:
        raise UserError(
            "Edge has already been spent on this turn's Initiative, and a test takes only one point."
        )
    if combatant.has_acted:
        raise UserError(
            "It is too late for Edge dice: they must come before the character acts in this turn."
        )
    next_pass_number = fight.pass_number + 1 if combatant.has_finished_pass else fight.pass_number
    if combatant.passes < next_pass_number:
        raise UserError("Edge dice would gain nothing: that character has no action left in this turn.")
    dice_result = dice_results.apply_edge_use(table.rng, combatant.dice_result, EdgeUse.DICE, edge_rating)
    combatant = replace(combatant, dice_result=dice_result)
    fight_state.log_initiative_roll(table, fight, combatant, dice_result.additional_faces, edge=True)
    return combatant


def _add_extra_pass(fight: Fight, combatant: Combatant) -> Combatant:
    if combatant.passes >= MAX_PASSES:
        raise UserError(f"Nobody has more than {MAX_PASSES} passes in a turn.")
    extra_pass_number = combatant.passes + 1
    is_current_pass = extra_pass_number == fight.pass_number
    # A held action carried into this pass, used or not, counts as the combatant's action in it.
    has_had_action = combatant.held_pass_count or (combatant.has_finished_pass and combatant.has_acted)
    if extra_pass_number < fight.pass_number or (is_current_pass and has_had_action) or not combatant.can_act:
        raise UserError(
            f"That would buy pass {extra_pass_number}, which they can no longer act in. "
            "Wait for the next turn."
        )
    # A late joiner may be marked as finished with the pass that they have just gained.
    has_finished_pass = combatant.has_finished_pass and not is_current_pass
    return replace(combatant, extra_passes=combatant.extra_passes + 1, has_finished_pass=has_finished_pass)


STRATEGY = Sr4InitiativeEdgeActions()
