"""/encounter, in both games."""

import pytest

from bot.table import encounters
from tests.harness import Response

BOSS_STATS = "body 6, reaction 5, intuition 4, willpower 4, pistols 5"


def count_rows(harness, kind):
    return harness.execute_sql("SELECT count(*) FROM state WHERE kind = ?", kind)[0][0]


async def test_start_opens_fight_as_one_undo_step_and_discloses_no_secret(harness, gm, ann):
    await gm("/encounter add name:Dockside npc:ganger hidden:True")
    await gm("/encounter add name:dockside npc:Mage hidden:True")
    await gm("/encounter add name:Dockside npc:Ganger count:2")
    response = await gm("/encounter add name:Dockside npc:Guard count:3 squad:True")
    assert response.is_ephemeral and "Guard ×3 (squad)" in response.text and "ready NPC" in response.text
    assert not harness.get_visible_text(ann).partition("is the GM.")[2].strip()
    await harness.restart_bot()
    prepared_state = harness.dump_database(["state"])

    response = await gm("/encounter start name:Dockside")
    assert response.is_ephemeral and not response.options_are_public
    assert "**Ganger 3** joins" in response.text and "**Mage** joins" in response.text
    assert "**Ganger 1** and **Ganger 2** join" in harness.tracker.text
    assert "Guard 1–3" in harness.tracker.text
    await gm("/gm undo")
    assert sorted(harness.dump_database(["state"])["state"]) == sorted(prepared_state["state"])
    public_text = harness.get_visible_text(ann)
    assert "took back" in public_text
    assert not [secret for secret in ("Dockside", "ncounter", "Mage", "Ganger 3") if secret in public_text]


async def test_hidden_encounter_posts_nothing(harness, gm, ann):
    await gm("/encounter add name:Ambush npc:Ganger count:2 hidden:True")
    previous_text = harness.get_visible_text(ann)
    await gm("/encounter start name:Ambush")
    assert harness.get_visible_text(ann) == previous_text


async def test_preparing_leaves_running_fight_unchanged_and_menu_adds_to_it(harness, gm, kestrel):
    await kestrel("/init join")
    await gm("/init start")
    previous_text = harness.get_visible_text(kestrel)
    await gm("/encounter add name:Backup npc:Guard count:2")
    listing = await gm("/encounter list")
    assert listing.is_ephemeral and "**Backup**: Guard ×2" in listing.text
    assert harness.get_visible_text(kestrel) == previous_text
    (encounter_id,) = listing.choices["Start an encounter"]
    stale_listing = harness.copy_message(listing)
    await kestrel.assert_rejected(kestrel.select_option(stale_listing, encounter_id), "Only a GM")

    response = await gm.select_option(listing, encounter_id)
    assert not response.options_are_public and not response.choices
    assert "Guard 2" in harness.tracker.text and "Kestrel" in harness.tracker.text
    await gm("/encounter remove name:Backup")
    await gm.assert_rejected(gm.select_option(stale_listing, encounter_id), "has been removed")


async def test_player_learns_nothing(harness, gm, ann):
    await gm("/encounter add name:Dockside npc:Ganger")
    for line in ("add name:{} npc:Mage", "start name:{}", "list", "remove name:{}"):
        for name in ("Dockside", "Docksid"):
            await ann.assert_rejected(f"/encounter {line.format(name)}", "Only a GM can use encounters.")
    assert await gm.get_suggestions("encounter start", "name") == {"Dockside": "Dockside"}
    assert not await ann.get_suggestions("encounter start", "name")
    assert not await ann.get_suggestions("encounter add", "npc")
    for user, expected_names in ((gm, ["Ganger"]), (ann, [])):
        choices = await user.member.autocomplete(
            harness.channel, "encounter remove", "npc", "", name="Dockside"
        )
        assert [choice["name"] for choice in choices] == expected_names


async def test_each_start_brings_unhurt_copies_that_leave_with_fight(harness, gm):
    await gm("/character create name:Boss", stats=BOSS_STATS)
    await gm("/damage boxes:4 character:Boss")
    await gm("/encounter add name:Finale npc:Boss")
    await gm("/encounter add name:Finale npc:Guard Dog")
    for _ in range(2):
        await gm("/encounter start name:Finale")
        assert count_rows(harness, "character") == 3
        for name in ("Boss 1", "Guard Dog"):
            assert "■" not in (await gm(f"/character show character:{name}")).text
            await gm(f"/damage boxes:9 character:{name}")
            assert "■" in (await gm(f"/character show character:{name}")).text
        await gm("/init end")
        assert count_rows(harness, "character") == 1


