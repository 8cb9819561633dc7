import pytest

from cogs.ui.markdown import escape_markdown

EDGE_BUTTONS = ["Reroll misses", "Add Edge dice", "Negate glitch"]


async def test_roll_requires_no_setup(ann):
    response = await ann("/roll pool:5 + 4 - 3 threshold:average label:Climb", dice="1 5 4 6 2 5")
    assert (
        response.text == "3 hits · Success\n**Ann** · Climb\n**6 5 5** 4 2 ~~1~~\n"
        "*6 dice = 5 + 4 − 3*\nThreshold 2 · 1 net hit"
    )
    assert not response.is_ephemeral and not response.buttons


async def test_buying_hits_rolls_no_dice(harness, ann):
    await ann("/edge set rating:3")
    response = await ann("/roll pool:11 buy:True threshold:2")
    assert (response.title, response.buttons, harness.dice.roll_count) == ("2 hits · Success", [], 0)


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("/roll pool:101", "100 at most"),
        ("/roll pool:6 threshold:201", "1 to 200"),
        ("/roll pool:6 threshold:hrad", "Did you mean Hard?"),
        ("/roll pool:6 edge:True", "/edge set"),
        ("/roll pool:6 edge:True buy:True", "not both"),
        ("/roll pool:pistols", "no character"),
        ("/roll pool:6 character:Nobody", "no character here called “Nobody”"),
        ("/roll pool:6 visibility:blind", "/gm claim"),
        ("/roll pool:6 label:" + "x" * 101, "the most is 100"),
        ("/roll pool:" + "1+" * 200, "the most is 300"),
    ],
)
async def test_invalid_input_is_rejected(ann, command, expected_message):
    await ann.assert_rejected(command, expected_message)


async def test_edge_before_roll_adds_rating_not_remaining_points(ann):
    await ann("/edge set rating:2")
    await ann("/edge spend reason:Luck")
    response = await ann("/roll pool:2 edge:True", dice="6 3 3 5  5")
    assert (response.title, response.buttons) == ("3 hits", [])
    assert "Edge 0/2" in response.text and "sixes again: **5**" in response.text
    await ann.assert_rejected("/roll pool:2 edge:True", "no Edge left")
    assert not (await ann("/roll pool:2")).buttons


@pytest.mark.parametrize(
    ("label", "dice", "expected_title"),
    [
        ("Reroll misses", "6 2 2", "2 hits · Success · Glitch"),
        ("Add Edge dice", "6 2 2  5", "3 hits · Success · Glitch"),
        ("Negate glitch", "", "1 hit · Failure"),
    ],
)
async def test_edge_button_updates_embed_after_restart(harness, ann, label, dice, expected_title):
    await ann("/edge set rating:3")
    response = await ann("/roll pool:4 threshold:2", dice="5 3 1 1")
    assert (response.title, response.buttons) == ("1 hit · Failure · Critical glitch", EDGE_BUTTONS)
    assert (
        "Reroll misses: 70.4% to succeed" in response.text
        and "Add Edge dice: 70.4% to succeed" in response.text
    )
    stale_message = harness.copy_message(response)
    await harness.restart_bot()
    await ann.click_button(response, label, dice=dice)
    assert (response.title, response.buttons) == (expected_title, [])
    assert "**5** 3 ~~1 1~~" in response.text and "Edge 2/3" in response.text
    await ann.assert_rejected(ann.click_button(stale_message, "Add Edge dice"), "already been spent")


async def test_empty_pool_offers_long_shot(ann):
    await ann("/edge set rating:2")
    response = await ann("/roll pool:3 - 4")
    assert (response.title, response.buttons) == ("0 hits · Failure", ["Long Shot"])
    assert (await ann.click_button(response, "Long Shot", dice="6 5")).title == "2 hits"


async def test_edge_buttons_are_restricted_to_roller_and_gm(gm, ann, bob):
    await ann("/edge set rating:3")
    response = await ann("/roll pool:4")
    await bob.assert_rejected(bob.click_button(response, "Reroll misses"), "their own player or a GM")
    assert "Edge 2/3 · rolled by Gem" in (await gm.click_button(response, "Reroll misses")).text


