"""Fifth-edition toxins."""

import pytest

from bot.shadowrun.characters.parse.toxins import parse_toxin
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.actions.purchases import quote_order
from bot.table.gear import Order

STATS = "body 4, agility 4, reaction 4, strength 3, intuition 4, willpower 6, armor 9"


@pytest.mark.parametrize(
    ("name", "expected_power", "expected_speed"),
    [
        ("Narcoject", 15, 0),
        ("Neuro-Stun", 15, 1),
        ("CS gas", 8, 1),
        ("Pepper Punch", 11, 1),
        ("Seven-7", 12, 1),
    ],
)
def test_catalog_has_fifth_edition_figures(name, expected_power, expected_speed):
    toxin = parse_toxin(name, Edition.SR5)
    assert (toxin.power, toxin.speed) == (expected_power, expected_speed)


def test_gas_grenade_price_includes_one_dose():
    order = Order(name="Neuro-Stun Grenade", quantity=None, price=None, availability=None)
    quote = quote_order(order, Edition.SR5)
    assert (quote.cost, quote.availability) == (100, "12R")


async def test_narcoject_is_resisted_with_body_and_willpower(sr5_gm, ann):
    await ann("/character create name:Tank", stats=STATS)
    response = await ann("/resist toxin:Narcoject", dice="5 5 5 5")
    assert response.title == "Tank takes 11 Stun" and "Body 4 + Willpower 6" in response.text


async def test_gas_grenade_has_no_defence_test(sr5_gm, ann, bob):
    await ann("/character create name:Tank", stats=STATS)
    await bob("/character create name:Wire", stats=STATS)
    attack = await ann("/attack target:Wire weapon:Gas Grenade damage:CS gas", dice="5 5 5")
    assert (await bob.click_button(attack, "Resist", dice="5")).title == "Wire takes 7 Stun"
