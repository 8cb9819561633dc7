"""What resisting a hit would involve: the armour comparison, and the stats that the sheet lacks."""

from typing import NamedTuple

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import (
    BASE_BOXES,
    Track,
    list_track_attributes,
    resolve_damage_track,
)
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.rules import armor, toxins
from bot.shadowrun.combat.rules.attack_profiles import (
    ProgramProfile,
    can_deal_damage,
    get_targeted_model,
    list_resistance_attributes,
)
from bot.shadowrun.combat.rules.hit_effects import HitRules
from bot.table.state import Table


class ArmorComparison(NamedTuple):
    armor: int  # After AP.
    track: Track  # The damage track that results from the comparison.


def find_armor_comparison(table: Table, roll: DamageRoll, target: TargetResolution) -> ArmorComparison | None:
    """Return the armour of `target` and the resulting damage track, or None if the armour is unknown.

    Resolved damage uses the stored armour, and pending damage uses the current sheet.
    """
    model = get_character_model(table, target.defender)
    if target.is_damage_resolved:
        modified_armor = target.armor
    else:
        if not armor.is_armor_known(model, roll.profile):
            return None
        modified_armor = armor.get_modified_armor(model, roll.profile, target.vehicle_armor)
    amount = armor.compute_damage_amount(
        roll.profile, roll.get_damage_value(target), modified_armor, model.sheet
    )
    return ArmorComparison(modified_armor, amount.track)


def list_missing_resistance_stats(
    table: Table, roll: DamageRoll, target: TargetResolution, is_hit: bool = True
) -> list[str]:
    """Return the stats needed to resist that the defender's sheet lacks.

    Willpower is needed if `is_hit` and the damage could fill a track whose size depends on it.
    """
    model = get_character_model(table, target.defender)
    profile = roll.profile
    if isinstance(profile, ProgramProfile):
        return []
    if model.sheet.is_vehicle:
        return [] if model.has_rating(Stat.BODY) else [Stat.BODY]
    if (
        profile.toxin
        and not target.is_toxin_resolved
        and (stats := toxins.list_missing_stats(model, profile.toxin))
    ):
        return stats
    if target.is_damage_resolved:
        return []
    targeted_model = get_targeted_model(model, profile)
    required_stats = [*map(targeted_model.resolve_rating_name, list_resistance_attributes(profile))]
    if can_deal_damage(profile):
        required_stats.append(Stat.BODY)
        is_armor_known = armor.is_armor_known(model, profile)
        if not is_armor_known:
            required_stats.append(armor.get_armor_stat(model, profile))
        needs_track_size = is_hit and is_armor_known and _can_fill_willpower_track(model, roll, target)
        if needs_track_size:
            required_stats.append(Stat.WILLPOWER)
    required_stats += HitRules.load(model.sheet.edition).list_required_stats(profile)
    return [stat for stat in dict.fromkeys(required_stats) if stat not in model.sheet.ratings]


def _can_fill_willpower_track(model: CharacterModel, roll: DamageRoll, target: TargetResolution) -> bool:
    """Return whether the unresisted damage exceeds `BASE_BOXES` on a track sized by Willpower."""
    modified_armor = armor.get_modified_armor(model, roll.profile, target.vehicle_armor)
    boxes, track = armor.compute_damage_amount(
        roll.profile, roll.get_damage_value(target), modified_armor, model.sheet
    )
    if Stat.WILLPOWER not in list_track_attributes(model.sheet, track):
        return False
    return model.damage.get_boxes(resolve_damage_track(model.sheet, track)) + boxes > BASE_BOXES
