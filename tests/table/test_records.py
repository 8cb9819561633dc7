import json

import pytest

from bot.core.records import MAX_NOTES_LENGTH
from cogs.table.records import split_notes
from tests.chummer_builders import build_element, build_save, build_weapon


async def open_page(user, page, character="Kestrel"):
    return await user.click_button(await user(f"/character show character:{character}"), page)


async def write_notes(user, text, line="/character note"):
    return await user.submit_modal(await user(line), {"notes": text})


async def export_file(user, character="Kestrel"):
    response = await user(f"/character export character:{character}")
    return await response.message.message.attachments[0].read()


def build_moth_save(round_count=100, loyalty=3, notes="Born in Tacoma"):
    gears = [
        build_element("gear", name="Ammo: Regular Ammo", category="Ammunition", qty=round_count - 40),
        build_element("gear", name="Ammo: Regular Ammo", category="Ammunition", qty=40, extra="Pistols"),
        build_element("gear", name="Fake SIN", category="ID", qty=1, rating=4, extra="Jane"),
    ]
    contacts = [
        build_element("contact", name=name, connection=2, loyalty=loyalty) for name in ("Wren", "Doc")
    ]
    weapons = [build_weapon("Holdout", "Holdouts", "4P", ammo="6(c)")]
    return "moth.chum", build_save(alias="Moth", gears=gears, contacts=contacts, notes=notes, weapons=weapons)


async def test_contacts_and_notes_are_for_their_player_and_gms(harness, gm, kestrel, bob):
    responses = [
        await kestrel("/character contact name:Wren connection:3 loyalty:2"),
        await kestrel("/character contact name:wren loyalty:4"),
        await write_notes(kestrel, "Owes **Zed**\r\n\r\n@everyone"),
        await kestrel("/character set", stats="Gear: Zedspeak"),
        await kestrel("/character set", stats="Gear: Zedspeak"),
    ]
    assert not any(response.options_are_public for response in responses)
    await harness.restart_bot()
    for user in (kestrel, gm):
        assert "**Wren** · Connection 3 · Loyalty 4" in (await open_page(user, "Contacts")).text
        page = await open_page(user, "Notes")
        assert page.is_ephemeral and "\n\n\\@everyone\nGear: Zedspeak" in page.embed.description
    summary = await bob("/character show character:Kestrel")
    for page_name in ("Contacts", "Notes"):
        await bob.assert_rejected(bob.click_button(summary, page_name), "player and the GMs")
    await bob.assert_rejected("/character note character:Kestrel", "Only their own player")
    for command_name in ("character contact", "character remove"):
        assert not await bob.get_suggestions(command_name, "name", "Wr", character="Kestrel")
        assert await kestrel.get_suggestions(command_name, "name", "Wr")
    assert json.loads(await export_file(bob))["records"] == {}
    assert (await kestrel("/character remove name:Wren (contact)")).is_ephemeral
    for _ in range(5):
        await gm("/gm undo")
    assert "None yet" in (await open_page(gm, "Contacts")).text
    visible_text = harness.get_visible_text(bob)
    assert "Wren" not in visible_text and "Zed" not in visible_text


async def test_note_form_edits_stat_block_notes_and_keeps_a_concurrent_edit(gm, kestrel):
    await kestrel("/character set", stats="Movement: 10/25")
    form = await kestrel("/character note")
    assert form.modal_defaults == {"notes": "Movement: 10/25"}
    await write_notes(gm, "Is being watched", "/character note character:Kestrel")
    assert "form was open" in (await kestrel.submit_modal(form, {"notes": "Buy milk"})).text
    assert (await open_page(kestrel, "Notes")).embed.description == "Is being watched\nBuy milk"
    await write_notes(kestrel, "")
    assert "None yet" in (await open_page(kestrel, "Notes")).text


@pytest.mark.parametrize("line_length", [10, 1999, 2001, 3999, 4000])
def test_longest_notes_fit_in_one_form(line_length):
    text = "\n".join(["x" * line_length] * 2000)[:MAX_NOTES_LENGTH].strip()
    parts = split_notes(text)
    assert len(parts) <= 5 and max(map(len, parts)) <= 4000 and "\n".join(filter(None, parts)) == text


async def test_records_follow_the_character(harness, gm, kestrel, bob):
    await kestrel("/gear add name:Rope quantity:2")
    await kestrel("/character contact name:Wren")
    await write_notes(kestrel, "Owes Zed")
    assert "Contact lists: 1" in (await kestrel("/privacy show")).text
    imported = await kestrel("/character import character:Twin", file=("k.json", await export_file(kestrel)))
    assert not imported.options_are_public
    await kestrel("/library save character:Twin")
    await kestrel("/character delete character:Twin")
    await kestrel("/library add name:Twin")
    await kestrel("/character rename name:Copy character:Twin")
    await gm("/character give character:Copy", player=bob.member)
    await kestrel.click_button(await kestrel("/privacy delete"), "Delete")
    for page, expected_text in (("Gear", "Rope × 2"), ("Contacts", "Wren"), ("Notes", "Owes Zed")):
        assert expected_text in (await open_page(bob, page, "Copy")).text
    await bob.click_button(await bob("/privacy delete"), "Delete")
    assert "Zed" not in str(harness.dump_database()) and "Wren" not in str(harness.dump_database())


