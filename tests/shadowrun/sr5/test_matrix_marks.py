"""Actions that need or change marks, and their secrecy."""

from tests.shadowrun.sr5.test_matrix_actions import STATUS, add_ic, play_action, wire
from tests.table.test_campaigns import export_file, import_file

__all__ = ["wire"]


async def test_erase_mark_and_reboot_device(wire, gm):
    await play_action(wire, gm, "hack target:Maglock", (0, 12), (0, 8))
    await play_action(wire, gm, "hack target:Maglock marks:3", (1, 2), (0, 8))
    card = await play_action(wire, gm, "erase target:Maglock", (1, 10), (0, 8))
    assert "erases 1 mark" in card.text and "Marked by" not in (await gm(STATUS)).text
    card = await play_action(wire, gm, "reboot device target:Maglock", (1, 10), (0, 8))
    assert "**Maglock** reboots" in card.text and "Marks: none" in (await wire(STATUS)).text


async def test_mark_on_a_slave_also_marks_its_master(wire, gm, ann):
    await ann("/character create name:Kestrel stats:logic 3, device 3")
    await ann.click_button(await ann("/drone launch name:Spotter stats:pilot 3, body 2"), "Create")
    await wire.assert_rejected("/matrix action:Spoof target:Spotter", "1 mark on the owner of Spotter")
    await play_action(wire, ann, "hack target:Spotter", (1, 12), (0, 6))
    assert "Marks: Spotter ×1, Kestrel ×1" in (await wire(STATUS)).text
    card = await play_action(wire, ann, "spoof target:Spotter", (1, 10), (0, 6))
    assert "obeys one order" in card.text


async def test_reboot_restores_an_attribute_that_ic_reduced(wire, gm):
    await add_ic(gm, "jammer")
    for defence_dice in (9, 8):
        await play_action(gm, wire, "jammer target:Wire character:Sentry", (1, 8), (0, defence_dice))
    assert "Attack limit 3" in (await wire("/matrix action:Data Spike target:Maglock")).text
    await wire("/matrix action:Reboot")
    assert "Attack limit 5" in (await wire("/matrix action:Data Spike target:Maglock")).text


async def test_hidden_attacker_is_not_named(wire, gm, harness):
    await gm("/init add name:Zzspider initiative:5 hidden:True stats:probe IC 4")
    await wire.assert_rejected("/matrix action:Snoop target:Zzspider", "no character here")
    card = await play_action(gm, wire, "probe target:Wire character:Zzspider", (1, 8), (0, 6))
    assert card.title == "Matrix action · Someone unseen → Wire · Success"
    assert "Zzspider" not in (await wire(STATUS)).text + (await wire("/log show")).text
    assert "Marked by: Zzspider ×1" in (await gm(STATUS)).text


async def test_campaign_file_keeps_overwatch_and_omits_marks_on_temporary_npcs(wire, gm):
    await gm("/init add name:Camera count:2 initiative:1 stats:device 4")
    await play_action(wire, gm, "hack target:Camera 1", (2, 12), (1, 8))
    await import_file(gm, await export_file(gm))
    status = (await gm(STATUS)).text
    assert "Marks: none" in status and "Overwatch Score **1**" in status


async def test_status_shows_only_revealed_marks_to_the_player(wire, gm, harness):
    await play_action(gm, wire, "hack target:Wire character:Vault", (1, 8), (0, 6))
    assert "Marked by" not in (await wire(STATUS)).text
    await play_action(wire, gm, "hack target:Vault", (0, 12), (0, 11))
    await harness.restart_bot()
    assert "Marked by: Vault ×1" in (await wire(STATUS)).text
    assert "Marked by: Vault ×2" in (await gm(STATUS)).text
    await wire("/matrix action:Reboot")
    await play_action(gm, wire, "hack target:Wire character:Vault", (1, 8), (0, 6))
    assert "Marked by" not in (await wire(STATUS)).text
