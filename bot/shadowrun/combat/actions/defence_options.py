"""What a target can do against an attack, what that costs, and the resulting pool."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import validate_pool_size
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.driving import load_driving_rules
from bot.shadowrun.characters.rules.effects import PRONE, ModifierTarget
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.detection import ALERT_FIREWALL_BONUS, is_alerted
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules.attack_profiles import (
    DefenderTest,
    ProgramProfile,
)
from bot.shadowrun.combat.rules.defence import DefenceChoice, DefenceOption, DefenceRules
from bot.shadowrun.initiative.actions import action_tracking, interrupts
from bot.table.state import Table
from bot.table.visibility import Participant


def is_option_usable(table: Table, attack: Attack, target: TargetResolution, option: DefenceOption) -> bool:
    """Return whether `target` can take and pay for `option`, and gains from it. This reveals its sheet."""
    rules = get_defence_rules(attack)
    model = get_character_model(table, target.defender)
    payer = action_tracking.get_acting_participant(table, target.defender)
    return not (
        get_no_defence_reason(model, attack, target)
        or is_safe_from_suppression(model, attack)
        or rules.find_missing_requirement(model, attack.profile, option)
        or (option is DefenceOption.FULL and is_on_full_defence(table, target.defender))
        or not interrupts.can_pay_score(table, payer, rules.option_specs[option].score_cost)
    )


def get_defence_rules(attack: Attack) -> DefenceRules:
    return DefenceRules.load(attack.rule_set.edition)


def is_on_full_defence(table: Table, defender: Participant) -> bool:
    combatant = action_tracking.find_started_combatant(table, defender)
    return bool(combatant and combatant.is_on_full_defence)


def take_option(table: Table, attack: Attack, target: TargetResolution, option: DefenceOption) -> None:
    """Pay for `option`. Raise `UserError` if `target` cannot take it."""
    defender = target.defender
    is_full_defence = option is DefenceOption.FULL
    if option is DefenceOption.PLAIN or (is_full_defence and is_on_full_defence(table, defender)):
        return
    rules = get_defence_rules(attack)
    if option not in rules.list_options(attack.profile):
        raise UserError("That defence does not apply to this attack. Press Defend.")
    label, score_cost = rules.option_specs[option]
    model = get_character_model(table, defender)
    if attack.find_defence_pool(table, target):
        raise UserError(f"{label} adds no dice to a vehicle test. Press Defend.")
    if requirement := rules.find_missing_requirement(model, attack.profile, option):
        raise UserError(f"{label} adds no dice, as {defender.name} has no {requirement}. Press Defend.")
    if is_full_defence:
        action_tracking.declare_full_defence(table, defender)
    else:
        interrupts.pay_score(table, defender, score_cost, label)


def build_target_defence_pool(
    table: Table, attack: Attack, target: TargetResolution, option: DefenceOption
) -> Pool:
    combatant = action_tracking.find_started_combatant(table, target.defender)
    choice = DefenceChoice(
        option,
        is_on_full_defence=option is DefenceOption.FULL or is_on_full_defence(table, target.defender),
        defence_count=combatant.defence_count if combatant else 0,
        can_counterspell=attack.can_self_counterspell(table, target, DefenderTest.DEFENCE),
    )
    model = get_character_model(table, target.defender)
    pool = attack.find_defence_pool(table, target) or get_defence_rules(attack).build_pool(
        model, attack.profile, choice
    )
    if model.occupied_vehicle and not isinstance(attack.profile, ProgramProfile):
        pool = pool.with_term("passenger", load_driving_rules(model.sheet.edition).passenger_defence)
    if isinstance(attack.profile, ProgramProfile):
        attacker = attack.subrolls[target.attacker_index].participant
        if is_alerted(table, target.defender, attacker):
            pool = pool.with_term("alert", ALERT_FIREWALL_BONUS)
    return validate_pool_size(pool.with_term("cover", target.cover))


def is_safe_from_suppression(model: CharacterModel, attack: Attack) -> bool:
    return attack.profile.is_suppressive and bool(model.find_effect(PRONE) or not model.is_conscious)


def get_no_defence_reason(model: CharacterModel, attack: Attack, target: TargetResolution) -> str:
    """Return the pool label that explains why `target` cannot defend, or "" if it can."""
    if not model.is_conscious:
        return "unconscious"
    is_astral_combat = attack.profile.astral and model.is_astral
    if model.is_astral_or_vr and not (is_astral_combat or isinstance(attack.profile, ProgramProfile)):
        return "away from the body"
    if target.is_surprised:
        return "surprised"
    if model.sum_modifiers(ModifierTarget.NO_DEFENCE) > 0:
        return "no defence"
    return ""