@pytest.mark.parametrize("command", ["delete", "give"])
async def test_entry_follows_its_sheet_and_keeps_last_version(gm, ann, command):
    await gm("/character create name:Boss", stats=BOSS_STATS)
    await gm("/encounter add name:Finale npc:Boss count:2")
    await gm("/character set character:Boss stats:pistols 7")
    await gm("/character rename character:Boss name:Carey")
    if command == "give":
        await gm("/character give character:Carey", player=ann.member)
        await ann("/character set stats:pistols 1")
    else:
        await gm("/character delete character:Carey")
    await gm("/encounter start name:Finale")
    assert "Pistols 7" in await gm.get_sheet_text("/character show character:Carey 2")


async def test_another_gm_starts_entry_from_library(harness, gm, bob):
    await gm("/character create name:Boss", stats=BOSS_STATS)
    await gm("/library save character:Boss")
    await gm("/character delete character:Boss")
    assert "from your library" in (await gm("/encounter add name:Finale npc:Boss (library)")).text
    await gm.click_button(await gm("/library delete name:Boss"), "Delete")
    await gm("/gm add", member=bob.member)
    await bob("/encounter start name:Finale")
    assert "Pistols 5" in await bob.get_sheet_text("/character show character:Boss")


async def test_replacing_and_removing_entries_deletes_their_snapshots(harness, gm):
    await gm("/encounter add name:Dockside npc:Mage")
    await gm("/encounter add name:Dockside npc:Ganger count:2")
    response = await gm("/encounter add name:Dockside npc:Ganger count:5")
    assert "Ganger ×5" in response.text and "replaces the 2" in response.text
    assert count_rows(harness, "shadowrun.sheet") == 2
    await gm.assert_rejected("/encounter remove name:Dockside npc:Gangr", "Did you mean Ganger?")
    assert "Ganger" not in (await gm("/encounter remove name:Dockside npc:ganger")).text
    assert "is removed" in (await gm("/encounter remove name:Dockside npc:Mage")).text
    assert count_rows(harness, "shadowrun.sheet") == count_rows(harness, "encounter") == 0
    assert (await gm("/gm undo")).is_ephemeral
    assert "**Mage** joins" in (await gm("/encounter start name:Dockside")).text


async def test_invalid_input_and_limits_change_nothing(gm, kestrel, monkeypatch):
    await gm("/character create name:Clerk stats:logic 3")
    await gm("/encounter add name:Riot npc:Ganger count:30")
    await gm.assert_rejected("/encounter add name:Riot npc:Gaurd", "Did you mean Guard")
    await gm.assert_rejected("/encounter add name:Riot npc:Kestrel", "a player's character")
    await gm.assert_rejected("/encounter add name:Riot npc:Clerk", "no Shadowrun sheet with Initiative")
    await gm.assert_rejected("/encounter add name:Riot npc:Guard count:21", "That makes 51 NPCs")
    await gm.assert_rejected("/encounter add name:Army npc:Guard count:26 squad:True", "25 grunts at most")
    await gm.assert_rejected("/encounter start name:Roit", "Did you mean Riot?")
    await gm("/encounter start name:Riot")
    await gm.assert_rejected("/encounter start name:Riot", "The fight has 30 combatants and Riot adds 30")
    monkeypatch.setattr(encounters, "MAX_ENCOUNTERS", 1)
    monkeypatch.setattr(encounters, "MAX_ENTRIES", 1)
    await gm.assert_rejected("/encounter add name:Other npc:Mage", "1 encounters at most")
    await gm.assert_rejected("/encounter add name:Riot npc:Mage", "1 entries at most")


async def test_longest_list_shows_every_encounter(gm):
    await gm("/character create", name="*" * 90 + "Boss", stats=BOSS_STATS)
    for number in range(encounters.MAX_ENCOUNTERS):
        await gm("/encounter add", name=f"{number:02}" + "*" * 98, npc="*" * 90 + "Boss")
    listing = await gm("/encounter list")
    assert len(listing.choices["Start an encounter"]) == encounters.MAX_ENCOUNTERS
    assert len(listing.embed.description.splitlines()) == encounters.MAX_ENCOUNTERS


