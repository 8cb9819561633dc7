"""Declaring an attack by one character or a squad."""

from itertools import cycle

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules import ranges
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.checks.actions.log_payloads import ScatterPayload
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import last_attack, toxins
from bot.shadowrun.combat.actions.attack_preparation import PreparedAttack, prepare_attack
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.combat.rules import blasts
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    WeaponProfile,
    is_armor_bypassed,
)
from bot.shadowrun.dice.actions import presets
from bot.table import rolls
from bot.table.log import DiceGroup
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant

NO_OUTCOME_KEY = -1  # For logged dice that have no entry in `outcomes`.


def declare_attack(
    table: Table,
    attackers: list[Participant],
    targets: list[TargetResolution],
    attack_options: AttackOptions,
    weapon_options: WeaponOptions,
    use_edge: bool = False,
) -> Attack:
    """Roll and store an attack.

    A single attacker attacks all `targets`. Several attackers are assigned one target each, round-robin.
    """
    overrides = weapon_options.parse_overrides()
    target_groups = [targets] if len(attackers) == 1 else ([target] for target in cycle(targets))
    prepared_attacks = [
        prepare_attack(table, attacker, target_group, attack_options, overrides)
        for attacker, target_group in zip(attackers, target_groups, strict=False)
    ]
    if len(prepared_attacks) > 1:
        _validate_squad_attack(prepared_attacks, len(targets))
    weapon = prepared_attacks[0].setup.weapon
    attack = rolls.begin_roll(table, _build_attack(table, prepared_attacks), RollOptions(label=weapon.name))
    for setup, _, pool, _ in prepared_attacks:
        dice_hidden = _should_hide_dice(table, attack.profile, setup.targets[0].defender)
        attack = roll_subroll(table, attack, setup.attacker, pool, use_edge, dice_hidden=dice_hidden)
    last_attack.save_last_attack(
        table,
        attack.id,
        attackers,
        targets,
        attack_options._replace(fire_mode=attack.shot.fire_mode),
        weapon_options._replace(weapon=weapon.name or None),
    )
    attack = toxins.resolve_immune_targets(table, _apply_scatter(table, attack, weapon))
    return rolls.commit_revision(table, attack)


def _build_attack(table: Table, prepared_attacks: list[PreparedAttack]) -> Attack:
    """Return an unrolled attack with the first attacker's shot and profile, and every attacker's targets."""
    targets = tuple(
        replace(target, attacker_index=attacker_index)
        for attacker_index, prepared in enumerate(prepared_attacks)
        for target in prepared.setup.targets
    )
    toxin = prepared_attacks[0].profile.toxin
    violation = next((prepared.violation for prepared in prepared_attacks if prepared.violation), None)
    return Attack(
        prepared_attacks[0].setup.shot,
        violation=violation,
        profile=prepared_attacks[0].profile,
        targets=targets,
        toxin_due_turn=toxins.find_due_turn(table, toxin) if toxin else None,
        rule_set_name=presets.get_preset_name(table),
    )


def _validate_squad_attack(prepared_attacks: list[PreparedAttack], target_count: int) -> None:
    first = prepared_attacks[0]
    if not first.setup.single_target:
        raise UserError("A blast or suppressive fire has one attacker. Choose one grunt.")
    if target_count > len(prepared_attacks):
        raise UserError(
            f"That is more targets than attackers ({target_count} for {len(prepared_attacks)}). "
            "Each grunt attacks one."
        )
    for prepared in prepared_attacks:
        if prepared.profile != first.profile:
            raise UserError(
                f"{prepared.setup.attacker.name}'s attack would differ from {first.setup.attacker.name}'s, "
                "by its rounds or an effect. Have them attack separately."
            )


def _should_hide_dice(table: Table, profile: AttackProfile, defender: Participant) -> bool:
    """Return whether the attack pool would reveal an NPC's armour, or an effect on its reach."""
    if not defender.is_npc:
        return False
    if is_armor_bypassed(profile):
        return True
    has_reach_term = isinstance(profile, WeaponProfile) and profile.melee and profile.reach is None
    return has_reach_term and get_character_model(table, defender).sum_modifiers(Stat.REACH) != 0


def _apply_scatter(table: Table, attack: Attack, weapon: Weapon) -> Attack:
    code = weapon.blast
    if not (code and isinstance(attack.profile, WeaponProfile)):
        return attack
    blast = blasts.roll_scatter(
        table.rng, code, ranges.get_weapon_class(weapon, attack.rule_set.edition), attack.rule_set
    )
    dice_groups = DiceGroup(6, blast.scatter_faces), DiceGroup(6, blast.direction_faces or (blast.direction,))
    rolls.log_dice(table, attack, ScatterPayload(attack.initiator, dice_groups), NO_OUTCOME_KEY)
    return replace(attack, profile=replace(attack.profile, blast=blast))
