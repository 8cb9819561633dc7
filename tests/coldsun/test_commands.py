import pytest


async def test_check_shows_dice_and_strikes_through_non_stacking_modifiers(ann):
    response = await ann(
        "/check dc:average +2 modifiers:+4 athletics, +2 equipment +1 Equipment -2, favourable label:Climb",
        dice="6 4 2",
    )
    assert response.text.splitlines()[:4] == [
        "18 · Success · Threshold +1",
        "**Ann** · Climb · DC 12 (Average 10, +2 harder task)",
        "3d6 (6, 4, 2) +6 = **18**",
        "*Modifiers: +4 athletics, +2 equipment, ~~+1 equipment~~, −2, +2 favorable*",
    ]


@pytest.mark.parametrize(
    ("options", "expected_title", "expected_text"),
    [
        ("dc:21 take:18 pressure:True", "Automatic failure", "No dice are thrown"),
        ("dc:10 modifiers:+10 take:auto pressure:True", "10 · Automatic success", "No roll is needed"),
        ("dc:12 modifiers:2 take:10", "12 · Success", "Take 10"),
        ("dc:18 take:18", "18 · Success", "It takes 10 minutes.\nAny penalty for failure is suffered first."),
        ("dc:18 take:18 time:1 min", "18 · Success", "1 hour 40 minutes"),
    ],
)
async def test_take_and_automatic_failure_roll_no_dice(harness, ann, options, expected_title, expected_text):
    response = await ann(f"/check {options}")
    assert (response.title, harness.dice.roll_count) == (expected_title, 0) and expected_text in response.text


@pytest.mark.parametrize(
    ("damage", "dice", "expected_text"),
    [
        ("7", "6 6 5", "**9 damage** to vitality points"),
        ("1d8", "6 6 6  4", "**7 damage** to wound points"),
        ("", "6 6 6", "best result"),
    ],
)
async def test_degrees_add_damage_and_critical_damages_wounds(ann, damage, dice, expected_text):
    assert expected_text in (await ann("/check dc:10", dice=dice, damage=damage)).text


@pytest.mark.parametrize(
    ("command_line", "expected_message"),
    [
        ("/check dc:10 take:10 pressure:True", "under pressure"),
        ("/check dc:10 modifiers:+9 take:auto", "reach DC 10"),
        ("/check dc:tuff", "15, tough"),
        ("/check dc:201", "200 at most"),
        ("/check dc:10 damage:2d6q", "“q”"),
        ("/contest modifiers:+2 against:lots", "“lots”"),
        ("/dice expression:1001d6", "too many dice"),
    ],
)
async def test_invalid_input_is_rejected(ann, command_line, expected_message):
    await ann.assert_rejected(command_line, expected_message)


async def test_contest_tie_is_resolved_by_modifier_then_reroll(ann):
    response = await ann("/contest modifiers:+1 against:+2 opponent:Guard", dice="3 3 4  3 3 3")
    assert response.title == "Guard wins · 11 to 11" and "higher modifier" in response.text
    reroll_response = await ann("/contest modifiers:1 against:1", dice="1 2 3  2 2 2  6 6 5  1 1 2")
    assert reroll_response.title == "Ann wins · 18 to 5" and "rolled again" in reroll_response.text


async def test_contest_can_be_opposed_after_restart(harness, ann, bob):
    response = await ann("/contest modifiers:+1", dice="3 3 3")
    await ann.assert_rejected(ann.click_button(response, "Oppose"), "your own roll")
    form = await bob.click_button(response, "Oppose")
    await harness.restart_bot()
    await bob.submit_modal(form, {"answer": "+2 morale"}, dice="3 3 3")
    assert (response.title, response.buttons) == ("Bob wins · 11 to 10", [])


async def test_autocomplete_preserves_existing_input(ann):
    assert await ann.get_suggestions("check", "dc", "tou +2") == {"Tough +2 · 15 +2": "Tough +2"}
    assert list(await ann.get_suggestions("check", "modifiers", "+4 athletics, +2 equ")) == [
        "+4 athletics, +2 equ",
        "+4 athletics, +2 equipment",
    ]
    assert all(len(value) <= 100 for value in await ann.get_suggestions("check", "modifiers", "+1 " * 32))


async def test_dice_command_shows_total_in_title(harness, ann):
    assert (
        await ann("/dice expression:4d6kh3+2 Strength", dice="6 1 4 3")
    ).text == "15\n**Ann** · Strength\n4d6kh3 (6, ~~1~~, 4, 3) + 2 = **15**"
    harness.dice.default_face = 999
    assert (
        "1000d1000 (1,000 dice, from 999 to 999) = **999000**"
        in (await ann("/dice expression:1000d1000")).text
    )
    assert len((await ann("/dice expression:20 " + "+".join(["4d999"] * 5))).messages) == 1
