"""Answering an open roll from the menu, and cancelling one."""

import pytest

BOB_STATS = "charisma 4, willpower 5, intuition 3, intimidation 2, perception 1"


async def test_oppose_menu_begins_with_matching_pool(kestrel, bob):
    await bob("/character create name:Wire", stats=BOB_STATS)
    await kestrel("/character set stats:intimidation 1")
    card = await kestrel("/opposed pool:intimidation")
    form = await bob.click_button(card, "Oppose")
    assert list(form.modal_options["choice"].values())[:2] == [
        "Intimidation + Willpower · 7 dice",
        "Perception · 4 dice",
    ]
    await bob.assert_rejected(bob.submit_modal(form, {}), "Choose from the menu")
    form = {"choice": ["Perception"], "answer": "8"}
    await bob.assert_rejected(bob.click_button(card, "Oppose", form=form), "Give only one")
    assert "6 dice" in (await bob.click_button(card, "Oppose", form=form | {"answer": "+2"})).text


async def test_oppose_menu_does_not_reveal_npc_skill(gm, bob):
    await bob("/character create name:Wire", stats=BOB_STATS)
    await gm("/character create name:Boss", stats=BOB_STATS)
    card = (await gm("/opposed pool:intimidation character:Boss")).followups
    assert next(iter((await bob.click_button(card, "Oppose")).modal_options["choice"])) == "Perception"


async def test_cold_sun_oppose_menu_lists_sheet_modifiers(gm, ann, bob):
    await gm("/gm game game:coldsun")
    await bob("/character create name:Wire stats:athletics +4")
    card = await ann("/contest modifiers:+1")
    (choice,) = (await bob.click_button(card, "Oppose")).modal_options["choice"]
    assert (
        "**15**" in (await bob.click_button(card, "Oppose", form={"choice": [choice], "answer": "+2"})).text
    )


@pytest.mark.parametrize("line", ["/opposed pool:3", "/teamwork pool:3", "/contest modifiers:+1"])
async def test_only_roller_or_gm_cancels_open_roll(harness, gm, kestrel, bob, line):
    card = await kestrel(line)
    await bob.assert_rejected(bob.click_button(card, "Cancel"), "Only a GM")
    await kestrel.click_button(card, "Cancel")
    assert "Cancelled by Ann" in card.text and not card.buttons
    assert "Nothing." in (await bob("/waiting")).text
    await gm("/gm undo")
    restored_card = harness.latest_public_message
    await gm.click_button(restored_card, "Cancel")
    assert "Cancelled by Gem" in restored_card.text


async def test_cancelling_call_from_waiting_marks_public_card(gm, kestrel):
    card = await gm("/call pool:perception")
    await gm.click_button(await gm("/waiting"), "Cancel")
    assert "Cancelled by Gem" in card.text
