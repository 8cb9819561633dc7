import pytest

from bot.shadowrun.characters.parse.stat_blocks import read_stat_block
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.passive_powers import list_hit_reminders
from bot.shadowrun.characters.rules.powers import remove_power
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.toxin_protection import compute_protection_terms
from bot.shadowrun.characters.rules.toxins import Toxin, ToxinEffect, Vector
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.combat.rules.armor import get_hardened_armor
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile, build_weapon_profile


def read_sheet(text, sheet=None):
    return read_stat_block(text, sheet or Sheet()).sheet


def get_armor(sheet):
    return sheet.ratings["Ballistic"], sheet.ratings["Impact"]


@pytest.mark.parametrize(
    "text",
    [
        "Powers: Natural Weapon (Bite: DV 5P, AP 0), Venom",
        "Powers: Venom, Natural Weapon (Tail Spike: DV 5P, AP 0)",
        "Powers: Venom\nWeapons: Bite [Reach 0, DV 5P, AP 0]",
    ],
)
def test_venom_follows_natural_weapons_only(text):
    sheet = read_sheet("weapons: Knife", read_sheet(f"magic 4, strength 4\n{text}"))
    toxins = [build_weapon_profile(weapon, CharacterModel(sheet)).toxin for weapon in sheet.weapons]
    assert [toxin and toxin.power for toxin in toxins] == [6, None]


def test_venom_without_natural_weapon_has_warning():
    (warning,) = read_stat_block("magic 4, powers: Venom", Sheet()).warnings
    assert "needs a weapon to deliver it" in warning


@pytest.mark.parametrize(("power", "expected"), [("Armor 3", (9, 7)), ("Armor (4/2)", (10, 6))])
def test_armor_is_added_once_and_removed(power, expected):
    sheet = read_sheet("armor 6/4")
    for _ in range(2):
        sheet = read_sheet(f"powers: {power}", sheet)
        assert get_armor(sheet) == expected
    assert get_armor(remove_power(sheet, sheet.powers[0])) == (6, 4)


def test_stated_total_includes_armor_power():
    sheet = read_sheet("armor 6/4, powers: Armor 3")
    assert (get_armor(sheet), get_armor(remove_power(sheet, sheet.powers[0]))) == ((6, 4), (3, 1))


def test_immunity_applies_to_its_subjects():
    model = CharacterModel(read_sheet("magic 4, powers: Immunity (Fire, Toxins, Cold)"))
    profiles = (WeaponProfile(6, Track.PHYSICAL, element=element) for element in (Element.FIRE, None))
    assert [get_hardened_armor(model, profile) for profile in profiles] == [8, 0]
    toxins = (Toxin("Gas", power, (Vector.CONTACT,), (ToxinEffect.STUN,)) for power in (8, 9))
    assert [compute_protection_terms(model, (), toxin) for toxin in toxins] == [None, [("Immunity", 8)]]
    assert list_hit_reminders(model.sheet, False) == ["Immunity to Cold is hardened armour 8, if it applies."]
