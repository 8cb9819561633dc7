import pytest

WREN_STATS = (
    "magic 5, sorcery group 5, conjuring group 4, tradition hermetic, willpower 4, logic 4, charisma 2, "
    "body 3, agility 2, reaction 3, strength 1, intuition 4, edge 3, dodge 1, armor 6/4"
)


@pytest.fixture
async def mage(bob):
    """Bob playing Wren, with pools of 10 for Spellcasting, 9 for conjuring and 8 for drain."""
    await bob("/character create name:Wren", stats=WREN_STATS)
    return bob


@pytest.fixture
async def guards(gm):
    await gm(
        "/init add name:Guard count:2 stats:body 4, reaction 2, intuition 2, willpower 3, dodge 0, armor 6/5"
    )
    return gm
