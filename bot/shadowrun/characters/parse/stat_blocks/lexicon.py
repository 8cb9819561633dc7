"""One edition's stat block vocabulary and ware, from its stat_blocks.toml."""

import re
from functools import cache, cached_property

import msgspec

from bot.core.name_matching import to_name_key
from bot.core.value import ValueObject
from bot.shadowrun.characters.parse.names import get_stats_by_alias
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.rules.skills import Stat, load_skill_table
from bot.shadowrun.dice.rules.editions import Edition


class BoneLacing(ValueObject, frozen=True):
    armor: tuple[int, ...]  # In the order of the sheet's `armor_stats`.
    resistance_dice: int


class Lexicon(ValueObject, frozen=True, dict=True, gc=True):
    edition: Edition
    labels: dict[str, str]  # Comma-separated, by `Stat`, `Figure` or `LimitType`.
    foreign_markers: dict[str, tuple[int, str]]  # As `vocabulary.FOREIGN_MARKERS`.
    syntax_hint: str
    armor_example: str
    max_skill_rating: int
    min_suspected_pool: int  # A lower number after a skill is not reported as a possible dice pool.
    device_rating_stats: tuple[Stat, ...]  # The stats that `commlink 3` sets.
    initiative_ware_stat: Stat  # The stat that `vocabulary.INITIATIVE_WARE` raises above 1.
    initiative_ware_example: str
    bone_lacing: dict[str, BoneLacing]  # By material.
    # Patterns and their replacements, applied in order before a block is tokenized.
    rewrites: tuple[tuple[str, str], ...] = ()
    negative_qualities: tuple[str, ...] = ()  # In addition to `vocabulary.NEGATIVE_QUALITIES`.
    weapon_patterns_by_skill: dict[str, str] = {}  # Tried before `vocabulary.WEAPON_PATTERNS_BY_SKILL`.
    modifiers_by_quality: dict[str, dict[str, int]] = {}
    attributes_by_ware: dict[str, Stat] = {}  # A warning names the ware if the attribute is not augmented.
    unapplied_names: tuple[str, ...] = ()  # Further ware, powers and qualities that a warning names.
    stores_essence: bool = False  # Whether `Sheet.essence` is set, as well as Essence Lost.
    has_limit_notation: bool = False  # `Pistols 9 [5]` is a dice pool and its limit.

    @cached_property
    def figures_by_label(self) -> dict[str, str]:
        return {
            **{to_name_key(alias): name for alias, name in get_stats_by_alias(self.edition).items()},
            **vocabulary.COMMON_FIGURES_BY_LABEL,
            **vocabulary.index_names(self.labels),
        }

    @cached_property
    def groups_by_label(self) -> dict[str, str]:
        return {
            to_name_key(name + suffix): name
            for name in load_skill_table(self.edition).groups
            for suffix in ("", "group", "skill group", "SG", "grp")
        }

    @cached_property
    def skill_labels(self) -> frozenset[str]:
        skill_keys = map(to_name_key, load_skill_table(self.edition).skills)
        return frozenset((*skill_keys, *self.groups_by_label, *vocabulary.CRITTER_SKILLS))

    @cached_property
    def foreign_patterns(self) -> dict[str, tuple[int, list[re.Pattern[str]]]]:
        """The minimum number of matching patterns, and the patterns, by the message of their refusal."""
        markers = self.foreign_markers | vocabulary.FOREIGN_MARKERS
        return {
            message: (minimum, [re.compile(rf"(?i)\b(?:{text})(?![a-z])") for text in texts.split(", ")])
            for message, (minimum, texts) in markers.items()
        }


@cache
def load_lexicon(edition: Edition) -> Lexicon:
    return msgspec.convert({"edition": edition, **edition.read_toml("stat_blocks")}, Lexicon)
