"""The options that Shadowrun's commands share, and their autocomplete."""

import re
from collections.abc import Iterator
from typing import Annotated

from discord import app_commands

from bot.core.formatting import format_count
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.shadowrun.characters.parse.pool_limits import LIMIT_TYPES_BY_NAME, append_limit
from bot.shadowrun.characters.parse.pools import validate_unambiguous_pool
from bot.shadowrun.characters.rules.limits import MAX_PASSES, MAX_RATING
from bot.shadowrun.characters.rules.skills import ATTRIBUTE_TESTS, ATTRIBUTES, load_skill_table
from bot.shadowrun.dice.rules.limits import MAX_LIMIT
from bot.shadowrun.dice.views import project_edition, project_thresholds
from bot.shadowrun.sheets.views import project_pool_names, project_pool_size
from bot.table import character_search, fights
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.ui.options import (
    BooleanOption,
    HintedTextOption,
    IntegerOption,
    StatBlockOption,
    Suggestion,
    SuggestionProvider,
    TextOption,
    build_name_suggester,
    filter_matching_names,
)

SUGGESTED_INTERVALS = (
    "1 Complex Action",
    "1 pass",
    "1 combat turn",
    "1 minute",
    "10 minutes",
    "30 minutes",
    "1 hour",
    "1 day",
    "1 week",
    "1 month",
)


class PoolTextOption(HintedTextOption):
    def parse_value(self, name: str, value: str) -> str:
        return validate_unambiguous_pool(super().parse_value(name, value))


def _iter_pool_suggestions(table: Table, participant: Participant, query: str) -> Iterator[Suggestion]:
    """Yield valid pools for `query`, each labelled with its size.

    The order is `query` itself, programs and device stats (only after a "+"), trained skills, then all other
    names. After a "[", the names are those of limits.
    """
    prefix, last_term = re.fullmatch(r"(.*\+ *|)(.*)", query, re.DOTALL).groups()  # type: ignore[union-attr]
    sheet_names = project_pool_names(participant, table)
    names = filter_matching_names(last_term, sheet_names.equipment) if prefix else []
    names += filter_matching_names(last_term, sheet_names.skills)
    rulebook_skills = sorted(load_skill_table(project_edition(table)).skills)
    names += filter_matching_names(last_term, [*ATTRIBUTE_TESTS, *rulebook_skills, *ATTRIBUTES.values()])
    values = dict.fromkeys(prefix + name for name in names)
    if open_limit := re.fullmatch(r"([^[]*)\[([^]]*)", query):
        limit_names = filter_matching_names(open_limit[2], LIMIT_TYPES_BY_NAME)
        values |= dict.fromkeys(append_limit(open_limit[1].strip(), name) for name in limit_names)
    if not any(value.casefold() == query.casefold() for value in values):
        values = {query.strip(): None} | values
    for value in values:
        pool_size = project_pool_size(value, participant, table)
        if pool_size is not None:
            yield f"{value} · {format_count(pool_size, 'die', 'dice')}", value


def suggest_pool(table: Table, query: str, namespace: app_commands.Namespace) -> Iterator[Suggestion]:
    return _iter_pool_suggestions(table, fights.get_acting_participant(table, namespace.character), query)


def suggest_opposing_pool(
    table: Table, query: str, namespace: app_commands.Namespace
) -> Iterator[Suggestion]:
    opponent = character_search.find_by_name(table, namespace.opponent or "")
    return _iter_pool_suggestions(table, (opponent or table.invocation).participant, query)


def build_threshold_suggester(extended: bool) -> SuggestionProvider:
    def suggest_threshold(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
        if query.strip().isdecimal():
            return [(query, query)]
        threshold_by_name = project_thresholds(table, extended)
        return [
            (f"{name} · {threshold_by_name[name]}", name.lower())
            for name in filter_matching_names(query, threshold_by_name)
        ]

    return suggest_threshold


def suggest_interval(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    return [
        (interval, interval)
        for interval in dict.fromkeys([query.strip(), *filter_matching_names(query, SUGGESTED_INTERVALS)])
    ]


PoolOption = Annotated[
    str, PoolTextOption("Such as 12, 5 + 4 - 2, or pistols +2 smartlink", suggest_pool, MAX_EXPRESSION_LENGTH)
]
OpposingPoolOption = Annotated[
    str, PoolTextOption("The other side's pool", suggest_opposing_pool, MAX_EXPRESSION_LENGTH)
]
OpponentOption = Annotated[
    str,
    TextOption(
        "The other side: a name, a character or an @mention", build_name_suggester(fights.list_target_names)
    ),
]
GroupSizeOption = Annotated[int, IntegerOption("How many NPCs stand on the other side", 1, 100)]
ThresholdOption = Annotated[
    str,
    HintedTextOption(
        "Hits needed: a number, or easy, average, hard or extreme", build_threshold_suggester(extended=False)
    ),
]
TaskThresholdOption = Annotated[
    str,
    HintedTextOption(
        "Hits needed in all: a number, or easy, average, hard or extreme",
        build_threshold_suggester(extended=True),
    ),
]
IntervalOption = Annotated[
    str, TextOption("Game time for each roll, such as 30 min or combat turn", suggest_interval)
]
RushOption = Annotated[bool, BooleanOption("Halve the interval; twos count toward a glitch too")]
MaxRollsOption = Annotated[int, IntegerOption("The most rolls allowed", 1, 1000)]
EdgeOption = Annotated[bool, BooleanOption("Spend Edge before the roll, even on an empty pool")]
LimitOption = Annotated[
    int, IntegerOption("Fifth edition: the most hits that count, or 0 for none", 0, MAX_LIMIT)
]
ModifierOption = Annotated[int, IntegerOption("Dice to add or take away", -MAX_RATING, MAX_RATING)]
StatsOption = Annotated[
    str, StatBlockOption("A stat block, or such as: ork, agility 5, pistols 4 (revolvers), edge 3")
]
PassesOption = Annotated[int, IntegerOption("Initiative passes", 1, MAX_PASSES)]
DamageOption = Annotated[str, TextOption("The damage value, such as 5P, 6S(e) or 10P (-2/m)")]
ApOption = Annotated[str, TextOption("Armour penetration, such as -1")]
MeleeOption = Annotated[bool, BooleanOption("Whether it is a melee weapon")]
CoverOption = Annotated[
    int, IntegerOption("The target's cover: 2 for partial, 4 for good", -MAX_RATING, MAX_RATING)
]
