"""Follows /help as a new player and a new GM, at each game and edition."""

import re

import pytest

from tests.harness import list_commands, parse_command

SELECTION_LINES = {
    "sr4": "/gm rules preset:sr4a",
    "sr5": "/gm rules preset:sr5",
    "coldsun": "/gm game game:coldsun",
}
SR4_ONLY_COMMANDS = {"hack", "vehicle chase"}
SR5_ONLY_COMMANDS = {"matrix", "host launch", "init interrupt", "drone remote"}
SHADOWRUN_ONLY_COMMANDS = {"cast", "edge set", "gm rules", "init edge", "character spell", "odds opposed"}


def list_numbered_commands(page):
    """Return the command line that begins each numbered step of `page`."""
    return re.findall(r"^\d\. `(/[^`]+)`", page.text, re.MULTILINE)


@pytest.mark.parametrize("rule_set", SELECTION_LINES)
async def test_start_page_lists_five_player_commands_that_run(gm, ann, rule_set):
    await gm(SELECTION_LINES[rule_set])
    page = await ann("/help")
    creation_line, *other_lines = list_numbered_commands(page)
    assert len({parse_command(line)[0] for line in re.findall(r"`(/[^`]+)`", page.text)}) == 5
    if creation_line == "/character import":  # The page's alternative for a player without a save.
        tutorial = await ann.click_button(page, "A first fight")
        creation_line = re.search(r"`(/character create[^`]+)`", tutorial.text)[1]
    for line in (creation_line, *other_lines):
        response = await ann(line)
        assert response.message.embeds, response.text


@pytest.mark.parametrize("rule_set", SELECTION_LINES)
async def test_new_gm_page_leads_from_empty_table_to_prepared_fight(harness, ann, rule_set):
    gm = harness.gm
    claim_line, *_ = list_numbered_commands(await gm.click_button(await gm("/help"), "New GM"))
    await gm(claim_line)
    await gm(SELECTION_LINES[rule_set])
    _, *preparation_lines, end_line = list_numbered_commands(await gm("/help topic:new gm"))
    for line in preparation_lines:
        response = await gm(line)
        assert response.message.embeds, response.text

    tutorial = await ann("/help topic:first fight")
    await ann(re.search(r"`(/character create[^`]+)`", tutorial.text)[1])
    await ann.click_button(harness.tracker, "Join")
    await gm.click_button(harness.tracker, "Start")
    assert re.match("(Turn|Round) 1", harness.tracker.title)
    assert "Guard 3" in harness.tracker.text and re.search("Moth|Jake", harness.tracker.text)

    await gm(end_line)
    assert "Dockside" in (await gm("/encounter list")).text


@pytest.mark.parametrize(
    ("rule_set", "expected_names", "unexpected_names"),
    [
        ("sr4", SR4_ONLY_COMMANDS | SHADOWRUN_ONLY_COMMANDS, SR5_ONLY_COMMANDS),
        ("sr5", SR5_ONLY_COMMANDS | SHADOWRUN_ONLY_COMMANDS, SR4_ONLY_COMMANDS),
        (
            "coldsun",
            {"check", "attack", "init next", "character weapon"},
            SR4_ONLY_COMMANDS | SR5_ONLY_COMMANDS | SHADOWRUN_ONLY_COMMANDS,
        ),
    ],
    ids=SELECTION_LINES,
)
async def test_pages_omit_other_editions_commands(harness, gm, rule_set, expected_names, unexpected_names):
    await gm(SELECTION_LINES[rule_set])
    start_page = await gm("/help")
    text = "\n".join(
        [(await gm.select_option(start_page, topic)).text for topic in start_page.choices["More topics"]]
    )
    all_names = {command.qualified_name for command in list_commands(harness)}
    mentioned_names = {name for name in all_names if re.search(rf"/{name}\b", text)}
    assert expected_names <= mentioned_names
    assert unexpected_names <= all_names - mentioned_names
