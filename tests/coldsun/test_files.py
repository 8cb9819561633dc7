import json

import pytest

from bot.coldsun.actions.files import read_character_file
from bot.core.errors import UserError


async def export_character(user):
    return await (await user("/character export")).message.attachments[0].read()


async def test_export_round_trips_sheet_balance_and_records(jake, gm, bob):
    await jake("/character set stats:AK-47 +1 luck +2 circumstance (high ground) favorable")
    await jake("/character weapon name:Rifle damage:2d6")
    await jake("/gear add name:Rope quantity:2")
    await jake("/character contact name:Fixer loyalty:2")
    await gm("/ledger award karma:3 nuyen:50")
    data = await export_character(jake)
    await bob.assert_rejected(bob("/character import", file=("a.json", data)), "someone else's")
    for _ in range(2):
        card = await bob("/character import character:Mara", file=("a.json", data))
        assert "3 experience and 50 money" in card.followups.text
    assert await export_character(bob) == data.replace(b"Jake", b"Mara")
    sheet_card = await bob("/character show")
    assert "Rope" in (await bob.click_button(sheet_card, "Gear")).text
    assert "Fixer" in (await bob.click_button(sheet_card, "Contacts")).text
    assert (await bob("/character remove name:fixer")).is_ephemeral
    assert b"Fixer" not in await export_character(bob)


async def test_import_reads_text_file(jake, bob):
    await bob("/character import", file=("a.txt", b"Mara\r\nclimb +2\r\nvitality 8"))
    assert "climb +2" in (await bob("/character show")).text


async def test_import_rejects_file_of_other_game(gm, kestrel):
    shadowrun_data = await export_character(kestrel)
    await gm("/gm game game:coldsun")
    for file in ("a.json", shadowrun_data), ("a.chum", b"<character/>"):
        await kestrel.assert_rejected(kestrel("/character import", file=file), "a Shadowrun character")
    await kestrel("/character set stats:vitality 5")
    file = ("a.json", await export_character(kestrel))
    await gm("/gm game game:shadowrun")
    await kestrel.assert_rejected(kestrel("/character import", file=file), "a Cold Sun character")


@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ({"edgewise": 4}, "newer Edgewise"),
        ({"money": -1}, "money"),
        ({"sheet": {"vitality": 1000}}, "0 to 999"),
        ({"sheet": {"initiative": -51}}, "-50 to 50"),
        ({"sheet": {"modifiers": {"climb": [{"value": 1000}]}}}, "-999 to 999"),
        ({"sheet": {"modifiers": {"climb": []}}}, "1 to 40"),
        ({"sheet": {"modifiers": {"defense": [{"value": 1}]}}}, "cannot be the name"),
        ({"sheet": {"modifiers": {"climb": [{"value": 1}], "Climb": [{"value": 1}]}}}, "same name"),
        ({"sheet": {"modifiers": {"climb": [{"value": 1, "type": "moral"}]}}}, "Did you mean morale"),
        ({"sheet": {"weapons": {"Gun": {"modifiers": "+1", "damage": "3 2d6"}}}}, "one roll"),
        (
            {"sheet": {"weapons": {f"G{i}": {"modifiers": "1", "damage": "1"} for i in range(26)}}},
            "25 weapons",
        ),
    ],
)
def test_import_enforces_limits(fields, expected_message):
    data = json.dumps({"edgewise": 3, "game": "Cold Sun", "name": "Jake", "sheet": {}} | fields).encode()
    with pytest.raises(UserError, match=expected_message):
        read_character_file("a.json", data)
