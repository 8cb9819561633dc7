"""Migration of a game in progress that was stored by release 2.0.0."""

import re

import msgspec
import pytest

from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    DirectSpellProfile,
    ProgramProfile,
    SpellProfile,
    WeaponProfile,
)
from bot.store.migrations.format_3 import UPGRADES_BY_KIND
from tests.chummer_builders import build_save
from tests.store.test_formats import FIXTURE_DIRECTORY, resume_stored_game

SCRIPT = (FIXTURE_DIRECTORY / "format_2_scene.sql").read_text("utf-8")
CUSTOM_IDS = dict(re.findall(r"(?m)^-- (.*) = (.*)$", SCRIPT))
STORED_IDS = [f"14560744439808000{suffix}" for suffix in (37, 40, 41, 42, 43)]
COLD_SUN_TABLE_ID = "1456074443980800107"


@pytest.fixture
async def harness(tmp_path, caplog):
    async with resume_stored_game(tmp_path, SCRIPT, STORED_IDS) as harness:
        yield harness
        assert not harness.execute_sql("SELECT * FROM set_aside") and "ERROR" not in caplog.text


async def click_legacy_button(user, name):
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": CUSTOM_IDS[name]}
    return await user.click_button(user.harness.post_components([{"type": 1, "components": [button]}]), "Old")


async def test_legacy_buttons_resolve_pending_rolls(harness):
    assert "**Kestrel** · 0 hits" in (await click_legacy_button(harness.ann, "call: Roll")).text
    assert (await click_legacy_button(harness.bob, "hidden: Reveal")).title == "0 hits · Failure"
    assert (await click_legacy_button(harness.bob, "attack: Resolve")).title == "Wire takes 7 Physical"
    assert (await click_legacy_button(harness.bob, "board: Next")).title == "Turn 1 · Pass 1 · Kestrel"


async def test_only_npcs_that_players_have_seen_are_introduced(harness):
    for _ in range(2):
        lines = (await harness.gm("/character list")).followups.text.splitlines()[1:]
        assert lines[:3] == ["**Johnson**", "**Traitor** · not introduced", "**Sniper** · hidden"]
        assert lines[3:] == ["**Guard 1**", "**Guard 2**"]
        await harness.gm("/gm undo")


async def test_library_copy_of_hidden_npc_is_hidden(harness):
    await harness.gm("/library add name:Sniper")
    assert "**Sniper 2** · hidden" in (await harness.gm("/character list")).followups.text


async def test_dropping_sustained_heal_restores_damage(harness):
    assert "Physical 6/10" in (await click_legacy_button(harness.bob, "heal: Drop")).text


async def test_transferred_drone_belongs_to_new_owner(harness):
    sheet = await harness.ann.get_sheet_text()
    assert "Rotor" not in sheet and "jumped in" not in sheet and "6/6 gel" in sheet
    assert (await harness.bob("/drone stow name:Rotor")).title == "Rotor · stowed"


async def test_import_does_not_reopen_manually_set_balance(harness):
    await harness.ann("/character import", file=("a.chum", build_save(alias="Kestrel", karma=2, nuyen=40)))
    assert (await harness.ann("/ledger show")).title == "Kestrel · 2 karma and 40¥"


async def test_undo_reverts_all_migrated_records(harness):
    while harness.execute_sql("SELECT 1 FROM steps WHERE table_id = ?", harness.channel.id):
        response = await harness.gm("/gm undo")
        if response.title == "Undo all this?":
            await harness.gm.click_button(response, "Undo")
    assert "No player" in (await harness.ann("/character list")).text


async def test_format_2_export_imports(harness):
    upload = ("kestrel.json", (FIXTURE_DIRECTORY / "export_2.json").read_bytes())
    await harness.bob("/character import character:Twin", file=upload)
    assert "11 dice" in (await harness.bob("/roll pool:pistols (revolvers)")).text
    assert "Ruger: 6P" in await harness.bob.get_sheet_text()


async def test_log_shows_player_dice_against_npc_defense(tmp_path):
    stored_ids = [STORED_IDS[0], COLD_SUN_TABLE_ID, *STORED_IDS[2:]]
    script = SCRIPT.replace(STORED_IDS[1], "1")  # Its stored id would collide with the harness channel's.
    async with resume_stored_game(tmp_path, script, stored_ids) as harness:
        assert "**18 · Success** · +3 against Defense · 6 5 4" in (await harness.ann("/log show")).text


@pytest.mark.parametrize(
    ("stored_fields", "expected_type"),
    [
        ({"melee": True, "burst": 2}, WeaponProfile),
        ({"countered": "defence", "category": "Combat"}, SpellProfile),
        ({"countered": "defence", "direct": "Body", "harmless": True}, DirectSpellProfile),
        ({"program": "Blackout", "futile": True, "impact": True}, ProgramProfile),
    ],
)
def test_attack_profile_is_tagged_with_its_type(stored_fields, expected_type):
    row = {"strike": {"value": 5, "track": "stun", **stored_fields}}
    UPGRADES_BY_KIND["roll"](row, {}, None)
    assert type(msgspec.convert(row["strike"], AttackProfile)) is expected_type


@pytest.mark.parametrize(
    ("stored_sheet", "expected_type"),
    [
        ({"ratings": {"Firewall": 4}}, CharacterType.SOFTWARE),
        ({"ratings": {"Firewall": 4, "Logic": 3}}, CharacterType.LIVING),
        ({"ratings": {"Firewall": 4}, "groups": {"Cracking": 2}}, CharacterType.LIVING),
        ({"ratings": {"Pilot": 3}, "nature": "vehicle"}, CharacterType.VEHICLE),
        ({"ratings": {"Edge": 3}}, CharacterType.LIVING),
        ({"metatype": "IC", "ratings": {"Pilot": 3, "Logic": 3}}, CharacterType.SOFTWARE),
    ],
)
def test_sheet_with_only_device_stats_becomes_software(stored_sheet, expected_type):
    row = {"id": 1, "sheet": stored_sheet}
    UPGRADES_BY_KIND["shadowrun.sheet"](row, {}, None)
    assert msgspec.convert(row["sheet"], Sheet).character_type is expected_type


async def test_stored_batch_is_deleted_when_fight_ends(harness):
    await harness.gm("/init end")
    npc_text = (await harness.gm("/character list")).followups.text
    assert "Johnson" in npc_text and "Guard" not in npc_text
