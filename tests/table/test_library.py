import pytest

from tests.shadowrun.combat.helpers import get_sheet_text

CREATE_BARGHEST_COMMAND = (
    "/character create name:Barghest stats:body 6, reaction 5, intuition 4, willpower 3, edge 3"
)


def create_second_guild(harness):
    """Return the GM's member and a text channel in a new guild."""
    guild = harness.env.create_guild()
    return guild.add_member(harness.gm.member.user), guild.create_text_channel("other")


async def test_saved_sheet_is_copied_to_another_guild_without_damage(harness, gm):
    await gm(CREATE_BARGHEST_COMMAND)
    await gm("/damage boxes:5 character:Barghest")
    assert (await gm("/library save")).is_ephemeral
    await harness.restart_bot()
    gm.member, harness.channel = create_second_guild(harness)
    await gm("/gm claim")
    await gm("/init add name:Barghest count:6 squad:True")
    assert "Barghest 1–6" in harness.tracker.text and "Damage 0/11" in await get_sheet_text(gm, "Barghest 3")
    await gm("/character set stats:body 1")
    await gm("/library add name:barghest")
    assert "BOD 6" in await get_sheet_text(gm, "Barghest")


async def test_table_character_takes_precedence_unless_library_suffix_is_given(harness, gm):
    await gm(CREATE_BARGHEST_COMMAND)
    await gm("/library save")
    await gm("/damage boxes:5 character:Barghest")
    assert list(await gm.get_suggestions("init add", "name", "bar")) == ["Barghest", "Barghest (library)"]
    await gm("/init add name:Barghest (library)")
    await gm("/init add name:Barghest")
    assert "Barghest 1\n" in harness.tracker.text and "Barghest · hurt" in harness.tracker.text
    await gm("/gm undo")
    await gm("/gm undo")
    assert "Barghest 1" not in (await gm("/character list")).followups.text


async def test_library_is_private_and_confirms_replace_and_delete(harness, kestrel, bob, gm):
    await gm(CREATE_BARGHEST_COMMAND)
    await kestrel.assert_rejected("/library save character:Barghest", "Only a GM")
    await kestrel("/library save")
    await bob.assert_rejected("/library add name:Kestrel", "no sheet in your library")
    assert not await gm.get_suggestions("library add", "name")
    await kestrel("/character set stats:body 1")
    await kestrel.click_button(await kestrel("/library save"), "Replace")
    assert (await kestrel("/library add name:Kestrel")).title == "Kestrel 2 · added"
    assert "BOD 1" in await get_sheet_text(kestrel)
    await kestrel.click_button(await kestrel("/library delete name:Kestrel"), "Delete")
    assert (await kestrel("/library list")).title == "Your library · 0 of 100"


async def test_full_library_rejects_save_and_privacy_delete_clears_it(harness, kestrel, monkeypatch):
    monkeypatch.setattr("bot.table.library.MAX_CHARACTERS", 1)
    await kestrel("/library save")
    await kestrel("/character create name:Moth")
    await kestrel.assert_rejected("/library save", "1 sheets at most")
    assert "Sheets in your library: 1" in (await kestrel("/privacy show")).text
    await kestrel.click_button(await kestrel("/privacy delete"), "Delete")
    assert "Kestrel" not in str(harness.dump_database())


async def test_export_filename_is_derived_from_character_name(ann):
    await ann("/character create name:Möth “Ø” Jr.")
    assert (await ann("/character export")).message.attachments[0].filename == "Moth-Jr.json"


async def test_copy_of_hidden_npc_is_hidden_and_gm_cannot_save_player_sheet(harness, gm, kestrel):
    await gm("/init add name:Sniper initiative:5 hidden:True")
    await gm("/library save")
    await gm("/init add name:Sniper (library)")
    assert "Sniper" not in harness.get_visible_text(kestrel)
    await gm.assert_rejected("/library save character:Kestrel", "only they can save it")


async def test_stale_replace_button_prompts_again_after_rename(kestrel):
    await kestrel("/library save")
    await kestrel("/character create name:Moth stats:body 1")
    await kestrel("/library save")
    await kestrel("/character rename name:Spare character:Kestrel")
    prompt = await kestrel("/library save character:Moth")
    await kestrel("/character rename name:Kestrel character:Moth")
    assert "already has **Kestrel**" in (await kestrel.click_button(prompt, "Replace")).text
    await kestrel("/library add name:Kestrel")
    assert "BOD 4" in await get_sheet_text(kestrel)


@pytest.mark.parametrize(
    ("command_lines", "copy_name"),
    [
        (["/init add name:Cop count:2"], "Cop 2"),
        (["/init add name:Cop count:2 squad:True"], "Cop 2"),
        (["/library save", "/library add name:Cop"], "Cop 2"),
    ],
)
async def test_copy_keeps_ammunition_type_and_is_fully_loaded(gm, kestrel, command_lines, copy_name):
    await gm("/character create name:Cop stats:initiative 6")
    await gm("/character weapon name:Pistol pool:6 damage:4P rounds:10")
    await gm("/reload ammo:stick-n-shock character:Cop")
    await gm("/attack target:Kestrel character:Cop")
    for command_line in command_lines:
        await gm(command_line)
    text = (await gm("/attack target:Kestrel", character=copy_name)).text
    assert "6S(e)" in text and "9/10 Stick-n-Shock" in text
