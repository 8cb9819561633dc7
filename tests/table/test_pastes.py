"""/character paste, and the preview that every command with a `stats` option shares."""

import pytest

from cogs.table.pastes import join_text, split_text
from cogs.ui.forms import MAX_PARAGRAPH_LENGTH

GUARD_STATS = "B 4, A 3, R 3, S 3, C 2, I 3, L 2, W 3\npistols 3, armor 6/4"
WATCHMAN_BLOCK = "Night Porter\nB A R S C I L W ESS Init IP CM\n4 3 3 4 2 3 2 3 6 6 1 10\nSkills: Clubs 2"
SCOUT_BLOCK = (
    "**Dune Scout**\r\n- Vitality: 20\r\n- Wounds 12\r\nSkills:\r\n• athletics +3\r\n• rifle +4, stealth +2"
)


async def paste_block(user, text, line="/character paste", **fields):
    form = await user(line)
    return await user.submit_modal(form, {"name": form.modal_defaults["name"] or "", "stats": text, **fields})


@pytest.fixture
async def cold_sun_gm(gm):
    await gm("/gm game game:coldsun")
    return gm


async def test_gm_paste_creates_npc_privately_as_one_undo_step(harness, gm, ann):
    response = await paste_block(gm, f"{GUARD_STATS}, nuyen 740", "/character paste name:Guard")
    assert (response.title, response.is_ephemeral) == ("Guard · pasted", True)
    assert "Pistols 3" in response.text and "740" in response.text
    assert "Guard" not in harness.get_visible_text(ann)
    assert "/character paste" in (await gm("/gm undo")).text
    await gm.assert_rejected("/character show character:Guard", "no character")


async def test_missing_name_is_requested_with_text_kept(ann):
    preview = await paste_block(ann, GUARD_STATS)
    assert preview.is_ephemeral and preview.buttons == ["Edit"] and "no name" in preview.text
    form = await ann.click_button(preview, "Edit")
    assert form.modal_defaults["stats"] == GUARD_STATS
    response = await ann.submit_modal(form, {"name": "Moth", "stats": GUARD_STATS})
    assert (response.followups.title, response.followups.is_ephemeral) == ("Moth · pasted", False)


async def test_replacement_waits_for_its_author_and_survives_restart(harness, kestrel, bob):
    preview = await paste_block(kestrel, GUARD_STATS, name="kestrel")
    assert preview.buttons == ["Create", "Edit"] and "replaces that sheet" in preview.text
    assert "Dodge" in await kestrel.get_sheet_text()
    for label in preview.buttons:
        await bob.assert_rejected(bob.click_button(harness.copy_message(preview), label), "already answered")
    stale_preview = harness.copy_message(preview)
    await harness.restart_bot()
    await kestrel.click_button(preview, "Create")
    sheet_text = await kestrel.get_sheet_text()
    assert "Pistols 3" in sheet_text and "Dodge" not in sheet_text
    await kestrel.assert_rejected(kestrel.click_button(stale_preview, "Create"), "already answered")


async def test_paste_never_replaces_another_users_character(gm, kestrel, bob):
    for user in (gm, bob):
        preview = await paste_block(user, GUARD_STATS, name="Kestrel")
        assert preview.is_ephemeral and preview.buttons == ["Edit"] and "is taken" in preview.text


async def test_text_over_limit_is_kept_in_two_fields(ann):
    half = "\n".join(["agility 3"] * 350)
    preview = await paste_block(ann, half, name="Moth", continuation=half)
    assert "6,000" in preview.text and preview.buttons == ["Edit"]
    defaults = (await ann.click_button(preview, "Edit")).modal_defaults
    assert f"{defaults['stats']}\n{defaults['continuation']}" == f"{half}\n{half}"


async def test_full_field_warns_of_truncation(cold_sun_gm):
    text = "vitality 20, ".ljust(MAX_PARAGRAPH_LENGTH - 8) + "wounds 1"
    assert "may be cut off" in (await paste_block(cold_sun_gm, text, name="Scout")).text


@pytest.mark.parametrize("separator", ["\n", " "])
@pytest.mark.parametrize("word_count", [1, 800, 801, 1200, 1600])
def test_split_text_fits_fields_and_round_trips(separator, word_count):
    text = separator.join(["word"] * word_count)
    parts = split_text(text)
    assert max(map(len, parts)) <= MAX_PARAGRAPH_LENGTH and join_text(*parts) == text


async def test_privacy_delete_removes_pending_text(harness, ann):
    await paste_block(ann, GUARD_STATS)
    assert "Unanswered previews and questions: 1" in (await ann("/privacy show")).text
    assert "armor 6/4" in str(harness.dump_database())
    await ann.click_button(await ann("/privacy delete"), "Delete")
    assert "armor 6/4" not in str(harness.dump_database())


async def test_text_file_is_imported_as_paste(gm):
    data = GUARD_STATS.replace("\n", "\r\n").encode("utf-8-sig")
    response = await gm("/character import character:Guard", file=("guard.TXT", data))
    assert response.is_ephemeral and "Pistols 3" in response.text
    for invalid_data, expected_message in ((GUARD_STATS.encode("utf-16"), "UTF-8"), (b"a" * 6001, "6,001")):
        await gm.assert_rejected(gm("/character import", file=("guard.txt", invalid_data)), expected_message)


