import pytest

from bot.shadowrun.characters.parse.catalog import (
    find_armor,
    find_spell,
    find_vehicle,
    find_weapon,
    get_catalog_index,
)
from bot.shadowrun.characters.parse.pools import parse_pool
from bot.shadowrun.characters.rules.catalog import load_catalog
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.ranges import load_weapon_classes
from bot.shadowrun.characters.rules.sheet import Sheet, Skill
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION
from tests.scripted_dice import build_pool_faces


@pytest.mark.parametrize("section", ["spells", "weapons", "armor", "vehicles"])
def test_each_name_and_alias_identifies_one_entry(section):
    index = getattr(get_catalog_index(DEFAULT_EDITION), section)
    for entry in getattr(load_catalog(DEFAULT_EDITION), section).values():
        for name in (entry.name, *entry.aliases):
            assert index.find_entry(name) is entry


def test_entries_refer_to_known_skills_classes_and_modifier_targets():
    for entry in load_catalog(DEFAULT_EDITION).weapons.values():
        assert parse_pool(entry.weapon.pool, Sheet()).skill == entry.weapon.pool
        assert entry.weapon.kind in ("", *load_weapon_classes(DEFAULT_EDITION))
        assert entry.weapon.damage or entry.note
    for entry in load_catalog(DEFAULT_EDITION).spells.values():
        assert {*entry.modifiers_per_hit, entry.resistance, entry.attribute} <= {"", *Stat, *ModifierTarget}


def test_lookup_ignores_case_accents_and_punctuation():
    assert find_weapon("ak97", DEFAULT_EDITION).name == "AK-97"
    assert find_weapon("HÄMMERLI 620-S", DEFAULT_EDITION).name == "Hammerli 620S"
    assert find_spell("increase [body]", DEFAULT_EDITION).name == "Increase Body"
    assert find_spell("Critter Form (Wolf)", DEFAULT_EDITION).name == "Critter Form [Critter] (Wolf)"
    assert (
        find_armor("armour jacket", DEFAULT_EDITION).ratings[0],
        find_armor("Helmet", DEFAULT_EDITION).additive,
    ) == (8, True)
    assert find_vehicle("doberman", DEFAULT_EDITION).ratings[Stat.IMPACT] == 6
    assert (
        find_weapon("pred", DEFAULT_EDITION)
        is find_weapon("...", DEFAULT_EDITION)
        is find_spell("Heal (Minor)", DEFAULT_EDITION)
        is None
    )


@pytest.mark.parametrize(
    ("name", "skill", "specialisation", "expected_pool"),
    [
        ("Ares Predator IV", "Pistols", "Semi-automatics", "Pistols (Semi-automatics)"),
        ("Ares Predator IV", "Pistols", "Revolvers", "Pistols"),
        ("AK-97", "Automatics", "Assault Rifles", "Automatics (Assault Rifles)"),
        ("Pole Arm", "Exotic Melee Weapon (Pole Arm)", "", "Exotic Melee Weapon (Pole Arm)"),
    ],
)
def test_weapon_pool_uses_matching_specialisation(name, skill, specialisation, expected_pool):
    sheet = Sheet(skills={skill: Skill(Stat.AGILITY, 3, specialisation)})
    assert (
        get_catalog_index(DEFAULT_EDITION).weapons.find_entry(name).build_weapon(sheet).pool == expected_pool
    )


@pytest.fixture
async def runner(bob, gm):
    stats = "agility 4, strength 3, firearms group 3, throwing weapons 2, body 3, willpower 4, logic 4"
    await bob("/character create name:Wren", stats=f"{stats}, magic 5, spellcasting 5, tradition hermetic")
    await gm("/init add name:Guard stats:body 4, reaction 2, intuition 5, willpower 3, logic 2, armor 6/5")
    return bob


