import pytest

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.pools import infer_pool_purpose, parse_pool
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.pools import PoolPurpose, build_pool
from bot.shadowrun.characters.rules.sheet import Sheet, Skill
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.checks.parse import parse_threshold, split_threshold
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import SR5

RATINGS = {"Strength": 5, "Body": 1, "Reaction": 4, "Logic": 1, "Intuition": 5, "Willpower": 3, "Charisma": 4}
SHEET = Sheet(
    edition=Edition.SR5,
    ratings={**RATINGS, "Agility": 3, "Essence Lost": 1, "Sleaze": 7, "Device Rating": 2, "Armor": 9},
    skills={
        "Gangs": Skill("Intuition", 2),
        "Assensing": Skill("Intuition", 2),
        "Exotic Ranged Weapon (Laser)": Skill("Agility", 2),
    },
    weapons=(
        Weapon("Predator", "Pistols", accuracy=7),
        Weapon("Holdout", "Pistols", accuracy=4),
        Weapon("Katana", "Blades", accuracy=7),
        Weapon("Laser", "Exotic Ranged Weapon (Laser)", accuracy=8),
    ),
)
STATS = "logic 1, intuition 5, willpower 3, charisma 4, perception 4, edge 2"


def build_test_pool(text, last_weapon_name=""):
    model = CharacterModel(SHEET, CharacterState(last_weapon_name=last_weapon_name))
    return build_pool(model, parse_pool(text, SHEET), PoolPurpose.TEST)


@pytest.mark.parametrize(
    ("text", "expected_limit"),
    [
        ("sneaking", ("Physical limit", 5)),
        ("perception", ("Mental limit", 4)),
        ("con", ("Social limit", 6)),
        ("assensing", ("Astral limit", 6)),
        ("gangs", ("Mental limit", 4)),
        ("blades", ("Accuracy limit", 7)),
        ("agility 6 + blades 4", ("Accuracy limit", 7)),
        ("exotic ranged weapon", ("Accuracy limit", 8)),
        ("pistols", ("Accuracy limit", None)),
        ("clubs", ("Accuracy limit", None)),
        ("hacking", ("Sleaze limit", 7)),
        ("computer", ("Data Processing limit", 2)),
        ("cybercombat", ("Attack limit", None)),
        ("composure", None),
        ("12", None),
        ("12 [5]", ("limit", 5)),
        ("12\uff3b\uff15\uff3d", ("limit", 5)),
        ("perception [ limit 9 ] +2", ("limit", 9)),
        ("perception [0]", None),
        ("computer + intuition [mental]", ("Mental limit", 4)),
    ],
)
def test_pool_limit(text, expected_limit):
    assert build_test_pool(text).limit == expected_limit


