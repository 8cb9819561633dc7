"""Table setup and scenario steps for the benchmarks."""

from tests.chummer_builders import build_full_save
from tests.fake_discord import USER_ID
from tests.harness import parse_command

STEPS_WITHOUT_EMBED = ("[Attack]", "[Burn]", "/character export", "/roll pool:pistls")
INTEGER_OPTIONS = (
    "boxes",
    "hits",
    "rating",
    "score",
    "count",
    "turns",
    "rounds",
    "force",
    "dice",
    "karma",
    "modifier",
    "speed",
    "level",
)
TEN_TARGETS = ", ".join(f"Guard {number} (1 m)" for number in range(1, 11))
EIGHT_TARGETS = ", ".join(f"Guard {number}" for number in range(1, 9))
ATTACK_FORM_VALUES = {"target": ["Wire"], "pool": "60", "damage": "5P -1", "modifier": ["0"]}
LARGEST_STAT_BLOCK = (
    "B A R S C I L W Init IP 4 3 3 4 2 3 2 3 6 1 Skills: Clubs 2, Dodge 1, Firearms skill group 3 "
    "Weapons: Harbor Magnum [Heavy Pistol, DV 6P, AP -2, SS, 6(cy)] Armor (B/I): 8/6 Gear: "
    + ", ".join(f"Spare part number {number} of the collection (Rating 2)" for number in range(112))
)
GM, PLAYER, OTHER_PLAYER = USER_INDEXES = range(3)
# Each combatant has a distinct full sheet. A table has 14 other characters.
COMBATANT_COUNTS = {"usual": 5, "full": 50}
# Prefixes of the steps that depend on, or revert, the step before them.
DEPENDENT_STEPS = (
    "[",
    "/gm undo",
    "/waiting",
    "/amend",
    "/heal",
    "/reload",
    "/init add name:Ganger",
    "/character remove",
    *(f"/vehicle {name}" for name in ("test", "ram", "exit")),
    *(f"/extended {name}" for name in ("roll", "set", "list", "stop")),
)

