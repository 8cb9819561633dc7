import pytest

from bot.shadowrun.characters.parse.stat_blocks.reader import read_stat_block
from bot.shadowrun.characters.parse.stored_values import validate_stored_sheet
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.powers import find_power_entry
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.dice.rules.editions import Edition
from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text

PHYSICAL_STATS = ("Body", "Agility", "Reaction", "Strength", "Initiative")


def parse_sheet(*texts):
    sheet = Sheet()
    for text in texts:
        sheet = read_stat_block(text, sheet).sheet
    return sheet


def list_button_labels(response):
    return [button["label"] for row in response.message.components for button in row["components"]]


@pytest.mark.parametrize(
    ("type_name", "expected_ratings"),
    [
        ("air", [2, 7, 8, 1, 11]),
        ("beasts", [6, 5, 6, 6, 10]),
        ("earth", [8, 2, 6, 8, 10]),
        ("fire", [5, 6, 7, 2, 11]),
        ("man", [5, 4, 6, 2, 10]),
        ("water", [6, 4, 6, 4, 10]),
        ("guardian", [5, 6, 7, 6, 9]),
        ("guidance", [7, 3, 6, 5, 8]),
        ("plant", [7, 3, 6, 8, 8]),
        ("task", [4, 4, 6, 6, 8]),
    ],
)
def test_spirit_type_sets_ratings(type_name, expected_ratings):
    sheet = parse_sheet(f"{type_name} spirit 4")
    assert [sheet.ratings[stat] for stat in PHYSICAL_STATS] == expected_ratings


@pytest.mark.parametrize(
    ("type_name", "expected_ratings"),
    [
        ("courier", [5, 5, 12]),
        ("crack", [5, 4, 12]),
        ("data", [4, 2, 8]),
        ("fault", [6, 5, 12]),
        ("machine", [4, 6, 8]),
    ],
)
def test_sprite_type_sets_ratings(type_name, expected_ratings):
    sheet = parse_sheet(f"{type_name} sprite 4")
    assert [sheet.ratings[stat] for stat in ("Response", "Firewall", "Initiative")] == expected_ratings


def test_only_untyped_sprite_has_every_matrix_skill():
    assert parse_sheet("sprite 4").get_skill("Cybercombat").rating == 4
    assert parse_sheet("data sprite 4").get_skill("Cybercombat").rating == 0


@pytest.mark.parametrize("edition", Edition)
@pytest.mark.parametrize("character_type", spirits.RATING_STATS)
@pytest.mark.parametrize("rating", [1, spirits.MAX_FORCE])
def test_every_type_with_every_option_is_a_valid_sheet(edition, character_type, rating):
    for type_name in spirits.load_templates(character_type, edition).types:
        sheet = spirits.build_summoned_sheet(character_type, type_name, rating, edition)
        assert spirits.list_chosen_options(sheet) == []
        options = [name for names in spirits.index_options(sheet).values() for name in names]
        sheet = spirits.add_options(sheet, options)
        validate_stored_sheet(sheet)
        assert spirits.list_chosen_options(sheet) == options
        assert sheet.skills.keys() <= {*sheet.skill_table.skills, spirits.FLIGHT}
        if character_type is CharacterType.SPIRIT and edition is Edition.SR4:
            assert all(find_power_entry(power.name, edition) for power in sheet.powers)


def test_changing_force_rescales_chosen_options():
    sheet = spirits.add_options(parse_sheet("guardian spirit 6"), ["Natural Weapon", "Pistols"])
    sheet = read_stat_block("guardian spirit 7", sheet).sheet
    assert sheet.skills["Pistols"].rating == 7
    assert [weapon.damage.value for weapon in sheet.weapons if weapon.name == "Natural Weapon"] == [7]


def test_changing_type_replaces_powers_and_weakness():
    sheet = parse_sheet("fire spirit 4", "earth spirit 4")
    assert not sheet.qualities and "Engulf" not in [power.name for power in sheet.powers]


async def test_guardian_rolls_ten_dice_for_blades(gm):
    await gm("/character create name:Ward stats:guardian spirit 4")
    assert "10 dice" in (await gm("/roll pool:blades character:Ward")).text


