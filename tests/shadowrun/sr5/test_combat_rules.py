"""Fifth-edition combat rules, without a table."""

import pytest

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.ranges import load_weapon_classes
from bot.shadowrun.characters.rules.sheet import CharacterType, MissingStatError, Sheet
from bot.shadowrun.characters.rules.weapons import Ammo, DamageCode, Element, FireMode, Weapon, WeaponMode
from bot.shadowrun.combat.rules import ammunition, armor, cybercombat, fire_modes
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.combat.rules.hit_effects import Hit, HitRules
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.dice.rules.editions import Edition

EDITION = Edition.SR5


def build_model(character_type=None, **ratings):
    fields = {"character_type": character_type} if character_type else {}
    return CharacterModel(Sheet(edition=EDITION, ratings=ratings, **fields))


@pytest.mark.parametrize(
    ("ammo", "expected"),
    [
        (Ammo.APDS, (8, False, -5)),
        (Ammo.EXPLOSIVE, (9, False, -2)),
        (Ammo.HOLLOW_POINT, (9, False, 1)),
        (Ammo.FLECHETTE, (10, False, 4)),
        (Ammo.GEL, (8, True, 0)),
        (Ammo.STICK_N_SHOCK, (6, True, -5)),
    ],
)
def test_ammo_modifies_damage_and_ap(ammo, expected):
    weapon = ammunition.apply_ammo(Weapon("Pistol", "", DamageCode(8), ap=-1), ammo, EDITION)
    assert (weapon.damage.value, weapon.damage.stun, weapon.ap) == expected


def test_fire_modes_never_add_damage():
    specs = fire_modes.load_fire_modes(EDITION)
    assert {mode: (spec.round_count, spec.action) for mode, spec in specs.items()} == {
        "single": (1, "simple"),
        "semi-auto burst": (3, "complex"),
        "burst": (3, "simple"),
        "long burst": (6, "complex"),
        "full auto": (6, "simple"),
        "complex full auto": (10, "complex"),
        "suppress": (20, "complex"),
    }
    assert not any(spec.adds_damage for spec in specs.values())


@pytest.mark.parametrize(
    ("strength", "rc", "round_count", "previous_round_count", "expected_modifier"),
    [(4, 2, 6, 0, -1), (4, 2, 6, 6, -7), (4, 2, 3, 0, 0), (5, 0, 4, 0, -1), (4, 2, 0, 12, 0)],
)
def test_recoil_is_progressive(strength, rc, round_count, previous_round_count, expected_modifier):
    modifier = RecoilRules.load(EDITION).compute_modifier(
        build_model(Strength=strength), Weapon("", "", rc=rc), round_count, previous_round_count
    )
    assert modifier == expected_modifier


def test_recoil_needs_strength_only_when_it_matters():
    rules = RecoilRules.load(EDITION)
    assert rules.compute_modifier(build_model(), Weapon("", ""), 1, 1) == 0
    with pytest.raises(MissingStatError):
        rules.compute_modifier(build_model(), Weapon("", ""), 3, 0)


@pytest.mark.parametrize(
    ("mode", "fire_mode", "expected_count"),
    [
        (WeaponMode.SS, FireMode.SINGLE, 0),
        (WeaponMode.SA, FireMode.SINGLE, 1),
        (WeaponMode.FA, FireMode.SUPPRESS, 0),
    ],
)
def test_single_shot_and_suppression_have_no_recoil(mode, fire_mode, expected_count):
    weapon = Weapon("", "", modes=(mode,))
    assert RecoilRules.load(EDITION).count_recoil_rounds(weapon, fire_mode, 1) == expected_count


@pytest.mark.parametrize(
    ("strength", "boxes", "knockdown_penalty", "expected_sources"),
    [
        (5, 5, 0, []),
        (5, 6, 0, ["prone"]),
        (5, 3, 2, []),
        (5, 4, 2, ["prone"]),
        (15, 9, 0, []),
        (15, 10, 0, ["prone"]),
    ],
)
def test_knockdown_needs_more_boxes_than_the_physical_limit(
    strength, boxes, knockdown_penalty, expected_sources
):
    profile = WeaponProfile(8, Track.PHYSICAL, knockdown_penalty=knockdown_penalty)
    hit = Hit(build_model(Strength=strength, Body=1, Reaction=4), profile, 1, boxes, None, ())
    assert [
        effect.source for effect in HitRules.load(EDITION).compute_outcome(hit).effects
    ] == expected_sources


def test_knockdown_is_unknown_without_a_physical_limit():
    hit = Hit(build_model(Body=3), WeaponProfile(8, Track.PHYSICAL), 1, 6, None, ())
    assert HitRules.load(EDITION).compute_outcome(hit).is_knockdown_unknown


@pytest.mark.parametrize(
    ("track", "element", "damage_value", "expected_is_blocked"),
    [
        (Track.PHYSICAL, None, 5, True),
        (Track.PHYSICAL, None, 6, False),
        (Track.STUN, None, 12, True),
        (Track.STUN, Element.ELECTRICITY, 6, False),
    ],
)
def test_vehicle_ignores_stun_and_low_damage(track, element, damage_value, expected_is_blocked):
    vehicle = build_model(CharacterType.VEHICLE, Body=4, Armor=6)
    profile = WeaponProfile(damage_value, track, element=element)
    assert armor.is_damage_blocked(vehicle, profile, damage_value) is expected_is_blocked


def test_electricity_deals_physical_and_matrix_damage_to_a_vehicle():
    vehicle = build_model(CharacterType.VEHICLE, Body=4, Armor=6)
    profile = WeaponProfile(9, Track.STUN, element=Element.ELECTRICITY)
    assert armor.compute_damage_amount(profile, 9, 6, vehicle.sheet) == (9, Track.PHYSICAL)
    assert HitRules.load(EDITION).compute_outcome(Hit(vehicle, profile, 1, 5, None, ())).matrix_boxes == 2


def test_attack_rating_is_not_a_program():
    assert cybercombat.list_attack_programs(build_model(Attack=4)) == []


@pytest.mark.parametrize(
    ("kind", "expected_dice_count"),
    [
        ("grenade", 1),
        ("aerodynamic grenade", 2),
        ("grenade launcher", 3),
        ("missile launcher", 4),
        ("rocket launcher", 5),
    ],
)
def test_scatter_dice(kind, expected_dice_count):
    assert load_weapon_classes(EDITION)[kind].scatter == (expected_dice_count, 1)