@pytest.mark.parametrize("next_command", ["/roll pool:2", "/edge refresh", "/init join initiative:5"])
async def test_edge_buttons_expire_after_next_roll_or_refresh(gm, ann, next_command):
    await ann("/edge set rating:3")
    response = await ann("/roll pool:4")
    await (gm if "refresh" in next_command else ann)(next_command)
    await ann.assert_rejected(ann.click_button(response, "Reroll misses"), "That roll is over")


async def test_roll_keeps_original_rule_set_after_preset_change(gm, ann):
    await ann("/edge set rating:1")
    response = await ann("/roll pool:4 threshold:1", dice="5 5 5 5")
    assert "**sr4**, the 2005 book · **in use**" in (await gm("/gm rules preset:sr4")).text
    assert (await ann.click_button(response, "Add Edge dice", dice="5")).title == "5 hits · Success"
    assert (await ann("/roll pool:5 threshold:1", dice="5 5 5 5 5")).title == "5 hits · Critical success"


async def test_user_text_is_escaped_for_mentions_links_and_markdown(ann):
    label = "@everyone <@1> **a** [b](https://c.d) ||e|| <t:1:R> :zap:\n# f"
    response = await ann("/roll pool:1", label=label)
    assert response.embed.description.splitlines()[0] == (
        r"**Ann** · \@everyone \<\@1\> \*\*a\*\* \[b\](https\://c.d) \|\|e\|\| \<t\:1\:R\> \:zap: \# f"
    )
    error_response = await ann("/roll pool:@everyone")
    assert (
        r"\@everyone" in error_response.message.content
        and not error_response.message.message.mention_everyone
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [("- a", r"\- a"), ("1. a", r"1\. a"), ("discord.gg/a", r"discord.gg\/a"), ("a\u202eb", "ab")],
)
def test_escape_markdown_handles_lists_invites_and_invisible_characters(text, expected):
    assert escape_markdown(text) == expected


async def test_unexpected_exception_is_logged_and_rolled_back_with_generic_reply(
    harness, ann, monkeypatch, caplog
):
    await ann("/edge set rating:3")
    original_dump = harness.dump_database()
    monkeypatch.setattr("cogs.ui.cards.format_heading", lambda *_: 1 / 0)
    response = await ann("/roll pool:4 edge:True")
    assert response.is_ephemeral and "Sorry" in response.text and "zero" not in response.text
    assert harness.dump_database() == original_dump and "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert "Edge 3/3" in (await ann("/edge show")).text


async def test_reply_blocked_by_automod_is_resent_without_user_text(harness, ann):
    harness.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    response = await ann("/roll pool:2 label:Rude", dice="5 5")
    assert response.title == "2 hits" and not response.is_ephemeral and "Rude" not in response.text


@pytest.mark.parametrize(
    "pool",
    [
        "12 (3)",
        "12 hard",
        "12 (Hard)",
        "8 + 4, threshold 3",
        "pistols +2 smartlink (3)",
        "pistols(3)",
        "12 (3) -2",
        "9 hard +1 aim",
    ],
)
async def test_inline_threshold_is_parsed_from_pool(kestrel, pool):
    assert "Threshold 3 · 3 hits short" in (await kestrel("/roll", pool=pool)).text
    assert "threshold 3" in (await kestrel("/odds roll", pool=pool)).text
    assert "threshold 3" in (await kestrel("/teamwork", pool=pool)).text
    assert pool in (await kestrel.get_suggestions("roll", "pool", pool)).values()


async def test_penalty_label_or_specialisation_is_not_parsed_as_threshold(kestrel):
    await kestrel("/character set stats:con 2 (hard), interest die hard 1")
    for pool in ("pistols -3 extreme", "9 -3 cover hard", "con (hard)", "die hard"):
        assert "Threshold" not in (await kestrel("/roll", pool=pool)).text
    await kestrel.assert_rejected("/roll pool:12 (3) threshold:2", "two thresholds")


async def test_sum_notation_is_rejected_as_pool(ann, bob):
    await ann.assert_rejected("/roll pool:2d6+3", "use /dice. To count hits on 5 dice, give 5")
    modal = await bob.click_button(await ann("/opposed pool:2d6"), "Oppose")
    await bob.assert_rejected(bob.submit_modal(modal, {"answer": "2d6 + 3"}), "/dice")
