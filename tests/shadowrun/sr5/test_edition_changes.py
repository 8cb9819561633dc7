"""A character keeps a sheet for each edition, at a table, in the library and in a campaign file."""

import ast
from pathlib import Path

import pytest

from tests.table.test_campaigns import export_file, import_file

ROOT = Path(__file__).parents[3]


async def test_changing_edition_keeps_each_sheet_and_its_damage(gm, ann):
    await ann("/character create name:Moth stats:body 4, willpower 3, agility 5, infiltration 2")
    await ann("/damage boxes:3")
    assert "separate sheet" in (await gm("/gm rules preset:sr5")).text
    await ann.assert_rejected(ann("/roll pool:agility"), "no Agility")
    assert "kept for the fourth edition" in (await ann("/character show")).text
    await ann("/character set stats:agility 3, sneaking 1")
    assert "4 dice" in (await ann("/roll pool:sneaking")).text
    await gm("/gm rules preset:sr4a")
    assert "Agility 5 + Infiltration 2 − wounds 1" in (await ann("/roll pool:infiltration")).text
    await gm("/gm undo")
    assert "4 dice" in (await ann("/roll pool:sneaking")).text


@pytest.mark.parametrize(
    ("line", "expected_message"),
    [("/init join initiative:6", "during a fight"), ("/opposed pool:6", "unanswered")],
)
async def test_edition_cannot_change_while_a_roll_or_a_fight_is_open(gm, ann, line, expected_message):
    await ann(line)
    await gm.assert_rejected(gm("/gm rules preset:sr5"), expected_message)


@pytest.mark.parametrize(
    "line", ["/library add name:Thug", "/init add name:Thug", "/encounter add name:Dock npc:Thug"]
)
async def test_library_sheet_of_the_other_edition_is_refused(gm, line):
    await gm("/character create name:Thug stats:body 3, reaction 3, intuition 3")
    await gm("/library save character:Thug")
    await gm("/character rename character:Thug name:Bouncer")
    await gm("/gm rules preset:sr5")
    await gm.assert_rejected(gm(line), "is for the fourth edition, and this table plays the fifth edition")


async def test_library_sheet_of_both_editions_fits_either_table(gm, ann):
    await ann("/character create name:Moth stats:agility 5")
    await gm("/gm rules preset:sr5")
    await ann("/character set stats:agility 3")
    await ann("/library save")
    await gm("/gm rules preset:house")
    await ann("/library add name:Moth")
    assert "5 dice" in (await ann("/roll pool:agility")).text
    await gm("/gm rules preset:sr5")
    assert "3 dice" in (await ann("/roll pool:agility")).text


async def test_imported_campaign_brings_its_edition_and_both_sheets(gm):
    await gm("/character create name:Thug stats:agility 5")
    await gm("/gm rules preset:sr5")
    await gm("/character set stats:agility 3 character:Thug")
    data = await export_file(gm)
    await gm("/gm rules preset:house")
    await import_file(gm, data)
    assert (await gm("/gm rules")).title == "Rules: sr5"
    assert "3 dice" in (await gm("/roll pool:agility character:Thug visibility:gm")).text
    await gm("/gm rules preset:house")
    assert "5 dice" in (await gm("/roll pool:agility character:Thug visibility:gm")).text


def test_no_shared_module_names_an_edition():
    paths = {
        path.relative_to(ROOT).as_posix()
        for package in ("bot", "cogs")
        for path in (ROOT / package).rglob("*.py")
        if "editions" not in path.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("SR4", "SR5")
    }
    assert paths == {"bot/shadowrun/dice/rules/editions.py", "bot/shadowrun/dice/rules/rulesets.py"}