async def test_summoner_chooses_one_option_for_each_three_force(mage, kestrel, gm):
    card = await mage("/spirit summon type:task force:6", dice=build_pool_faces((2, 9), (1, 6), (1, 8)))
    assert len(list_button_labels(card)) <= 6
    await kestrel.assert_rejected(kestrel.click_button(card, "Choose powers"), "Task spirit")
    form = await mage.click_button(card, "Choose powers")
    excess_choices = {"powers": ["Influence", "Concealment"], "technical skills": ["Hardware"]}
    await mage.assert_rejected(mage.submit_modal(form, excess_choices), "2 choices left, and you chose 3")
    choices = {"powers": ["Influence"], "technical skills": ["Hardware"]}
    response = await mage.click_button(card, "Choose powers", form=choices)
    assert "gains Influence and Hardware" in response.text
    assert "Hardware 6" in await get_sheet_text(mage, "Task spirit")
    await mage.assert_rejected(mage.click_button(card, "Choose powers"), "no choices left")
    await gm("/gm undo")
    assert "Hardware" not in await get_sheet_text(mage, "Task spirit")


async def test_spirit_below_force_three_has_no_choice(mage):
    card = await mage("/spirit summon type:air force:2", dice=build_pool_faces((2, 9), (0, 2), (2, 8)))
    assert "Choose powers" not in list_button_labels(card)


async def test_npc_spirit_options_are_secret(harness, kestrel, gm):
    await gm(
        "/init add name:Witch initiative:5 stats:magic 4, summoning 4, willpower 4, tradition logic, logic 3"
    )
    response = await gm(
        "/spirit summon type:air force:3 character:Witch", dice=build_pool_faces((2, 8), (0, 3), (2, 7))
    )
    await kestrel.assert_rejected(kestrel.click_button(response.followups, "Choose powers"), "GM")
    reply = await gm.click_button(response.followups, "Choose powers", form={"powers": ["Fear"]})
    assert "gains Fear" in reply.text and "Fear" not in harness.get_visible_text(kestrel)


async def test_technomancer_compiles_typed_sprite_and_chooses_form(ann):
    await ann("/character create name:Echo stats:resonance 5, compiling 4, willpower 4")
    await ann.assert_rejected("/sprite compile rating:4 type:fire", "type of sprite")
    card = await ann("/sprite compile rating:4 type:fault", dice=build_pool_faces((2, 9), (0, 4), (2, 9)))
    assert card.title == "Fault sprite · owes 2 tasks"
    await ann.click_button(card, "Choose forms", form={"forms": ["Blackout"]})
    assert "Blackout 4" in await get_sheet_text(ann, "Fault sprite")


async def test_watcher_hits_are_hours_and_stun_drain(mage, gm):
    card = await mage("/spirit summon type:watcher force:1", dice=build_pool_faces((3, 9), (1, 8)))
    assert card.title == "Watcher serves for 3 hours"
    assert "drain 3S" in card.text and "takes 2 Stun" in card.text
    assert "Initiative 2, 3 passes" in await get_sheet_text(mage, "Watcher")
    await mage.assert_rejected("/spirit bind", "cannot be bound")
    await mage.assert_rejected("/spirit service", "counts no services")
    await gm("/gm undo")
    assert "Watcher" not in (await mage("/character list")).text


async def test_watchers_are_limited_by_charisma_and_are_not_unbound_spirits(mage):
    await mage.assert_rejected("/spirit summon type:watcher force:2", "always 1")
    failure = await mage("/spirit summon type:watcher force:1", dice=build_pool_faces((0, 9)))
    assert failure.title == "Nothing comes"
    for _ in range(2):
        await mage("/spirit summon type:watcher force:1", dice=build_pool_faces((1, 9), (1, 8)))
    await mage.assert_rejected("/spirit summon type:watcher force:1", "as many watchers as Charisma")
    await mage("/spirit summon type:air force:2", dice=build_pool_faces((2, 9), (0, 2), (2, 8)))
    assert "owes 1 service" in (await mage("/spirit service")).text
    assert (await mage("/character list")).text.count("**Watcher") == 2


def test_watcher_has_no_edge_or_immunity():
    sheet = parse_sheet("watcher 1")
    assert (sheet.ratings["Edge"], sheet.passes, sheet.has_rating("Immunity")) == (0, 3, False)
    assert [power.name for power in sheet.powers] == ["Astral Form", "Search"]
