"""Responding to an attack: the defence test, then the resistance test."""

from contextlib import suppress

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models, stat_input
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.effects import PRONE, load_conditions
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.characters.rules.sheet import MissingStatError
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import add_subroll, roll_subroll
from bot.shadowrun.combat.actions import (
    damage_previews,
    damage_resistance,
    defence_options,
    toxins,
)
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.actions.engulfing import hold_hit_targets
from bot.shadowrun.combat.rules.attack_profiles import (
    DirectSpellProfile,
    ProgramProfile,
    is_toxin_only,
)
from bot.shadowrun.combat.rules.attack_stages import PENDING_STAGES, AttackStage
from bot.shadowrun.combat.rules.defence import DefenceOption
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.initiative.actions import action_tracking, fight_state
from bot.table import characters, rolls
from bot.table.permissions import can_control, is_proxy
from bot.table.state import Table

WRONG_STAGE_MESSAGES = {
    AttackStage.DEFEND: "That attack has not been defended against yet.",
    AttackStage.RESIST: "That attack has already been defended against. Press Resist.",
    AttackStage.MISSED: "That attack missed, so there is nothing more to roll.",
    AttackStage.DEALT: "That attack's damage has already been applied.",
}


def list_controlled_targets(table: Table, attack: Attack, *stages: AttackStage) -> list[TargetResolution]:
    """Return the targets at `stages` that the invoking user controls, or raise `UserError`.

    A GM gets players' characters only if no other target is pending.
    """
    existing_targets = []
    for target in attack.targets:
        character = characters.find_by_participant(table, target.defender)
        if character and not character.is_retired:
            character = characters.claim_character(table, character)
            existing_targets.append(replace(target, defender=character.participant))
    controlled_targets = [target for target in existing_targets if can_control(table, target.defender)]
    if not controlled_targets:
        characters.require_current_control(table, (existing_targets or attack.targets)[0].defender)
    pending_targets = [target for target in controlled_targets if attack.get_stage(target) in stages]
    if not pending_targets:
        for target in attack.targets:
            if attack.get_stage(target) in stages and can_control(table, target.defender):
                characters.get_by_participant(table, target.defender)  # Raises for a deleted character.
                characters.validate_not_retired(table, target.defender)
        raise UserError(WRONG_STAGE_MESSAGES[attack.get_stage(controlled_targets[0])])
    # A hit stays valid after its attacker is deleted. So does an NPC's undefended attack, because numbered
    # NPCs are deleted when their fight ends.
    if attack.get_stage(pending_targets[0]) is AttackStage.DEFEND and not attack.initiator.is_npc:
        characters.resolve_optional_character(table, attack.initiator)
    return [target for target in pending_targets if not is_proxy(table, target.defender)] or pending_targets


def list_missing_defence_stats(
    table: Table, attack: Attack, target: TargetResolution, option: DefenceOption
) -> list[str]:
    """Return the stats needed to defend that the sheet lacks."""
    model = get_character_model(table, target.defender)
    if (
        attack.get_stage(target) is not AttackStage.DEFEND
        or defence_options.is_safe_from_suppression(model, attack)
        or defence_options.get_no_defence_reason(model, attack, target)
    ):
        return []
    return defence_options.get_defence_rules(attack).list_missing_stats(model, attack.profile, option)


def list_missing_resistance_stats(table: Table, attack: Attack, target: TargetResolution) -> list[str]:
    return damage_previews.list_missing_resistance_stats(
        table, attack, target, is_hit=attack.get_stage(target) is AttackStage.RESIST
    )


def list_missing_resolution_stats(table: Table, attack: Attack, target: TargetResolution) -> list[str]:
    """Return the stats that the sheet lacks for `resolve_targets`: to defend, then to resist."""
    defence_stats = list_missing_defence_stats(table, attack, target, DefenceOption.PLAIN)
    return defence_stats + list_missing_resistance_stats(table, attack, target)


def list_upcoming_missing_stats(table: Table, attack: Attack, target: TargetResolution) -> list[str]:
    """Return the stats that the sheet lacks and a later stage may need."""
    missing_stats = list_missing_resistance_stats(table, attack, target)
    if Stat.WILLPOWER not in get_character_model(table, target.defender).sheet.ratings:
        missing_stats.append(Stat.WILLPOWER)
    return missing_stats


def save_missing_stats(
    table: Table, target: TargetResolution, targets: list[TargetResolution], form_values: dict[str, str]
) -> None:
    """Save `form_values` for `target`, and for all `targets` in its NPC batch that have the same sheet."""
    defender = characters.get_by_participant(table, target.defender)
    sheet = get_character_model(table, target.defender).sheet
    for other_target in targets:
        character = characters.get_by_participant(table, other_target.defender)
        is_same_batch = defender.batch_name and character.batch_name == defender.batch_name
        if character == defender or (
            is_same_batch and get_character_model(table, character.participant).sheet == sheet
        ):
            stat_input.set_stats_from_form(table, character.participant, form_values)


