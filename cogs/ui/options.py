"""Slash command options, declared as `Annotated[type, Option]` and validated again on receipt."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import discord
from discord import AppCommandOptionType, app_commands

from bot.core.errors import UserError
from bot.core.formatting import format_list, truncate_text
from bot.core.name_matching import (
    MAX_NAME_LENGTH,
    find_exact_name,
    normalize_text,
    to_name_key,
    to_search_key,
)
from bot.core.stat_reports import MAX_STAT_BLOCK_LENGTH
from bot.table import character_search
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.visibility import Visibility

Suggestion = tuple[str, str | int]  # (label, complete option value)
SuggestionProvider = Callable[[Table, str, app_commands.Namespace], Iterable[Suggestion]]


class Option(app_commands.Transformer[Any]):
    """Base class of options. It accepts any value."""

    suggestion_provider: SuggestionProvider | None = None
    needs_library = False  # Whether the user's library must be attached to the table.

    def __init__(
        self, description: str, option_type: AppCommandOptionType = AppCommandOptionType.string
    ) -> None:
        self.description = description
        self._option_type = option_type

    @property
    def type(self) -> AppCommandOptionType:
        return self._option_type

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value  # `parse_value` runs later, inside the shared error handler.

    def parse_value(self, name: str, value: Any) -> Any:
        """Return the handler's argument for `value` of option `name`. Raise `UserError` if it is invalid."""
        return value


class BooleanOption(Option):
    def __init__(self, description: str) -> None:
        super().__init__(description, AppCommandOptionType.boolean)


class TextOption(Option):
    def __init__(
        self,
        description: str,
        suggestion_provider: SuggestionProvider | None = None,
        max_length: int = MAX_NAME_LENGTH,
    ) -> None:
        super().__init__(description)
        self.suggestion_provider = suggestion_provider
        self._max_length = max_length

    def normalize_value(self, value: str) -> str:
        return normalize_text(value)

    def parse_value(self, name: str, value: str) -> str:
        text = self.normalize_value(value)
        if len(text) > self._max_length:
            raise UserError(
                f"The {name} option is too long: it has {len(text):,} characters, "
                f"and the most is {self._max_length:,}."
            )
        return text


class StatBlockOption(TextOption):
    """The `stats` option, which keeps its line breaks and tabs."""

    def __init__(self, description: str) -> None:
        super().__init__(description, max_length=MAX_STAT_BLOCK_LENGTH)

    def normalize_value(self, value: str) -> str:
        return normalize_lines(value)


class HintedTextOption(TextOption):
    """Text whose suggestions are labelled `value · hint`. A pasted command sends that label as the value."""

    def parse_value(self, name: str, value: str) -> str:
        return super().parse_value(name, value.partition(" · ")[0])


class NameOption(TextOption):
    def parse_value(self, name: str, value: str) -> str:
        text = super().parse_value(name, value)
        if not to_name_key(text):
            raise UserError(f"The {name} option is blank. Please include a letter or a number.")
        return text


class IntegerOption(Option):
    def __init__(
        self,
        description: str,
        minimum: int,
        maximum: int,
        suggestion_provider: SuggestionProvider | None = None,
        registered_minimum: int | None = None,
    ) -> None:
        """`registered_minimum` is sent to Discord instead of `minimum`, if another game accepts less."""
        super().__init__(description, AppCommandOptionType.integer)
        self._registered_minimum = minimum if registered_minimum is None else registered_minimum
        self._minimum, self._maximum = minimum, maximum
        self.suggestion_provider = suggestion_provider

    @property
    def min_value(self) -> int:
        return self._registered_minimum

    @property
    def max_value(self) -> int:
        return self._maximum

    def parse_value(self, name: str, value: int) -> int:
        if not self._minimum <= value <= self._maximum:
            raise UserError(
                f"The {name} option must be from {self._minimum} to {self._maximum}, not {value}."
            )
        return value


class ChoiceOption(Option):
    """One of a fixed set of strings or `StrEnum` members."""

    def __init__(self, description: str, choices: Iterable[str]) -> None:
        super().__init__(description)
        self._choices_by_name = {str(choice): choice for choice in choices}

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [app_commands.Choice(name=choice, value=choice) for choice in self._choices_by_name]

    def parse_value(self, name: str, value: str) -> str:
        if value not in self._choices_by_name:
            accepted_values = format_list(self._choices_by_name, "or")
            raise UserError(f"The {name} option must be {accepted_values}, not “{truncate_text(value, 40)}”.")
        return self._choices_by_name[value]


class AutocompleteChoiceOption(ChoiceOption):
    """A choice offered through autocomplete, so that another game's variant can accept other values."""

    def __init__(self, description: str, choices: Iterable[str]) -> None:
        super().__init__(description, choices)
        self.suggestion_provider = build_example_suggester(*self._choices_by_name)

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return []

    def parse_value(self, name: str, value: str) -> str:
        return super().parse_value(name, find_exact_name(value, self._choices_by_name) or value)


def normalize_lines(text: str) -> str:
    """Return `text` with LF line breaks and no control or invisible characters. Its layout is kept."""
    return re.sub(r"\S+", lambda word: normalize_text(word[0]), "\n".join(text.splitlines())).strip()


def filter_matching_names(query: str, names: Iterable[str]) -> list[str]:
    """Return the `names` that contain `query`, with prefix matches first."""
    search_key = to_search_key(query)
    matching_names = (name for name in names if search_key in to_search_key(name))
    return sorted(matching_names, key=lambda name: not to_search_key(name).startswith(search_key))


def build_name_suggester(list_names: Callable[[Table], Iterable[str]]) -> SuggestionProvider:
    """Return a provider that suggests the matching names from `list_names(table)`."""
    return lambda table, query, _: [(name, name) for name in filter_matching_names(query, list_names(table))]


def build_example_suggester(*examples: str) -> SuggestionProvider:
    """Return a provider that suggests the matching `examples`, or the query itself if none matches."""
    return lambda table, query, _: [
        (example, example) for example in filter_matching_names(query, examples) or [query.strip()]
    ]


def _list_controlled_names(table: Table) -> list[str]:
    return [
        name
        for name, character in character_search.index_visible_characters(table).items()
        if can_control(table, character.participant)
    ]


ActingCharacterOption = Annotated[
    str, TextOption("Who, if not your active character", build_name_suggester(_list_controlled_names))
]
ViewedCharacterOption = Annotated[
    str,
    TextOption(
        "Whose, if not your active character's", build_name_suggester(character_search.list_readable_names)
    ),
]
LabelOption = Annotated[str, TextOption("What the roll is for")]
VisibilityOption = Annotated[
    Visibility,
    ChoiceOption("Who sees it: everyone, me, gm (you and the GMs) or blind (GMs alone)", Visibility),
]


def build_list_suggester(list_names: Callable[[Table], Iterable[str]]) -> SuggestionProvider:
    """Return a provider that completes the last name in a comma- or semicolon-separated list."""

    def suggest_names(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
        last_item = re.split(r"[,;] *", query)[-1]
        prefix = query.removesuffix(last_item)
        listed_names = {name.strip() for name in re.split("[,;(]", prefix)}
        matching_names = filter_matching_names(last_item, list_names(table))
        values = [prefix + name for name in matching_names if name not in listed_names]
        if not values and "(" in last_item:
            values = [query.strip()]
        return [(value, value) for value in values]

    return suggest_names
