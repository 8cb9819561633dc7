import pytest

DRIVER_STATS = "body 4, reaction 4, intuition 3, willpower 3, pilot ground craft 3, perception 2"


@pytest.fixture
async def driver(bob, gm):
    """Bob playing Axle, who drives a Bulldog (Body 16, armour 8) with Handling 2."""
    await bob("/character create name:Axle", stats=f"{DRIVER_STATS}, armor 6/4")
    await bob("/drone launch name:Bulldog stats:handling 2")
    await bob("/vehicle enter name:Bulldog driver:True ar:True who:Axle")
    return bob


@pytest.fixture
async def pursuer(driver, gm):
    """The GM, whose Cop drives Cruiser, a Mercury Comet (Body 10, armour 6, Speed 110)."""
    await gm("/character create name:Cop", stats=f"{DRIVER_STATS}, armor 6/4")
    await gm("/character create name:Cruiser stats:Mercury Comet")
    await gm("/vehicle enter name:Cruiser driver:True who:Cop")
    await gm("/attack target:Axle pool:1 damage:1P character:Cop")  # Introduces Cop.
    await gm("/vehicle chase who:Axle, Cop")
    return gm
