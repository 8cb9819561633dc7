"""The wording of messages that several subjects share."""

import pytest

from tests.scripted_dice import build_pool_faces

RIGGER_STATS = "body 3, willpower 3, reaction 3, intuition 3, edge 2, device 4, control rig"


@pytest.fixture
async def rigger(bob):
    await bob("/character create name:Axle", stats=RIGGER_STATS)
    await bob("/drone launch name:Doberman stats:pilot 3, body 3, armor 6, sensor 3")
    return bob


async def test_each_damage_block_shows_the_tracks_after_its_own_damage(harness, kestrel, rigger):
    await rigger("/mode mode:hot sim drone:Doberman")
    attack = await kestrel("/attack target:Doberman pool:1 damage:11P", dice="5")
    harness.dice.default_face = 2
    paused_card = await rigger.click_button(attack, "Resolve")
    text = (await rigger.click_button(paused_card, paused_card.buttons[0])).text
    biofeedback_text, dumpshock_text = text.split("biofeedback")[1].split("dumpshock", 1)
    assert "Physical 0/10" in biofeedback_text and "Stun 6/10" in biofeedback_text
    assert "Physical 5/10" in dumpshock_text and "Stun 6/10" in dumpshock_text


async def test_heal_reports_revival_and_repair(gm, rigger):
    await gm("/damage boxes:20 character:Axle")
    assert (await gm("/heal boxes:20 character:Axle")).title.startswith("Axle was dead, and now heals")
    await gm("/damage boxes:10 character:Doberman")
    assert (await gm("/heal boxes:3 character:Doberman")).title == "Doberman has 3 Physical damage repaired"
    await gm("/damage boxes:2 character:Axle")
    assert (await gm("/heal boxes:1 character:Axle")).title == "Axle heals 1 Physical"
    assert (await gm("/heal boxes:1 character:Axle by:magic")).title == "Axle heals 1 Physical by magic"


async def test_verb_follows_name_without_separator(gm, kestrel):
    await kestrel("/drone launch name:Bulldog")
    assert (await kestrel("/vehicle enter name:Bulldog driver:True")).title == "Kestrel drives Bulldog"
    assert (await kestrel("/vehicle exit")).title == "Kestrel leaves Bulldog"
    assert "Bulldog** · Bulldog" not in (await kestrel("/character list")).text


async def test_spell_sustained_on_caster_is_listed_once(ann):
    await ann("/character create name:Echo", stats="resonance 4, software 3, exploit 3, willpower 3")
    await ann("/thread form:Exploit", dice=build_pool_faces((2, 7), (7, 7)))
    assert "**Status** sustaining Exploit thread\n" in (await ann("/character show")).text


async def test_luck_total_of_one_is_singular(ann):
    await ann("/dice expression:1d6", dice="1")
    assert "1 pip on 1 d6" in (await ann("/log stats")).text


async def test_fifth_edition_drone_damage_lowers_handling(sr5_gm, ann):
    await ann("/character create name:Axle stats:body 3")
    await ann("/drone launch name:Doberman")
    text = (await ann("/damage boxes:3 character:Doberman")).text
    assert "Handling −1" in text and "Wound" not in text
    assert "Handling −1" in (await ann("/character list")).text


@pytest.mark.parametrize(("preset", "has_point_blank"), [("house", True), ("sr5", False)])
async def test_range_suggestions_and_hint_follow_edition(gm, ann, preset, has_point_blank):
    await gm(f"/gm rules preset:{preset}")
    await ann("/character create name:Ada stats:body 3")
    await gm("/character create name:Thug stats:body 3")
    suggestions = await ann.get_suggestions("attack", "range", "")
    hint = (await ann("/attack target:Thug pool:5 damage:5P range:far")).text
    assert "short" in suggestions and "short, medium" in hint
    assert ("point-blank" in suggestions, "point-blank" in hint) == (has_point_blank, has_point_blank)


@pytest.mark.parametrize("pool", ["5 [Mentl]", "perception [Mentl]", "5 [Mental"])
async def test_mistyped_limit_lists_valid_names(sr5_gm, ann, pool):
    await ann("/character create name:Ada stats:intuition 3, perception 2")
    await ann.assert_rejected(f"/roll pool:{pool}", "Physical, Mental, Social")


async def test_burning_is_not_formatted_as_bonus(sr5_gm, ann):
    await ann("/character create name:Ada stats:body 3")
    assert "burning: the next fire damage is 3P" in (await ann("/effect add name:burning")).text


async def test_group_lines_have_no_stray_punctuation(gm, kestrel, rigger):
    toxin_text = (await gm("/resist toxin:Neuro-Stun character:Kestrel, Axle")).text
    assert "**Kestrel** · **" not in toxin_text and "**Kestrel** " in toxin_text
    response = await gm("/effect add name:Smoke modifiers:-2 dice turns:1 character:Kestrel, Axle")
    assert "**Kestrel** · −2 dice · 1 turn" in response.text
