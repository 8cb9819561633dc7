"""/session, in both games."""

import pytest

from bot.store import session_log
from bot.table import session_lifecycle
from tests.harness import MAGE_STATS


def get_texts(response):
    """Return the text of the public card, and that of the private follow-ups."""
    assert not response.is_ephemeral
    public_card, *private_cards = [response.from_messages(message) for message in response.messages]
    assert all(card.is_ephemeral for card in private_cards)
    return public_card.text, "\n".join(card.text for card in private_cards)


async def get_recap(user, line="/session recap"):
    return get_texts(await user(line))[0]


async def test_start_refreshes_edge_and_shows_secrets_only_to_gm(harness, gm, kestrel):
    await kestrel("/edge spend")
    await gm("/damage boxes:4 character:Kestrel")
    await gm("/effect add name:prone character:Kestrel")
    await gm("/extended start name:Node pool:4 threshold:77 interval:1h secret:True character:Kestrel")
    await gm("/init add name:Sniper initiative:9 hidden:True")
    await gm("/effect add name:running character:Sniper")
    previous_state = harness.dump_database(["state"])["state"]

    response = await gm("/session start title:*Docks*")
    public_text, private_text = get_texts(response)
    assert response.embed.title == r"Session 1: \*Docks\*"
    assert "4 Physical, wounds −1, prone" in public_text and "/? hits" in public_text
    assert not [secret for secret in ("Sniper", "77", "Fight") if secret in public_text]
    assert "**Sniper** · running" in private_text and "/77 hits" in private_text and "Fight" in private_text
    assert "3/3" in (await kestrel("/edge show")).text
    await gm("/gm undo")
    assert sorted(harness.dump_database(["state"])["state"]) == sorted(previous_state)


async def test_clear_removes_leftovers_by_type_and_rejects_stale_list(harness, gm, kestrel, bob):
    await kestrel("/character set", stats=MAGE_STATS)
    await kestrel("/spirit summon type:fire force:2", dice="6 6 6 6 6 6 6 6 6 3 3")
    await kestrel("/effect add name:prone character:Kestrel")
    await bob("/opposed pool:4")
    response = await gm("/session start")
    assert "owes 9 services" in get_texts(response)[0] and "Waiting for" in get_texts(response)[0]
    prompt = response.from_messages(response.messages[-1])
    await harness.restart_bot()

    prompt = await gm.select_option(prompt, "Effects")
    assert "prone" in harness.latest_public_message.text
    await kestrel("/effect add name:running character:Kestrel")
    prompt = await gm.click_button(prompt, "Clear all")
    assert "nothing was cleared" in prompt.text
    await gm.click_button(prompt, "Clear all")
    public_text, private_text = get_texts(await gm("/session start"))
    assert public_text.endswith("allies__\n**Kestrel** · 2 Stun") and not private_text


async def test_recap_counts_public_events_that_are_not_undone(harness, gm, kestrel):
    await kestrel("/roll pool:9 label:Earlier", dice="6 6 6 6 6 6 6 6 6")
    await gm("/session start")
    await gm("/init add name:Ganger initiative:6 stats:body 2, willpower 2, edge 2")
    await gm("/init add name:Sniper initiative:9 hidden:True stats:body 2, willpower 2")
    await kestrel("/init join")
    await gm("/init start")
    await gm("/edge spend character:Ganger")
    for name in ("Ganger", "Sniper"):
        await gm(f"/damage boxes:10 character:{name}")
    await kestrel("/roll pool:3 label:Lock", dice="6 6 5")
    await kestrel("/roll pool:3 label:Jump", dice="1 1 2")
    await kestrel("/roll pool:6 label:Secret visibility:gm", dice="6 6 6 6 6 6")
    await kestrel("/edge spend")
    await gm("/ledger award karma:5 nuyen:2000")
    await kestrel("/roll pool:6 label:Undone edge:True", dice="5 5 5 5 5 5 5 5 5")
    await gm("/gm undo")
    await harness.restart_bot()

    public_text, private_text = get_texts(await gm("/session end"))
    assert "Against Ganger\n__Went down__\nGanger\n__Spent__\n**Kestrel** · 1 Edge\n" in public_text
    assert "**Kestrel** · 5 karma, 2,000 nuyen" in public_text
    assert "__Best roll__\n**Kestrel** · Lock" in public_text
    assert "__Worst roll__\n**Kestrel** · Jump" in public_text
    assert "Sniper" not in public_text and "Sniper" in private_text and "**Ganger** · 1 Edge" in private_text
    await kestrel("/edge spend")
    assert get_texts(await kestrel("/session recap")) == (public_text, "")


async def test_privacy_delete_removes_user_from_recap_and_undo_history(harness, gm, kestrel):
    await gm("/session start title:Docks")
    await kestrel("/edge spend")
    await kestrel("/roll pool:3")
    await kestrel("/character rename name:Hawk")
    assert "**Hawk** · 1 Edge" in await get_recap(gm)
    for user in (kestrel, gm):
        await user.click_button(await user("/privacy delete"), "Delete")
    assert "Nothing to tell" in await get_recap(kestrel)
    dump = str(harness.dump_database())
    assert not [text for text in ("Hawk", "Kestrel", "Docks", str(kestrel.id)) if text in dump]


