import csv
import io
import json
import random
import re
import zipfile
from collections import Counter
from itertools import chain

import pytest

from bot.reports.export import ExportFormat, export_log
from bot.reports.stats import Statistics
from bot.table.log import DiceGroup, GenericLogEntry, LegacyPayload
from bot.table.views import project_log_entries
from bot.table.visibility import PUBLIC_VIEWER, Participant


async def test_slow_commands_are_rate_limited_per_user(ann, bob):
    for _ in range(30):
        await ann("/log stats")
    await ann.assert_rejected("/log export", "in a minute")
    assert (await bob("/log export")).message.attachments


async def test_log_paginates_newest_first_and_filters_by_character(ann, bob):
    for index in range(12):
        await ann(f"/roll pool:1 label:A{index}x")
        await bob(f"/dice expression:d6 # B{index}x")
    response = await ann("/log show")
    assert response.text.index("B11x") < response.text.index("A11x") and "B6x" not in response.text
    assert "B6x" in (await ann.click_button(response, "Older")).text
    filtered_page = await ann("/log show character:ann")
    await ann.click_button(filtered_page, "Older")
    assert filtered_page.text.count("↳") == 2
    assert "A0x" in filtered_page.text
    assert filtered_page.buttons == ["Newest"]
    assert "A11x" in (await ann.click_button(filtered_page, "Newest")).text
    assert "B11x" not in filtered_page.text


async def test_stats_show_luck_and_skip_fairness_test_on_small_sample(ann):
    await ann("/roll pool:6", dice="5 5 5 6 1 2")
    response = await ann("/log stats")
    assert "**Ann**: 4 hits on 6 dice, 2.0 expected (+2.0)" in response.text and "too few" in response.text
    await ann("/dice expression:200d6")
    assert "less than 0.1% of the time, so this is unusual" in (await ann("/log stats")).text


def test_fairness_p_value_matches_chi_squared_table():
    # Pearson's statistic is 11.06 here, and the table gives 5% for 11.07.
    statistics = Statistics(face_counts=Counter({1: 123, 2: 77, 3: 104, 4: 96, 5: 103, 6: 97}))
    assert statistics.fairness_p_value == pytest.approx(0.05, abs=0.002)


async def test_export_includes_all_faces_and_escapes_formulas(ann):
    await ann("/character create name:@Möth stats:edge 1")
    await ann.click_button(await ann("/roll pool:2", label='=1+1,"a"', dice="5 2"), "Reroll misses", dice="6")
    data = await (await ann("/log export")).message.attachments[0].read()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [(row["character"], row["label"], row["faces"], row["result"]) for row in rows] == [
        ("'@Möth", '\'=1+1,"a"', "d6: 5 2", "1 hit"),
        ("'@Möth", '\'=1+1,"a"', "d6: 6", "2 hits"),
    ]
    first_entry = json.loads(await (await ann("/log export format:json")).message.attachments[0].read())[0]
    assert (first_entry["label"], first_entry["faces"]) == ('=1+1,"a"', [{"sides": 6, "faces": [5, 2]}])


@pytest.mark.parametrize(
    ("max_file_bytes", "expected_names"), [(10**6, ["rolls.json"]), (50_000, ["rolls.zip"]), (8_000, None)]
)
def test_large_export_is_zipped_or_split_without_truncation(max_file_bytes, expected_names):
    rng = random.Random(1)

    def build_entry(roll_id):
        dice = DiceGroup(6, tuple(rng.choices(range(1, 7), k=40)))
        return GenericLogEntry(
            roll_id, 1, 0, 1, "A", LegacyPayload(Participant("A"), (dice,), "roll", "", "")
        )

    chunks = [[build_entry(10 * chunk_index + offset) for offset in range(10)] for chunk_index in range(100)]
    files = export_log(
        chunks,
        lambda selected_chunks: project_log_entries(chain.from_iterable(selected_chunks), PUBLIC_VIEWER),
        ExportFormat.JSON,
        max_file_bytes,
    )
    assert all(len(data) <= max_file_bytes for _, data in files)
    if expected_names:
        assert [name for name, _ in files] == expected_names
    else:
        assert len(files) > 2
    texts = [
        zipfile.ZipFile(io.BytesIO(data)).read("rolls.json") if name.endswith("zip") else data
        for name, data in files
    ]
    roll_numbers = [entry["roll"] for text in texts for entry in json.loads(text)]
    assert roll_numbers == [f"#{index}" for index in range(1000)]