# A step is a user index and a line: a command, or the [label] of a component of the previous message.
# An option value that starts with ? requests autocomplete.
MAIN_STEPS = [
    (PLAYER, "/roll pool:12"),
    (PLAYER, "[Add Edge dice]"),
    (PLAYER, "/roll pool:12 threshold:9"),
    (PLAYER, "[Reroll misses]"),
    (PLAYER, "/roll pool:pistols +2 smartlink"),
    (PLAYER, "/roll pool:100"),
    (PLAYER, "/roll pool:12 visibility:gm"),
    (PLAYER, "/opposed pool:9 against:7"),
    (PLAYER, "/opposed pool:9"),
    (OTHER_PLAYER, "[Oppose] 7"),
    (PLAYER, "/teamwork pool:perception"),
    (OTHER_PLAYER, "[Help]"),
    (PLAYER, "[Roll]"),
    (PLAYER, "/attack target:Boss pool:60 damage:5P"),
    (GM, "[Resolve]"),
    (GM, "[View]"),
    (GM, "/gm undo"),
    (OTHER_PLAYER, "/attack target:Möth pool:60 damage:5P"),
    (PLAYER, "[Defend]"),
    (PLAYER, "[Resist]"),
    (GM, "/gm undo"),
    (PLAYER, "/attack target:Boss weapon:Ingram fire:long range:30"),
    (PLAYER, "/reload ammo:apds"),
    (PLAYER, f"/attack target:{TEN_TARGETS} pool:9 damage:10P (-2/m)"),
    (GM, "[Resolve]"),
    (GM, "/gm undo"),
    (PLAYER, "/resist damage:6S(e)"),
    (GM, "/gm undo"),
    (PLAYER, "/effect add name:Smoke modifiers:-2 dice, +1 armor turns:3"),
    (PLAYER, "/roll pool:pistols"),
    (PLAYER, "/effect remove name:Smoke"),
    (PLAYER, "/damage boxes:3"),
    (PLAYER, "/heal boxes:3"),
    (PLAYER, "/extended start name:Lock pool:9 threshold:99 interval:1h"),
    (PLAYER, "[Roll]"),
    (PLAYER, "/extended roll"),
    (GM, "/extended set name:Lock hits:3"),
    (PLAYER, "/extended list"),
    (PLAYER, "/extended stop name:Lock"),
    (PLAYER, "/edge show"),
    (PLAYER, "/edge spend"),
    (PLAYER, "/edge burn"),
    (PLAYER, "[Burn]"),
    (GM, "/edge set rating:4 character:Möth"),
    (GM, "/edge award character:Möth"),
    (GM, "/edge refresh"),
    (GM, "/init next"),
    (GM, "[Use a Simple Action]"),
    (GM, "/init show"),
    (GM, "[Next]"),
    (GM, "[Attack]"),
    (GM, "[Attack] form"),
    (GM, "[Fire again]"),
    (OTHER_PLAYER, "/waiting"),
    (OTHER_PLAYER, "[Resolve]"),
    *[(GM, "/gm undo")] * 3,
    (GM, "/init surprise"),
    (GM, "/init set name:Möth score:9"),
    (GM, "/init remove name:Ganger 1"),
    (GM, "/init add name:Ganger 1"),
    (GM, "/gm rules"),
    (PLAYER, "/init join"),
    (PLAYER, "/character show"),
    (PLAYER, "[More of the sheet] =Skills"),
    (PLAYER, "[Roll a skill] =Pistols"),
    (PLAYER, "/amend dice:2"),
    (PLAYER, "/cast spell:Stunbolt force:3 target:Boss modifier:20"),
    (GM, "[Resolve]"),
    *[(GM, "/gm undo")] * 2,
    (PLAYER, "/spirit summon type:air force:1"),
    (GM, "/gm undo"),
    (PLAYER, "/hack target:Node"),
    (PLAYER, "[Roll]"),
    *[(GM, "/gm undo")] * 2,
    (PLAYER, "/attack target:Boss character:Rotor"),
    (GM, f"/call pool:perception threshold:2 who:players, {EIGHT_TARGETS}"),
    (GM, "/call pool:perception"),
    (PLAYER, "[Roll]"),
    (GM, "[Roll all]"),
    (GM, "/ledger award karma:1"),
    (PLAYER, "/character list"),
    (PLAYER, "/character budget"),
    (PLAYER, "/character set stats:body 4, pistols 3"),
    (PLAYER, "/character export"),
    (PLAYER, "/character weapon name:Knife pool:blades damage:2P"),
    (PLAYER, "/character remove name:Knife"),
    (PLAYER, "/check dc:tough modifiers:+4 athletics, +2 equipment"),
    (PLAYER, "/contest modifiers:3 against:2"),
    (PLAYER, "/dice expression:2d6+3"),
    (PLAYER, "/dice expression:1000d1000"),
    (PLAYER, "/dice expression:1000d2!kh9"),
    (PLAYER, "/dice expression:20 " + "+".join(["10d2!"] * 5)),
    (PLAYER, "/log show"),
    (PLAYER, "[Older]"),
    (PLAYER, "/log show character:Möth"),
    (PLAYER, "/help"),
    (PLAYER, "[A first fight]"),
    (PLAYER, "/roll pool:?"),
    (PLAYER, "/roll pool:?pist"),
    (PLAYER, "/roll pool:?wil + c"),
    (PLAYER, "/attack target:?gan"),
    (PLAYER, "/attack target:Boss weapon:?"),
    (PLAYER, "/effect add name:?pr"),
    (PLAYER, "/check dc:?tou"),
    (PLAYER, "/check dc:9 modifiers:?+2 equ"),
    (PLAYER, "/cast spell:Stunbolt force:?"),
    (PLAYER, "/roll pool:pistls"),
    (PLAYER, "/character weapon name:?a"),
    (PLAYER, "/cast spell:?de"),
    (GM, f"/character create name:Pasted stats:{LARGEST_STAT_BLOCK}"),
    (GM, "/gm undo"),
    (GM, f"/effect add name:Smoke modifiers:-2 dice character:{EIGHT_TARGETS}"),
    (GM, f"/resist damage:6P character:{EIGHT_TARGETS}"),
    *[(GM, "/gm undo")] * 2,
    (GM, "/encounter add name:Dock npc:Mage"),
    (GM, "/encounter list"),
    (GM, "/session start"),
    (GM, "/session recap"),
    (GM, "/session end"),
    (PLAYER, "/gear add name:Rope"),
    (PLAYER, "/gear buy name:?ar"),
    (PLAYER, "/character advance improvement:?"),
    (PLAYER, "/power name:Fear target:Boss modifier:20"),
    (GM, "[Resolve]"),
    (PLAYER, "/power name:?"),
    (GM, f"/resist toxin:Neuro-Stun character:{EIGHT_TARGETS}"),
    (PLAYER, "/resist toxin:Narcoject"),
    (GM, "/gm undo"),
    (PLAYER, "/vehicle enter name:Bulldog driver:True who:Möth"),
    (PLAYER, "/vehicle test difficulty:hard"),
    (PLAYER, "/vehicle ram target:Boss speed:30"),
    (PLAYER, "/vehicle exit who:Möth"),
    (GM, "/gm environment conditions:partial light"),
    (GM, "/gm undo"),
]
SR5_STATS = (
    "elf, B 5, A 6, R 5, S 4, W 5, L 5, I 5, C 4, edge 4, armor 12, firearms group 5, athletics group 4, "
    "stealth group 4, close combat group 4, biotech group 4, influence group 3, perception 4, "
    "magic 5, sorcery group 5, conjuring group 5, tradition hermetic, cracking group 5, Hermes Chariot"
)
SR5_STEPS = [
    (PLAYER, "/roll pool:12 [5]"),
    (PLAYER, "[Push the Limit]"),
    (PLAYER, "/roll pool:20 [20] threshold:12"),
    (PLAYER, "[Second Chance]"),
    (GM, "/edge refresh character:Möth"),
    (PLAYER, "/roll pool:sneaking threshold:4"),
    (PLAYER, "/roll pool:?sne"),
    (PLAYER, "/opposed pool:sneaking against:7 [4]"),
    (PLAYER, "/attack target:Boss pool:60 [20] damage:8P"),
    (GM, "[Resolve]"),
    (GM, "/gm undo"),
    (PLAYER, "/attack target:Boss fire:burst range:30"),
    (PLAYER, "/reload ammo:apds"),
    (PLAYER, "/attack target:Boss fire:?"),
    (PLAYER, "/character show"),
    (PLAYER, "/character weapon name:?a"),
    (PLAYER, "/cast spell:Manabolt force:3 target:Boss modifier:20"),
    (GM, "[Resolve]"),
    *[(GM, "/gm undo")] * 2,
    (PLAYER, "/spirit summon type:fire force:1"),
    (GM, "/gm undo"),
    (PLAYER, "/matrix action:Hack on the Fly target:Vault"),
    (GM, "[Resolve]"),
    (PLAYER, "/matrix action:Reboot"),
    (PLAYER, "/matrix action:Status"),
    (PLAYER, "/matrix action:?"),
    (GM, "/host launch host:Vault"),
    (GM, "/gm undo"),
    (GM, "/init next"),
    (GM, "[Attack]"),
    (GM, "/init surprise"),
]
COLD_SUN_STEPS = [
    (PLAYER, "/check dc:15 modifiers:rifle"),
    (PLAYER, "/check dc:defense modifiers:rifle target:Raider 1 damage:2d6"),
    (GM, "/init next"),
]
LIBRARY_STEPS = [(GM, "/init add name:?"), (GM, "/init add name:?foe 9")]


