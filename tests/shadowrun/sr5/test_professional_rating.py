import pytest


@pytest.mark.parametrize(("pool", "has_bonus"), [("con", True), ("intimidation", True), ("sneaking", False)])
async def test_professional_rating_resists_only_social_skills(sr5_gm, ann, pool, has_bonus):
    await ann("/character create name:Rook stats:charisma 4, agility 4, con 3, sneaking 3")
    await sr5_gm("/init add name:Guard stats:reaction 3, intuition 3, willpower 3, professional rating 2")
    response = await sr5_gm("/odds opposed character:Rook opponent:Guard against:willpower", pool=pool)
    assert ("Professional Rating 2" in response.text) == has_bonus
