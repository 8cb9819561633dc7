import pytest

from bot.shadowrun.editions.sr4.rules.availability import compute_offer_dice, get_interval_hours
from tests.scripted_dice import build_pool_faces


def build_interval_faces(*hit_counts, pool_size=8):
    return build_pool_faces(*((count, pool_size) for count in hit_counts))


async def get_gear_text(user):
    return (await user.click_button(await user("/character show"), "Gear")).embed.description


@pytest.fixture
async def buyer(gm, ann):
    """Ann, with 8 dice for Negotiation and 10,000 nuyen."""
    stats = "agility 4, reaction 3, intuition 3, charisma 4, negotiation 4, pistols 3, edge 2, nuyen 10000"
    await gm("/character create name:Dummy stats:body 9, reaction 1, willpower 9, armor 20/20")
    await ann("/character create name:Face", stats=stats)
    return ann


@pytest.mark.parametrize(
    ("price", "expected_hours"), [(100, 12), (101, 24), (1000, 24), (1001, 48), (10_000, 48), (10_001, 168)]
)
def test_interval_depends_on_list_price(price, expected_hours):
    assert get_interval_hours(price) == expected_hours


@pytest.mark.parametrize(
    ("offer", "expected_dice"), [(900, 0), (2124, 0), (2125, 1), (2550, 2), (99_999, 10)]
)
def test_each_extra_quarter_of_the_price_adds_a_die(offer, expected_dice):
    assert compute_offer_dice(1700, offer) == expected_dice


async def test_forbidden_weapon_is_found_paid_for_and_undone_in_one_step(harness, gm, buyer):
    response = await buyer("/gear buy name:Ares Alpha", dice=build_interval_faces(4, 3, 5))
    assert "12F" in response.text and "after 6 days" in response.text and "8,300" in response.text
    assert not response.buttons and "Ares Alpha" not in (await buyer("/extended list")).text
    assert not harness.execute_sql("SELECT * FROM state WHERE kind IN ('roll', 'shadowrun.task')")
    assert len(harness.execute_sql("SELECT * FROM log")) == 3
    await gm("/gm undo")
    assert "Nothing yet" in await get_gear_text(buyer) and "10,000" in (await buyer("/character show")).text


async def test_higher_offer_adds_dice_and_is_paid(buyer):
    response = await buyer(
        "/gear buy name:Ares Alpha price:2550", dice=build_interval_faces(6, 6, pool_size=10)
    )
    assert "10 dice" in response.text and "after 4 days" in response.text and "7,450" in response.text


@pytest.mark.parametrize(
    ("rule_set", "dice", "expected_text", "is_bought"),
    [
        ("house", "1 1 1 1 2 2 2 2 " + build_interval_faces(6, 6), "unwanted attention", True),
        ("house", build_interval_faces(*[0] * 12), "ran out of rolls after 24 days (12 rolls)", False),
        ("sr4", "1 1 1 1 2 2 2 2", "A glitch ended the search after 2 days", False),
        (
            "sr4",
            build_interval_faces(6) + " 1 1 1 1 5 2 2 2 3 " + build_interval_faces(8),
            "1 (glitch: −3)",
            True,
        ),
        ("sr4a", " ".join("2" * 36), "ran out of rolls after 16 days", False),
    ],
    ids=["house glitch", "house limit", "critical glitch", "glitch", "shrinking pool"],
)
async def test_availability_test_follows_the_rule_set(gm, buyer, rule_set, dice, expected_text, is_bought):
    await gm(f"/gm rules preset:{rule_set}")
    assert expected_text in (await buyer("/gear buy name:Ares Alpha", dice=dice)).text
    assert ("Ares Alpha" in await get_gear_text(buyer)) == is_bought
    assert ("8,300" if is_bought else "10,000") in (await buyer("/character show")).text


async def test_invalid_orders_are_rejected_before_any_dice(buyer):
    for options, expected_message in (
        ("name:Ares Alpha quantity:6", "200 too little"),
        ("name:Ares", "Say which item"),
        ("name:Maglock Passkey", "give its price"),
        ("name:Ares Alpha Grenade Launcher", "not sold by itself"),
        ("name:Rope price:5 availability:rare", "8R or 12F"),
    ):
        await buyer.assert_rejected(f"/gear buy {options}", expected_message)


async def test_legal_goods_need_no_dice_and_armor_is_not_applied(harness, buyer):
    assert "8/6 is not applied" in (await buyer("/gear buy name:Armor Jacket")).text
    assert "Rope × 2" in (await buyer("/gear buy name:Rope quantity:2 price:10 availability:4")).text
    assert harness.dice.roll_count == 0
    assert "Armor Jacket" in await buyer.get_suggestions("gear buy", "name", "jack")