def select_steps(steps, filters):
    """Return the steps that contain any of `filters`, with those that set them up or revert them."""
    groups = []
    for user_index, line in steps:
        if not line.startswith(DEPENDENT_STEPS):
            groups.append([])
        groups[-1].append((user_index, line))
    return [
        step
        for group in groups
        if not filters or any(text in line for text in filters for _, line in group)
        for step in group
    ]


def get_user_id(channel_id, user_index):
    return USER_ID + 10 * channel_id + user_index


def build_step_event(discord, channel_id, user_index, line, last_message):
    """Build the interaction event for the step `line`. A [label] refers to a component of `last_message`."""
    user_id = get_user_id(channel_id, user_index)
    if line.startswith("["):
        label, _, input_text = line[1:].partition("]")
        if input_text.startswith(" ="):
            return discord.build_select_event(channel_id, last_message, label, input_text[2:], user_id)
        if input_text == " form":
            return discord.build_modal_event(channel_id, last_message, label, user_id, **ATTACK_FORM_VALUES)
        if input_text:
            return discord.build_modal_event(
                channel_id, last_message, label, user_id, answer=input_text.strip()
            )
        return discord.build_button_event(channel_id, last_message, label, user_id)
    name, options = parse_command(line)
    focused = next((option for option, value in options.items() if value.startswith("?")), None)
    for option, value in options.items():
        if value == "True":
            options[option] = True
            continue
        options[option] = (
            int(value) if option in INTEGER_OPTIONS and option != focused else value.removeprefix("?")
        )
    return discord.build_command_event(channel_id, name, user=user_id, focused=focused, **options)


