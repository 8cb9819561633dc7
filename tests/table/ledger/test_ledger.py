from tests.chummer_builders import build_save
from tests.shadowrun.combat.helpers import get_sheet_text


async def test_award_credits_every_player_character_and_undo_reverts_it(gm, kestrel, bob):
    await bob("/character create name:Wire")
    response = await gm("/ledger award karma:4 nuyen:6000 reason:The docks")
    assert (
        response.title == "+4 karma, +6,000¥ · The docks"
        and response.text.count("has 4 karma and 6,000¥") == 2
    )
    await kestrel.assert_rejected("/ledger award karma:1", "Only a GM")
    await gm("/gm undo")
    assert "karma" not in await get_sheet_text(kestrel)


async def test_spend_requires_control_and_sufficient_balance(harness, gm, kestrel, bob):
    await gm("/ledger award nuyen:500")
    await kestrel.assert_rejected("/ledger spend nuyen:501", "1 too little")
    await bob.assert_rejected("/ledger spend nuyen:1 character:Kestrel", "own player or a GM")
    await kestrel.assert_rejected("/ledger spend", "how much")
    await kestrel("/ledger spend nuyen:120 reason:Ammo")
    await harness.restart_bot()
    assert "0 karma and 380¥" in await get_sheet_text(kestrel)
    assert ":d> · **−120¥** · Ammo" in (await bob("/ledger show character:Kestrel")).text


async def test_only_first_import_sets_balance(ann):
    await ann("/character import", file=("a.chum", build_save(karma=5, nuyen="40.5", created=True)))
    response = await ann("/character import", file=("a.chum", build_save(karma=9, nuyen=900)))
    assert "5 karma and 40¥" in response.text


async def test_nuyen_in_stats_sets_balance_without_changing_budget(kestrel):
    response = await kestrel("/character set stats:money 50000, Nuyen: 5,000, body 5; karma 3")
    assert "3 karma and 5,000¥" in response.text and "**Body**: 4 → 5" in response.text
    assert "Money: 10" in (await kestrel("/character budget")).text


async def test_long_ledger_is_paginated_and_merges_oldest_entries(gm, kestrel, monkeypatch):
    monkeypatch.setattr("bot.table.ledger.rows.ENTRIES_PER_PAGE", 2)
    monkeypatch.setattr("bot.table.ledger.rows.MAX_PAGES", 7)
    for _ in range(19):
        await gm("/ledger award karma:1")
    response = await kestrel.click_button(await kestrel("/ledger show"), "Older")
    assert response.title == "Kestrel · 19 karma and 0¥" and "**+4 karma** · Earlier lines" in response.text


async def test_npc_ledger_is_hidden_from_players(harness, gm, kestrel):
    await gm("/character create name:Fixer")
    assert (await gm("/ledger award nuyen:70 who:Fixer, Kestrel")).is_ephemeral
    assert "Fixer" not in harness.get_visible_text(kestrel)
    await kestrel.assert_rejected("/ledger show character:Fixer", "Only a GM")


async def test_first_import_skips_manually_set_balances(ann):
    await ann("/character create name:Möth stats:nuyen 40")
    response = await ann("/character import", file=("a.chum", build_save(karma=5, nuyen=40)))
    assert response.text.endswith("5 karma and 40¥")


async def test_importing_export_restores_balances_without_doubling_them(gm, kestrel):
    await gm("/ledger award karma:4 nuyen:6000")
    upload = ("kestrel.json", await (await kestrel("/character export")).message.attachments[0].read())
    for name in ("Kestrel", "Twin"):
        response = await kestrel("/character import", file=upload, character=name)
        assert response.text.endswith("4 karma and 6,000¥")


async def test_pay_moves_money_in_one_undo_step(gm, kestrel, bob):
    await bob("/character create name:Wire")
    await gm("/ledger award nuyen:500")
    await kestrel.assert_rejected("/ledger pay who:Wire nuyen:501", "1 too little")
    await kestrel.assert_rejected("/ledger pay who:me nuyen:1", "is the payer")
    await bob.assert_rejected("/ledger pay who:Wire nuyen:1 character:Kestrel", "own player or a GM")
    response = await kestrel("/ledger pay who:Wire nuyen:200 reason:Your cut")
    assert response.title == "Kestrel pays Wire 200¥" and "300¥" in response.text and "700¥" in response.text
    assert "From Kestrel: Your cut" in (await bob("/ledger show")).text
    await gm("/gm undo")
    assert (await gm("/ledger show")).text.count("500¥") == 2


async def test_pay_hides_npc_balance_and_secret_npc(harness, gm, kestrel, bob):
    await gm("/character create name:Fixer stats:nuyen 7777")
    await gm("/ledger pay who:Kestrel nuyen:100 character:Fixer")
    assert "From Someone unseen" in (await kestrel("/ledger show")).text
    unknown_name_text = (await kestrel("/ledger pay who:Nobody nuyen:5")).text
    for amount in (5, 999_999):
        line = f"/ledger pay who:Fixer nuyen:{amount}"
        await kestrel.assert_rejected(line, unknown_name_text.replace("Nobody", "Fixer"))
    response = await gm("/ledger pay who:Fixer nuyen:23 character:Kestrel")
    assert not response.options_are_public
    await gm("/init add name:Sniper stats:initiative 8 hidden:True")
    await kestrel.assert_rejected("/ledger pay who:Sniper nuyen:1", "no character here")
    visible_text = harness.get_visible_text(bob)
    assert "Someone unseen pays Kestrel 100¥" in visible_text
    assert "Fixer" not in visible_text and "7,677" not in visible_text and "7,700" not in visible_text


async def test_cold_sun_has_separate_ledger_with_its_own_words(harness, gm, kestrel):
    await gm("/ledger award karma:4 nuyen:500")
    await gm("/gm game", game="coldsun")
    assert (await gm("/ledger award karma:2 nuyen:30")).title == "+2 experience, +30 money"
    await kestrel.assert_rejected("/ledger spend karma:3", "has 2 experience")
    await harness.restart_bot()
    assert (await kestrel("/ledger show")).title == "Kestrel · 2 experience and 30 money"
    await gm("/gm game", game="shadowrun")
    assert (await kestrel("/ledger show")).title == "Kestrel · 4 karma and 500¥"
