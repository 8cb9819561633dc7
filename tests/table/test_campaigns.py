"""/campaign export and import, and the claims of imported characters."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

from bot.client import GAMES
from bot.core.currency import CurrencyAmounts, LedgerEntry
from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import SheetRow
from bot.shadowrun.characters.rows import ShadowrunLedger, ShadowrunLedgerPage
from bot.shadowrun.characters.rules.limits import MAX_SHEET_ENTRIES
from bot.shadowrun.characters.rules.sheet import Quality, Sheet, Skill
from bot.table.campaigns import actions, files
from bot.table.character_lifecycle import MAX_CHARACTERS
from bot.table.characters import Character
from bot.table.ledger.rows import ENTRIES_PER_PAGE, MAX_PAGES
from bot.table.rows import index_rows
from bot.table.state import Channel, Invocation, Table, TableSetup
from cogs.definition import SHARED
from cogs.ui.registry import Registry
from tests.harness import KESTREL_STATS, MAGE_STATS

REGISTRY = Registry.from_definitions(SHARED, GAMES)
FIXTURE_DATA = (Path(__file__).parent.parent / "store" / "campaign_3.json").read_bytes()
GM_ID = 1
PLAYER_COMMANDS = (
    "/damage boxes:{count}",
    "/roll pool:pistols edge:True",
    "/effect add name:drunk {count} modifiers:-1 dice",
    "/spirit summon type:fire force:2",
    "/extended start name:Job {count} pool:6 threshold:9 interval:1 hour",
    "/extended roll",
    "/character create name:Zoë {count}",
    "/character delete",
    "/init join",
)
GM_COMMANDS = (
    "/ledger award karma:{count} nuyen:100 reason:A *run*",
    "/character create name:Boss {count} stats:body 4, reaction 3, intuition 3",
    "/encounter add name:Bar {count} npc:Boss {count}",
    "/encounter add name:Docks npc:Ganger count:{count}",
    "/init add name:Ganger count:2",
    "/extended start name:Plot {count} pool:5 threshold:9 interval:1 day",
    "/character delete",
)


def read_file(data):
    """Return the table that importing `data` gives."""
    table = Table(Channel(1, 1), {}, Invocation(GM_ID, "Gem", 2**61, 0), Random(0))
    campaign = actions.read_campaign(table, data, REGISTRY.row_types, REGISTRY.games)
    table.rows = actions.build_imported_rows(campaign)
    table.put_row(TableSetup((GM_ID,)))
    return table


def edit_fixture(tag, **changes):
    """Return the fixture with `changes` applied to its first row of `tag`."""
    campaign = json.loads(FIXTURE_DATA)
    next(row for row in campaign["rows"] if row["type"] == tag).update(changes)
    return json.dumps(campaign).encode()


async def export_file(user, **options):
    response = await user("/campaign export", **options)
    assert response.is_ephemeral
    return await response.message.attachments[0].read()


async def import_file(user, data, **options):
    prompt = await user("/campaign import", file=("campaign.json.gz", data), **options)
    assert prompt.is_ephemeral and prompt.buttons == ["Import", "Cancel"], prompt.text
    return await user.click_button(prompt, "Import")


@pytest.fixture
async def imported(harness, gm, kestrel):
    """The announcement of an import, after which Kestrel awaits Ann's claim."""
    await gm("/character create name:Boss", stats=KESTREL_STATS)
    await import_file(gm, await export_file(gm))
    return harness.latest_public_message


@pytest.mark.parametrize("seed", range(3))
async def test_export_import_export_is_identical(harness, gm, ann, bob, seed):
    rng = Random(seed)
    for player, name in ((ann, "Kestrel"), (bob, "Wire")):
        await player(f"/character create name:{name}", stats=f"{KESTREL_STATS}, {MAGE_STATS}")
    for _ in range(20):
        user = rng.choice((gm, ann, bob))
        await user(rng.choice(GM_COMMANDS if user is gm else PLAYER_COMMANDS).format(count=rng.randint(1, 3)))
    data = await export_file(gm)
    channel = harness.guild.create_text_channel("new")
    await gm("/gm claim", channel=channel)
    await import_file(gm, data, channel=channel)
    assert await export_file(gm, channel=channel) == data
    for player in (ann, bob):
        await player("/roll pool:3", channel=channel)
    # A claim may also select the character, which adds a row.
    claimed_data = await export_file(gm, channel=channel)
    new_lines = set(gzip.decompress(claimed_data).splitlines()) ^ set(gzip.decompress(data).splitlines())
    assert all(b'"type":"seat"' in line for line in new_lines)