async def test_export_size_is_capped_below_request_limit(ann, monkeypatch):
    size_limits = []

    def record_size_limit(*arguments):
        size_limits.append(arguments[-1])
        return export_log(*arguments)

    monkeypatch.setattr("bot.reports.export.export_log", record_size_limit)
    await ann("/log export")  # simcord allows a file of 25 MiB, which leaves no room for request overhead.
    assert size_limits[0] < 25 * 2**20


async def list_logged_results(user, command_line="/log show"):
    """Return the result text of each log entry that `user` sees, oldest first."""
    return re.findall(r"↳ [*~]{2}(.*?)[*~]{2}", (await user(command_line)).text)[::-1]


async def test_opposed_test_logs_one_winner_after_edge_and_undo(gm, kestrel, bob):
    response = await kestrel("/opposed pool:2", dice="2 2")
    assert await list_logged_results(bob) == ["0 hits"]
    await bob.click_button(response, "Oppose", form={"answer": "1"}, dice="5")
    assert await list_logged_results(bob) == ["0 hits · Lost", "1 hit · Won"]
    await kestrel.click_button(response, "Reroll misses · Kestrel", dice="5 5")
    assert await list_logged_results(bob) == ["0 hits", "1 hit · Lost", "2 hits · Won"]
    await gm("/gm undo")
    assert await list_logged_results(bob) == ["0 hits · Lost", "1 hit · Won", "2 hits"]


async def test_opposed_test_with_no_hits_logs_tie(ann):
    await ann("/opposed pool:1 against:2", dice="2  1 1")
    assert await list_logged_results(ann) == ["0 hits · Tie", "0 hits · Tie · Critical glitch"]


async def test_attack_logs_outcome_and_damage(kestrel, bob):
    response = await bob("/attack target:Kestrel pool:1 damage:9P", dice="5")
    await kestrel.click_button(await kestrel.click_button(response, "Defend"), "Resist", dice="5 5")
    await kestrel.click_button(
        await bob("/attack target:Kestrel pool:1 damage:9P", dice="5"), "Defend", dice="5"
    )
    assert await list_logged_results(bob) == [
        *("1 hit · Won", "0 hits · Lost", "2 hits · Takes 8 Physical"),
        *("1 hit · Lost", "1 hit · Won"),
    ]


async def test_contest_logs_winner(ann):
    await ann("/contest modifiers:1 against:1", dice="1 2 3  2 2 2  1 1 2  6 6 5")
    assert await list_logged_results(ann) == ["7", "7", "5 · Lost", "18 · Won"]


async def test_check_logs_damage_and_take_10(ann):
    await ann("/check dc:10 damage:1d6", dice="6 6 5  4")
    await ann("/check dc:10 modifiers:+2 take:10")
    text = (await ann("/log show")).text
    assert "Threshold +2 · 6 damage to vitality points** · +0 against DC 10 · d6: 6 6 5; d6: 4" in text
    assert "Take 10 +2 against DC 10" in text


async def test_checks_and_plain_dice_are_logged_under_active_character(kestrel):
    for command_line in ("/check dc:9", "/dice expression:d6", "/contest modifiers:1"):
        await kestrel(command_line)
    assert await list_logged_results(kestrel, "/log show character:Kestrel") == ["9 · Success", "3", "10"]


async def test_fate_dice_show_signed_faces_and_luck_is_per_die_type(ann):
    await ann("/dice expression:3dF", dice="1 2 3")
    await ann("/dice expression:2d6+d100", dice="6 1 90")
    assert "dF: -1 0 1" in (await ann("/log show")).text
    assert b"dF: -1 0 1" in await (await ann("/log export")).message.attachments[0].read()
    text = (await ann("/log stats")).text
    assert all(
        expected in text
        for expected in ("7 pips on 2 d6, 7.0", "90 pips on 1 d100, 50.5", "0 pips on 3 dF, 0.0")
    )
    assert "1s: 1 · 2s: 0 · 3s: 0 · 4s: 0 · 5s: 0 · 6s: 1" in text


async def test_log_hides_npc_initiative_hits_from_players(gm, ann):
    await gm("/init add name:Boss initiative:2", dice="5 2")
    assert (await list_logged_results(ann), await list_logged_results(gm)) == (
        ["Score 3"],
        ["1 hit · score 3"],
    )


async def test_log_filter_accepts_player_suffix(gm, ann):
    await gm("/init add name:Sniper hidden:True initiative:5")
    await ann("/character create name:Sniper")
    await ann("/roll pool:3 label:mine")
    assert "mine" in (await gm("/log show character:Sniper (player)")).text
