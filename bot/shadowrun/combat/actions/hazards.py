"""Damage with no attacker: a fall, a trap, a fire."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.weapons import parse_ap, parse_damage_code
from bot.shadowrun.characters.rules.character_model import EMPTY_MODELS
from bot.shadowrun.characters.rules.effects import BURNING, load_conditions
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.combat.actions import damage_previews, damage_resistance
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.parse import parse_choice
from bot.shadowrun.combat.rules import attack_profiles
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.actions import action_tracking
from bot.table import character_groups
from bot.table.character_groups import SharedRoll
from bot.table.state import Table
from bot.table.visibility import Participant


class ArmorType(StrEnum):
    IMPACT = "impact"
    BALLISTIC = "ballistic"
    WORN = "worn"
    NONE = "none"


class Hazard(DamageRoll, frozen=True, tag="shadowrun.hazard"):
    @property
    def initiator(self) -> Participant:
        return self.targets[0].defender


def roll_hazard(
    table: Table,
    members: Sequence[Participant],
    damage_text: str,
    ap_text: str | None,
    armor_text: str | None,
) -> SharedRoll:
    """Resist `damage_text` for each of `members`. It may be `burning`, for the damage of that effect."""
    edition = presets.get_edition(table)
    armor_names = load_combat_settings(edition).hazard_armor_types
    armor_type = ArmorType(parse_choice("armor", armor_text or armor_names[0], armor_names))
    add_target = _add_target
    if BURNING in load_conditions(edition) and find_exact_name(damage_text, [BURNING]):
        damage_text = f"{_get_fire_damage(table, members)}P(fire)"
        add_target = _add_burning_target
    profile = _build_profile(damage_text, ap_text, armor_type, edition)
    empty_roll = Hazard(profile=profile, targets=(), rule_set_name=presets.get_preset_name(table))
    return character_groups.roll_for_group(table, members, empty_roll, partial(add_target, table))


def _build_profile(
    damage_text: str, ap_text: str | None, armor_type: ArmorType, edition: Edition
) -> AttackProfile:
    code = parse_damage_code(damage_text)
    if code.strength_divisor or code.is_blast:
        raise UserError("Give the damage as it reaches the character, such as 6P or 6S(e).")
    if ap_text is None:
        weapon = attack_profiles.apply_elemental_ap(Weapon("", "", code), edition)
    else:
        weapon = Weapon("", "", code, *parse_ap(ap_text))
    profile = replace(
        attack_profiles.build_weapon_profile(weapon, EMPTY_MODELS[edition]),
        impact=armor_type is ArmorType.IMPACT,
        ignores_armor=armor_type is ArmorType.NONE,
    )
    if profile.halves_armor and armor_type is ArmorType.BALLISTIC:
        raise UserError("Electricity, fire and an AP of -half are met by Impact armour. Leave out armor.")
    return profile


def _add_target(table: Table, hazard: Hazard, participant: Participant) -> Hazard:
    return resist_hazard(table, hazard, TargetResolution(participant))


def resist_hazard(table: Table, hazard: Hazard, target: TargetResolution) -> Hazard:
    """Return `hazard` with `target` added, whose damage is resisted and applied."""
    participant = target.defender
    if get_character_model(table, participant).sheet.is_software:
        raise UserError(
            f"{participant.name} is only in the Matrix. /damage with track:matrix marks its boxes."
        )
    hazard = replace(hazard, targets=(*hazard.targets, target))
    if missing_stats := damage_previews.list_missing_resistance_stats(table, hazard, target):
        raise UserError(
            f"{participant.name}'s sheet has no {format_list(missing_stats, 'or')}. "
            "Add that with /character set."
        )
    hazard = damage_resistance.resist_damage(table, hazard, target)
    return damage_resistance.resolve_pending_feedback(table, hazard, hazard.targets[-1], can_pause=False)


def _get_fire_damage(table: Table, members: Sequence[Participant]) -> int:
    """Return the fire damage of the first of `members` who is burning."""
    for member in members:
        effect = get_character_model(table, member).find_effect(BURNING)
        if effect and effect.fire_damage:
            return effect.fire_damage
    raise UserError("Nobody named is burning. /effect add name:burning starts a fire.")


def _add_burning_target(table: Table, hazard: Hazard, participant: Participant) -> Hazard:
    """Resist one turn's fire damage, and raise the next turn's by 1."""
    model = get_character_model(table, participant)
    effect = model.find_effect(BURNING)
    if not effect:
        raise UserError(f"{participant.name} is not burning.")
    if not effect.due_count and action_tracking.find_started_combatant(table, participant):
        raise UserError(f"{participant.name} has no fire damage due until this turn ends.")
    if effect.fire_damage != hazard.profile.damage_value:
        raise UserError(f"{participant.name} burns for {effect.fire_damage}P. Resist that separately.")
    effect = replace(effect.with_fire_damage(effect.fire_damage + 1), due_count=max(0, effect.due_count - 1))
    character_models.save_model(table, participant, model.with_effects(effect))
    return _add_target(table, hazard, participant)
