"""Checks that messages name only commands and options that exist."""

import ast
import re
from pathlib import Path

import pytest

from tests.harness import list_commands, parse_command
from tests.test_random_play import COMMANDS_BY_SECTION, is_user_error

ROOT = Path(__file__).parents[1]
# A command, its next word, and the rest of the clause. A path or a fraction has a character before the slash.
COMMAND_PATTERN = re.compile(r"(?<![^\s`(“])/([a-z]+)\b(?!/)(?: ([a-z]+)\b(?!:))?([^/.;]*)")
OPTION_VALUE_PATTERN = re.compile(r"(?<![^\s`])([a-z]+):(?=[^\s*])")
OPTION_NAME_PATTERN = re.compile(r"\b[Tt]he `?([a-z]+)`? option\b|\b(?:with|in) `?(character|who)`?[.,]")


def iter_message_texts(node):
    """Yield the string literals in `node`, except docstrings. An f-string's fields become `{}`."""
    match node:
        case ast.Expr(value=ast.Constant()):
            pass
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
        case ast.Constant(value=str(text)):
            yield text
        case _:
            for child in ast.iter_child_nodes(node):
                yield from iter_message_texts(child)


def list_option_names(text):
    return ["".join(groups) for groups in OPTION_NAME_PATTERN.findall(text)]


def list_unknown_references(text, options_by_command):
    """Return the commands and options in `text` that `options_by_command` lacks."""
    all_options = set().union(*options_by_command.values())
    references = [name for name in list_option_names(text) if name not in all_options]
    for first_word, second_word, clause in COMMAND_PATTERN.findall(text):
        name = first_word if first_word in options_by_command else f"{first_word} {second_word}".strip()
        if name in options_by_command:
            options = OPTION_VALUE_PATTERN.findall(clause)
            references += [
                f"/{name} {option}" for option in options if option not in options_by_command[name]
            ]
        elif not any(command.startswith(f"{name} ") for command in options_by_command):
            references.append(f"/{name}")
    return references


@pytest.fixture
def options_by_command(harness):
    return {
        command.qualified_name: {option.name for option in command.parameters}
        for command in list_commands(harness)
    }


async def test_unknown_commands_and_options_are_detected(options_by_command):
    text = "Use /init begin, /roll pool:5 target:Ann, /dance, `/init join` or the colour option."
    assert list_unknown_references(text, options_by_command) == [
        "colour",
        "/init begin",
        "/roll target",
        "/dance",
    ]


async def test_string_literals_name_only_existing_commands_and_options(options_by_command):
    paths = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
    unknown_references = [
        (path.name, reference, text)
        for path in paths
        if "demo" not in path.relative_to(ROOT).parts  # The demo has URL paths.
        for text in iter_message_texts(ast.parse(path.read_text("utf-8")))
        for reference in list_unknown_references(text, options_by_command)
    ]
    assert unknown_references == []


@pytest.mark.parametrize(("game", "preset"), [("", "house"), ("sr5 ", "sr5")])
async def test_errors_name_only_options_of_the_failed_command(gm, options_by_command, game, preset):
    await gm(f"/gm rules preset:{preset}")
    unknown_options = set()
    error_count = 0
    for line in COMMANDS_BY_SECTION[f"{game}anyone"]:
        name, options = parse_command(line.format(n=3, who="Ann", other="Bob"))
        required_options = {
            option.name: options[option.name]
            for option in gm.harness.get_command(name).parameters
            if option.required
        }
        if name.startswith(("character", "library", "privacy")) or {"member", "player", "file"} & {*options}:
            continue  # The GM must stay without an active character, and these need no Discord object.
        response = await gm(" ".join([f"/{name}", *map(":".join, required_options.items())]))
        if not response.result.modal and is_user_error(response):
            error_count += 1
            advised_options = set(list_option_names(response.text))
            unknown_options |= {
                (name, option, response.text) for option in advised_options - options_by_command[name]
            }
    assert error_count > 20 and not unknown_options
