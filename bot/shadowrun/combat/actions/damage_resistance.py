"""Rolling the tests against a hit: resistance, the element test and feedback damage."""

from msgspec.structs import replace

from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import (
    DamageAmount,
    Track,
    compute_track_size,
    resolve_damage_track,
)
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.characters.rules.programs import BLACK_PROGRAMS, Program
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import add_subroll, roll_subroll
from bot.shadowrun.combat.actions import feedback_damage
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.actions.resistance import Resistance
from bot.shadowrun.combat.rules import armor
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    DefenderTest,
    DirectSpellProfile,
    ProgramProfile,
    WeaponProfile,
    can_deal_damage,
)
from bot.shadowrun.combat.rules.hit_effects import HitRules
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.table import characters
from bot.table.state import Table


def resist_damage[R: DamageRoll](table: Table, roll: R, target: TargetResolution) -> R:
    """Roll the resistance test, followed by the element test if the edition has one for this damage."""
    defender = characters.get_by_participant(table, target.defender).participant
    profile = roll.profile
    model = get_character_model(table, defender)
    rules = HitRules.load(roll.rule_set.edition)
    target = replace(
        target,
        defender=defender,
        armor=armor.get_modified_armor(model, profile, target.vehicle_armor),
        automatic_hits=armor.count_automatic_hits(model, profile),
        previous_effects=tuple(filter(None, map(model.find_effect, rules.effect_sources))),
    )
    has_no_damage = isinstance(profile, WeaponProfile) and profile.is_non_damaging
    if has_no_damage or armor.is_damage_blocked(model, profile, roll.get_damage_value(target)):
        target = roll.apply_hit_outcome(table, replace(target, is_blocked=True), defender, 0)
        roll = roll.with_target(target)
        return _roll_element_test(table, roll, target, model) if _can_shut_down(model, profile) else roll
    target = replace(target, resistance=_build_resistance(table, roll, target))
    if target.object_resistance:  # An object rolls no dice.
        roll = add_subroll(
            table, roll.with_target(target), defender, Pool((Term("object", 0),)), DiceResult()
        )
        return roll.finalize_subrolls(len(roll.subrolls) - 1)
    pool = build_target_resistance_pool(table, roll, target)
    roll = roll_subroll(table, roll.with_target(target), defender, pool)
    if isinstance(profile, ProgramProfile) and profile.program in BLACK_PROGRAMS and model.is_in_vr:
        jammer_id = roll.subrolls[target.attacker_index].participant.character_id or 0
        jammed_model = get_character_model(table, defender).with_changes(jammer_id=jammer_id)
        character_models.save_model(table, defender, jammed_model)
    return _roll_element_test(table, roll, roll.get_current_target(target), model)


def _can_shut_down(model: CharacterModel, profile: AttackProfile) -> bool:
    return model.sheet.is_vehicle and profile.element is Element.ELECTRICITY


def _roll_element_test[R: DamageRoll](
    table: Table, roll: R, target: TargetResolution, model: CharacterModel
) -> R:
    """Roll the element test, if any. A vehicle must equal the attacker's hits, so a hazard causes none."""
    rules = HitRules.load(roll.rule_set.edition)
    pool = rules.build_element_pool(model, roll.profile, roll.count_element_net_hits(target))
    if pool is None:
        return roll
    if _can_shut_down(model, roll.profile):
        target = replace(target, shutdown_threshold=roll.count_attacker_hits(target))
        if not target.shutdown_threshold:
            return roll
    roll = roll.with_target(replace(target, element_test_index=len(roll.subrolls)))
    return roll_subroll(table, roll, target.defender, pool)


def resolve_pending_feedback[R: DamageRoll](
    table: Table, roll: R, target: TargetResolution, *, can_pause: bool = True
) -> R:
    """Resist `target.pending_feedback`. This finalizes the resistance subroll, so Edge cannot change it.

    If `can_pause`, the feedback that follows a subroll that still allows Edge stays pending.
    """
    if not (target.pending_feedback and target.resistance):
        return roll
    roll = roll.with_target(replace(target, pending_feedback=())).finalize_subrolls(
        target.resistance.subroll_index
    )
    for index, feedback in enumerate(target.pending_feedback):
        if index and can_pause and roll.subrolls[-1].is_edge_allowed:
            return roll.with_target(replace(target, pending_feedback=target.pending_feedback[index:]))
        roll = feedback_damage.resist_feedback_damage(table, roll, feedback)
    return roll


def build_target_resistance_pool(table: Table, roll: DamageRoll, target: TargetResolution) -> Pool:
    model = get_character_model(table, target.defender)
    can_counterspell = roll.can_self_counterspell(table, target, DefenderTest.RESISTANCE)
    pool = armor.build_resistance_pool(model, roll.profile, target.armor, can_counterspell)
    return pool.with_term("cover", target.cover) if isinstance(roll.profile, DirectSpellProfile) else pool


def _build_resistance(table: Table, roll: DamageRoll, target: TargetResolution) -> Resistance:
    profile = roll.profile
    sheet = get_character_model(table, target.defender).sheet
    boxes, track = armor.compute_damage_amount(profile, roll.get_damage_value(target), target.armor, sheet)
    if not can_deal_damage(profile):
        boxes = 0
    else:
        boxes = max(
            0, boxes - target.automatic_hits - roll.get_counterspell_hits(target, DefenderTest.RESISTANCE)
        )
    resistance = Resistance.build_for_next_subroll(
        roll, table, target.defender, DamageAmount(boxes, track), SubrollRole.RESISTANCE
    )
    if isinstance(profile, DirectSpellProfile) and not target.object_resistance:
        return replace(
            resistance, role=SubrollRole.SPELL_RESISTANCE, hits_to_negate=roll.get_net_hits(target)
        )
    if isinstance(profile, ProgramProfile) and profile.program == Program.BLACKOUT:
        stun_track = resolve_damage_track(sheet, Track.STUN)
        track_size = compute_track_size(sheet, stun_track)
        if track_size is not None:
            max_boxes = max(0, track_size - resistance.tracks_before.get_boxes(stun_track))
            return replace(resistance, max_boxes=max_boxes)
    return resistance
