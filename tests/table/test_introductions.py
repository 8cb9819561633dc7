"""A prepared NPC is as secret as a hidden one until it is introduced."""

import pytest

from tests.scripted_dice import build_pool_faces

BOSS_STATS = (
    "body 3, reaction 3, intuition 3, logic 3, charisma 3, willpower 3, edge 2, magic 4, perception 2, "
    "sorcery group 3, summoning 3, armor 2/2"
)


@pytest.fixture
async def boss(gm, kestrel):
    await gm("/character create name:Boss", stats=BOSS_STATS)
    await gm("/character create name:Lackey", stats=BOSS_STATS)


async def get_player_visible_text(player):
    """Return the channel's text and the exported log, as `player` can read them."""
    exported_log = await (await player("/log export")).message.attachments[0].read()
    return player.harness.get_visible_text(player) + exported_log.decode()


async def is_introduced(gm, name):
    entries = (await gm("/character list")).followups.text.splitlines()
    (matching_entry,) = (entry for entry in entries if f"**{name}**" in entry)
    return "not introduced" not in matching_entry


@pytest.mark.parametrize(
    "command_line",
    [
        "/call pool:perception who:NPCs",
        "/call pool:perception who:NPCs visibility:blind",
        "/roll pool:perception character:Boss visibility:blind",
        "/opposed pool:3 character:Boss visibility:gm",
        "/check dc:10 character:Boss visibility:blind",
        "/cast spell:Armor character:Boss",
        "/cast spell:Armor character:Boss target:Lackey",
        "/cast spell:Stunbolt character:Boss target:Lackey",
        "/spirit summon type:air force:2 character:Boss",
        "/resist damage:4P character:Boss",
        "/init add name:Boss hidden:True",
        "/init add name:Boss count:2 hidden:True",
    ],
)
async def test_preparation_neither_posts_nor_logs_npc_names(harness, gm, kestrel, boss, command_line):
    harness.dice.default_face = 5
    await gm(command_line)
    text = await get_player_visible_text(kestrel)
    assert not any(name in text for name in ("Boss", "Lackey", "spirit"))


async def test_spell_between_introduced_and_prepared_npcs_names_only_the_introduced(gm, kestrel, boss):
    await gm("/roll pool:1 character:Lackey")
    await gm("/cast spell:Armor character:Lackey target:Boss")
    await gm("/cast spell:Armor character:Boss target:Lackey")
    assert "Boss" not in await get_player_visible_text(kestrel) and not await is_introduced(gm, "Boss")


async def test_public_group_roll_includes_only_introduced_npcs(gm, kestrel, boss):
    await gm.assert_rejected("/call pool:perception who:NPCs", "not introduced")
    await gm("/roll pool:1 character:Lackey")
    await gm("/init set name:Boss hidden:True")
    assert "Lackey" in (await gm("/call pool:perception who:NPCs")).followups.text
    assert "Boss" not in await get_player_visible_text(kestrel)


@pytest.mark.parametrize(
    "command_line",
    [
        "/roll pool:perception character:Boss",
        "/opposed pool:2 against:perception opponent:Boss",
        "/attack target:Kestrel pool:2 damage:2P character:Boss",
        "/cast spell:Stunbolt target:Kestrel character:Boss",
        "/call pool:perception who:Boss",
        "/init add name:Boss",
        "/init join character:Boss",
    ],
)
async def test_public_action_introduces_npc(harness, gm, kestrel, boss, command_line):
    assert "Boss" in (await gm(command_line)).followups.text
    assert "Boss" in (await kestrel("/log show")).text
    await harness.restart_bot()
    assert await is_introduced(gm, "Boss") and not await is_introduced(gm, "Lackey")


async def test_reveal_introduces_npc_on_the_card_and_in_the_log(gm, kestrel, boss):
    stub = (await gm("/roll pool:2 character:Boss visibility:blind")).followups
    assert "Someone unseen" in stub.text
    assert "Boss" in (await gm.click_button(stub, "Reveal")).text
    assert "Boss" in (await kestrel("/log show")).text and await is_introduced(gm, "Boss")


