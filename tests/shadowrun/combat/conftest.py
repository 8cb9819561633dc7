import pytest

from tests.shadowrun.combat.helpers import ADD_SMG_COMMAND


@pytest.fixture
async def wire(bob):
    """Return Bob as Wire, who has ten dice in each skill and a submachine gun."""
    stats = "body 3, agility 5, reaction 3, strength 4, intuition 3, willpower 3, edge 2, armor 6/4"
    await bob("/character create name:Wire", stats=f"{stats}, firearms group 5, blades 5, throwing weapons 5")
    await bob(ADD_SMG_COMMAND)
    return bob


@pytest.fixture
async def fight(gm, kestrel, wire):
    """Start a fight in the order Wire, Kestrel, two guards, with one pass each."""
    await wire("/init join initiative:12")
    await kestrel("/init join")
    stats = "body 3, reaction 2, intuition 2, willpower 3, dodge 1, armor 4/2"
    await gm("/init add name:Guard count:2", stats=stats)
    return await gm("/init start")
