"""Checks the command tree against Discord's limits, /help and the docs."""

import re
from pathlib import Path

import pytest

from cogs.help import HELP_PAGES
from tests.harness import (
    KESTREL_STATS,
    MAGE_STATS,
    get_message_text,
    list_commands,
    parse_command,
    start_harness,
)
from tests.scripted_dice import ScriptedDice

ROOT = Path(__file__).parents[1]
DOCUMENT_PATHS = [
    ROOT / "README.md",
    *sorted(ROOT.glob("bot/demo/scenarios/*.toml")),
    ROOT / "cogs/help.toml",
    *sorted(ROOT.glob("docs/*.md")),
]
COMMAND_PATTERN = re.compile(r"`(/(?!etc|opt|var|usr)[a-z][^`]*)`")
COMMAND_LINES_BY_PATH = {path: COMMAND_PATTERN.findall(path.read_text("utf-8")) for path in DOCUMENT_PATHS}
TECHNOMANCER_STATS = (
    "resonance 4, tasking group 3, software 3, exploit 3, program stealth 3, attack 3, first aid 2"
)
SR5_TEXTS = [
    *(page["sr5"]["text"] for page in HELP_PAGES.values() if "sr5" in page),
    *(path.read_text("utf-8") for path in DOCUMENT_PATHS if path.stem.startswith(("fifth-edition", "sr5"))),
]
SR4_TEXTS = [
    *(section["text"] for page in HELP_PAGES.values() for section in (page, page.get("coldsun", page))),
    *(
        path.read_text("utf-8")
        for path in DOCUMENT_PATHS
        if not path.stem.startswith(("fifth-edition", "sr5", "help"))
    ),
]
SR5_STATS = (
    "elf, body 4, agility 5, reaction 4, strength 3, charisma 3, intuition 4, logic 2, willpower 3, edge 3, "
    "pistols 4, stealth group 2, first aid 2, armor 12"
)
# An example that matches the pattern needs the command to run first.
SR5_SETUP_LINES = [
    ("use:defend", "/init surprise ambushers:NPCs"),
    ("/init interrupt", "/init start"),
    ("damage:burning", "/effect add name:burning"),
    ("^/(cast|odds cast|spirit)", f"/character set stats:{MAGE_STATS}, alchemy 4"),
    ("Lookout$", "/init add name:Lookout initiative:1 stats:body 3, willpower 3"),
    ("trigger:", "/init end"),
    ("^/(thread|sprite)", "/character set stats:resonance 4, software 5, tasking group 4"),
    ("^/(matrix|mode|drone)", "/character set stats:Hermes Chariot, hacking 5"),
    ("Spike", "/character set stats:device rating 3 character:Ganger 1"),
    ("Status character:Wire", "/character set stats:Hermes Chariot character:Wire"),
    ("target:Vault|^/host", "/init add name:Vault initiative:1 stats:host 3"),
    ("remote name:|drone:", "/drone launch name:Doberman"),
    ("^/power", "/character set stats:magic 4, Powers: Fear character:Ganger 1"),
]


def list_examples(texts):
    """Return the command lines in `texts` that have options."""
    return sorted(
        {line for text in texts for line in COMMAND_PATTERN.findall(text) if parse_command(line)[1]}
    )


