import pytest

from bot.shadowrun.characters.parse.stat_blocks import read_stat_block
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.passive_powers import list_hit_reminders
from bot.shadowrun.characters.rules.powers import find_power_entry, remove_power
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.combat.rules.attack_profiles import build_weapon_profile
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.powers.rules import build_power_effect
from bot.shadowrun.sheets.parse.files import read_character_file
from tests.chummer5_builders import build_chummer5_save
from tests.chummer_builders import build_element
from tests.scripted_dice import build_pool_faces

RUNNER_STATS = "body 3, agility 3, reaction 3, strength 3, intuition 3, logic 2, willpower 3, armor 9"


def read_sheet(text, sheet=None):
    return read_stat_block(text, sheet or Sheet(edition=Edition.SR5)).sheet


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("magic 8, powers: Materialization", 16),
        ("magic 4, powers: Immunity (Normal Weapons), Materialization", 8),
        ("magic 4, powers: Immunity (Normal Weapons)", 12),
        ("fire spirit 5", 10),
        ("magic 4, essence 8, powers: Immunity (Normal Weapons)", 16),
    ],
)
def test_immunity_is_twice_essence(text, expected):
    assert read_sheet(text).ratings["Immunity"] == expected


@pytest.mark.parametrize(
    ("powers", "expected"),
    [
        ("Elemental Attack (Fire)", (8, -4, "fire", None)),
        ("Corrosive Spit", (8, -4, None, None)),
        ("Engulf (Earth)", (8, -4, None, None)),
        ("Engulf (Air)", (8, 0, None, 8)),
        ("Noxious Breath", (4, 0, None, 4)),
        ("Natural Weapon (Bite: DV 5P, AP -1), Venom", (5, -1, None, 4)),
        ("Natural Weapon (Bite: DV 5P, AP -1), Energy Aura (Fire)", (9, -4, "fire", None)),
    ],
)
def test_attack_figures(powers, expected):
    sheet = read_sheet(f"magic 4, powers: {powers}")
    profile = build_weapon_profile(sheet.weapons[0], CharacterModel(sheet))
    toxin_power = profile.toxin and profile.toxin.power
    assert (profile.damage_value, profile.ap, profile.element, toxin_power) == expected


def test_energy_aura_reminder():
    assert list_hit_reminders(read_sheet("fire spirit 4"), True) == [
        "Energy Aura: the attacker uses /resist damage:8P(fire) ap:-4"
    ]


def test_howl_lasts_turns_or_minutes():
    entry, target = find_power_entry("Paralyzing Howl", Edition.SR5), CharacterModel(read_sheet(RUNNER_STATS))
    assert [build_power_effect(entry, 5, hits, target).remaining_turns for hits in (2, 3)] == [7, 160]


@pytest.mark.parametrize("power", ["Armor 3", "Hardened Armor 3"])
def test_armor_is_added_once_and_removed(power):
    sheet = read_sheet(f"powers: {power}", read_sheet(f"powers: {power}", read_sheet("armor 9")))
    assert (sheet.ratings["Armor"], remove_power(sheet, sheet.powers[0]).ratings["Armor"]) == (12, 9)


def test_mystic_armor_of_critter_is_not_physical():
    assert read_sheet("powers: Fear, Mystic Armor 3", read_sheet("armor 9")).ratings["Armor"] == 9


async def test_powers_in_play(sr5_gm, ann, bob):
    await ann("/character create name:Rook", stats=RUNNER_STATS)
    await bob("/character create name:Ember", stats="fire spirit 4, powers: Regeneration")
    assert "left to the table" in (await bob("/power name:Sapience")).text
    card = await bob("/power name:Confusion target:Rook", dice=build_pool_faces((3, 8)))
    card = await ann.click_button(card, "Resolve", dice=build_pool_faces((1, 5)))
    assert "**confused** · 2 net hits · −2 dice" in card.text
    card = await bob("/power name:Elemental Attack target:Rook", dice=build_pool_faces((3, 10)))
    assert "Physical limit 6" in card.text
    await bob("/damage boxes:9 track:physical")
    assert "Heals 7 boxes" in (await bob("/power name:Regeneration", dice=build_pool_faces((2, 9)))).text


def test_imported_spirit_has_immunity():
    powers = [build_element("critterpower", name="Materialization", category="Paranormal")]
    save = build_chummer5_save(critterpowers=powers)
    sheet = read_character_file("a.chum5", save if isinstance(save, bytes) else save.encode()).sheet
    assert read_sheet("magic 7", sheet).ratings["Immunity"] == 14


@pytest.mark.parametrize(
    "text",
    [
        "Powers: Natural Weapons (Bite: DV 5P, AP -1; Claws: Reach 1, DV 4P, AP -2)",
        "Powers: Natural Weapons (Bite: DV: 5P; AP: -1, Claws: DV 4P, AP -2)",
    ],
)
def test_one_bracket_lists_several_natural_weapons(text):
    weapons = read_sheet(text).weapons
    assert [(weapon.name, weapon.damage.value, weapon.ap) for weapon in weapons] == [
        ("Bite", 5, -1),
        ("Claws", 4, -2),
    ]
