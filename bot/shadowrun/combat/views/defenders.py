"""The view of one defender's tests and their outcome."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.actions.resistance import Resistance
from bot.shadowrun.combat.rules.attack_profiles import (
    DirectSpellProfile,
    is_toxin_only,
)
from bot.shadowrun.combat.rules.defence import DefenceRules
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.initiative_rules import InitiativeRules
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class FullDefenceView(View, frozen=True):
    forfeits_next_action: bool
    duration: str


class DamageOutcomeView(View, frozen=True):
    is_spell_resisted: bool = False
    net_hits: int | None = None  # Set only for a spell that deals no damage.
    damage_taken: DamageAmount | None = None
    is_affected_by_toxin: bool | None = None  # Set only for a toxin that has dealt no damage.


class CrashTestView(View, frozen=True):
    roll_id: int  # The roll that requires the test.
    vehicle_id: int
    vehicle_name: str
    threshold: int
    modifier: int = 0


class DefenderView(View, frozen=True):
    name: str
    is_surprised: bool
    is_full_defence: bool
    full_defence_label: str
    option_label: str  # The interrupt taken against this attack, other than full defence.
    active_full_defence: FullDefenceView | None  # None once it has ended, or outside a fight.
    defence: ResultView | None
    resistance: ResultView | None
    element_test: ResultView | None
    element_test_name: str
    element_threshold: int
    outcome: DamageOutcomeView | None  # None until the damage is resolved.
    burning_character_id: int | None  # Set if the defender burns after this fire damage.
    object_resistance: int
    crash_test: CrashTestView | None


def project_defender(
    roll: DamageRoll, target: TargetResolution, table: Table, viewer: Viewer
) -> DefenderView:
    def project_test(subroll_index: int | None) -> ResultView | None:
        return None if subroll_index is None else project_result(roll, subroll_index, table, viewer)

    option_spec = DefenceRules.load(roll.rule_set.edition).option_specs.get(target.defence_option)
    element_test_name = "fire" if roll.profile.element is Element.FIRE else "shock"
    return DefenderView(
        name=viewer.get_visible_name(target.defender),
        is_surprised=target.is_surprised,
        is_full_defence=target.full_defence,
        full_defence_label=InitiativeRules.load(roll.rule_set.edition).full_defence_label,
        option_label=option_spec.label if option_spec else "",
        active_full_defence=_project_full_defence(target, table),
        defence=project_test(target.defence_index),
        resistance=project_test(
            target.resistance.subroll_index if target.resistance and not target.object_resistance else None
        ),
        element_test=project_test(target.element_test_index),
        element_test_name="shutdown" if target.shutdown_threshold else element_test_name,
        element_threshold=roll.get_element_threshold(target),
        object_resistance=target.object_resistance,
        crash_test=_project_crash_test(roll, target, table, viewer),
        outcome=_project_outcome(roll, target) if target.is_damage_resolved else None,
        burning_character_id=_find_burning_character_id(roll, target, table, viewer),
    )


def _project_crash_test(
    roll: DamageRoll, target: TargetResolution, table: Table, viewer: Viewer
) -> CrashTestView | None:
    threshold = roll.find_crash_threshold(table, target)
    if not (threshold and viewer.can_see_character(target.defender)):
        return None
    return CrashTestView(
        roll.id, target.defender.character_id or 0, viewer.get_visible_name(target.defender), threshold
    )


def _find_burning_character_id(
    roll: DamageRoll, target: TargetResolution, table: Table, viewer: Viewer
) -> int | None:
    if roll.profile.element is not Element.FIRE or not target.is_damage_resolved:
        return None
    can_see_sheet = viewer.can_see_sheet(target.defender)
    effects = get_character_model(table, target.defender).effects if can_see_sheet else target.applied_effects
    return target.defender.character_id if any(effect.fire_damage for effect in effects) else None


def _project_full_defence(target: TargetResolution, table: Table) -> FullDefenceView | None:
    if not target.full_defence:
        return None
    combatant = action_tracking.find_started_combatant(table, target.defender)
    if combatant and combatant.is_on_full_defence:
        return FullDefenceView(
            combatant.forfeits_next_action,
            load_combat_settings(presets.get_edition(table)).full_defence_duration,
        )
    return None


def _project_outcome(roll: DamageRoll, target: TargetResolution) -> DamageOutcomeView:
    if is_toxin_only(roll.profile):
        test = find_toxin_resistance(roll, target)
        if test and (damage_taken := test.get_damage_taken(roll)).value:
            return DamageOutcomeView(damage_taken=damage_taken)
        return DamageOutcomeView(is_affected_by_toxin=bool(test and test.applied_effects))
    resistance = target.resistance
    if isinstance(roll.profile, DirectSpellProfile) and resistance and resistance.is_fully_resisted(roll):
        return DamageOutcomeView(is_spell_resisted=True)
    if isinstance(roll.profile, DirectSpellProfile) and roll.profile.is_non_damaging:
        return DamageOutcomeView(net_hits=roll.get_net_hits(target))
    return DamageOutcomeView(damage_taken=resistance.get_damage_taken(roll) if resistance else None)


def find_toxin_resistance(roll: DamageRoll, target: TargetResolution) -> Resistance | None:
    index = target.toxin_test_index
    return None if index is None else roll.find_secondary_resistance(index)
