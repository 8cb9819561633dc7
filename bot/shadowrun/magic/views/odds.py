"""The view for /odds cast."""

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.magic import SpellMechanic
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.combat.actions import defence
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.actions.cast_plans import CastPlan
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer

DEFAULT_RESISTANCE_DICE = 3


class CastOddsView(View, frozen=True):
    spell_name: str
    pool: Pool
    threshold: int | None
    drain_pool: Pool
    drains_by_force: dict[int, list[DamageAmount]]
    edition: Edition
    magic: int
    reagents: int | None
    resistance_pool_sizes: list[int]
    is_estimate: bool
    has_secrets: bool  # It is built from an NPC's sheet, so the channel may not see it.


def project_cast_odds(
    plan: CastPlan, dice_override: int | None, table: Table, viewer: Viewer
) -> CastOddsView:
    """Project `plan`, or raise `UserError` if its drain or its pool is secret from `viewer`."""
    if is_drain_secret(plan, viewer) or (plan.is_pool_secret and not viewer.is_gm):
        raise UserError("Those odds would give an NPC's numbers away. Ask the GM.")
    resistance_pool_sizes, is_estimate = _estimate_resistance_dice(plan, dice_override, table, viewer)
    has_npc_target = any(target.defender.is_npc for target in plan.targets)
    return CastOddsView(
        spell_name=plan.spell.name,
        pool=plan.pool,
        threshold=plan.threshold,
        drain_pool=plan.drain_pool,
        drains_by_force={force: plan.list_possible_drains(force) for force in plan.force_range},
        edition=plan.edition,
        magic=plan.magic,
        reagents=plan.options.reagents,
        resistance_pool_sizes=resistance_pool_sizes,
        is_estimate=is_estimate,
        has_secrets=plan.participant.is_npc or (viewer.is_gm and has_npc_target),
    )


def is_drain_secret(plan: CastPlan, viewer: Viewer) -> bool:
    """Return whether the drain depends on a target whose sheet `viewer` cannot see."""
    has_hidden_sheet = not all(viewer.can_see_sheet(target.defender) for target in plan.targets)
    return has_hidden_sheet and not plan.spell.drain_base.is_force


def _estimate_resistance_dice(
    plan: CastPlan, dice_override: int | None, table: Table, viewer: Viewer
) -> tuple[list[int], bool]:
    """Return each target's pool size, and whether `DEFAULT_RESISTANCE_DICE` was used for any of them.

    `dice_override` replaces every pool size. The real size is never used if `viewer` cannot see the sheet.
    """
    if plan.spell.mechanic is SpellMechanic.UNRESISTED or plan.threshold:
        return [], False
    if not plan.profile:
        if dice_override is None:
            return [DEFAULT_RESISTANCE_DICE], True
        return [dice_override], False
    if dice_override is not None:
        return [dice_override] * len(plan.targets), False
    attack = Attack(
        profile=plan.profile, targets=tuple(plan.targets), rule_set_name=presets.get_preset_name(table)
    )
    pool_sizes = [
        defence.find_opposing_pool_size(table, attack, target)
        if viewer.can_see_sheet(target.defender)
        else None
        for target in plan.targets
    ]
    return [DEFAULT_RESISTANCE_DICE if size is None else size for size in pool_sizes], None in pool_sizes