async def test_import_asks_survives_restart_and_is_one_undo_step(harness, gm, kestrel, bob):
    data = await export_file(gm)
    await bob("/character create name:Wire")
    previous_data = await export_file(gm)
    prompt = await gm("/campaign import", file=("campaign.json", gzip.decompress(data)))
    assert "**Goes:** Shadowrun" in prompt.text and "Kestrel and Wire" in prompt.text
    assert await export_file(gm) == previous_data
    await harness.restart_bot()
    stale_prompt = harness.copy_message(prompt)
    assert not (await gm.click_button(prompt, "Import")).mentioned_user_ids
    assert await export_file(gm) == data
    await gm.assert_rejected(gm.click_button(stale_prompt, "Import"), "already answered")
    await gm("/gm undo")
    assert await export_file(gm) == previous_data
    assert await bob.get_suggestions("character use", "character") == {"Wire": "Wire"}


async def test_only_gm_exports_or_imports(gm, ann):
    await ann.assert_rejected("/campaign export", "Only a GM")
    await ann.assert_rejected(ann("/campaign import", file=("a.json", FIXTURE_DATA)), "Only a GM")
    await gm.assert_rejected(gm("/campaign import", file=("a.json", FIXTURE_DATA[:-9])), "cut off")


async def test_unclaimed_character_is_public_but_pings_nobody(harness, imported, gm, ann, bob):
    assert "Characters:" not in (await ann("/privacy show")).text
    assert "Kestrel" in (await bob("/character show character:Kestrel")).title
    await bob.assert_rejected("/roll pool:pistols character:Kestrel", "Only their own player")
    attack = await gm("/attack target:Kestrel character:Boss pool:3 damage:5P", dice="5 5 5")
    card = harness.latest_public_message
    assert not attack.mentioned_user_ids and "<@" not in card.text
    await ann.click_button(card, "Defend")
    assert "Characters: 1" in (await ann("/privacy show")).text


async def test_accept_button_returns_only_own_characters(imported, ann, bob):
    await bob.assert_rejected(bob.click_button(imported, "Accept my characters"), "No character here")
    assert (await ann.click_button(imported, "Accept my characters")).text == "You play Kestrel again."
    assert await ann.get_suggestions("character use", "character") == {"Kestrel": "Kestrel"}


@pytest.mark.parametrize("line", ["/roll pool:pistols", "/damage boxes:2 character:Kestrel"])
async def test_use_claims_character(imported, ann, line):
    assert "Kestrel" in (await ann(line)).text
    assert "Characters: 1" in (await ann("/privacy show")).text


async def test_privacy_delete_removes_claim(harness, imported, ann):
    assert "name you as a player: 1" in (await ann("/privacy show")).text
    await ann.click_button(await ann("/privacy delete"), "Delete")
    assert str(ann.id) not in str(harness.dump_database())
    await ann.assert_rejected(ann.click_button(imported, "Accept my characters"), "No character here")


def test_characters_from_dm_are_secret_npcs():
    table = Table(Channel(1, None), {}, Invocation(GM_ID, "Gem", 9, 0), Random(0))
    table.put_row(Character("Boss", GM_ID, id=5))
    (character,) = read_file(actions.export_campaign(table)).list_rows(Character)
    assert character.is_secret