async def test_weapon_command_needs_only_a_name(runner):
    card = await runner("/character weapon name:predator")
    assert "Ares Predator IV" in card.text and "5P" in card.text and "`bonus:2`" in card.text
    assert "bonus:2" not in (await runner("/character weapon name:predator bonus:2")).text
    assert "9 dice = Agility 4 + Pistols 3 + smartlink 2" in (await runner("/attack target:Guard")).text
    suggestions = await runner.get_suggestions("character weapon", "name", "ares")
    assert next(iter(suggestions)) == "Ares Predator IV" and "Ares Alpha" in suggestions
    await runner.assert_rejected("/character weapon name:heavy pistol", "Say which weapon")
    await runner.assert_rejected("/character weapon name:Zapper", "give its pool and damage")
    await runner.assert_rejected("/character weapon name:Zapper damage:5P", "also needs pool")


async def test_weapon_with_damage_takes_nothing_from_catalog(runner):
    card = await runner("/character weapon name:AK-97 pool:automatics damage:7P")
    assert "7P" in card.text and "38" not in card.text and "BF" not in card.text


async def test_attack_accepts_catalog_weapon_that_sheet_lacks(runner):
    card = await runner("/attack target:Guard weapon:AK97 fire:short", dice=build_pool_faces((2, 5)))
    assert "5 dice = Agility 4 + Automatics 3" in card.text and "AK-97" in card.text
    assert "AK-97" in (await runner.click_button(card, "Fire again")).text
    assert "scatter" in (await runner("/attack target:Guard weapon:frag grenade")).text.lower()
    await runner.assert_rejected("/attack target:Guard weapon:AV Rocket", "has special rules")


async def test_illusion_is_resisted_by_observers(runner):
    card = await runner("/cast spell:Improved Invisibility", dice=build_pool_faces((3, 10), (8, 8)))
    assert "would fool resists these hits with Intuition" in card.text and "Resolve" not in card.buttons


async def test_decrease_attribute_applies_net_hits_until_dropped(runner, gm):
    card = await runner("/cast spell:Decrease INT target:Guard", dice=build_pool_faces((4, 10), (8, 8)))
    resolved = await gm.click_button(card, "Resolve", dice=build_pool_faces((1, 5)))
    assert "2 dice = Intuition 5" in (await gm("/roll pool:intuition character:Guard")).text
    await runner.click_button(resolved, "Drop")
    assert "5 dice = Intuition 5" in (await gm("/roll pool:intuition character:Guard")).text


async def test_combat_sense_defaults_to_caster(runner):
    card = await runner("/cast spell:Combat Sense", dice=build_pool_faces((3, 10), (8, 8)))
    assert "On **Wren**: +3 defence" in card.text


async def test_spell_command_needs_only_a_name(runner):
    assert "(F/2)+4" in (await runner("/character spell name:mob mind")).text
    assert next(iter(await runner.get_suggestions("character spell", "name"))) == "Mob Mind"
    await runner.assert_rejected("/cast spell:Decrease Attribute", "Say which spell: Decrease Body")
    assert "(Wolf)" in (await runner("/cast spell:Critter Form (Wolf)")).text


async def test_drone_comes_from_catalog_unless_sheet_has_it(runner):
    card = await runner("/drone launch name:dober")
    assert "GM-Nissan Doberman" in card.text
    await runner.assert_rejected("/drone launch name:Doberman", "already out")
    await runner("/drone stow name:Doberman")
    await runner("/drone launch name:Doberman stats:sensor 5")
    await runner("/drone stow name:Doberman")
    assert next(iter(await runner.get_suggestions("drone launch", "name"))) == "GM-Nissan Doberman"
    await runner("/drone launch name:Doberman")
    assert "Sensor 5" in (await runner("/roll pool:perception character:GM-Nissan Doberman")).text
    await runner("/drone launch name:Doberman 2 stats:targeting 4")
    assert "Sensor 3" in (await runner("/roll pool:perception character:Doberman 2")).text
