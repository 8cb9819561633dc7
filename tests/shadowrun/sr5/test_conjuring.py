"""Fifth-edition summoning, binding and banishing, of spirits and sprites."""

import pytest

from tests.scripted_dice import build_pool_faces

MAGE = "body 4, willpower 4, logic 4, intuition 4, charisma 4, magic 5, conjuring group 5"
TECHNOMANCER = "body 4, willpower 4, logic 1, intuition 4, charisma 4, resonance 5, tasking group 5"


@pytest.fixture
async def mage(sr5_gm, ann):
    await ann("/character create name:Kestrel", stats=MAGE)
    return ann


@pytest.fixture
async def technomancer(sr5_gm, ann):
    await ann("/character create name:Wire", stats=TECHNOMANCER)
    return ann


@pytest.mark.parametrize(
    ("force", "hits", "spirit_hits", "expected_services", "expected_drain"),
    [(6, 4, 2, 2, "4P"), (4, 3, 0, 3, "2S"), (3, 7, 1, 2, "2S")],
)
async def test_summoning_is_limited_by_force(
    mage, force, hits, spirit_hits, expected_services, expected_drain
):
    dice = build_pool_faces((hits, 10), (spirit_hits, force))
    response = await mage(f"/spirit summon type:fire force:{force}", dice=dice)
    assert response.title == f"Fire spirit · owes {expected_services} services"
    assert f"drain {expected_drain}" in response.text


async def test_reagents_replace_the_limit(mage):
    response = await mage(
        "/spirit summon type:air force:3 reagents:7", dice=build_pool_faces((8, 10), (1, 3))
    )
    assert response.title == "Air spirit · owes 6 services"
    assert "drain 2S" in response.text and "7 drams" in response.text


async def test_reagents_are_rejected_in_fourth_edition(ann):
    await ann("/character create name:Kestrel", stats=MAGE)
    await ann.assert_rejected(ann("/spirit summon type:air force:3 reagents:7"), "leave out reagents")


async def test_binding_then_banishing_survive_undo_and_restart(harness, sr5_gm, mage):
    await mage("/spirit summon type:fire force:4", dice=build_pool_faces((2, 10), (0, 4), (2, 8)))
    binding = await mage("/spirit bind", dice=build_pool_faces((4, 10), (2, 8), (4, 8)))
    assert binding.title == "Fire spirit · bound · owes 3 services"
    assert "drain 4S" in binding.text and "4 hours, and 100 drams" in binding.text
    await harness.restart_bot()
    banishing = await mage("/spirit banish", dice=build_pool_faces((4, 10), (1, 9), (2, 8)))
    assert banishing.title == "Fire spirit is gone" and "master's Magic" in banishing.text
    await sr5_gm("/gm undo")
    assert "owes 2 services" in (await mage("/spirit service")).text


async def test_banishing_uses_the_astral_limit(mage):
    await mage("/spirit summon type:fire force:4", dice=build_pool_faces((2, 10), (0, 4), (2, 8)))
    response = await mage("/spirit banish", dice=build_pool_faces((3, 10), (1, 4)))
    assert response.title == "Fire spirit is gone"
    assert "Astral" in response.text and "drain 2S" in response.text


async def test_level_limits_compiling_and_logic_limits_registered_sprites(technomancer):
    response = await technomancer(
        "/sprite compile rating:3 type:fault", dice=build_pool_faces((6, 10), (1, 3), (2, 9))
    )
    assert response.title == "Fault sprite · owes 2 tasks"
    assert "Level 3" in response.text and "8 hours" not in response.text
    response = await technomancer("/sprite register", dice=build_pool_faces((6, 10), (1, 6), (2, 9)))
    assert response.title == "Fault sprite · registered · owes 3 tasks" and "drams" not in response.text
    await technomancer("/sprite compile rating:3 type:data", dice=build_pool_faces((6, 10), (1, 3), (2, 9)))
    await technomancer.assert_rejected(technomancer("/sprite register"), "as Logic allows")


async def test_decompiling_does_not_reveal_the_level_of_an_npc(sr5_gm, technomancer):
    await sr5_gm("/init add name:Glitch", stats="fault sprite 7")
    response = await technomancer(
        "/sprite decompile name:Glitch", dice=build_pool_faces((3, 10), (1, 7), (2, 9))
    )
    assert response.title == "Glitch is gone" and "Level" not in response.text


async def test_watcher_is_rejected(mage):
    await mage.assert_rejected(mage("/spirit summon type:watcher force:1"), "not summoned in fifth edition")
