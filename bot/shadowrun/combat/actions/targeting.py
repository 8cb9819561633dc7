"""Parsing and validating an attack's targets, cover and range."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules import ranges
from bot.shadowrun.characters.rules.driving import load_driving_rules
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.combat.actions import passengers
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.parse import parse_range, parse_target
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.combat.rules.ammunition import can_spread_flechettes, get_max_shot_targets
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    DirectSpellProfile,
    ProgramProfile,
)
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.actions import action_tracking
from bot.table import character_access, character_search, fights, name_lookup
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_TARGETS = 25


class AttackOptions(NamedTuple):
    modifier: int = 0
    cover: int = 0
    fire_mode: FireMode | None = None
    range: str | None = None
    called_shot: str | None = None


def parse_targets(table: Table, text: str) -> list[TargetResolution]:
    """Parse target names with optional blast distances.

    Each line, which is one select menu value, is first tried as a whole name, because a name may contain
    commas or brackets.
    """
    characters_by_name = character_search.index_visible_characters(table)
    entries: list[tuple[str, int]] = []
    for line in text.split("\n"):
        if name_lookup.find_in_index(line, characters_by_name) or character_search.find_unintroduced_npc(
            table, line
        ):
            entries.append((line, 0))
        else:
            entries += map(parse_target, name_lookup.parse_name_list(line) or [line])
    matches = [
        (character, metres)
        for name, metres in entries[: MAX_TARGETS + 1]
        for character in _list_targets_by_name(table, name, characters_by_name)
    ]
    if len(matches) > MAX_TARGETS:
        raise UserError(f"An attack has {MAX_TARGETS} targets at most.")
    if len({character.id for character, _ in matches}) < len(matches):
        raise UserError("The target option names a target twice. Please list each target once.")
    return [TargetResolution(character.participant, metres) for character, metres in matches]


def _list_targets_by_name(
    table: Table, name: str, characters_by_name: dict[str, Character]
) -> list[Character]:
    """Return the character called `name`, or the conscious members of the NPC batch with that name."""
    character = name_lookup.find_in_index(name, characters_by_name)
    if character and fights.is_combatant(table, character):
        return [character]
    conscious_members = [
        member
        for member in character_search.find_batch(table, name)
        if get_character_model(table, member.participant).is_conscious
    ]
    return conscious_members or [fights.get_target(table, name)]


def validate_targets(
    attacker: Participant,
    weapon: Weapon,
    fire_mode: FireMode,
    targets: list[TargetResolution],
    edition: Edition,
) -> None:
    if weapon.blast:
        if fire_mode is not FireMode.SINGLE:
            raise UserError(f"A blast is fired singly. Use fire:single, not fire:{fire_mode}.")
        return
    if any(target.defender == attacker for target in targets):
        raise UserError(
            f"{attacker.name} cannot be both attacker and target. Name the attacker in the character option."
        )
    if any(target.distance for target in targets):
        raise UserError("A distance in brackets is from a blast, such as 10P (-2/m). For a shot, use range.")
    if fire_mode is FireMode.SUPPRESS or len(targets) <= get_max_shot_targets(weapon, edition):
        return
    area_attacks = "a blast or suppressive fire"
    if (max_spread_targets := load_combat_settings(edition).max_spread_targets) > 1:
        area_attacks = (
            f"a blast, suppressive fire, or a shotgun's flechettes ({max_spread_targets} targets at most)"
        )
    raise UserError(f"Only {area_attacks} hit several at once. Attack each in turn.")


def apply_cover_and_surprise(
    table: Table,
    attacker: Participant,
    profile: AttackProfile,
    pool: Pool,
    targets: list[TargetResolution],
    cover: int,
    fire_mode: FireMode = FireMode.SINGLE,
    is_blast: bool = False,
) -> tuple[Pool, list[TargetResolution]]:
    """Validate `targets`, and return `pool` and `targets` with cover and surprise applied.

    The rule set determines whether `cover` modifies the attack or the defence. A blast or full auto hits
    both a vehicle and its occupants. Against a ranged attack, occupants have cover by default.
    """
    for target in targets:
        _validate_target_attackable(table, target.defender, profile)
    if is_blast or passengers.hits_vehicle_and_occupants(profile, fire_mode):
        targets = passengers.add_occupants(table, targets, attacker, profile)
    has_defence_test = not (is_blast and load_combat_settings(presets.get_edition(table)).blast_threshold)
    default_covers = [
        _get_default_cover(table, target.defender, attacker, profile) if has_defence_test and not cover else 0
        for target in targets
    ]
    if default_covers and all(default_covers):
        cover, default_covers = default_covers[0], [0] * len(targets)
    if cover > 0 and not presets.get_rule_set(table).cover_helps_defence:
        pool = pool.with_term("cover", -cover)
        cover = 0
    return pool, [
        replace(
            passengers.add_vehicle_armor(table, target, profile, attacker),
            object_resistance=_get_object_resistance(table, target.defender, profile),
            cover=cover or default_cover,
            is_surprised=action_tracking.is_surprised(table, target.defender, attacker),
        )
        for target, default_cover in zip(targets, default_covers, strict=True)
    ]


def _get_default_cover(
    table: Table, defender: Participant, attacker: Participant, profile: AttackProfile
) -> int:
    if profile.melee or isinstance(profile, ProgramProfile | DirectSpellProfile):
        return 0
    is_enclosed = passengers.is_enclosed(table, defender, attacker)
    return load_driving_rules(presets.get_edition(table)).passenger_cover if is_enclosed else 0


def _get_object_resistance(table: Table, defender: Participant, profile: AttackProfile) -> int:
    """Return the threshold of a direct spell that can damage the vehicle `defender`, or else 0."""
    if not (
        isinstance(profile, DirectSpellProfile) and get_character_model(table, defender).sheet.is_vehicle
    ):
        return 0
    can_damage = profile.is_physical and not profile.is_non_damaging
    return (presets.get_rule_set(table).object_resistance or 0) if can_damage else 0


def _validate_target_attackable(table: Table, defender: Participant, profile: AttackProfile) -> None:
    model = get_character_model(table, defender)
    sheet = model.sheet
    name = defender.name
    if isinstance(profile, ProgramProfile):
        if not cybercombat.has_icon(model):
            message = f"{name} has no device ratings to attack. /character set adds them, as in device 3."
            raise character_access.build_sheet_error(table, defender, message)
        if model.is_crashed:
            raise UserError(f"{name}'s icon has already crashed.")
    elif sheet.is_software:
        if not sheet.stat_table.has_program_ratings:
            raise UserError(f"{name} is an icon. Attack it with /matrix, as in action:Data Spike.")
        raise UserError(f"{name} is an icon, which only a program can attack. Use weapon:Attack.")
    elif sheet.is_vehicle and isinstance(profile, DirectSpellProfile) and not profile.is_physical:
        raise UserError(f"{name} is an object, which mana does not affect. Leave it out.")
    elif (
        sheet.is_vehicle
        and isinstance(profile, DirectSpellProfile)
        and not (profile.vehicle_dice or _get_object_resistance(table, defender, profile))
    ):
        raise UserError(f"{name} is an object. Leave it out, and cast a physical spell at its threshold.")
    elif (
        model.is_astral
        and sheet.character_type is CharacterType.SPIRIT
        and not (profile.astral or (isinstance(profile, DirectSpellProfile) and not profile.is_physical))
    ):
        raise UserError(f"{name} is astral. Only Astral Combat and mana spells reach it.")


def find_surprise_violation(
    table: Table, attacker: Participant, targets: list[TargetResolution]
) -> ActionViolation | None:
    if attacker.hidden:  # Its surprise test is secret, and the violation is public.
        return None
    if any(action_tracking.is_surprised(table, attacker, target.defender) for target in targets):
        return ActionViolation.SURPRISED
    return None


def resolve_range_band(text: str, weapon: Weapon, sheet: Sheet) -> tuple[RangeBand, bool | None]:
    """Return the range band for `text`, and whether it is close range (None if unknown)."""
    if weapon.melee:
        raise UserError("A melee attack has no range. Leave out the range option.")
    parsed_range = parse_range(text, sheet.edition)
    weapon_class = ranges.get_weapon_class(weapon, sheet.edition)
    if weapon_class.flechette_range_limits and can_spread_flechettes(weapon):
        weapon_class = replace(weapon_class, range_limits=weapon_class.flechette_range_limits)
    if not isinstance(parsed_range, RangeBand):
        band = _get_band_for_distance(parsed_range, weapon, weapon_class, sheet)
        return band, parsed_range <= ranges.CLOSE_RANGE_METRES
    if parsed_range is not RangeBand.SHORT:
        return parsed_range, parsed_range is RangeBand.POINT_BLANK
    # Short range is known to be close only if the band ends within 5 m, as a pistol's does.
    has_fixed_limits = weapon_class.range_limits and not weapon_class.scales_with_strength
    if has_fixed_limits and weapon_class.range_limits[0] <= ranges.CLOSE_RANGE_METRES:
        return parsed_range, True
    return parsed_range, None


def _get_band_for_distance(
    metres: float, weapon: Weapon, weapon_class: ranges.WeaponClass, sheet: Sheet
) -> RangeBand:
    if not weapon_class.range_limits:
        if metres <= ranges.CLOSE_RANGE_METRES and not weapon.impact:  # Short range for every gun.
            return RangeBand.SHORT
        raise UserError(
            "I do not know that weapon's ranges. Give short, medium, long or extreme, "
            "or save its kind with /character weapon."
        )
    multiplier = sheet.get_rating(Stat.STRENGTH) if weapon_class.scales_with_strength else 1
    limits = tuple(limit * multiplier for limit in weapon_class.range_limits)
    band = ranges.find_range_band(metres, limits)
    if metres < weapon_class.min_range or band is None:
        band_list = format_list(
            f"{band.label} to {limit} m" for band, limit in zip(list(RangeBand)[1:], limits, strict=True)
        )
        raise UserError(f"{metres:g} m is out of range. From {weapon_class.min_range} m, it has {band_list}.")
    return band