async def test_rejects_players_and_unknown_sessions(gm, ann):
    await ann.assert_rejected("/session start", "Only a GM")
    await ann.assert_rejected("/session recap", "no game session yet")
    await gm.assert_rejected("/session end", "No game session is open")
    await gm("/session start title:Docks")
    await ann.assert_rejected("/session end", "Only a GM")
    await ann.assert_rejected("/session recap session:Dock", "Did you mean Docks?")


@pytest.mark.parametrize("text", ["1", "session 1", "DOCKS", "Session 1: Docks"])
async def test_start_ends_open_session_which_is_found_by_number_or_title(gm, ann, text):
    await gm("/session start title:Docks")
    await gm("/session start")
    assert "has ended" in await get_recap(ann, f"/session recap session:{text}")
    assert [*await ann.get_suggestions("session recap", "session")] == ["Session 2", "Session 1: Docks"]


async def test_cold_sun_session(gm, ann):
    await gm("/gm game game:coldsun")
    await ann("/character create name:Vex stats:vitality 5, wounds 5")
    await gm("/session start")
    await ann("/check modifiers:+2 dc:10 label:Climb", dice="6 5 4")
    await gm("/damage boxes:20 character:Vex")
    recap = await get_recap(gm, "/session end")
    assert "__Went down__\nVex" in recap and "**Vex** · Climb" in recap
    await ann("/effect add name:Shaken modifiers:-2 checks")
    response = await gm("/session start")
    assert "wounds 0/5 · down, Shaken" in get_texts(response)[0]
    await gm.click_button(response.from_messages(response.messages[-1]), "Clear all")
    assert "Shaken" not in get_texts(await gm("/session start"))[0]


async def test_stored_rows_are_bounded(harness, gm, monkeypatch):
    monkeypatch.setattr(session_lifecycle, "MAX_SESSIONS", 3)
    monkeypatch.setattr(session_lifecycle, "MAX_TALLIES", 2)
    for _ in range(5):
        await gm("/session start")
    rows = harness.execute_sql("SELECT kind, id FROM state WHERE kind LIKE 'session%' ORDER BY kind, id")
    assert rows == [
        ("session", 3),
        ("session", 4),
        ("session", 5),
        ("session_tally", 4),
        ("session_tally", 5),
    ]
    assert "old or imported" in await get_recap(gm, "/session recap session:3")


async def test_start_and_recap_execute_equal_sql_steps_after_100_000_rolls(harness, gm, kestrel):
    async def count_steps():
        steps = []
        connection = harness.env.bot.store.database._connection
        await kestrel("/edge spend")
        await connection.set_progress_handler(lambda: steps.append(1), 1)
        await gm("/session start")
        await kestrel("/roll pool:3")
        assert "Best roll" in await get_recap(kestrel)
        await connection.set_progress_handler(None, 1)
        return len(steps)

    first_step_count = await count_steps()
    for _ in range(99):
        await gm("/session start")
    await harness.env.bot.store.database.execute_sql(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)"
        " INSERT INTO log (table_id, event, name, data) SELECT ?, n, '', '{}' FROM numbers",
        harness.channel.id,
    )
    # The margin covers trimming the undo records and the message index, which are bounded.
    assert await count_steps() < first_step_count + 3000


async def test_recap_of_long_session_states_its_read_limit(gm, ann, monkeypatch):
    monkeypatch.setattr(session_log, "MAX_READ_ENTRIES", 1)
    await gm("/session start")
    await ann("/roll pool:3 label:Older", dice="6 6 6")
    await ann("/roll pool:3 label:Newer")
    recap = await get_recap(ann)
    assert "Best roll of the last" in recap and "Older" not in recap


async def test_recap_omits_knockout_that_edge_reverted(gm, kestrel):
    await gm("/session start")
    await gm("/damage boxes:9 character:Kestrel")
    response = await kestrel("/resist damage:9P")
    assert "Went down" in await get_recap(gm)
    await kestrel.click_button(response, "Reroll misses", dice=" ".join("6" * 10))
    recap = await get_recap(gm)
    assert "Went down" not in recap and "Worst roll" not in recap and "10 hits" in recap


async def test_recap_names_drain_and_lists_each_downed_character_once(gm, kestrel):
    await gm("/session start")
    await kestrel("/character set stats:magic 2, summoning 2, logic 3, tradition hermetic")
    await kestrel("/spirit summon type:fire force:1", dice="5 5 5 5 5 2 2 2 2 2 2")
    await gm("/character create name:Boss stats:body 2")
    for name in ("Kestrel", "Boss"):
        await gm(f"/damage boxes:11 character:{name}")
    public_card, private_card = (
        message.embeds[0].description for message in (await gm("/session end")).messages
    )
    assert "Summoning (drain)" in public_card.replace("\\", "")
    assert "Boss" in private_card and "Kestrel" not in private_card