def validate_and_measure_command(node):
    """Assert Discord's limits on `node` and its options, and return their total character count."""
    assert re.fullmatch(r"[a-z]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100 and "…" not in node["description"], node
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25 and not (choices and node.get("autocomplete"))
    required_flags = [bool(option.get("required")) for option in options]
    assert required_flags == sorted(required_flags, reverse=True)
    character_count = (
        len(node["name"])
        + len(node["description"])
        + sum(len(choice["name"]) + len(choice["value"]) for choice in choices)
    )
    return character_count + sum(map(validate_and_measure_command, options))


async def test_every_command_is_within_discord_limits(harness):
    tree = harness.env.bot.tree
    for command in tree.get_commands():
        payload = command.to_dict(tree)
        assert validate_and_measure_command(payload) <= 8000
        assert (payload["contexts"], payload["integration_types"]) == ([0, 1], [0])  # No user install.


async def test_every_autocomplete_returns_valid_choices_for_any_user_and_query(harness, gm, kestrel, bob):
    await kestrel("/character weapon name:Ruger pool:pistols damage:6P")
    for command in list_commands(harness):
        for option in (parameter.name for parameter in command.parameters if parameter.autocomplete):
            for user, query in ((kestrel, ""), (gm, "e"), (bob, "(+\\ ²" + "1+" * 47)):
                suggestions = await user.get_suggestions(command.qualified_name, option, query)
                assert len(suggestions) <= 25 and all(
                    0 < len(text) <= 100 for pair in suggestions.items() for text in pair
                )


async def test_help_describes_every_command(harness, gm, ann):
    pages = []
    for preset in ("house", "sr5"):
        await gm(f"/gm rules preset:{preset}")
        response = await ann("/help")
        for topic in response.choices["More topics"]:
            pages.append((await ann.select_option(response, topic)).text)
    assert all(
        f"**/{command.qualified_name}**: {command.description}" in "".join(pages)
        for command in list_commands(harness)
    )


@pytest.mark.parametrize(
    ("preset", "page", "clicks", "expected_text"),
    [
        ("house", "A first fight", [("ann", "Join"), ("gm", "Start")], "Turn 1"),
        ("house", "A first spell", [("gm", "Resolve")], "Lookout"),
        ("house", "A first hack", [("ann", "Roll")], "Exploit 5 + Hacking 5"),
        ("sr5", "A first fight", [("ann", "Join"), ("gm", "Start")], "Turn 1"),
        ("sr5", "A first spell", [("gm", "Resolve")], "Lookout"),
        ("sr5", "A first hack", [("gm", "Resolve")], "Logic 5 + Hacking 5"),
    ],
)
async def test_help_tutorial_runs_from_empty_table(harness, ann, preset, page, clicks, expected_text):
    await harness.gm("/gm claim")
    await harness.gm(f"/gm rules preset:{preset}")
    await harness.gm("/gm remove", member=harness.gm.member)
    text = (await ann.click_button(await ann("/help"), page)).text
    harness.dice.default_face = 5
    for role, line in re.findall(r"\*\*(GM|Player):\*\* `(.*)`", text):
        user = harness.gm if role == "GM" else ann
        assert (await user(line)).message.embeds
    for user_name, label in clicks:
        response = await getattr(harness, user_name).click_button(harness.latest_public_message, label)
    assert expected_text in "".join(map(get_message_text, response.messages))


async def test_docs_reference_only_existing_commands_and_list_every_option(harness):
    names = {command.qualified_name for command in harness.env.bot.tree.walk_commands()}
    assert {parse_command(line)[0] for lines in COMMAND_LINES_BY_PATH.values() for line in lines} <= names
    reference = (ROOT / "docs/commands.md").read_text("utf-8")
    for command in list_commands(harness):
        options = " ".join(
            option.name if option.required else f"[{option.name}]" for option in command.parameters
        )
        assert f"| `/{command.qualified_name}` | {options} | {command.description} |" in reference


@pytest.mark.parametrize("line", list_examples(SR4_TEXTS))
async def test_every_example_runs(tmp_path, line):
    async with start_harness(tmp_path / "edgewise.db", ScriptedDice(default_face=5)) as harness:
        gm, ann = harness.gm, harness.ann
        await ann(
            "/character create name:Kestrel",
            stats=f"{KESTREL_STATS}, locksmith 3, {MAGE_STATS}, {TECHNOMANCER_STATS}",
        )
        await harness.bob("/character create name:Wire stats:edge 2, reaction 3, intuition 3")
        setup_lines = [
            "/gm claim",
            "/character weapon name:Ruger pool:pistols damage:6P",
            "/damage boxes:2",
            "/init join",
            "/extended start name:Maglock pool:6 threshold:12 interval:1h",
            "/init add name:Ganger initiative:5 count:2",
        ]
        setup_lines += [
            f"/character create name:{name} stats:device 3, body 3, willpower 3, initiative 6"
            for name in ("Archive", "Vault", "Lookout", "Thug")
            if f":{name}" in line and "create" not in line
        ]
        if line.startswith("/vehicle"):
            setup_lines += [
                "/drone launch name:Bulldog character:Kestrel",
                "/vehicle enter name:Bulldog driver:True who:Kestrel",
            ]
        if "name:Dockside" in line:
            setup_lines += [f"/encounter add name:Dockside npc:{name}" for name in ("Mage", "Ganger")]
        if "/gear" in line or "Mama Wren" in line:
            await harness.bob("/character create name:Moth")
            setup_lines += [
                "/character use character:Kestrel",
                "/character set stats:nuyen 9000 character:Kestrel",
                "/gear add name:Medkit character:Kestrel",
                "/gear add name:Carbine character:Kestrel",
                "/character contact name:Mama Wren character:Kestrel",
            ]
        for setup_line in setup_lines:
            await ann(setup_line)
        await ann("/gm add", member=gm.member)
        await ann("/ledger award karma:10 nuyen:900")
        await ann("/mode mode:astral" if "mode:physical" in line else "/roll pool:5")
        needs_cold_sun_sheets = (
            bool(re.search(r"rifle, |name:rifle|target:Raider|^/rest .*boxes:", line))
            and "stats:" not in line
        )
        is_cold_sun = needs_cold_sun_sheets or "vitality" in line or "Raider" in line
        if "coldsun" in line or "preset:sr5" in line or is_cold_sun:
            await ann("/init end")
        if is_cold_sun:
            await ann("/gm game game:coldsun")
        if needs_cold_sun_sheets:
            await ann("/init add name:Raider stats:rifle +1, vitality 9, defense 9")
            await ann("/character set stats:rifle +3, vitality 9 character:Kestrel")
            await ann("/character weapon name:rifle damage:2 character:Kestrel")
            await ann("/damage boxes:2 character:Kestrel")
        response = await ann(line)
        assert response.message.embeds, response.text


@pytest.mark.parametrize("line", list_examples(SR5_TEXTS))
async def test_every_fifth_edition_example_runs(harness, line):
    ann = harness.ann
    await harness.gm("/gm claim")
    await harness.gm("/gm rules preset:sr5")
    await ann("/character create name:Kestrel", stats=SR5_STATS)
    await harness.bob("/character create name:Wire stats:edge 2, reaction 3, intuition 3")
    await harness.gm("/gm add", member=ann.member)
    for setup_line in (
        "/character weapon name:Ingram Smartgun X",
        "/damage boxes:2",
        "/ledger award karma:30 nuyen:9000",
    ):
        await ann(setup_line)
    await harness.gm("/init add name:Ganger count:2")
    if not line.startswith("/init join"):
        await ann("/init join")
    for pattern, setup_line in SR5_SETUP_LINES:
        if re.search(pattern, line):
            await ann(setup_line)
    response = await ann(line)
    assert response.message.embeds, response.text
