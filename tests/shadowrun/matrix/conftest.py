import pytest

BASE_STATS = "body 3, reaction 3, intuition 4, logic 5, willpower 4, charisma 3, edge 2"


@pytest.fixture
async def hacker(bob):
    """Bob playing Glitch, with pools of 10 for hacking, 8 for Matrix attacks and 7 for Matrix defence."""
    gear = "response 4, system 3, firewall 3, exploit 5, program stealth 5, attack 4, biofeedback filter 2"
    await bob("/character create name:Glitch", stats=f"{BASE_STATS}, hacking 5, cybercombat 4, {gear}")
    return bob


@pytest.fixture
async def technomancer(bob):
    skills = "tasking group 4, cracking group 3, software 3"
    await bob(
        "/character create name:Echo", stats=f"{BASE_STATS}, resonance 5, {skills}, exploit 5, attack 4"
    )
    return bob


@pytest.fixture
async def rigger(bob):
    """Bob playing Axle, who has launched the armed drone Doberman."""
    await bob("/character create name:Axle", stats=f"{BASE_STATS}, device 4, gunnery 3, dodge 2, control rig")
    await bob("/drone launch name:Doberman stats:pilot 3, body 3, armor 6, sensor 3, targeting 4")
    await bob("/character weapon name:LMG pool:gunnery damage:6P rounds:50 character:Doberman")
    return bob
