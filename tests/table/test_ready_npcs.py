"""The NPCs that /init add knows by name."""

import pytest

from bot.client import GAMES
from bot.table.npc_support import load_ready_stats

PACKAGES_BY_GAME = {"shadowrun": "bot.shadowrun.editions.sr4", "coldsun": "bot.coldsun"}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
async def test_every_ready_npc_joins_and_only_gm_sees_its_stats(harness, gm, ann, game):
    await gm(f"/gm game game:{game.id}")
    ready_stats = load_ready_stats(PACKAGES_BY_GAME[game.id])
    assert list(await gm.get_suggestions("init add", "name")) == list(ready_stats)
    for name, stats in ready_stats.items():
        response = await gm("/init add count:2", name=name.lower())
        first_line = stats.splitlines()[0]
        assert response.is_ephemeral and not response.options_are_public
        assert "ready NPC" in response.text and first_line in response.text
        assert f"{name} 2" in harness.tracker.text
        assert first_line not in harness.get_visible_text(ann)
        assert "ready" not in harness.get_visible_text(ann)


async def test_single_ready_npc_leaves_with_fight(gm):
    assert "**Mage** joins" in (await gm("/init add name:Mage")).text
    assert "**Mage 2** joins" in (await gm("/init add name:Mage")).text
    await gm("/init end")
    assert "Mage" not in (await gm("/character list")).text


@pytest.mark.parametrize("options", ["initiative:7", "stats:reaction 2, intuition 2"])
async def test_own_stats_take_nothing_from_ready_npc(gm, options):
    assert "ready NPC" not in (await gm(f"/init add name:Ganger {options}")).text
    assert "Pistols" not in await gm.get_sheet_text("/character show character:Ganger")


async def test_table_and_library_sheets_take_precedence(gm):
    await gm("/character create name:Ganger stats:reaction 2, intuition 2, archery 6")
    await gm("/library save character:Ganger")
    assert "ready NPC" not in (await gm("/init add name:Ganger count:2")).text
    await gm("/init end")
    await gm("/character delete character:Ganger")
    assert list(await gm.get_suggestions("init add", "name", "gang")) == ["Ganger (library)"]
    await gm("/init add name:Ganger count:2")
    assert "Archery 6" in await gm.get_sheet_text("/character show character:Ganger 2")


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        ("Ganger", "Colt America L36"),
        ("Guard", "Stun Baton"),
        ("Enforcer", "Ruger Super Warhawk"),
        ("Mage", "Stunbolt"),
        ("Guard Dog", "Bite"),
    ],
)
async def test_ready_npc_has_weapon_or_spell(gm, name, expected_text):
    await gm("/init add count:2", name=name)
    assert expected_text in await gm.get_sheet_text(f"/character show character:{name} 2")
