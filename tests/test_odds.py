import io

import pytest
from PIL import Image


async def test_odds_compare_edge_uses_without_changing_state(harness, kestrel):
    previous_dump = harness.dump_database()
    response = await kestrel("/odds roll pool:6 threshold:2")
    assert (
        "Success 64.9%\nCritical success 0%\nGlitch 6.2%" in response.text
        and "Expected hits 2.0" in response.text
    )
    assert "Reroll misses: 93.4%" in response.text and response.text.endswith(
        "Best: **Reroll misses**, after the roll"
    )
    before_text, after_text = response.text.split("*After the roll:*")
    assert "Edge before the roll:" in before_text and after_text.startswith("\nAdd Edge dice:")
    assert (await kestrel("/odds roll pool:1 threshold:3")).text.endswith("Best: **Edge before the roll**")
    assert "Long Shot: 70.4%" in (await kestrel("/odds roll pool:0 threshold:1")).text
    assert harness.dump_database() == previous_dump and harness.dice.roll_count == 0


async def test_odds_use_edge_button_labels_and_omit_edge_when_none_remains(ann):
    await ann("/edge set rating:1")
    text = (await ann("/odds roll pool:1 threshold:1")).text
    assert "Add Edge dice: 55.6% · 0.7 hits\n↳ glitch 16.7% · critical glitch 11.1%" in text
    assert "Negate glitch: 33.3% · 0.3 hits\n↳ glitch 0% · critical glitch 0%" in text
    await ann("/edge spend")
    assert (await ann("/odds roll pool:1")).text.endswith(
        "Expected hits 0.3\n\nNo Edge is left to spend (Edge 0/1)."
    )


@pytest.mark.parametrize(
    ("line", "expected_text"),
    [
        ("/odds roll pool:100 threshold:200", "Success 0%"),
        ("/odds roll pool:0", "Expected hits 0.0"),
        ("/odds opposed pool:1 against:1", "Win 22.2%\nTie 55.6%\nLose 22.2%"),
        ("/odds extended pool:1 threshold:1 interval:1h", "3.0 rolls expected · 3 hours"),
        (
            "/odds extended pool:1 threshold:1 interval:1h limit:2 rush:True",
            "By roll 2 (1 hour): 55.6%\nThe task fails: 44.4%",
        ),
        ("/odds extended pool:1 threshold:9 interval:1h limit:2", "It cannot be finished"),
        ("/odds extended pool:1 threshold:200 interval:1h", "600.0 rolls expected"),
        ("/odds check dc:11", "Success 50.0%\nCritical success 0.5%\nCritical failure 0.5%"),
        ("/odds check dc:10 modifiers:+10", "Success 100%"),
        ("/odds check dc:21", "**Take 10**: Automatic failure"),
    ],
)
async def test_odds_reply_has_values_and_chart_with_alt_text(ann, line, expected_text):
    response = await ann(line)
    (chart,) = response.message.attachments
    assert expected_text in response.text and chart.description.startswith("Bar chart")
    assert Image.open(io.BytesIO(await chart.read())).size == (720, 400)


async def test_odds_reject_invalid_rolls_and_keep_npc_pool_ephemeral(gm, ann):
    await ann.assert_rejected("/odds roll pool:101", "100 at most")
    await ann.assert_rejected("/odds roll pool:5 edge:True", "/edge set")
    await gm("/character create name:Boss stats:agility 5")
    assert (await gm("/odds roll pool:agility character:Boss")).is_ephemeral


async def test_odds_text_is_delivered_when_chart_upload_fails(harness, ann):
    harness.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    response = await ann("/odds roll pool:6")
    assert "Glitch 6.2%" in response.text and not response.message.attachments


async def test_negligible_extended_success_probability_is_not_reported_as_impossible(gm):
    await gm("/gm rules preset:sr4")
    assert (
        await gm("/odds extended pool:1 threshold:200 interval:1h")
    ).title == "Next to no chance of finishing"