def roll_defence(table: Table, attack: Attack, target: TargetResolution, option: DefenceOption) -> Attack:
    defender = target.defender
    model = get_character_model(table, defender)
    if defence_options.is_safe_from_suppression(model, attack):
        return attack.with_target(replace(target, is_safe_from_suppression=True))
    reason = defence_options.get_no_defence_reason(model, attack, target)
    if not reason:
        defence_options.take_option(table, attack, target, option)
        if option is DefenceOption.HIT_THE_DIRT:
            prone_model = get_character_model(table, defender).with_effects(
                load_conditions(model.sheet.edition)[PRONE]
            )
            character_models.save_model(table, defender, prone_model)
            return attack.with_target(replace(target, is_safe_from_suppression=True, defence_option=option))
    target = replace(target, defence_index=len(attack.subrolls))
    # Finalize the defender's subrolls against earlier attackers in a squad.
    attack = attack.as_closed(defender.character_id or 0)
    if reason:
        empty_pool = Pool((Term(reason, 0),))
        attack = add_subroll(table, attack.with_target(target), defender, empty_pool, DiceResult())
        return attack.finalize_subrolls(target.defence_index)
    pool = defence_options.build_target_defence_pool(table, attack, target, option)
    if not (attack.profile.is_suppressive or isinstance(attack.profile, ProgramProfile)):
        action_tracking.increment_defence_count(table, defender)
    is_full_defence = option is DefenceOption.FULL or defence_options.is_on_full_defence(table, defender)
    target = replace(target, full_defence=is_full_defence)
    if option is not DefenceOption.FULL:
        target = replace(target, defence_option=option)
    return roll_subroll(table, attack.with_target(target), defender, pool)


def roll_resistance(table: Table, attack: Attack, target: TargetResolution) -> Attack:
    """Roll the resistance test, which finalizes the attack and defence subrolls.

    While Edge can still reduce the damage, dumpshock and biofeedback are left for a second call.
    """
    if attack.is_toxin_pending(target) and not target.pending_feedback:
        return toxins.deliver_toxin(table, attack, target)
    if target.is_damage_resolved:
        return damage_resistance.resolve_pending_feedback(table, attack, target)
    attack = attack.finalize_subrolls(target.attacker_index, target.counterspell_index)
    attack = attack.as_closed(target.defender.character_id or 0)
    if is_toxin_only(attack.profile):
        return toxins.deliver_toxin(table, attack, target)
    attack = damage_resistance.resist_damage(table, attack, target).add_secondary_targets(table)
    target = attack.get_current_target(target)
    if target.resistance and attack.subrolls[target.resistance.subroll_index].is_edge_allowed:
        return attack
    return damage_resistance.resolve_pending_feedback(table, attack, target)


def resolve_targets(table: Table, attack: Attack, targets: list[TargetResolution]) -> Attack:
    """Roll the defence, and the resistance if hit, for each of `targets` that has the required stats.

    After a hit that knocks a player's character out, further attacks on it stay pending while Edge can change
    that hit.
    """
    knocked_out_ids: set[int | None] = set()
    for target in targets:
        if target.defender.character_id in knocked_out_ids:
            continue
        must_defend = attack.get_stage(target) is AttackStage.DEFEND
        if must_defend and not list_missing_defence_stats(table, attack, target, DefenceOption.PLAIN):
            attack = roll_defence(table, attack, target, DefenceOption.PLAIN)
        target = attack.get_current_target(target)
        if must_defend and is_toxin_only(attack.profile) and fight_state.find_turn_number(table):
            continue  # In a fight, the toxin test is due later.
        must_resist = attack.get_stage(target) is AttackStage.RESIST
        if not must_resist or list_missing_resistance_stats(table, attack, target):
            continue
        attack = roll_resistance(table, attack, target)
        if attack.get_role(len(attack.subrolls) - 1) is not SubrollRole.BIOFEEDBACK:  # Not paused for Edge.
            attack = damage_resistance.resolve_pending_feedback(
                table, attack, attack.get_current_target(target)
            )
        can_spend_edge = target.defender.player_id and attack.subrolls[-1].is_edge_allowed
        if can_spend_edge and not get_character_model(table, target.defender).is_conscious:
            knocked_out_ids.add(target.defender.character_id)
    return attack


def advance_attack(table: Table, attack: Attack) -> Attack:
    """Mark pending targets whose character was deleted or retired, and commit a revision of `attack`."""
    for target in attack.targets:
        is_pending = attack.get_stage(target) in PENDING_STAGES
        if is_pending and characters.is_out_of_play(table, target.defender):
            attack = attack.with_target(replace(target, is_deleted=True))
    hold_hit_targets(table, attack)
    return rolls.commit_revision(table, attack)


def find_opposing_pool_size(table: Table, attack: Attack, target: TargetResolution) -> int | None:
    """Return the size of the pool that `target` would oppose with, or None if its sheet lacks a stat."""
    if target.object_resistance:
        raise UserError(
            f"{target.defender.name} rolls no dice: the spell needs {target.object_resistance} hits."
        )
    with suppress(MissingStatError):
        if isinstance(attack.profile, DirectSpellProfile):
            return damage_resistance.build_target_resistance_pool(table, attack, target).size
        if defence_options.get_no_defence_reason(get_character_model(table, target.defender), attack, target):
            return 0
        return defence_options.build_target_defence_pool(table, attack, target, DefenceOption.PLAIN).size
    return None