async def test_cold_sun_encounter(harness, gm):
    await gm("/encounter add name:Dockside npc:Ganger")
    await gm("/gm game game:coldsun")
    await gm.assert_rejected("/encounter start name:Dockside", "Ganger has no Cold Sun sheet")
    await gm.assert_rejected("/encounter add name:Camp npc:Raider squad:True", "Cold Sun has no squads")
    await gm("/encounter add name:Camp npc:Raider count:2")
    await gm("/encounter add name:Camp npc:Veteran hidden:True")
    await gm("/encounter start name:Camp")
    assert "Raider 2" in harness.tracker.text and "Veteran" not in harness.tracker.text
    assert "rifle" in (await gm("/character show character:Veteran")).text


async def test_reset_deletes_encounters(harness, gm):
    await gm("/encounter add name:Dockside npc:Ganger")
    await gm.click_button(await gm("/gm reset"), "Reset")
    assert count_rows(harness, "shadowrun.sheet") == count_rows(harness, "encounter") == 0


async def test_privacy_delete_removes_encounters_in_dm(harness, ann):
    user = ann.member.user
    await user.slash("character create", name="Boss", stats=BOSS_STATS)
    await user.slash("encounter add", name="Solo", npc="Boss")
    await user.slash("encounter add", name="Solo", npc="Ganger")
    assert "Ganger" in Response(await user.slash("encounter start", name="Solo")).text
    assert "Encounters: 1" in Response(await user.slash("privacy show")).text
    await user.click(Response(await user.slash("privacy delete")).message, label="Delete")
    assert count_rows(harness, "shadowrun.sheet") == count_rows(harness, "encounter") == 0


async def test_entry_does_not_depend_on_temporary_npcs(gm):
    await gm("/init add name:Guard count:2 hidden:True")
    text = (await gm("/encounter add name:Later npc:Guard count:2")).text
    assert "Guard ×2" in text and "ready NPC" in text and "hidden" not in text
    await gm("/init add name:Ghoul count:2 hidden:True", stats=BOSS_STATS)
    text = (await gm("/encounter add name:Later npc:Ghoul")).text
    assert "copied from the fight" in text and "hidden" not in text
    await gm("/init end")
    await gm("/encounter start name:Later")
    assert "Pistols 5" in await gm.get_sheet_text("/character show character:Ghoul")


async def test_start_keeps_selected_npc_and_edits_state_their_scope(gm):
    await gm("/character create name:Boss", stats=BOSS_STATS)
    await gm("/encounter add name:Finale npc:Boss")
    await gm("/encounter start name:Finale")
    response = await gm("/character set stats:pistols 6")
    assert response.title == "Boss · updated" and "copies in the fight do not change" in response.text
    assert "leaves with the fight" in (await gm("/character weapon name:Katana character:Boss 1")).text


async def test_sheet_command_asks_which_batch_member(gm):
    await gm("/init add name:Guard count:2")
    await gm.assert_rejected("/character weapon name:Katana character:Guard", "Say which one: Guard 1 or")


@pytest.mark.parametrize("line", ["/encounter start name:Gate", "/init add name:Guard count:2 hidden:False"])
async def test_visible_numbers_ignore_hidden_copies(harness, gm, ann, line):
    await gm("/encounter add name:Gate npc:Guard count:2")
    await gm("/encounter add name:Gate npc:Guard count:2 hidden:True")
    await gm("/encounter start name:Gate")
    assert "Guard 3 → Guard 5, Guard 4 → Guard 6" in (await gm(line)).text
    assert "**Guard 3** and **Guard 4** join" in harness.tracker.text
    await gm("/gm undo")
    assert "Guard 5" not in harness.get_visible_text(ann)
    assert "Guard 4** · " in (await gm("/character list")).followups.text


@pytest.mark.parametrize("line", ["/encounter start name:Gate", "/init add name:Mage hidden:False"])
async def test_hidden_copy_does_not_number_unique_npc(harness, gm, line):
    await gm("/encounter add name:Gate npc:Mage")
    await gm("/init add name:Mage hidden:True")
    assert "Mage → Mage 2" in (await gm(line)).text
    assert "**Mage** joins" in harness.tracker.text and "Mage 2" not in harness.tracker.text


async def test_invalid_entry_is_named_with_removal_command(gm):
    await gm("/encounter add name:Gate npc:Guard count:2 squad:True")
    await gm("/gm game game:coldsun")
    await gm.assert_rejected("/encounter start name:Gate", "/encounter remove name:Gate npc:Guard")


async def test_undo_of_fight_start_says_that_fight_is_open(gm, kestrel):
    await kestrel("/init join")
    await gm("/init start")
    assert "Back to an open fight that has not started" in (await gm("/gm undo")).text