async def test_revealed_summoning_names_both_participants(gm, kestrel, boss):
    private_card = await gm("/spirit summon type:air force:2 character:Boss", dice=build_pool_faces((2, 7)))
    text = (await gm.click_button(private_card, "Reveal")).followups.text
    assert "Boss" in text and "Air spirit" in text and "unseen" not in text


async def test_init_set_introduces_npc_and_undo_reverts_it(gm, boss):
    await gm("/init set name:Boss hidden:False")
    assert await is_introduced(gm, "Boss")
    await gm("/gm undo")
    assert not await is_introduced(gm, "Boss")


async def test_introducing_roll_creates_no_undo_record(gm, boss):
    await gm("/damage boxes:1 character:Kestrel")
    await gm("/roll pool:1 character:Boss")
    assert "/damage" in (await gm("/gm undo")).text


async def test_player_can_target_prepared_npc_only_by_its_full_name(gm, kestrel, boss):
    assert "Boss" not in await kestrel.get_suggestions("attack", "target")
    assert "Boss" not in (await kestrel("/attack target:Bos pool:2 damage:2P")).text
    response = await kestrel("/attack target:boss pool:2 damage:2P", dice="5")
    assert response.title == "1 hit · Kestrel attacks Boss"
    assert "Boss takes" in (await gm.click_button(response, "Resolve")).title


async def test_player_can_reuse_name_of_prepared_npc(gm, bob, boss):
    assert (await bob("/character create name:Boss")).title == "Boss · created"
    await gm.assert_rejected("/init add name:Boss", "/character rename")


async def test_error_is_identical_for_prepared_and_nonexistent_npc(kestrel, boss):
    prepared_response, nonexistent_response = [
        await kestrel(f"/character show character:{name}") for name in ("Boss", "Zed")
    ]
    assert prepared_response.text.replace("Boss", "Zed") == nonexistent_response.text


@pytest.mark.parametrize(
    "command_lines",
    [
        ["/init add name:Sniper"],
        ["/init add name:Sniper count:2"],
        ["/library add name:Sniper", "/init add name:Sniper"],
    ],
)
async def test_hidden_npc_stays_hidden_when_added_from_library(harness, gm, ann, command_lines):
    await gm("/init add name:Sniper initiative:9 hidden:True")
    await gm("/library save character:Sniper")
    await gm("/character delete character:Sniper")
    for command_line in command_lines:
        response = await gm(command_line)
    assert "hidden" in response.text and "Sniper" not in await get_player_visible_text(ann)


async def test_called_shot_does_not_reveal_missing_armor(gm, kestrel):
    await gm("/init add name:Bare initiative:5")
    await gm("/init add name:Armored initiative:5 stats:armor 4/4")
    attack_command = "/attack pool:6 damage:5P called:armor target:"
    unarmored_response = await kestrel(f"{attack_command}Bare")
    armored_response = await kestrel(f"{attack_command}Armored")
    assert unarmored_response.text.replace("Bare", "Armored") == armored_response.text
    assert "no armour on the sheet" in (await gm.click_button(unarmored_response, "View")).text


@pytest.mark.parametrize(
    ("command_line", "secret"),
    [
        ("/attack target:Boss pool:100 modifier:50 damage:5P called:armor", "148"),
        ("/hack target:Boss", "device"),
        ("/attack target:Boss weapon:Attack", "device"),
        ("/cast spell:Increase Agility target:Boss", "no Agility"),
    ],
)
async def test_reply_does_not_describe_npc_sheet(kestrel, boss, command_line, secret):
    await kestrel("/character set stats:device 3, exploit 3, program stealth 3, attack 3")
    await kestrel("/character set stats:magic 3, spellcasting 3, tradition logic")
    assert secret not in (await kestrel(command_line)).text
