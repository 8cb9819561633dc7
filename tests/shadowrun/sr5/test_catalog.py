import pytest

from bot.shadowrun.characters.parse.catalog import find_spell, find_vehicle, find_weapon, get_catalog_index
from bot.shadowrun.characters.rules.catalog import load_catalog
from bot.shadowrun.characters.rules.ranges import load_weapon_classes
from bot.shadowrun.characters.rules.skills import load_skill_table
from bot.shadowrun.characters.rules.weapons import DamageCode, get_unarmed_attack
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.actions.purchases import parse_availability

CATALOG = load_catalog(Edition.SR5)


@pytest.fixture
async def runner(sr5_gm, ann):
    await ann("/character create name:Moth stats:agility 4, strength 4, pistols 3, blades 2")
    return ann


def test_each_name_and_alias_identifies_one_entry():
    index = get_catalog_index(Edition.SR5)
    for section in CATALOG.__struct_fields__:
        name_index = index.spells if section == "spells" else index.items
        for entry in getattr(CATALOG, section).values():
            assert all(name_index.find_entry(name) is entry for name in (entry.name, *entry.aliases))


def test_weapons_refer_to_known_skills_and_classes():
    for entry in CATALOG.weapons.values():
        assert entry.weapon.pool in load_skill_table(Edition.SR5).skills
        assert entry.weapon.kind in ("", *load_weapon_classes(Edition.SR5))
        assert entry.weapon.damage or entry.note
        assert parse_availability(entry.availability).rating <= 22


def test_entries_have_fifth_edition_figures():
    predator = find_weapon("Ares Predator V", Edition.SR5)
    assert (predator.accuracy, predator.damage, predator.ap, predator.rounds) == (5, DamageCode(8), -1, 15)
    assert find_weapon("Browning Ultra-Power", Edition.SR5).accuracy == 6
    assert find_weapon("Katana", Edition.SR5).damage == DamageCode(3, strength_divisor=1)
    assert [find_weapon(f"Bow {rating}", Edition.SR5).ap for rating in (4, 5, 9)] == [-1, -2, -3]
    assert find_weapon("Unarmed Attack", Edition.SR5).damage == get_unarmed_attack(Edition.SR5).damage
    assert find_spell("Increase [Body]", Edition.SR5).drain == -3
    assert find_vehicle("Steel Lynx", Edition.SR5).ratings["Armor"] == 12


async def test_weapon_command_uses_the_catalog_and_accuracy(harness, runner):
    assert list(await runner.get_suggestions("character weapon", "name", "predator")) == ["Ares Predator V"]
    assert "light crossbow" in await runner.get_suggestions("character weapon", "kind", "cross")
    response = await runner("/character weapon name:predator")
    assert "8P" in response.text and "accuracy:7" in response.text
    await runner("/character weapon name:Ares Predator V accuracy:7")
    assert '"accuracy":7' in str(harness.execute_sql("SELECT * FROM state"))
    assert "(STR+2)P" in (await runner("/character weapon name:Machete pool:blades damage:(STR+2)P")).text
    assert "→ none" in (await runner("/character remove name:Machete")).text


async def test_spell_command_uses_fifth_edition_drain_codes(runner):
    assert list(await runner.get_suggestions("character spell", "name", "agon")) == ["Agony", "Mass Agony"]
    assert not await runner.get_suggestions("character spell", "name", "petrify")
    assert "F-3" in (await runner("/character spell name:Manabolt")).text.replace("−", "-")
    assert "F+1" in (await runner("/character spell name:Fog drain:F + 1")).text
    assert "F+2" in (await runner("/character spell name:Fog drain:+2")).text


async def test_fourth_edition_notation_is_refused(runner):
    for line, expected_message in {
        "/character weapon name:Katana ap:-half": "always a number",
        "/character weapon name:Axe pool:blades damage:(STR/2+1)P": "full Strength",
        "/character weapon name:Katana kind:spoon": "weapon class",
        "/character spell name:Fog drain:(F/2)+1": "like F+3 or -1",
    }.items():
        await runner.assert_rejected(runner(line), expected_message)


async def test_fourth_edition_refuses_accuracy_and_a_full_force_drain_code(kestrel):
    await kestrel.assert_rejected(kestrel("/character weapon name:Katana accuracy:7"), "has no Accuracy")
    await kestrel.assert_rejected(kestrel("/character spell name:Fog drain:F-3"), "like (F/2)+3")


async def test_budget_says_that_priorities_are_not_checked(runner):
    response = await runner("/character budget")
    assert "priorities, which I do not check" in response.text and "BP" not in response.text
