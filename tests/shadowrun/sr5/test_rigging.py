"""Fifth-edition drones on their own, by remote and jumped in, and vehicle tests, rams and crashes."""

import pytest
from msgspec.structs import replace

from bot.shadowrun.characters.parse.stat_blocks.reader import read_stat_block
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState, Presence
from bot.shadowrun.characters.rules.damage import DamageTracks
from bot.shadowrun.characters.rules.pools import PoolPurpose, PoolSpec, build_pool
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import DamageCode, Weapon
from bot.shadowrun.combat.rules.recoil import RecoilRules
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.rules.initiative_rules import InitiativeRules
from bot.shadowrun.vehicles.rules import build_collision_profile
from tests.scripted_dice import build_pool_faces

RIGGER_STATS = (
    "body 3, reaction 5, strength 2, intuition 3, logic 4, willpower 3, armor 9, gunnery 5, perception 2, "
    "pilot ground craft 6, control rig 2, device rating 4"
)
DRONE_STATS = (
    "drone, pilot 3, body 4, armor 4, sensor 3, handling 5, targeting 4, maneuvering 2, clearsight 1"
)


def build_model(stats, **state):
    block = read_stat_block(stats, Sheet(edition=Edition.SR5))
    assert block.errors == ()
    return CharacterModel(block.sheet, CharacterState(**state))


def build_drone(mode, noise=0):
    drone = build_model(DRONE_STATS)
    if mode == "remote":
        return replace(drone, operator=replace(build_model(RIGGER_STATS), noise=noise))
    if mode == "autonomous":
        return drone
    return replace(drone, rigger=replace(build_model(RIGGER_STATS, presence=Presence(mode)), noise=noise))


async def attack_rotor(gm, damage):
    """Return the public card of an attack on Rotor with 1 hit."""
    response = await gm(f"/attack target:Rotor pool:1 damage:{damage} character:Ganger", dice="5")
    return response.from_messages(response.messages[-1])


@pytest.fixture
async def rigger(sr5_gm, bob):
    """Bob playing Wire, whose drone Rotor has a gun with Accuracy 5. The GM has Ganger."""
    await bob("/character create name:Wire", stats=RIGGER_STATS)
    await bob("/drone launch name:Rotor", stats=DRONE_STATS)
    await bob("/character weapon name:Gun pool:gunnery damage:8P accuracy:5 character:Rotor")
    await sr5_gm("/character create name:Ganger stats:body 3, reaction 3, intuition 3, willpower 3, armor 9")
    await sr5_gm("/roll pool:1 character:Ganger")  # Introduces Ganger.
    return bob


@pytest.mark.parametrize(
    ("mode", "skill", "noise", "expected"),
    [
        ("autonomous", "Pilot Ground Craft", 0, (5, 5)),
        ("autonomous", "Perception", 0, (4, 3)),
        ("autonomous", "Gunnery", 0, (7, None)),
        ("remote", "Pilot Ground Craft", 0, (11, 4)),
        ("remote", "Perception", 1, (4, 3)),
        ("remote", "Gunnery", 0, (9, None)),
        ("cold sim", "Pilot Ground Craft", 0, (13, 7)),
        ("hot sim", "Perception", 3, (6, 5)),
    ],
)
def test_pool_size_and_limit(mode, skill, noise, expected):
    pool = build_pool(build_drone(mode, noise), PoolSpec(skill), PoolPurpose.TEST)
    assert (pool.size, pool.max_hits) == expected


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("autonomous", (6, 4, True)),
        ("cold sim", (7, 3, True)),
        ("hot sim", (7, 4, True)),
        ("remote", (6, 4, False)),
    ],
)
def test_initiative(mode, expected):
    stats = InitiativeRules.load(Edition.SR5).compute_stats(build_drone(mode), 0)
    assert (stats.initiative, stats.dice_count, stats.can_act) == expected


def test_damage_lowers_handling_instead_of_dice():
    drone = build_model(DRONE_STATS, damage=DamageTracks(physical=6))
    pool = build_pool(drone, PoolSpec("Pilot Ground Craft"), PoolPurpose.TEST)
    assert (pool.size, pool.max_hits) == (5, 3)


def test_body_compensates_recoil():
    gun = Weapon("Gun", "gunnery", DamageCode(8))
    assert RecoilRules.load(Edition.SR5).compute_modifier(build_drone("hot sim"), gun, 6, 0) == -2


@pytest.mark.parametrize(
    ("speed", "expected"), [(10, 6), (11, 11), (51, 22), (201, 33), (301, 55), (501, 110), (None, 11)]
)
def test_collision_damage(speed, expected):
    profile = build_collision_profile(11, speed, Edition.SR5)
    assert (profile.damage_value, profile.ap) == (expected, -6)


async def test_jumped_in_attack_and_threshold(rigger):
    await rigger("/mode mode:hot sim drone:Rotor")
    attack = await rigger("/attack target:Ganger character:Rotor", dice="5 " * 13)
    assert "13 dice = Logic 4 + Gunnery 5 + control rig 2 + hot sim 2" in attack.text
    assert attack.title.startswith("7 hits")
    assert "threshold 5" in (await rigger("/vehicle test difficulty:hard terrain:tight character:Wire")).text


