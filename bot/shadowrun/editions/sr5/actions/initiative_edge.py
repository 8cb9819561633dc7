"""Edge on Initiative: Seize the Initiative, Blitz, and a defence while surprised."""

from types import MappingProxyType

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.limits import MAX_INITIATIVE_DICE
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.initiative.actions import fight_state
from bot.shadowrun.initiative.actions.edge import EdgeRequest, EdgeResult, InitiativeEdgeActions
from bot.shadowrun.initiative.rules.order import update_combatant, update_order
from bot.table.rolls import Roll
from bot.table.state import Table


class Sr5InitiativeEdgeActions(InitiativeEdgeActions):
    hints_by_use = MappingProxyType(
        {
            "seize": "go first in every pass of this turn",
            "blitz": f"{MAX_INITIATIVE_DICE}d6 for this turn",
            "defend": "keep your defence when surprised",
        }
    )

    def apply_use(self, table: Table, use: str, request: EdgeRequest) -> EdgeResult:
        if use == "seize":
            return _seize_initiative(table, request)
        return _roll_blitz(table, request) if use == "blitz" else _keep_defence(table, request)


def _seize_initiative(table: Table, request: EdgeRequest) -> EdgeResult:
    fight, combatant, name, _ = request
    if combatant.goes_first:
        raise UserError(f"{name} has already seized the initiative in this turn.")
    if not any(map(fight.has_phase_left, fight.list_squad_members(combatant))):
        raise UserError(f"{name} has no action phase left in this turn. Seize it when the next turn begins.")
    fight = update_combatant(fight, replace(combatant, goes_first=True), table.rng)
    return EdgeResult(fight, "seizes the initiative")


def _roll_blitz(table: Table, request: EdgeRequest) -> EdgeResult:
    """Ruling: the dice already rolled stay, so that Blitz is never a reroll."""
    fight, combatant, name, _ = request
    if combatant.dice_result.edge_use or combatant.stats.dice_count == MAX_INITIATIVE_DICE:
        raise UserError(f"{name} already has {MAX_INITIATIVE_DICE}d6 in this turn, which is the most.")
    if combatant.has_acted:
        raise UserError("It is too late for Blitz: it must come before the character acts in this turn.")
    dice_result = replace(combatant.dice_result, edge_use=EdgeUse.DICE)
    fight = fight.with_combatants(replace(combatant, dice_result=dice_result))
    fight = fight_state.apply_dice_changes(table, fight, edge=True)
    return EdgeResult(update_order(fight, table.rng), "blitzes", fight.find_by_id(combatant.id))


def _keep_defence(table: Table, request: EdgeRequest) -> EdgeResult:
    fight, combatant, name, _ = request
    if not combatant.is_surprised or combatant in fight.current_combatants:
        raise UserError(f"{name} is not surprised, and can already defend.")
    members = [replace(member, is_surprised=False) for member in fight.list_squad_members(combatant)]
    _restore_pending_defences(table, {member.id for member in members})
    return EdgeResult(fight.with_combatants(*members), "can defend, although surprised")


def _restore_pending_defences(table: Table, defender_ids: set[int]) -> None:
    """Let `defender_ids` defend against the attacks that they have not answered yet."""
    for attack in table.list_rows(Roll):
        if isinstance(attack, Attack):
            targets = tuple(
                replace(target, is_surprised=False)
                if target.defender.character_id in defender_ids and target.defence_index is None
                else target
                for target in attack.targets
            )
            if targets != attack.targets:
                table.put_row(replace(attack, targets=targets))


STRATEGY = Sr5InitiativeEdgeActions()
