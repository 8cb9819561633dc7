"""Fifth-edition sheets: their commands, effect modifiers, stored form and ready NPCs."""

import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.effects import parse_effect_modifiers
from bot.shadowrun.characters.parse.stat_blocks import read_stat_block
from bot.shadowrun.characters.parse.stored_values import validate_stored_sheet
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.table.npc_support import load_ready_stats

EMPTY_SHEET = Sheet(edition=Edition.SR5)
STATS = (
    "body 4, agility 5, reaction 4, strength 3, willpower 3, logic 2, intuition 4, charisma 3, armor 12, "
    "initiative 8 + 2d6, sleaze 5, sneaking 4, Ares Predator V"
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+3 armor", {"Armor": 3}),
        ("+2 initiative, +1d6", {"Initiative": 2, "Initiative Dice": 1}),
        ("+1d6 initiative, +1 initiative dice, initiative +1D6", {"Initiative Dice": 3}),
        ("+1 physical limit, accuracy -1", {"Physical limit": 1, "Accuracy limit": -1}),
        ("+2 attack", {"attack": 2}),
        ("-1 stealth", {"Disguise": -1, "Palming": -1, "Sneaking": -1}),
    ],
)
def test_effect_modifiers(text, expected):
    assert parse_effect_modifiers(text, EMPTY_SHEET) == expected


@pytest.mark.parametrize(
    ("edition", "text", "expected_pattern"),
    [
        (Edition.SR5, "+1 passes", "Use Initiative dice"),
        (Edition.SR5, "+2 dodge", "Use Gymnastics"),
        (Edition.SR5, "armor +1d6", "Only Initiative"),
        (Edition.SR4, "+1d6 initiative", "Use passes"),
        (Edition.SR4, "+1 physical limit", "fifth edition"),
    ],
)
def test_refused_effect_modifiers(edition, text, expected_pattern):
    with pytest.raises(UserError, match=expected_pattern):
        parse_effect_modifiers(text, Sheet(edition=edition))


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet(ratings={"Ballistic": 8}, edition=Edition.SR5),
        Sheet(ratings={"Initiative Dice": 6}, edition=Edition.SR5),
        Sheet(vehicles={"Van": Sheet(character_type=CharacterType.VEHICLE)}, edition=Edition.SR5),
        Sheet(ratings={"Armor": 12}),
        Sheet(skill_groups={"Acting": 2}),
    ],
)
def test_invalid_stored_sheet(sheet):
    with pytest.raises(UserError):
        validate_stored_sheet(sheet)


def test_ready_npcs_are_read_without_problems():
    for stats in load_ready_stats("bot.shadowrun.editions.sr5").values():
        block = read_stat_block(stats, EMPTY_SHEET)
        assert (block.errors, block.warnings) == ((), ())
        assert block.sheet.weapons
        validate_stored_sheet(block.sheet)


async def test_ready_npc_has_edition_of_table(sr5_gm):
    await sr5_gm("/init add name:Guard")
    text = await sr5_gm.get_sheet_text("/character show character:Guard")
    assert "Ares Predator V" in text and "Armour 9" in text and "Professional Rating 2" in text


async def test_show(sr5_gm, ann):
    await ann("/character create name:Wren", stats=STATS)
    await ann("/effect add name:drug", modifiers="+1 physical limit, +1d6, +2 armor")
    text = (await ann("/character show")).text
    assert "Limits: Physical 6 · Mental 4 · Social 5" in text
    assert "Initiative 8 + 3d6 · Armour 14" in text
    assert "Sleaze 5" in text and "Sneaking 9" in text and "Accuracy 5" in text
    assert "pass" not in text


async def test_lower_armor_ends_encumbrance_effect(sr5_gm, ann):
    await ann("/character create name:Wren", stats=STATS)
    await ann("/effect add name:encumbrance modifiers:-1 agility")
    await ann("/character set stats:pistols 2")
    assert "Sneaking 8" in (await ann("/character show")).text
    await ann("/character set stats:armor 9")
    assert "Sneaking 9" in (await ann("/character show")).text
