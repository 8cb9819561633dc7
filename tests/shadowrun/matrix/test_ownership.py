"""Transferring, deleting and copying drones and spirits."""

import pytest

from tests.harness import MAGE_STATS
from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


async def test_transferred_drone_is_controlled_only_by_new_owner(gm, kestrel, rigger):
    await rigger("/character set stats:clearsight 5")
    await rigger("/drone stow name:Doberman")
    await rigger("/mode mode:hot sim drone:Doberman")
    await kestrel("/character set stats:device 3")
    assert (
        "They serve **Kestrel**"
        in (await gm("/character give character:Doberman", player=kestrel.member)).text
    )
    assert "Doberman" not in await get_sheet_text(rigger) and "jumped in" not in await get_sheet_text(rigger)
    assert "Clearsight" not in await get_sheet_text(kestrel, "Doberman")
    await rigger.assert_rejected("/drone stow name:Doberman", "no launched drone")
    await rigger.assert_rejected("/character remove name:Doberman", "no entry on this sheet")
    assert (await kestrel("/mode mode:cold sim drone:Doberman")).title == "Kestrel · cold sim"
    await kestrel("/roll pool:gunnery edge:True")
    assert "Edge 2/2" in await get_sheet_text(rigger) and "Edge 2/3" in await get_sheet_text(
        kestrel, "Kestrel"
    )
    assert "**Kestrel** has 1 karma" in (await gm("/ledger award karma:1")).text


async def test_transferred_drone_does_not_overwrite_vehicle_of_same_name(gm, kestrel, rigger):
    await kestrel("/drone launch name:Doberman stats:pilot 1, body 1")
    await kestrel("/drone stow name:Doberman 2")
    await gm("/character give character:Doberman", player=kestrel.member)
    assert "as **Doberman 2**" in (await kestrel("/drone stow name:Doberman")).text


@pytest.mark.parametrize("has_character", [True, False])
async def test_drone_transferred_from_hidden_npc_does_not_reveal_npc(harness, gm, ann, has_character):
    if has_character:
        await ann("/character create name:Kestrel stats:intuition 3, willpower 3, device 3")
    await gm("/init add name:Spider hidden:True stats:reaction 3, intuition 3, willpower 3, device 4")
    for name in ("Rotor", "Tank"):
        await gm(f"/drone launch name:{name} stats:pilot 3, body 3 character:Spider")
    await gm("/character give character:Rotor", player=ann.member)
    expected_names = ["Rotor"] if has_character else []
    assert list(await ann.get_suggestions("drone stow", "name")) == expected_names
    for command_line in ("/mode mode:hot sim drone:Rotor", "/drone stow name:Tan", "/drone launch name:x"):
        await ann(command_line)
    assert "Spider" not in harness.get_visible_text(ann) and "Tank" not in harness.get_visible_text(ann)


async def test_transferred_spirit_is_bound_by_new_owner(gm, kestrel, bob):
    await kestrel("/character set", stats=MAGE_STATS)
    await bob("/character create name:Wire", stats=f"body 3, willpower 3, charisma 3, edge 2, {MAGE_STATS}")
    await kestrel("/spirit summon type:air force:1", dice=build_pool_faces((2, 9)))
    await gm("/character give character:Air spirit", player=bob.member)
    assert "**Wire** · Binding" in (await bob("/spirit bind edge:True")).text
    assert "Edge 3/3" in await get_sheet_text(kestrel)


@pytest.mark.parametrize("name", ["Doberman", "Axle"])
async def test_player_cannot_delete_drone_under_attack(gm, kestrel, rigger, name):
    await kestrel("/attack target:Doberman pool:1 damage:9P", dice="5")
    await rigger.assert_rejected(f"/character delete character:{name}", "yet to be answered")


async def test_player_cannot_delete_own_character_under_attack(gm, kestrel, rigger):
    await rigger("/attack target:Kestrel pool:1 damage:9P", dice="5")
    await kestrel.assert_rejected("/character delete", "yet to be answered")


async def test_only_gm_can_delete_wrecked_drone(gm, rigger):
    await rigger("/damage boxes:10 character:Doberman")
    await rigger.assert_rejected("/character delete character:Axle", "Only a GM")
    await rigger.assert_rejected("/character remove name:Doberman", "/drone stow")
    await rigger("/drone stow name:Doberman")
    await rigger.assert_rejected("/character remove name:Doberman", "Only a GM")
    await rigger.assert_rejected("/character delete character:Axle", "Only a GM")
    assert "Wrecked" in (await rigger("/drone launch name:Doberman")).text
    await gm("/character delete character:Doberman")
    await rigger.assert_rejected("/character remove name:Doberman", "no entry on this sheet")
    await gm("/gm undo")
    assert "as **Doberman**" in (await rigger("/drone stow name:Doberman")).text


@pytest.mark.parametrize("through_library", [True, False])
async def test_copy_of_owner_has_edits_to_launched_drone(rigger, through_library):
    await rigger("/reload ammo:gel character:Doberman")
    if through_library:
        await rigger("/library save")
        await rigger("/library add name:Axle")
    else:
        exported = await (await rigger("/character export")).message.attachments[0].read()
        await rigger("/character import character:Twin", file=("axle.json", exported))
    launched = await rigger("/drone launch name:Doberman")
    assert launched.title == "Doberman 2 · launched" and "LMG: 6P · gunnery · 50/50 gel" in launched.text