async def test_cold_sun_block_is_read_with_its_name(cold_sun_gm):
    response = await paste_block(cold_sun_gm, SCOUT_BLOCK)
    assert (response.title, response.is_ephemeral) == ("Dune Scout · pasted", True)
    typed_response = await cold_sun_gm(
        "/character create name:Twin stats:Vitality 20, wounds 12, athletics +3, rifle +4, stealth +2"
    )
    assert response.embed.description == typed_response.embed.description


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Guard\nB A R S C I L W\n4 3 3 4 2 3 2 3", "Shadowrun stat block"),
        ("Guard\nBody 4\nAgility 3\nReaction 3\nLogic 2", "Shadowrun stat block"),
        ("Guard\nThe guard is 6 feet tall.", "reads as a sentence"),
        ("Scout\nVP 20\nName: Chief\nvitality 30", "one character at a time"),
    ],
)
async def test_cold_sun_refusal_names_cause(cold_sun_gm, text, expected_message):
    preview = await paste_block(cold_sun_gm, text)
    assert expected_message in preview.text and preview.buttons == ["Edit"]


async def test_edit_finishes_command_with_original_options(harness, cold_sun_gm, ann):
    await cold_sun_gm.assert_rejected("/init add name:Scout stats:vitalty 20", "Did you mean vitality?")
    preview = await cold_sun_gm("/init add name:Scout count:2 stats:vitalty 20, strength 14, rifle +4")
    assert "vitalty 20" in preview.text and "strength 14" in preview.text and not preview.options_are_public
    await cold_sun_gm.click_button(preview, "Edit", form={"name": "Scout", "stats": "vitality 20\nrifle +4"})
    assert "Scout 2" in harness.tracker.text and "rifle" not in harness.get_visible_text(ann)
    assert "rifle" in (await cold_sun_gm("/character show character:Scout 2")).text


async def test_clean_block_is_created_under_its_own_name_with_notes_listed(gm):
    response = await paste_block(gm, f"{WATCHMAN_BLOCK}\nMovement: 10/25")
    assert response.title == "Night Porter · pasted" and response.text.count("10/25") == 1
    assert "**Kept as notes:** Movement: 10/25" in response.text


async def test_create_finishes_command_with_original_options(harness, gm, ann):
    stats = WATCHMAN_BLOCK.replace(" 6 1 10", " 9 1 10") + "\nNuyen: 740"
    preview = await gm("/init add name:Porter count:2", stats=" ".join(stats.split()))
    assert preview.buttons == ["Create", "Edit"] and "Initiative" in preview.text
    assert not preview.options_are_public and "Porter" not in harness.get_visible_text(ann)
    response = await gm.click_button(preview, "Create")
    assert "Porter 2" in harness.tracker.text and "Clubs" not in harness.get_visible_text(ann)
    assert response.messages[-1].ephemeral and "Nuyen: 740" in response.messages[-1].content


async def test_create_previews_again_if_default_character_changed(gm):
    await gm("/character create name:First")
    preview = await gm("/character set", stats=WATCHMAN_BLOCK.replace(" 6 1 10", " 9 1 10"))
    await gm("/character create name:Second")
    second_preview = await gm.click_button(preview, "Create")
    assert "After Create: Second" in second_preview.text
    assert "Clubs" not in await gm.get_sheet_text("/character show character:Second")


async def test_drone_launch_lists_every_error_and_finishes_after_edit(kestrel):
    preview = await kestrel("/drone launch name:Wasp stats:pilot 3, bodi 3, sensr 2")
    assert preview.buttons == ["Edit"] and "bodi 3" in preview.text and "sensr 2" in preview.text
    response = await kestrel.click_button(preview, "Edit", form={"name": "Wasp", "stats": "pilot 3, body 3"})
    assert response.followups.title == "Wasp · launched"


async def test_replacement_preview_lists_losses_and_caps_edge_as_set_does(ann):
    await ann("/character create name:Moth", stats=f"{GUARD_STATS}, dodge 2, edge 3")
    await ann("/character weapon name:Katana")
    await ann("/edge spend")
    preview = await paste_block(ann, f"{GUARD_STATS}, edge 2", name="Moth")
    losses = [line for line in preview.text.splitlines() if line.endswith("→ none")]
    assert [line.partition(":")[0] for line in losses] == ["**Dodge**", "**Katana**"]
    assert "Edge 2/2" in preview.text
    await ann("/character set stats:edge 2")
    assert "Edge 2/2" in await ann.get_sheet_text()


async def test_cold_sun_replacement_preview_lists_changes(cold_sun_gm):
    await paste_block(cold_sun_gm, SCOUT_BLOCK, name="Scout")
    text = (await paste_block(cold_sun_gm, "vitality 18, wounds 12, rifle +4", name="Scout")).text
    assert "**Vitality**: 20 → 18" in text and "**athletics**: +3 → none" in text and "rifle" not in text
