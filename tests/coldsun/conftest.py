import pytest

JAKE_STATS = "athletics +3, rifle +3 +2 equipment, vitality 9, wounds 12, defense 14, initiative +2"
RAIDER_STATS = "claws +4, vitality 10, wounds 5, defense 12, initiative +1"


@pytest.fixture
async def jake(gm, ann):
    await gm("/gm game game:coldsun")
    await ann("/character create name:Jake", stats=JAKE_STATS)
    return ann


@pytest.fixture
async def raider(gm, jake):
    await gm("/character create name:Raider", stats=RAIDER_STATS)
    return gm
