import pytest

from tests.harness import KESTREL_STATS, MAGE_STATS


@pytest.mark.parametrize("game", ["shadowrun", "coldsun"])
async def test_retired_character_is_inactive_until_given_back(harness, gm, ann, bob, game):
    await gm("/gm game", game=game)
    await ann("/character create name:Kestrel")
    await bob("/character create name:Wire")
    await bob.assert_rejected("/character retire character:Kestrel", "own player or a GM")
    await ann("/character retire")
    await harness.restart_bot()
    assert (await bob("/character list")).text.count("retired") == 1
    assert "Kestrel" not in (await gm("/ledger award karma:1")).text
    await ann.assert_rejected("/character show", "no character")
    for command in (
        "/character use character:Kestrel",
        "/character retire character:Kestrel",
        "/ledger award karma:1 who:Kestrel",
        "/ledger pay who:Kestrel nuyen:1 character:Wire",
    ):
        await gm.assert_rejected(command, "is retired")
    await gm("/character give character:Kestrel", player=ann.member)
    assert "Kestrel" in (await gm("/ledger award karma:1")).text
    assert "retired" not in (await bob("/character list")).text


async def test_retiring_leaves_fight_and_undo_restores_it(gm, kestrel):
    await gm("/init add name:Guard stats:initiative 8")
    await kestrel("/init join")
    await kestrel("/character retire")
    assert "Kestrel" not in (await gm("/init show")).text
    await kestrel.assert_rejected("/init join character:Kestrel", "is retired")
    await gm("/gm undo")
    assert (
        "Kestrel" in (await gm("/init show")).text and "Kestrel" in (await kestrel("/character show")).title
    )


async def test_retired_character_gets_no_refresh_call_or_ping(gm, kestrel, bob):
    await bob("/character create name:Wire stats:edge 2")
    await kestrel("/edge spend")
    await kestrel.assert_rejected("/character retire", "Only a GM can retire")
    await gm("/call pool:perception")
    await gm("/character retire character:Kestrel")
    assert "Kestrel" not in (await gm("/waiting")).text
    assert "Kestrel" not in (await gm("/edge refresh")).text
    assert set((await gm("/call pool:perception")).mentioned_user_ids) == {bob.id}
    await gm.assert_rejected("/call pool:perception who:Kestrel", "is retired")
    await bob.assert_rejected("/opposed pool:5 opponent:Kestrel", "is retired")


async def test_owned_character_retires_and_returns_with_its_owner(gm, kestrel):
    await kestrel("/drone launch name:Doberman")
    await kestrel("/character retire")
    assert (await gm("/character list")).text.count("retired") == 2
    await gm("/character give character:Kestrel", player=kestrel.member)
    assert "retired" not in (await gm("/character list")).text


async def test_session_starts_without_retired_character(gm, kestrel):
    await kestrel("/damage boxes:3")
    await gm("/character retire character:Kestrel")
    assert "Kestrel" not in (await gm("/session start")).text


async def test_retired_character_cannot_act_or_be_targeted(gm, kestrel, bob):
    await bob("/character create name:Wire", stats=f"{KESTREL_STATS}, {MAGE_STATS}")
    await bob("/spirit summon type:fire force:1", dice="5 5 5 5 2")
    await bob("/cast spell:Invisibility force:1", dice="5 5 5 5")
    assert "Invisibility" in (await bob("/character show")).text
    await bob("/extended start name:Repair pool:6 threshold:9 interval:1 hour")
    await kestrel("/init join")
    await kestrel("/attack target:Wire pool:2 damage:5P", dice="5 5")
    await gm("/character retire character:Wire")
    assert "Wire" not in (await gm("/init show")).text + (await gm("/session start")).text
    assert "Wire" not in await kestrel.get_suggestions("attack", "target")
    await kestrel.assert_rejected("/attack target:Wire pool:2 damage:5P", "is retired")
    await bob.assert_rejected("/spirit service", "no spirit")
    for command in ("/extended roll", "/roll pool:2 character:Wire"):
        await bob.assert_rejected(command, "is retired")
    await bob("/character set character:Wire stats:body 5")
    assert "ustaining" not in (await bob("/character show character:Wire")).text
    await gm("/character give character:Wire", player=bob.member)
    assert "Nothing" in (await gm("/waiting")).text


async def test_retired_npc_given_to_gm_returns_as_secret_npc(harness, gm, ann):
    await gm("/character create name:Dragon stats:body 9")
    await gm("/character retire")
    await gm("/character give character:Dragon", player=gm.member)
    await ann("/character list")
    assert "Dragon" not in harness.get_visible_text(ann)
    npc_list = (await gm("/character list")).messages[-1].embeds[0].description
    assert "not introduced" in npc_list and "retired" not in npc_list