async def test_bought_drones_can_be_launched_and_given(buyer, bob):
    await bob("/character create name:Moth")
    await buyer("/gear buy name:Fly-Spy quantity:2")
    await buyer("/drone launch name:MCT Fly-Spy")
    await buyer.assert_rejected("/gear give name:MCT Fly-Spy who:Moth", "is out")
    await buyer("/gear give name:MCT Fly-Spy 2 who:Moth")
    assert not (await bob("/drone launch name:Fly-Spy")).is_ephemeral
    assert await get_gear_text(buyer) == "MCT Fly-Spy"


async def test_bought_weapon_is_fired_and_moves_with_its_rounds(buyer, bob):
    await bob("/character create name:Moth stats:agility 3, reaction 3, pistols 1")
    await buyer("/gear buy name:Predator", dice=build_interval_faces(4))
    assert "14/15" in (await buyer("/attack target:Dummy")).text
    await buyer("/gear give name:Ares Predator IV who:Moth")
    assert "Predator" not in await buyer.get_sheet_text()
    assert "13/15" in (await bob("/attack target:Dummy")).text


async def test_reload_counts_listed_ammunition(buyer):
    await buyer("/gear add name:Ares Predator IV")
    await buyer("/attack target:Dummy")
    assert "spare" not in (await buyer("/reload")).text
    await buyer("/gear add name:apds rounds quantity:4")
    await buyer("/attack target:Dummy")
    await buyer.assert_rejected("/reload", "no spare Regular Ammo. Reload with ammo:apds")
    assert "4/15 APDS · 0 spare" in (await buyer("/reload ammo:apds")).text
    assert await get_gear_text(buyer) == "APDS × 0\nAres Predator IV\nRegular Ammo × 14"
    await buyer.assert_rejected("/reload", "no spare APDS")
    assert "9,960" in (await buyer("/gear buy name:regular quantity:20", dice=build_interval_faces(2))).text
    assert "15/15 rounds · 19 spare" in (await buyer("/reload ammo:regular")).text
    for name in ("APDS", "Regular Ammo"):
        await buyer(f"/gear remove name:{name}")
    assert "15/15 gel" in (await buyer("/reload ammo:gel")).text


async def test_looting_a_grunt_leaves_the_squad_armed(gm, buyer):
    await gm(
        "/init add name:Guard count:2 squad:True", stats="reaction 3, intuition 3, Weapons: Ares Predator IV"
    )
    await gm("/gear give name:Ares Predator IV who:Face character:Guard 1")
    await gm.assert_rejected("/gear give name:Ares Predator IV who:Face character:Guard 1", "no item")
    await gm("/gear give name:Ares Predator IV who:Face character:Guard 2")
    assert await get_gear_text(buyer) == "Ares Predator IV × 2"


@pytest.fixture
async def gunner(buyer, bob):
    """Ann, with 15 counted APDS in an Ares Predator IV and 5 spare. Bob plays Moth."""
    await bob("/character create name:Moth")
    await buyer("/gear add name:Ares Predator IV")
    await buyer("/gear add name:APDS quantity:20")
    await buyer("/reload ammo:apds")
    return buyer


@pytest.mark.parametrize(
    "line",
    [
        "/gear remove name:Ares Predator IV",
        "/character remove name:Ares Predator IV",
        "/gear give name:Ares Predator IV who:Moth",
    ],
)
async def test_counted_rounds_return_to_the_list_when_a_load_would_be_lost(gunner, bob, line):
    await bob("/gear add name:Ares Predator IV")
    assert "APDS × 15 went back" in (await gunner(line)).text
    assert "APDS × 20" in await get_gear_text(gunner)


async def test_given_gun_keeps_its_counted_rounds_and_an_unused_gun_returns_none(gunner):
    await gunner("/gear give name:Ares Predator IV who:Moth")
    await gunner("/gear add name:Colt Manhunter")
    await gunner("/gear remove name:Colt Manhunter")
    assert await get_gear_text(gunner) == "APDS × 5\nRegular Ammo × 15"


async def test_gift_to_npc_is_unloaded_whatever_the_npc_owns(gm, gunner):
    await gm("/init add name:Guard stats:reaction 3, intuition 3")
    assert "APDS × 15 went back" in (await gunner("/gear give name:Ares Predator IV who:Guard")).text
    assert "0/15" in await gm.get_sheet_text("/character show character:Guard")


async def test_availability_without_a_letter_is_reported_as_legal(buyer):
    response = await buyer("/gear buy name:Ares Alpha price:1700 availability:12")
    assert "12 means legal goods, so there was no test" in response.text