def test_accuracy_is_that_of_the_last_weapon_used_with_the_skill():
    assert [build_test_pool(skill, "Holdout").max_hits for skill in ("pistols", "blades")] == [4, 7]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("12 [5] [6]", "two limits"),
        ("12 [101]", "out of range"),
        ("12 [-1]", "out of range"),
        ("[5]", "could not read"),
    ],
)
def test_invalid_limit_is_rejected(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_pool(text, SHEET)


def test_armor_is_a_stat_and_a_program_is_only_a_bonus():
    assert infer_pool_purpose(parse_pool("body + armour", SHEET), Edition.SR5) is PoolPurpose.RESISTANCE
    assert build_test_pool("hacking +2 exploit").terms == (
        ("Logic", 1),
        ("defaulting on Hacking", -1),
        ("exploit", 2),
    )


@pytest.mark.parametrize("text", ["12 [5] very hard", "12 (very hard) [5]"])
def test_limit_and_threshold_in_either_order(text):
    assert split_threshold(text, SHEET) == ("12 [5]", "very hard")


def test_difficulties():
    names = ("easy", "average", "hard", "very hard", "extreme")
    assert [
        [parse_threshold(name, scale, SR5.difficulties) for name in names]
        for scale in (SR5.thresholds, SR5.extended_thresholds)
    ] == [[1, 2, 4, 6, 8], [6, 12, 18, 24, 30]]


@pytest.fixture
async def scout(sr5_gm, ann):
    """Ann, whose character has 9 Perception dice, a Mental limit of 4 and Edge 2."""
    await ann("/character create name:Scout", stats=STATS)
    return ann


async def test_limit_without_a_sheet_survives_amendment(sr5_gm, ann):
    response = await ann("/roll pool:6 limit:3 threshold:2", dice="6 6 5 5 5 2")
    assert response.title == "3 hits · Success"
    assert "Limit 3 drops 2 of 5 hits" in response.text
    assert "Limit 3 drops 3 of 6 hits" in (await ann("/amend dice:1", dice="5")).text
    assert (await ann("/roll pool:11 buy:True")).title == "2 hits"
    assert (await ann("/roll pool:11 limit:1 buy:True")).title == "1 hit"
    assert (await ann("/amend dice:4")).title == "1 hit"


@pytest.mark.parametrize(
    "line", ["/roll pool:6 limit:3", "/opposed pool:6 against:4 [2]", "/call pool:6 [0]"]
)
async def test_fourth_edition_rejects_a_limit(gm, kestrel, line):
    await gm.assert_rejected(gm(line), "fourth edition, which has no limits")


async def test_log_shows_dropped_hits(sr5_gm, ann):
    await ann("/roll pool:6 limit:1", dice="1 1 1 5 5 5")
    text = (await ann("/log show")).text
    assert "1 hit · 2 over the limit" in text and "Glitch" not in text


async def test_autocomplete_offers_fifth_edition_skills_and_limits(scout):
    assert "Impersonation" in str(await scout.get_suggestions("roll", "pool", "impers"))
    suggestions = await scout.get_suggestions("roll", "pool", "perception [soc")
    assert list(suggestions.values()) == ["perception [Social]"]
    await scout.assert_rejected(scout("/roll pool:infiltration"), "Use Sneaking")


async def test_unknown_limit_is_reported(scout):
    assert "Sleaze limit unknown, so none applied. To give one" in (await scout("/roll pool:hacking +4")).text


async def test_edge_buttons_show_odds_under_the_limit(scout, harness):
    response = await scout("/roll pool:perception threshold:5", dice="5 5 5 2 2 2 2 2 2")
    assert response.buttons == ["Second Chance", "Push the Limit"]
    assert "Second Chance: 0% to succeed\nPush the Limit: 18.5% to succeed" in response.text
    await harness.restart_bot()
    response = await scout.click_button(response, "Push the Limit", dice="6 3 5")
    assert response.title == "5 hits · Success"
    assert "Mental limit 4 lifted" in response.text
    assert "Edge: Push the Limit" in (await scout("/log show")).text


async def test_close_call_leaves_an_ordinary_glitch_in_an_opposed_test(scout):
    response = await scout("/opposed pool:3 against:3 [1]", dice="1 1 2  5 5 5")
    assert "Second Chance: 25.9% to win" in response.text
    response = await scout.click_button(response, "Close Call · Scout")
    assert "0 hits · Glitch" in response.text and "1 net hit" in response.title
    assert "0 hits · Lost · Glitch" in (await scout("/log show")).text


async def test_push_the_limit_adds_the_rating_to_a_negative_pool(sr5_gm, ann):
    await ann("/edge set rating:5")
    assert (await ann("/roll pool:1 - 3 edge:True", dice="6 5 2  5")).title == "3 hits"
    response = await ann("/roll pool:1 - 3")
    assert response.buttons == ["Push the Limit"]
    assert (await ann.click_button(response, "Push the Limit", dice="6 2 2  5")).title == "2 hits"
    await ann.assert_rejected(ann("/amend dice:3"), "Edge was spent")
    await ann.assert_rejected(ann("/roll pool:1 - 6 edge:True"), "no dice even with the Edge rating")


async def test_npc_limit_is_secret(sr5_gm):
    await sr5_gm("/init start")
    await sr5_gm("/init add name:Guard", stats=f"reaction 3, {STATS}")
    for line in ("/roll pool:perception character:Guard", "/roll pool:9 limit:4 character:Guard"):
        response = await sr5_gm(line, dice="5 5 5 5 5 5 2 2 2")
        public_embeds = [message.embeds[0] for message in response.messages if not message.ephemeral]
        assert [embed.title for embed in public_embeds] == ["4 hits"]
        assert "limit" not in public_embeds[0].description.lower()


@pytest.mark.parametrize(
    ("helper_faces", "expected_limit"),
    [(("5 5 5", "5 5", "2"), 7), (("5 5 5", "5 5 1 1 1", "2"), 6), (("5 5 5", "5 5", "1"), 5)],
)
async def test_teamwork_raises_the_limit(scout, bob, sr5_gm, harness, helper_faces, expected_limit):
    response = await scout("/teamwork pool:perception limit:5 threshold:2")
    for helper, faces in zip((bob, sr5_gm, harness.create_user("cat")), helper_faces, strict=True):
        response = await helper.click_button(response, "Help", faces, {"pool": str(len(faces.split()))})
    response = await scout.click_button(response, "Roll", dice="5 " * 13)
    assert response.title == f"{expected_limit} hits · Success"
    assert "13 dice" in response.text and "Threshold 2" in response.text


async def test_higher_attribute_caps_teamwork(scout, bob):
    response = await scout("/teamwork pool:composure")
    response = await bob.click_button(response, "Help", "5 5 5 5 5 5", {"pool": "6"})
    assert "teamwork 4" in (await scout.click_button(response, "Roll")).text


async def test_group_roll_uses_each_limit(scout, sr5_gm):
    response = await scout.click_button(await sr5_gm("/call pool:perception"), "Roll", dice="5 " * 9)
    assert "Mental limit 4 drops 5 of 9 hits" in response.text


async def test_extended_test_limits_each_roll(sr5_gm, ann):
    await ann("/extended start name:Lock pool:8 [3] threshold:average interval:1 minute")
    for dice_count, hits, total in ((8, 4, 3), (7, 2, 5), (6, 3, 8), (5, 5, 11), (4, 1, 12)):
        response = await ann("/extended roll", dice="5 " * hits + "2 " * (dice_count - hits))
        assert f"**{total}/12**" in response.text
    assert "5 minutes · **finished**" in response.text


async def test_extended_test_waits_for_its_edition(gm, ann):
    await ann("/extended start name:Lock pool:2 threshold:9 interval:1 minute")
    await gm("/gm rules preset:sr5")
    await ann.assert_rejected(ann("/extended roll"), "Lock began in the fourth edition")
    await gm("/gm rules preset:house")
    assert "**2/9**" in (await ann("/extended roll", dice="5 5")).text


async def test_odds_compare_edge_uses_under_the_limit(scout):
    text = (await scout("/odds roll pool:perception threshold:4")).text
    assert "Best: **Second Chance**" in text and "Critical success" not in text
    response = await scout("/odds roll pool:perception threshold:4 limit:3")
    assert response.title == "0% to succeed"
    assert "Best: **Push the Limit before the roll**" in response.text
    text = (await scout("/odds opposed pool:1 [1] against:1 [1]")).text
    assert "Win 22.2%" in text and "Second Chance: 37.0%" in text
    text = (await scout("/odds extended pool:3 [1] threshold:4 interval:1 hour")).title
    assert text == "It cannot be finished"


async def test_rules_and_burn_describe_fifth_edition(scout):
    text = (await scout("/gm rules")).text
    assert "Critical success: none" in text and "1, 2, 4, 6, 8" in text and "1, 2, 3" not in text
    assert "Smackdown" in (await scout("/edge burn")).text


async def test_close_call_leaves_an_ordinary_glitch_in_an_attack(scout, bob):
    await bob("/character create name:Mark stats:body 3, reaction 3, intuition 3")
    response = await scout("/attack target:Mark pool:3 damage:5P", dice="1 1 2")
    assert "Critical glitch" in response.text
    text = (await scout.click_button(response, "Close Call")).text
    assert "Glitch" in text and "Critical glitch" not in text
