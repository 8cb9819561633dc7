import pytest

from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


async def summon_spirit(mage, services, spirit_type="fire"):
    return await mage(
        f"/spirit summon type:{spirit_type} force:4", dice=build_pool_faces((services, 9), (0, 4), (2, 8))
    )


@pytest.mark.parametrize(
    ("force", "conjurer_hits", "spirit_hits", "expected_title", "expected_drain"),
    [
        (5, 4, 2, "Air spirit · owes 2 services", "4S"),
        (5, 3, 0, "Air spirit · owes 3 services", "2S"),
        (6, 2, 3, "No spirit comes", "6P"),
    ],
)
async def test_net_hits_set_services_and_spirit_hits_set_drain(
    mage, force, conjurer_hits, spirit_hits, expected_title, expected_drain
):
    response = await mage(
        f"/spirit summon type:air force:{force}",
        dice=build_pool_faces((conjurer_hits, 9), (spirit_hits, force), (0, 8)),
    )
    assert response.title == expected_title and f"drain {expected_drain}" in response.text


async def test_spirit_is_built_from_type_and_force_and_does_not_become_active_character(mage):
    await summon_spirit(mage, 2)
    text = await get_sheet_text(mage, "Fire spirit")
    expected_parts = (
        "BOD 5 · AGI 6 · REA 7 · STR 2",
        "Initiative 11, 2 passes",
        "Physical 0/11",
        "Stun 0/10",
        "Immunity 8",
    )
    assert all(part in text for part in expected_parts)
    assert (await get_sheet_text(mage)).startswith("Wren")


async def test_first_binding_consumes_one_net_hit_and_rebinding_does_not(mage):
    await summon_spirit(mage, 2)
    for expected_services in (3, 5):
        response = await mage("/spirit bind", dice=build_pool_faces((5, 9), (3, 8), (6, 8)))
        assert (
            response.title == f"Fire spirit · bound · owes {expected_services} services"
            and "drain 6S" in response.text
        )


async def test_magician_is_limited_to_one_unbound_spirit_and_charisma_bound_spirits(mage):
    for spirit_type in ("fire", "air"):
        await summon_spirit(mage, 1, spirit_type)
        await mage.assert_rejected("/spirit summon type:earth force:1", "still owes 1 service")
        await mage("/spirit bind", dice=build_pool_faces((1, 9), (0, 8), (2, 8)))
    await summon_spirit(mage, 1, "earth")
    await mage.assert_rejected("/spirit bind", "as many bound spirits as Charisma")
    assert "That is its last" in (await mage("/spirit service")).text
    await summon_spirit(mage, 1, "water")
    assert "Earth" not in (await mage("/character list")).text


async def test_banishing_removes_services_and_deletes_spirit_at_zero(mage, gm):
    await gm("/init add name:Blaze stats:fire spirit 4")
    await gm("/spirit service left:3")
    response = await mage("/spirit banish", dice=build_pool_faces((2, 9), (1, 4), (2, 8)))
    assert (
        response.title == "Blaze is weakened" and "Force" not in response.text and "drain 2S" in response.text
    )
    assert (await mage.click_button(response, "Add Edge dice · Wren", dice="5 5 1")).title == "Blaze is gone"


async def test_bound_spirit_adds_owner_magic_against_banishing(mage, gm):
    await summon_spirit(mage, 3)
    await mage("/spirit bind", dice=build_pool_faces((1, 9), (0, 8), (2, 8)))
    await gm("/character create name:Witch stats:magic 4, banishing 4, willpower 4, tradition logic")
    response = await gm("/spirit banish character:Witch", dice=build_pool_faces((4, 8), (1, 9), (2, 8)))
    assert response.title == "Fire spirit is gone"


async def test_edge_can_turn_failed_summoning_into_success(mage):
    response = await mage("/spirit summon type:man force:3", dice=build_pool_faces((1, 9), (1, 3), (2, 8)))
    assert (
        await mage.click_button(response, "Add Edge dice · Wren", dice="5 5 1")
    ).title == "Man spirit · owes 2 services"


async def test_spirit_joins_fight_and_is_controlled_by_summoner(harness, mage, guards):
    await mage("/init join")
    await summon_spirit(mage, 2)
    assert "Fire spirit" in (await guards("/init start")).title
    response = await mage("/attack target:Guard 1 weapon:elemental")
    assert "10 dice = Agility 6 + Exotic Ranged Weapon 4" in response.text
    await mage("/spirit dismiss")
    assert harness.tracker.title.endswith("Wren") and "spirit" not in harness.tracker.text


