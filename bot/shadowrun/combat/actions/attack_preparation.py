"""Preparing one attacker's attack: its profile, its pool, and the rounds and actions that it spends."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions.actors import get_actor_model, validate_icon_not_crashed
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.actions.single_use_effects import end_single_use_effects
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME, Pool, Term
from bot.shadowrun.characters.rules.programs import BLACK_PROGRAMS
from bot.shadowrun.characters.rules.skills import ASTRAL_COMBAT
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.combat.actions import targeting, weapon_selection, weapon_state
from bot.shadowrun.combat.actions.attack_pools import build_attack_pool
from bot.shadowrun.combat.actions.attack_setup import AttackSetup
from bot.shadowrun.combat.actions.called_shots import CalledShotActions
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOverrides
from bot.shadowrun.combat.rules import attack_profiles, blasts, cybercombat, fire_modes
from bot.shadowrun.combat.rules.ammunition import (
    SPREAD_MODIFIER_PER_TARGET,
    AmmoModifiers,
    load_ammo_modifiers,
)
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    ProgramProfile,
    WeaponProfile,
)
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table.state import Table
from bot.table.visibility import Participant


class PreparedAttack(NamedTuple):
    """A validated attack that is ready to roll. Its rounds and actions are already spent."""

    setup: AttackSetup
    profile: AttackProfile
    pool: Pool
    violation: ActionViolation | None


def prepare_attack(
    table: Table,
    participant: Participant,
    targets: list[TargetResolution],
    attack_options: AttackOptions,
    overrides: WeaponOverrides,
) -> PreparedAttack:
    edition = presets.get_edition(table)
    setup = _build_attack_setup(table, participant, targets, attack_options, overrides)
    profile, pool = build_attack_pool(table, setup, _build_profile(table, setup), attack_options.range)
    if attack_options.called_shot is not None:
        # Validate before armour is subtracted, because an error afterwards would reveal its rating.
        validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, attack_options.modifier))
        assert isinstance(profile, WeaponProfile)
        profile, pool = CalledShotActions.load(edition).apply_called_shot(
            table, setup, profile, pool, attack_options.called_shot
        )
    if attack_options.cover and setup.weapon.blast and load_combat_settings(edition).blast_threshold:
        raise UserError("There is no defence test against a blast, so cover adds nothing. Leave it out.")
    if attack_options.cover > 0 and profile.is_suppressive:
        raise UserError("Anyone in cover is safe from suppressive fire. Leave them out of the targets.")
    pool, targets = targeting.apply_cover_and_surprise(
        table,
        participant,
        profile,
        pool,
        setup.targets,
        attack_options.cover,
        setup.shot.fire_mode,
        is_blast=bool(setup.weapon.blast),
    )
    action_violation = _spend_attack_actions(
        table, setup, is_called_shot=attack_options.called_shot is not None
    )
    violation = targeting.find_surprise_violation(table, participant, targets) or action_violation
    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, attack_options.modifier))
    end_single_use_effects(table, participant)
    return PreparedAttack(setup._replace(targets=targets), profile, pool, violation)


def _build_attack_setup(
    table: Table,
    participant: Participant,
    targets: list[TargetResolution],
    attack_options: AttackOptions,
    overrides: WeaponOverrides,
) -> AttackSetup:
    model = get_actor_model(table, participant, "attack")
    weapon = weapon_selection.select_weapon(
        model,
        overrides,
        is_target_icon=get_character_model(table, targets[0].defender).sheet.is_software,
    )
    if overrides.melee is not None and not weapon.is_program:
        is_used_as_club = overrides.melee and not weapon.melee
        weapon = replace(weapon, melee=overrides.melee, rounds=0 if is_used_as_club else weapon.rounds)
    _validate_weapon_usable(participant, model, weapon, attack_options)
    shot = weapon_state.fire_weapon(table, participant, weapon, attack_options.fire_mode)
    weapon = weapon_selection.apply_ammo_and_overrides(weapon, shot.ammo, overrides, model.sheet.edition)
    targeting.validate_targets(participant, weapon, shot.fire_mode, targets, model.sheet.edition)
    return AttackSetup(participant, weapon, shot, targets)


def _validate_weapon_usable(
    participant: Participant, model: CharacterModel, weapon: Weapon, attack_options: AttackOptions
) -> None:
    """Raise `UserError` unless `weapon` suits the attacker's presence (physical, astral or Matrix).

    A program also rejects every option but the modifier and single fire.
    """
    is_magical = weapon.damage and weapon.damage.magical
    if model.is_astral and not (is_magical or find_exact_name(weapon.pool, [ASTRAL_COMBAT])):
        raise UserError(
            f"{participant.name} is astral, where only Astral Combat, weapon foci and mana spells work."
        )
    if not weapon.is_program:
        if model.is_in_vr or model.sheet.is_software:
            raise UserError(
                f"{participant.name} is in the Matrix, where only programs attack. "
                "For a drone, name it in the character option."
            )
        return
    validate_icon_not_crashed(participant, model)
    has_other_options = attack_options._replace(modifier=0, fire_mode=None) != AttackOptions()
    if has_other_options or attack_options.fire_mode not in (None, FireMode.SINGLE):
        raise UserError("A program has no fire mode, range, cover or called shot. Leave those out.")


def _build_profile(table: Table, setup: AttackSetup) -> AttackProfile:
    attacker, weapon, shot, targets = setup
    with translate_missing_stat(attacker):
        profile = attack_profiles.build_attack_profile(weapon, get_character_model(table, attacker))
    if isinstance(profile, ProgramProfile):
        return _apply_program_rules(table, profile, targets[0].defender)
    edition = presets.get_edition(table)
    profile = replace(
        profile,
        is_suppressive=shot.fire_mode is FireMode.SUPPRESS,
        knockdown_penalty=load_ammo_modifiers(edition).get(shot.ammo, AmmoModifiers()).knockdown_penalty,
    )
    if weapon.blast:
        return replace(profile, defence_modifiers=(Term("blast", blasts.BLAST_DEFENCE_MODIFIER),))
    spread = SPREAD_MODIFIER_PER_TARGET * (len(targets) - 1)
    if spread and not profile.is_suppressive:
        profile = replace(
            profile,
            damage_value=max(0, profile.damage_value - spread),
            ap=profile.ap + spread,
            defence_modifiers=(Term("spread", -spread),),
        )
    spec = fire_modes.load_fire_modes(edition)[shot.fire_mode]
    burst_modifier = shot.rounds_fired - 1
    if burst_modifier and spec.defence_term:
        burst_term = Term(spec.defence_term, -burst_modifier)
        return replace(profile, defence_modifiers=(*profile.defence_modifiers, burst_term))
    return replace(profile, burst_bonus=burst_modifier) if spec.adds_damage else profile


def _apply_program_rules(table: Table, profile: ProgramProfile, defender: Participant) -> ProgramProfile:
    """Return `profile` with the damage track and effectiveness of its program against `defender`."""
    model = get_character_model(table, defender)
    is_black_program = profile.program in BLACK_PROGRAMS
    if is_black_program and model.rigger and table.viewer.can_see_sheet(defender):
        raise UserError(f"A black program does nothing to {defender.name}. Attack the rigger who is in it.")
    return replace(
        profile,
        track=cybercombat.get_damage_track(profile.program, model),
        is_ineffective=is_black_program and not model.is_in_vr,
    )


def _spend_attack_actions(table: Table, setup: AttackSetup, is_called_shot: bool) -> ActionViolation | None:
    attacker, weapon, shot, _ = setup
    edition = presets.get_edition(table)
    recoil_rules = RecoilRules.load(edition)
    if weapon.melee or weapon.is_program:
        actions = [ActionType.COMPLEX]
    else:
        actions = [fire_modes.load_fire_modes(edition)[shot.fire_mode].action]
    if is_called_shot:
        actions.append(ActionType.FREE)
    round_count = recoil_rules.count_recoil_rounds(weapon, shot.fire_mode, shot.rounds_fired)
    defender = setup.single_target
    target_ids = [defender.character_id] if defender and defender.character_id else []
    combatant = action_tracking.find_started_combatant(table, attacker)
    violation = action_tracking.spend_actions(
        table, attacker, actions, round_count, target_ids, is_attack=True
    )
    if violation:
        return violation
    # `combatant` is the state before this attack's actions were spent.
    if combatant and recoil_rules.is_fire_rate_exceeded(weapon, round_count, combatant.rounds_fired):
        return ActionViolation.NO_ACTION_LEFT
    return None