async def test_chummer_reimport_applies_only_the_changes_in_the_file(ann, kestrel):
    assert not (await ann("/character import", file=build_moth_save())).options_are_public
    await ann("/gear remove name:regular ammo quantity:30")
    await ann("/gear remove name:Fake SIN 4 (Jane)")
    await ann("/gear add name:Rope")
    await ann("/gear give name:Holdout who:Kestrel")
    await ann("/character contact name:Doc loyalty:6")
    await write_notes(ann, "Born in Tacoma\nTyped")
    await ann("/character import", file=build_moth_save())
    assert (await open_page(ann, "Gear", "Moth")).embed.description == "Coat\nRegular Ammo × 70\nRope"
    await ann("/character import", file=build_moth_save(150, 4, "Born in Everett"))
    await ann("/character import", file=("moth.json", await export_file(ann, "Moth")))
    assert (await open_page(ann, "Gear", "Moth")).embed.description == "Coat\nRegular Ammo × 120\nRope"
    assert (await open_page(ann, "Notes", "Moth")).embed.description == "Typed\nBorn in Everett"
    contacts_text = (await open_page(ann, "Contacts", "Moth")).text
    assert "Wren** · Connection 2 · Loyalty 4" in contacts_text and "Loyalty 6" in contacts_text


async def test_export_past_a_limit_is_rejected_and_a_long_list_is_paginated(kestrel):
    export = json.loads(await export_file(kestrel))

    def import_gear(items):
        data = json.dumps(export | {"records": {"gear": items}}).encode()
        return kestrel("/character import", file=("k.json", data))

    await kestrel.assert_rejected(import_gear({"Rope": -1}), ">= 0")
    await import_gear({f"Item {index:03}": 1 for index in range(500)})
    await kestrel.assert_rejected("/gear add name:Rope", "500 items at most")
    assert "Item 025" in (await kestrel.click_button(await open_page(kestrel, "Gear"), "More")).text


async def test_gifts_need_control_and_reveal_no_hidden_npc(harness, gm, kestrel, bob):
    await bob("/character create name:Moth")
    await gm("/character create name:Nyx")
    await gm("/gear add name:Datachip quantity:3")
    await kestrel("/gear add name:Rope quantity:2")
    await bob.assert_rejected("/gear give name:Rope who:Moth character:Kestrel", "Only their own player")
    await kestrel.assert_rejected("/gear give name:Rope who:Moth quantity:3", "has 2 of Rope, not 3")
    await kestrel.assert_rejected("/gear give name:Rope who:Kestrel", "is the giver")
    await kestrel.assert_rejected("/gear give name:Rope who:Nyx", "no character here called")
    assert "Nyx" not in await kestrel.get_suggestions("gear give", "who")
    assert not await kestrel.get_suggestions("gear give", "name", character="Nyx")
    assert not (await kestrel("/gear give name:rope who:Moth")).is_ephemeral
    gift = await gm("/gear give name:Datachip who:Moth character:Nyx")
    assert not gift.options_are_public and "receives" in gift.followups.title
    assert (await open_page(kestrel, "Gear", "Moth")).embed.description == "Datachip\nRope"
    assert "Nyx" not in harness.get_visible_text(bob)


async def test_cold_sun_purchase_needs_a_price(gm, ann):
    await gm("/gm game game:coldsun")
    await ann("/character create name:Vale")
    await gm("/ledger award nuyen:100")
    await ann.assert_rejected("/gear buy name:Ares Predator IV", "price option")
    await ann.assert_rejected("/gear buy name:Rope price:5 availability:4R", "no availability test")
    assert "70" in (await ann("/gear buy name:Rope price:15 quantity:2")).text
    assert "Rope × 2" in (await open_page(ann, "Gear", "Vale")).text


async def test_remove_and_give_need_the_full_name(kestrel, bob):
    await bob("/character create name:Moth")
    await kestrel("/gear add name:Médkit Supplies quantity:5")
    await kestrel("/character contact name:Mamá Wren")
    for line in ("/gear remove name:Medkit", "/gear give name:Supplies who:Moth"):
        await kestrel.assert_rejected(line, "Did you mean Médkit Supplies?")
    await kestrel.assert_rejected("/character remove name:Mama", "Did you mean Mamá Wren?")
    assert "Médkit Supplies × 5" in (await kestrel("/gear remove name:medkit supplies")).text
    assert "contact removed" in (await kestrel("/character remove name:mama wren")).title


async def test_gift_to_retired_character_is_rejected(gm, kestrel, bob):
    await bob("/character create name:Moth")
    await bob("/character retire")
    await kestrel("/gear add name:Rope")
    await kestrel.assert_rejected("/gear give name:Rope who:Moth", "is retired")


async def test_import_reports_gear_in_public_and_contacts_and_notes_in_private(harness, ann, bob):
    first_import = await ann("/character import", file=build_moth_save())
    assert "`/reload` takes its rounds" in first_import.followups.text
    response = await ann("/character import", file=build_moth_save(150, 4, "Born in Everett"))
    assert [message.ephemeral for message in response.messages] == [True, False]
    assert "Wren 2/4, Doc 2/4" in response.text and "1 line added, 1 line removed" in response.text
    public_text = response.followups.text
    assert "Regular Ammo 100 → 150" in public_text and "Nothing changed" not in public_text
    assert "Wren" not in harness.get_visible_text(bob)


async def test_import_reports_an_item_that_an_export_restores(kestrel):
    await kestrel("/gear add name:Rope")
    upload = ("k.json", await export_file(kestrel))
    await kestrel("/gear remove name:Rope")
    response = await kestrel("/character import", file=upload)
    assert "Rope 0 → 1" in response.text and "Nothing changed" not in response.text
