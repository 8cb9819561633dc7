import pytest

from bot.shadowrun.characters.parse.weapons import parse_damage_code
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.damage import DamageTracks, Track
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.combat.rules import attack_profiles
from bot.shadowrun.combat.rules.armor import compute_damage_amount, get_modified_armor
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.editions.sr4.rules.defence import build_defence_pool
from tests.shadowrun.stats import parse_stats


def build_model(stats, boxes=0):
    return CharacterModel(parse_stats(stats, Sheet()), CharacterState(DamageTracks(boxes)))


@pytest.mark.parametrize(
    ("profile", "expected_armor", "expected_track"),
    [
        (WeaponProfile(5, Track.PHYSICAL, -1), 7, Track.PHYSICAL),
        (WeaponProfile(5, Track.PHYSICAL), 8, Track.STUN),
        (WeaponProfile(5, Track.PHYSICAL, melee=True), 5, Track.PHYSICAL),
        (WeaponProfile(9, Track.STUN, halves_armor=True), 3, Track.STUN),
        (WeaponProfile(1, Track.PHYSICAL, -20), 0, Track.PHYSICAL),
    ],
)
def test_damage_not_exceeding_armor_is_stun(profile, expected_armor, expected_track):
    assert get_modified_armor(build_model("armor 8/5"), profile) == expected_armor
    assert (
        compute_damage_amount(profile, profile.damage_value + 3, expected_armor, Sheet()).track
        is expected_track
    )


@pytest.mark.parametrize(
    ("stats", "is_melee", "is_full_defence", "expected_pool_size"),
    [
        ("dodge 2", False, False, 3),
        ("dodge 2", False, True, 5),
        ("dodge 2, blades 5", True, False, 8),
        ("dodge 2, blades 5", True, True, 13),
        ("dodge 2, gymnastics 4", False, True, 7),
        ("dodge 2 (ranged combat), gymnastics 3", False, True, 7),
        ("dodge 2 (ranged combat)", True, True, 7),
        ("pistols 1", True, False, 2),
    ],
)
def test_defence_pool_uses_best_applicable_skills(stats, is_melee, is_full_defence, expected_pool_size):
    profile = WeaponProfile(5, Track.PHYSICAL, melee=is_melee)
    assert (
        build_defence_pool(build_model(f"reaction 4, {stats}", boxes=3), profile, is_full_defence).size
        == expected_pool_size
    )


@pytest.mark.parametrize(
    ("code", "expected_value"),
    [
        ("5P", 5),
        ("(STR/2)S", 5),
        ("(STR/2+1)P", 6),
        ("(STR/2)+1P", 6),
        ("(min(STR,8)+2)P", 10),
        ("12P(f) (-1/m)", 12),
    ],
)
def test_damage_value_includes_strength_rounded_up(code, expected_value):
    weapon = Weapon("", "", parse_damage_code(code))
    profile = attack_profiles.build_attack_profile(weapon, build_model("strength 9"))
    assert profile.damage_value == expected_value
