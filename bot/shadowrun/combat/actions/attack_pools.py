"""Building an attack pool: its limit, and its terms for the weapon, recoil, range and environment."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions.character_models import (
    get_character_model,
)
from bot.shadowrun.characters.actions.pools import resolve_pool, translate_missing_stat
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, Term, has_term_label
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.combat.actions import targeting
from bot.shadowrun.combat.actions.attack_setup import AttackSetup
from bot.shadowrun.combat.actions.environment import compute_environment_terms
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    WeaponProfile,
)
from bot.shadowrun.combat.rules.attack_rules import AttackRules
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus
from bot.table.state import Table

SIGHT_KEYWORDS = ("smartlink", "smart", "smartgun", "laser", "sight")


def build_attack_pool(
    table: Table, setup: AttackSetup, profile: AttackProfile, range_text: str | None
) -> tuple[AttackProfile, Pool]:
    """Return `profile` with the range and reach applied, and the attack pool."""
    attacker, weapon, _, targets = setup
    if not isinstance(profile, WeaponProfile):
        return profile, resolve_pool(table, attacker, weapon.pool, PoolPurpose.ATTACK)
    modifier_target = ModifierTarget.MELEE if weapon.melee else ModifierTarget.SHOOTING
    pool = resolve_pool(table, attacker, weapon.pool, PoolPurpose.ATTACK, modifier_target)
    model = get_character_model(table, attacker)
    rules = AttackRules.load(model.sheet.edition)
    pool_spec = parse_pool(weapon.pool, model.sheet)
    input_terms = pool_spec.modifiers
    if pool_spec.limit is None:
        pool = replace(pool, limit=rules.compute_limit(model, weapon, pool_spec.skill))
    if weapon.melee:
        defender = get_character_model(table, targets[0].defender)
        profile, terms = rules.apply_melee_modifiers(
            profile, model.effective_sheet.reach + weapon.reach, defender
        )
        pool = pool.with_term("weapon", weapon.bonus)
        for term in terms:
            pool = _add_term_if_absent(input_terms, pool, *term, term.name)
    else:
        pool = _add_shooting_terms(table, setup, input_terms, pool)
        if not profile.is_suppressive:
            pool = _add_aim_bonuses(table, setup, input_terms, pool)
    band = None
    if range_text is not None:
        with translate_missing_stat(attacker):
            band, is_close_range = targeting.resolve_range_band(range_text, weapon, model.effective_sheet)
        profile = replace(profile, is_close_range=is_close_range)
    return profile, _add_situation_terms(table, setup, input_terms, pool, band)


def _add_shooting_terms(table: Table, setup: AttackSetup, input_terms: Sequence[Term], pool: Pool) -> Pool:
    """Add the terms for the weapon's sight, recoil and earlier targets."""
    attacker, weapon, shot, _ = setup
    model = get_character_model(table, attacker)
    settings = load_combat_settings(model.sheet.edition)
    sight_name = settings.sight_names.get(weapon.bonus, "weapon")
    pool = _add_term_if_absent(input_terms, pool, sight_name, weapon.bonus, *SIGHT_KEYWORDS)
    combatant = action_tracking.find_started_combatant(table, attacker)
    rules = RecoilRules.load(model.sheet.edition)
    round_count = rules.count_recoil_rounds(weapon, shot.fire_mode, shot.rounds_fired)
    previous_round_count = rules.get_previous_round_count(combatant) if combatant else 0
    with translate_missing_stat(attacker):
        recoil = rules.compute_modifier(model, weapon, round_count, previous_round_count)
    pool = _add_term_if_absent(input_terms, pool, "recoil", recoil, "recoil")
    if combatant and setup.single_target:
        other_target_count = len({*combatant.target_ids} - {setup.single_target.character_id})
        penalty = settings.additional_target_modifier * other_target_count
        pool = _add_term_if_absent(input_terms, pool, "another target", penalty, "target")
    return pool


def _add_aim_bonuses(table: Table, setup: AttackSetup, input_terms: Sequence[Term], pool: Pool) -> Pool:
    """Add the dice and Accuracy from Take Aim. Above the edition's maximum, the earliest actions count."""
    combatant = action_tracking.find_started_combatant(table, setup.attacker)
    if not (combatant and combatant.aim_bonuses):
        return pool
    model = get_character_model(table, setup.attacker)
    max_count = AttackRules.load(model.sheet.edition).compute_max_aim_count(model, pool.skill_rating)
    bonuses = combatant.aim_bonuses[:max_count]
    name = "Take Aim (maximum unknown)" if max_count is None else "Take Aim"
    pool = pool.with_limit_bonus(bonuses.count(AimBonus.ACCURACY))
    return _add_term_if_absent(input_terms, pool, name, bonuses.count(AimBonus.DIE), "aim", "aiming")


def _add_situation_terms(
    table: Table, setup: AttackSetup, input_terms: Sequence[Term], pool: Pool, band: RangeBand | None
) -> Pool:
    """Add the terms for range, environment and delay. A range in `input_terms` replaces `band`."""
    model = get_character_model(table, setup.attacker)
    if has_term_label(input_terms, "range"):
        band = None
    if band is not None:
        for term in AttackRules.load(model.sheet.edition).list_range_terms(band, presets.get_rule_set(table)):
            pool = _add_term_if_absent(input_terms, pool, *term)
    environment_terms = compute_environment_terms(table, model, setup.weapon, band, setup.attacker)
    delay_terms = action_tracking.list_delay_terms(table, setup.attacker)
    return replace(pool, terms=(*pool.terms, *environment_terms, *delay_terms))


def _add_term_if_absent(
    input_terms: Sequence[Term], pool: Pool, name: str, dice: int, *keywords: str
) -> Pool:
    """Return `pool` with the term `name`, unless that would count it twice.

    It is omitted if a label in `input_terms` has one of `keywords`, or `pool` has a term (such as an effect)
    with exactly that name.
    """
    if not dice or any(has_term_label(input_terms, keyword) for keyword in keywords):
        return pool
    if find_exact_name(name, [term.name for term in pool.terms]):
        return pool
    return pool.with_term(name, dice)
