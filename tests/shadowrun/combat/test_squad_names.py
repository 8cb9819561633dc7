"""In a fight, a squad's name resolves to the squad, even if its source sheet has the same name."""

import pytest

from tests.harness import MAGE_STATS


@pytest.fixture(autouse=True)
async def guards(gm, kestrel):
    await kestrel("/character set", stats=MAGE_STATS)
    await gm("/character create name:Guard stats:body 3, reaction 2, intuition 2, willpower 3, edge 2")
    await gm("/init add name:Guard count:2 squad:True")


async def test_area_spell_targets_squad(kestrel):
    response = await kestrel("/cast spell:Manaball target:Guard", dice="5")
    assert "**Guard 1** · to resist" in response.text and "**Guard 2** · to resist" in response.text


async def test_call_rolls_for_squad(gm):
    text = (await gm("/call pool:intuition who:Guard")).followups.text
    assert "**Guard 1**" in text and "**Guard 2**" in text and "**Guard**" not in text


async def test_effect_is_added_to_and_removed_from_squad(gm):
    assert (await gm("/effect add name:prone character:Guard")).title == "Guard 1–2 · prone"
    assert "prone" in await gm.get_sheet_text("/character show character:Guard 2")
    assert "prone" not in await gm.get_sheet_text("/character show character:Guard")
    await gm("/effect remove name:prone character:Guard 1")
    assert list(await gm.get_suggestions("effect remove", "name", character="Guard")) == ["prone"]
    assert (await gm("/effect remove name:prone character:Guard")).title == "Guard 2 · prone ended"


async def test_init_commands_act_on_squad(harness, gm):
    await gm("/init set name:Guard score:9")
    assert "` 9` Guard 1–2" in harness.tracker.text
    await gm("/init set name:Guard hidden:True")
    assert "Guard" not in harness.tracker.text


@pytest.mark.parametrize(
    "command",
    [
        "/edge spend character:Guard",
        "/roll pool:body character:Guard",
        "/opposed pool:1 against:body opponent:Guard",
        "/treat patient:Guard character:Kestrel",
    ],
)
async def test_command_for_one_character_asks_which_grunt(gm, command):
    await gm.assert_rejected(command, "Guard 1 or Guard 2")


async def test_sheet_commands_edit_original_sheet(gm):
    assert (await gm("/character set stats:body 5 character:Guard")).title == "Guard · updated"


async def test_typed_mention_finds_character(gm):
    assert "**Kestrel** has 1 karma" in (await gm("/ledger award karma:1 who:@Kestrel")).text


async def test_hidden_squad_is_not_treated_as_a_public_name(gm):
    await gm("/init add name:Lurker count:2 hidden:True initiative:5")
    await gm.assert_rejected("/contest modifiers:1 against:13 opponent:Lurker", "Lurker 1 or Lurker 2")