@pytest.mark.parametrize(
    "data",
    [FIXTURE_DATA, gzip.compress(FIXTURE_DATA), b"\xef\xbb\xbf" + FIXTURE_DATA.replace(b"\n", b"\r\n")],
    ids=["unpacked", "gzip", "bom-crlf"],
)
def test_format_3_fixture_imports_whole(data):
    """Never regenerate a released fixture."""
    assert json.loads(gzip.decompress(actions.export_campaign(read_file(data)))) == json.loads(FIXTURE_DATA)


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        (b"", "cut off or damaged"),
        (gzip.compress(FIXTURE_DATA)[:-3], "cut off or damaged"),
        (gzip.compress(FIXTURE_DATA)[:-8] + bytes(8), "CRC check failed"),
        (FIXTURE_DATA.decode().encode("utf-16"), "neither gzip nor UTF-8"),
        (b'{"edgewise": 3}', "not a file from /campaign export"),
        (b'{"edgewise_campaign": 4, "tables": {}}', "newer Edgewise"),
        (b'{"edgewise_campaign": 3, "rows": [{"type": "setup", "gms": [5]}]}', "Invalid value 'setup'"),
        (b'{"edgewise_campaign": 3, "rows": [{"type": "claim"}]}', "Invalid value 'claim'"),
        (b'{"edgewise_campaign": 3, "rows": [{"type": "game", "name": "chess"}]}', "no game called"),
        (edit_fixture("character", name="x" * 101), "length of a name is 101"),
        (edit_fixture("character", name="boss", player=None), "used twice"),
        (edit_fixture("character", name="a\x00"), "control character"),
        (edit_fixture("character", id=2**62), "not issued yet"),
        (edit_fixture("character", hidden=True), "only an NPC can be hidden"),
        (edit_fixture("character", master=7), "its master must be"),
        (edit_fixture("shadowrun.preset", name="sr9"), "no rule set called"),
        (edit_fixture("shadowrun.sheet", id=7), "does not match any character"),
        (edit_fixture("shadowrun.sheet", player=7), "does not match any character"),
        (edit_fixture("shadowrun.sheet", sheet={"ratings": {"Body": 51}}), "<= 50"),
        (edit_fixture("shadowrun.state", state={"edge_spent": -1}), "spent edge is -1"),
        (edit_fixture("shadowrun.ledger", balance=[-1, 0]), "its karma is -1"),
        (edit_fixture("shadowrun.state", state={"edge_spent": 15}), "exceeds its rating"),
        (edit_fixture("shadowrun.ledger", balance=[22, 2100]), "its lines add up to"),
        (edit_fixture("shadowrun.task", who={"name": "Ann", "player": 7}, pool="nonsense"), "nonsense"),
        (edit_fixture("shadowrun.ledger_page", lines="["), "its lines are invalid"),
        (edit_fixture("shadowrun.task", threshold=201), "its threshold is 201"),
        (edit_fixture("coldsun.sheet", sheet={"vitality": 1000}), "vitality is 1,000"),
        (edit_fixture("encounter", entries=[]), "number of entries is 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_file_is_refused_with_cause(data, expected_message):
    with pytest.raises(UserError, match=expected_message):
        read_file(data)


def build_largest_table():
    """Return a table with the most characters, each with a full ledger and 200 skills and qualities."""
    rng = Random(0)
    names = [f"Entry {index}" for index in range(MAX_SHEET_ENTRIES)]
    sheet = Sheet(skills=dict.fromkeys(names, Skill("Logic", 3)), qualities=tuple(map(Quality, names)))
    entry_count = ENTRIES_PER_PAGE * (MAX_PAGES + 1)
    balance = CurrencyAmounts(entry_count, entry_count)
    rows = []
    for character_id in range(1, MAX_CHARACTERS + 1):
        entries = tuple(
            LedgerEntry(index, CurrencyAmounts(1, 1), rng.randbytes(50).hex())
            for index in range(ENTRIES_PER_PAGE)
        )
        page_ids = range(character_id * MAX_PAGES, (character_id + 1) * MAX_PAGES)
        rows += [
            Character(f"Runner {character_id}", 2, id=character_id),
            SheetRow(sheet, id=character_id, player_id=2),
            ShadowrunLedger(balance, entries, id=character_id, player_id=2),
            *(ShadowrunLedgerPage(character_id, 2, json.dumps(entries), id=page_id) for page_id in page_ids),
        ]
    rows.append(TableSetup((GM_ID,)))
    return Table(Channel(1, 1), index_rows(rows), Invocation(GM_ID, "Gem", 2**61, 0), rng)


def test_largest_campaign_round_trips():
    data = actions.export_campaign(build_largest_table())
    assert actions.export_campaign(read_file(data)) == data


def test_size_limit_applies_while_unpacking(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(UserError, match="1 MiB at most"):
        read_file(gzip.compress(FIXTURE_DATA + b" " * 2**20))


async def test_open_session_is_imported_ended_at_export(gm, kestrel):
    await gm("/session start title:One")
    await kestrel("/roll pool:2 label:Early")
    data = await export_file(gm)
    await gm("/session start title:Two")
    await kestrel("/roll pool:2 label:Late")
    await import_file(gm, data)
    recap_text = (await gm("/session recap session:1")).text
    assert all(text in recap_text for text in ("has ended", "imported", "Early"))
    assert "Late" not in recap_text


async def test_export_ends_timed_effects_of_fight(gm, ann):
    await gm("/gm game game:coldsun")
    await ann("/character create name:Moth")
    await ann("/init join")
    await gm("/init start")
    await ann("/effect add name:Dazed modifiers:-2 checks turns:3")
    assert "Dazed" in (await ann("/character show")).text
    assert b"Dazed" not in gzip.decompress(await export_file(gm))


async def test_undo_of_claim_reports_waiting_character(imported, gm, ann):
    await ann.click_button(imported, "Accept my characters")
    notice_text = (await gm("/gm undo")).text
    assert "Back to Kestrel: waiting for their player" in notice_text and "Edge" not in notice_text
