"""Resolving entered names to users, characters and other named rows."""

import re
from collections.abc import Callable, Iterable
from typing import Protocol

from bot.core.name_matching import find_exact_name, to_name_key
from bot.table.state import Table
from bot.table.visibility import Participant

# A comma or semicolon outside parentheses, the word "and", or the boundary between two mentions.
_NAME_SEPARATOR = re.compile(r"[,;](?![^(]*\))(?: ?and\b)?| and |(?<=>) ?(?=<@)")


class Named(Protocol):
    @property
    def name(self) -> str: ...


def build_name_index[NamedT: Named](
    items: Iterable[NamedT], is_secret: Callable[[NamedT], bool]
) -> dict[str, NamedT]:
    """Index `items` by name. A player's item that has a secret item's name gets the key `Name (player)`."""
    all_items = list(items)
    secret_name_keys = {to_name_key(item.name) for item in all_items if is_secret(item)}
    index = {}
    for item in all_items:
        if secret_name_keys and to_name_key(item.name) in secret_name_keys and not is_secret(item):
            index[f"{item.name} (player)"] = item
        else:
            index[item.name] = item
    return index


def find_in_index[NamedT: Named](name: str, index: dict[str, NamedT]) -> NamedT | None:
    return index.get(name) or index.get(find_exact_name(name, index) or "")


def parse_name_list(input_text: str) -> list[str]:
    """Split a list of names: `Guard 1, 2 and Wire` gives `Guard 1`, `Guard 2` and `Wire`."""
    names: list[str] = []
    for segment in _NAME_SEPARATOR.split(input_text):
        name = segment.strip()
        if not name:
            continue
        starts_with_number = re.match(r"\d+(?: |\(|$)", name)
        base_name_match = re.match(r"(.+?) \d", names[-1]) if names and starts_with_number else None
        names.append(f"{base_name_match[1]} {name}" if base_name_match else name)
    return names


def parse_participant(name: str) -> Participant:
    """Return a participant with no character: a user id with an empty name for a mention, or a bare name."""
    mention = re.fullmatch(r"<@!?(\d{1,19})>", name)
    if mention and int(mention[1]) < 2**63:
        return Participant("", int(mention[1]))
    return Participant(name.removeprefix("@"))


def is_invoking_user(table: Table, participant: Participant) -> bool:
    invocation = table.invocation
    if participant.player_id or participant.character_id:
        return participant.player_id == invocation.user_id
    return bool(find_exact_name(participant.name, (invocation.user_name, *invocation.user_aliases)))
