async def test_weapon_with_a_removed_modifier_is_named_in_a_warning_and_an_error(jake, raider):
    await jake("/character weapon name:Carbine pool:rifle damage:2d6")
    assert "Carbine cannot attack" in (await jake("/character remove name:rifle")).text
    await jake.assert_rejected("/attack target:Raider", "Carbine cannot attack")


async def test_saved_weapon_moves_with_its_last_item_and_an_import_does_not_restore_it(jake, bob):
    await bob("/character create name:Mara stats:vitality 5")
    await jake("/character weapon name:Carbine pool:rifle damage:2d6")
    upload = ("a.json", await (await jake("/character export")).message.attachments[0].read())
    assert "2 on the list" in (await jake("/gear add name:Carbine")).text
    gift = await jake("/gear give name:Carbine who:Mara")
    assert "Jake has 1 more" in gift.text and "Carbine cannot attack" in gift.text
    assert "off Jake's sheet" in (await jake("/gear give name:carbine who:Mara")).text
    assert "Carbine" not in (await jake("/character import", file=upload)).text
    assert "**Carbine**: rifle" in (await bob("/character show")).text
    assert "Carbine × 2" in (await bob("/gear remove name:Carbine")).text
    assert "Carbine" not in (await bob("/character show")).text