async def test_rigger_resists_biofeedback_then_dumpshock(rigger, sr5_gm):
    await rigger("/mode mode:cold sim drone:Rotor")
    response = await rigger.click_button(await attack_rotor(sr5_gm, "4P"), "Resolve")
    assert "8 dice = Reaction 5 + Intuition 3" in response.text and "5/8" in response.text
    assert "biofeedback 3S" in response.text and "Willpower 3 + Firewall 4" in response.text
    response = await rigger.click_button(await attack_rotor(sr5_gm, "4P"), "Resolve")
    assert "dumpshock 6S" in response.text


async def test_electricity_marks_matrix_damage(rigger, sr5_gm):
    attack = await attack_rotor(sr5_gm, "4S(e)")
    response = await rigger.click_button(attack, "Resolve")
    assert "takes 5 Physical" in response.title and "2/10" in response.text


async def test_bricked_drone_dumps_rigger_and_cannot_act(rigger):
    await rigger("/mode mode:hot sim drone:Rotor")
    await rigger("/damage boxes:9 track:matrix character:Rotor")
    response = await rigger("/resist damage:4S(e) character:Rotor")
    assert "biofeedback 2P" in response.text and "dumpshock 6P" in response.text
    await rigger.assert_rejected("/attack target:Ganger character:Rotor", "out of action")


async def test_noise_lowers_attack_but_not_defence(rigger, sr5_gm):
    await rigger("/drone remote name:Rotor")
    status = await rigger("/matrix action:Status character:Wire")
    await rigger.click_button(
        status, "Noise and grid", form={"distance": ["3"], "zone": ["0"], "reduction": ["0"]}
    )
    assert (
        "6 dice = Logic 4 + Gunnery 5 − noise 3"
        in (await rigger("/attack target:Ganger character:Rotor")).text
    )
    response = await rigger.click_button(await attack_rotor(sr5_gm, "4P"), "Full Defense −10")
    assert "11 dice = Reaction 5 + Intuition 3 + Willpower 3" in response.text


async def test_remote_control_survives_restart_and_undo(harness, rigger, sr5_gm):
    await rigger.assert_rejected("/drone remote name:Rotor end:True", "not under remote control")
    await rigger("/drone remote name:Rotor")
    await harness.restart_bot()
    attack = await rigger("/attack target:Ganger character:Rotor", dice="5 " * 9)
    assert "9 dice = Logic 4 + Gunnery 5" in attack.text and attack.title.startswith("4 hits")
    await sr5_gm("/gm undo")
    await sr5_gm("/gm undo")
    assert "7 dice = Pilot 3 + Targeting 4" in (await rigger("/attack target:Ganger character:Rotor")).text


async def test_remote_drone_spends_actions_of_operator(rigger, sr5_gm):
    await rigger("/drone remote name:Rotor")
    await rigger("/init join")
    await sr5_gm("/init start")
    first_attack = await rigger("/attack target:Ganger character:Rotor")
    second_attack = await rigger("/attack target:Ganger pool:3 damage:3P character:Wire")
    assert "turn" not in first_attack.text and "action phase" not in first_attack.text
    assert "more than this action phase holds" in second_attack.text


async def test_remote_command_is_refused_in_fourth_edition(kestrel):
    await kestrel.assert_rejected("/drone remote name:Rotor", "command + gunnery")


async def test_ram_crash_and_sensor_test(rigger, sr5_gm):
    await rigger("/drone launch name:Van stats:vehicle, pilot 1, body 10, armor 8, sensor 2, handling 3")
    await rigger("/vehicle enter name:Van driver:True who:Wire")
    scan = await rigger("/vehicle scan target:Ganger signature:0 character:Wire", dice="5 " * 5)
    assert "Intuition 3 + Perception 2" in scan.text and "2 hits" in scan.text
    ram = await rigger("/vehicle ram target:Ganger speed:10 character:Wire", dice=build_pool_faces((5, 11)))
    assert not any(label.startswith(("Block", "Parry")) for label in ram.buttons)
    assert "takes 8 Physical" in (await sr5_gm.click_button(ram, "Resolve")).text
    crash = await rigger.click_button(await rigger("/vehicle test character:Wire"), "Crash")
    assert (
        crash.text.count("takes 10 Physical") == 2
        and "on 12 dice" in crash.text
        and "on 6 dice" in crash.text
    )


async def test_rigger_can_spend_edge_on_biofeedback_before_dumpshock(harness, rigger, sr5_gm):
    await rigger("/character set character:Wire stats:edge 3")
    await rigger("/mode mode:cold sim drone:Rotor")
    await rigger("/damage boxes:5 character:Rotor")
    response = await rigger.click_button(await attack_rotor(sr5_gm, "4P"), "Resolve")
    assert "Handling −2" in response.text and "Wound modifier −2" not in response.text
    assert "Second Chance" in str((await rigger.click_button(response, "Edge")).buttons)
    assert "cold sim" in (await rigger("/character show character:Wire")).text
    await harness.restart_bot()
    await rigger.click_button(response, response.buttons[0])
    assert "cold sim" not in (await rigger("/character show character:Wire")).text


async def test_autonomous_vehicle_test_names_the_drone_once(rigger):
    assert (await rigger("/vehicle test character:Rotor")).text.count("Rotor") == 1
