import pytest

from bot.shadowrun.editions.sr5.rules.availability import compute_offer_dice, compute_wait_minutes
from tests.scripted_dice import build_pool_faces


@pytest.fixture
async def buyer(sr5_gm, ann):
    """Ann, with 8 dice for Negotiation, a Social limit of 6 and 10,000 nuyen."""
    stats = "body 3, strength 4, charisma 4, willpower 3, negotiation 4, agility 4, pistols 3, nuyen 10000"
    await ann("/character create name:Face", stats=stats)
    return ann


@pytest.mark.parametrize(
    ("price", "net_hits", "expected_hours"),
    [
        (100, 1, 6),
        (101, 1, 24),
        (1000, 1, 24),
        (10_000, 1, 48),
        (100_000, 1, 168),
        (100_001, 1, 720),
        (5000, 4, 12),
        (5000, 0, 96),
        (5000, -1, 96),
    ],
)
def test_wait_depends_on_list_price_and_net_hits(price, net_hits, expected_hours):
    assert compute_wait_minutes(price, net_hits) == 60 * expected_hours


def test_each_extra_quarter_of_the_price_adds_a_die_up_to_twelve():
    assert [compute_offer_dice(1000, offer) for offer in (1249, 1250, 4000, 9000)] == [0, 1, 12, 12]


@pytest.mark.parametrize(
    ("hits", "item_hits", "expected_text", "expected_balance"),
    [
        (5, 1, "Delivery takes 12 hours", "7,350"),
        (2, 2, "Delivery takes 4 days", "7,350"),
        (1, 2, "Try again after 4 days", "10,000"),
        (8, 7, "6 (8 rolled, Social limit 6) against 7", "10,000"),
    ],
)
async def test_availability_is_an_opposed_test(
    harness, buyer, hits, item_hits, expected_text, expected_balance
):
    response = await buyer("/gear buy name:Ares Alpha", dice=build_pool_faces((hits, 8), (item_hits, 11)))
    assert expected_text in response.text and expected_balance in (await buyer("/character show")).text
    assert not harness.execute_sql("SELECT * FROM state WHERE kind = 'roll'")
    assert "Ares Alpha" in (await buyer("/log show")).text


async def test_higher_offer_adds_dice_and_a_critical_glitch_fails(buyer):
    response = await buyer("/gear buy name:Armor Jacket price:1500", dice="1 1 1 1 1 1 2 2 2 2 2 2")
    assert "10 dice" in response.text and "unwanted attention" in response.text
    assert "Nothing was paid" in response.text


async def test_unrated_goods_need_no_test(buyer):
    assert "9,990" in (await buyer("/gear buy name:Knife", dice="")).text
    assert "Erika MCD-1" in await buyer.get_suggestions("gear buy", "name", "erika")


async def test_purchase_by_an_npc_stays_out_of_the_players_log(sr5_gm, buyer):
    await sr5_gm("/character create name:Fixer stats:charisma 4, negotiation 4, nuyen 9000")
    assert (await sr5_gm("/gear buy name:Katana character:Fixer")).is_ephemeral
    assert "Katana" not in (await buyer("/log show")).text


@pytest.mark.parametrize(
    ("lifestyle_dice", "faces", "expected_total"),
    [("1d6*20", "4", "80"), ("3d6*60", "2 4 5", "660"), ("6d6*1000", "1 2 1 2 1 2", "9000")],
)
async def test_dice_command_rolls_starting_nuyen(buyer, lifestyle_dice, faces, expected_total):
    response = await buyer(f"/dice expression:{lifestyle_dice}", dice=faces)
    assert expected_total in response.text.replace(",", "")


async def wear_item(user, name):
    return await user.click_button(await user(f"/gear add name:{name}"), "Wear")


async def test_additive_armor_is_capped_by_strength_and_encumbers(sr5_gm, buyer):
    assert "wears armour 9" in (await wear_item(buyer, "Armor Vest")).title
    assert "wears armour 11" in (await wear_item(buyer, "Helmet")).title
    assert "wears armour 14" in (await wear_item(buyer, "Armor Jacket")).title
    response = await wear_item(buyer, "Ballistic Shield")
    assert "wears armour 16" in response.title and "−1 Agility and Reaction" in response.text
    assert "AGI 3" in (await buyer("/character show")).text
    await sr5_gm("/gm undo")
    assert "AGI 4" in (await buyer("/character show")).text


async def test_losing_worn_armor_updates_total_and_encumbrance(sr5_gm, buyer, bob):
    await bob("/character create name:Wire")
    for name in ("Armor Vest", "Helmet", "Armor Jacket", "Ballistic Shield"):
        await wear_item(buyer, name)
    assert "armour" not in (await buyer("/gear remove name:Armor Vest")).text
    assert "armour 12, with no encumbrance" in (await buyer("/gear give name:Ballistic Shield who:Wire")).text
    assert "AGI 4" in (await buyer("/character show")).text
    await wear_item(buyer, "Helmet")
    assert "armour" not in (await buyer("/gear remove name:Helmet quantity:1")).text
    assert "now has armour 2," in (await buyer("/gear remove name:Armor Jacket")).text
    await sr5_gm("/gm undo")
    assert "now has armour 12," in (await buyer("/gear remove name:Helmet")).text


async def test_losing_armor_keeps_a_total_that_the_list_does_not_account_for(buyer):
    await buyer("/character set stats:armor 13")
    await buyer("/gear add name:Armor Jacket")
    assert "armour is unchanged" in (await buyer("/gear remove name:Armor Jacket")).text


async def test_wear_checks_control_and_counts_a_piece_once(buyer, bob):
    response = await buyer("/gear add name:Helmet quantity:2")
    await bob.assert_rejected(bob.click_button(response, "Wear"), "Face")
    assert "wears armour 2" in (await buyer.click_button(response, "Wear")).title
    await buyer.assert_rejected(buyer.click_button(response, "Wear"), "Nothing on the gear list improves")


async def test_wear_is_not_offered_if_the_list_does_not_account_for_the_total(buyer):
    await buyer("/character set stats:armor 3")
    assert not (await buyer("/gear add name:Armor Jacket")).buttons


async def test_fourth_edition_armor_adds_natural_armor_and_encumbers_by_body(ann):
    await ann("/character create name:Brick stats:troll, body 4, agility 3")
    assert "wears armour 9/7" in (await wear_item(ann, "Armor Jacket")).title
    response = await wear_item(ann, "Helmet")
    assert "wears armour 10/9" in response.title and "−1 Agility and Reaction" in response.text
