"""The texts that distinguish grenades, rockets and grenades with no damage."""

import pytest

from tests.harness import KESTREL_STATS


@pytest.fixture
async def thrower(kestrel, bob):
    await bob("/character create name:Wire", stats=KESTREL_STATS)
    await kestrel("/character set stats:heavy weapons 3, throwing weapons 3")
    return kestrel


@pytest.mark.parametrize(("weapon", "has_reminder"), [("Frag Grenade", True), ("Frag Rocket", False)])
async def test_only_grenade_has_timer_reminder(harness, thrower, weapon, has_reminder):
    await thrower("/character weapon", name=weapon)
    harness.dice.default_face = 5
    card = await thrower("/attack target:Wire", weapon=weapon)
    assert "Defend" in card.buttons and ("timed grenade" in card.text) == has_reminder


async def test_smoke_grenade_names_roll_for_throw(thrower):
    await thrower.assert_rejected(
        "/attack target:Wire weapon:Smoke Grenade",
        "does no damage. Roll the throw with /roll pool:Throwing Weapons",
    )