@pytest.mark.parametrize(
    ("damage", "expected_title"), [("7P", "takes no damage"), ("7P (magic)", "takes 8 Physical")]
)
async def test_spirit_is_immune_to_normal_weapons(kestrel, gm, damage, expected_title):
    await gm("/character create name:Blaze stats:fire spirit 4")
    card = await kestrel(f"/attack target:Blaze pool:3 damage:{damage}", dice="5 3 3")
    assert (await gm.click_button(card, "Resolve")).title == f"Blaze {expected_title}"


async def test_astral_combat_uses_mental_attributes(mage, kestrel, gm):
    await gm("/character create name:Blaze stats:fire spirit 4")
    assert "Initiative 8, 3 passes" in (await gm("/mode mode:astral character:Blaze")).text
    await kestrel.assert_rejected("/attack target:Blaze pool:3 damage:5P", "is astral")
    await mage.assert_rejected("/cast spell:Decrease Willpower target:Blaze", "is astral")
    await mage("/mode mode:astral")
    card = await gm("/attack target:Wren character:Blaze", dice=build_pool_faces((1, 8)))
    text = (await mage.click_button(card.followups, "Resolve")).text
    assert all(part in text for part in ("Intuition 4 + Dodge 1", "4 dice = Willpower 4", "takes 3 Physical"))


async def test_spirit_is_hidden_transferred_and_deleted_with_its_owner(harness, kestrel, gm):
    await gm(
        "/init add name:Witch hidden:True initiative:5 stats:magic 4, summoning 4, willpower 4, shamanic"
    )
    await gm.assert_rejected(
        "/spirit summon type:fire force:2 character:Witch", "does not call spirits of Fire"
    )
    await gm("/spirit summon type:beast force:2 character:Witch", dice=build_pool_faces((2, 8)))
    assert "spirit" not in harness.get_visible_text(kestrel)
    await gm("/character give character:Witch", player=kestrel.member)
    assert "owes 1 service" in (await kestrel("/spirit service")).text
    await gm("/character delete character:Witch")
    await kestrel.assert_rejected("/spirit dismiss", "no spirit here")


async def test_unconscious_spirit_cannot_serve_and_is_replaced_by_summoning(mage):
    await summon_spirit(mage, 3)
    await mage("/damage boxes:30", character="Fire spirit")
    await mage.assert_rejected("/spirit service", "not conscious")
    await mage.assert_rejected("/spirit bind", "not conscious")
    assert (await summon_spirit(mage, 1)).title == "Fire spirit · owes 1 service"


async def test_changing_force_updates_whole_squad_and_keeps_manual_weapon(harness, gm):
    await gm("/init add name:Wisp count:2 squad:True stats:fire spirit 3")
    await gm("/character weapon name:Claw pool:unarmed combat damage:4P character:Wisp 1")
    await gm("/character set stats:fire spirit 5 character:Wisp 1")
    squad_member_sheet = await gm.get_sheet_text("/character show character:Wisp 2")
    assert (
        "MAG 5" in squad_member_sheet and "Claw" in squad_member_sheet and "Wisp 1–2" in harness.tracker.text
    )


async def test_changing_spirit_type_updates_initiative(gm):
    await gm("/character create name:Imp stats:fire spirit 3")
    await gm("/character set stats:air spirit 3")
    assert "Initiative 9," in await gm.get_sheet_text()


async def test_changing_spirit_type_removes_only_stats_of_previous_type(gm):
    await gm("/character create name:Imp stats:fire spirit 5, spellcasting 4, tradition hermetic, armor 2/1")
    await gm("/character set stats:beasts spirit 6")
    sheet = await gm.get_sheet_text()
    assert all(part in sheet for part in ("Spellcasting 4", "Hermetic", "2/1", "Dodge 6"))
    assert "Flight" not in sheet and "Elemental Attack" not in sheet


async def test_changing_ic_type_keeps_manual_program(gm):
    await gm("/character create name:Hound stats:black ic 4, exploit 3")
    await gm("/character set stats:ic 5")
    sheet = await gm.get_sheet_text()
    assert "Exploit 3" in sheet and "Attack 5" in sheet and "Black Hammer" not in sheet