async def populate_table(discord, channel_id, combatant_count):
    async def run_step(user_index, line):
        response = await discord.send_interaction(
            build_step_event(discord, channel_id, user_index, line, None)
        )
        assert response["embeds"], response

    await run_step(GM, "/gm claim")
    for user_index, name in ((GM, "Ganger"), (PLAYER, "Möth"), (OTHER_PLAYER, "Wire")):
        await discord.run_command(
            channel_id,
            "character import",
            user=get_user_id(channel_id, user_index),
            file=build_full_save(),
            character=name,
        )
    await run_step(
        PLAYER, "/character weapon name:Ingram pool:automatics damage:5P modes:BF/FA rounds:32 kind:shotgun"
    )
    await run_step(
        GM, "/init add name:Guard count:10 stats:body 4, reaction 3, intuition 3, willpower 3, armor 6/4"
    )
    for number in range(1, 11):
        await run_step(GM, f"/init remove name:Guard {number}")
    await run_step(GM, f"/init add name:Ganger count:{combatant_count - 2}")
    # The template stays out of the fight, where target:Ganger would select the whole batch.
    await run_step(GM, "/character rename character:Ganger name:Boss")
    for number in range(1, combatant_count - 1):  # Copies would share one sheet in memory.
        await run_step(GM, f"/character set character:Ganger {number} stats:money {number}")
    await run_step(GM, "/character create name:Node stats:device 6, analyze 3")
    await run_step(PLAYER, "/character set stats:magic 5, sorcery group 5, summoning 5, tradition hermetic")
    await run_step(
        PLAYER,
        "/character set stats:hacking 4, exploit 4, program stealth 4, device 4",
    )
    await run_step(PLAYER, "/drone launch name:Rotor stats:pilot 3, body 3, armor 6, sensor 3, targeting 3")
    await run_step(PLAYER, "/character weapon name:Gun pool:gunnery damage:6P character:Rotor")
    await run_step(PLAYER, "/character set stats:Powers: Fear, Confusion")
    await run_step(PLAYER, "/init join")
    await run_step(PLAYER, "/init remove name:Rotor")
    await run_step(PLAYER, "/drone launch name:Bulldog")
    await run_step(PLAYER, "/init remove name:Bulldog")
    await run_step(GM, "/init start")


async def populate_sr5_table(discord, channel_id, combatant_count):
    steps = [
        (GM, "/gm claim"),
        (GM, "/gm rules preset:sr5"),
        (GM, f"/character create name:Ganger stats:{SR5_STATS}"),
        (GM, "/character weapon name:Ares Predator V"),
        (GM, f"/init add name:Ganger count:{combatant_count - 2}"),
        (GM, "/character create name:Vault stats:host 4"),
        (GM, "/character rename character:Ganger name:Boss"),
        (OTHER_PLAYER, f"/character create name:Wire stats:{SR5_STATS}"),
        (PLAYER, f"/character create name:Möth stats:{SR5_STATS}"),
        (PLAYER, "/character weapon name:Ingram Smartgun X"),
        (PLAYER, "/init join"),
        (GM, "/init start"),
    ]
    for user_index, line in steps:
        await discord.send_interaction(build_step_event(discord, channel_id, user_index, line, None))


async def populate_cold_sun_table(discord, channel_id, combatant_count):
    """Save 100 full sheets to the GM's library, then switch to Cold Sun and start a fight."""
    await populate_table(discord, channel_id, combatant_count)
    lines = ["/init end"]
    for number in range(100):
        previous_name = f"Foe {number - 1}" if number else "Boss"
        lines += [
            f"/character rename character:{previous_name} name:Foe {number}",
            f"/library save character:Foe {number}",
        ]
    lines += [
        "/gm game game:coldsun",
        "/character set character:Möth stats:rifle +3 +2 equipment, vitality 20, wounds 12",
        f"/init add name:Raider count:{combatant_count} stats:vitality 999, wounds 9, defense 5",
        "/init start",
    ]
    for line in lines:
        await discord.send_interaction(build_step_event(discord, channel_id, GM, line, None))
