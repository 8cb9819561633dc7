import pytest
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.advancement.actions.pricing import price_improvement
from bot.shadowrun.advancement.parse import parse_improvement
from bot.shadowrun.characters.rules.sheet import Quality, Sheet, Skill
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import RULE_SETS

SHEET = Sheet(
    "Dwarf",
    {"Body": 7, "Agility": 4, "Strength": 11, "Magic": 4},
    natural_ratings={"Strength": 7},
    skills={"Pistols": Skill("Agility", 11), "Spellcasting": Skill("Magic", 3)},
    qualities=(Quality("Uncouth", negative=True, cost=14),),
    edition=Edition.SR5,
)


def price_improvement_text(text, sheet=SHEET):
    return price_improvement(sheet, parse_improvement(text, sheet), RULE_SETS["sr5"].karma_costs)


@pytest.mark.parametrize(
    ("text", "expected_cost"),
    [
        ("agility 6", 55),
        ("body", 40),
        ("pistols", 24),
        ("sneaking", 2),
        ("engineering group 2", 15),
        ("acting group", 10),
        ("con", 4),
        ("street Gangs 3", 6),
        ("pistols (revolvers)", 7),
        ("Agony", 5),
        ("initiation", 13),
        ("power focus 2", 12),
        ("bond sustaining focus (health) 3", 6),
        ("combat spellcasting focus force 4", 8),
        ("Summoning focus", 2),
        ("weapon focus 3", 9),
        ("quality Catlike", 14),
        ("quality Daring 5 karma", 10),
        ("buy off Uncouth", 28),
    ],
)
def test_improvement_has_its_fifth_edition_cost(text, expected_cost):
    assert price_improvement_text(text).cost == expected_cost


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("pistols 13", "maximum is 12"),
        ("body 9", "maximum is 8"),
        ("Petrify", "improvement"),
        ("quality Daring 5 BP", "in karma, not BP"),
        ("quality Daring", "10 karma"),
    ],
)
def test_invalid_improvement_is_refused(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        price_improvement_text(text)


def test_aptitude_allows_thirteen_at_the_usual_cost():
    assert (
        price_improvement_text("pistols 13", replace(SHEET, qualities=(Quality("Aptitude (Pistols)"),))).cost
        == 50
    )


def test_raising_an_attribute_keeps_its_augmentation():
    sheet = price_improvement_text("strength").sheet
    assert (sheet.natural_ratings["Strength"], sheet.ratings["Strength"]) == (8, 12)


async def test_advance_command_spends_fifth_edition_karma(sr5_gm, ann):
    await ann("/character create name:Moth stats:agility 4, pistols 6, karma 20")
    assert "Sneaking 1 · 2 karma" in await ann.get_suggestions("character advance", "improvement", "snea")
    prompt = await ann("/character advance improvement:pistols")
    assert "Spent 14 karma" in (await ann.click_button(prompt, "Spend")).text


def test_complex_form_costs_4_karma():
    sheet = Sheet(ratings={"Resonance": 4}, edition=Edition.SR5)
    advancement = price_improvement_text("diffusion (firewall)", sheet)
    assert (advancement.cost, advancement.sheet.complex_forms) == (4, ("Diffusion of Firewall",))
    with pytest.raises(UserError, match="already on the sheet"):
        price_improvement_text("Diffusion of Firewall form", advancement.sheet)
    with pytest.raises(UserError, match="needs Resonance"):
        price_improvement_text("puppeteer")


def test_stronger_focus_replaces_the_weaker_at_full_cost():
    sheet = price_improvement_text("power focus 2").sheet
    advancement = price_improvement_text("power focus 3", sheet)
    assert (advancement.cost, [focus.force for focus in advancement.sheet.foci]) == (18, [3])
    with pytest.raises(UserError, match="Force of 3 or more"):
        price_improvement_text("power focus 2", sheet)
    with pytest.raises(UserError, match="total Force to 20"):
        price_improvement_text("summoning focus 19", sheet)


@pytest.mark.parametrize(("text", "expected_cost"), [("academic History 2", 6), ("street Gangs 2", 3)])
def test_uneducated_doubles_only_logic_knowledge(text, expected_cost):
    sheet = replace(SHEET, qualities=(*SHEET.qualities, Quality("Uneducated", negative=True, cost=8)))
    assert price_improvement_text(text, sheet).cost == expected_cost
