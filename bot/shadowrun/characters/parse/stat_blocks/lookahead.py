"""The predicates with which the grammar decides where a heading, a name or an item ends."""

import re

from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.cursor import Cursor
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon
from bot.shadowrun.characters.parse.stat_blocks.tables import is_table_start
from bot.shadowrun.characters.parse.stat_blocks.tokens import TokenKind
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import (
    SECTIONS_BY_HEADING,
    TEXT_FIELDS_BY_LABEL,
    Section,
)
from bot.shadowrun.characters.rules.skills import Stat

_NUMERIC_BRACKET_PATTERN = re.compile(r"(?i).(?:ballistic |B ?)?[0-9]+(?: ?[/,].*)?.")
_POINT_COST_PATTERN = re.compile(r"(?i).-?[0-9]+ ?BP.")
# Headings that are also the names of entries, as in `spells 4`.
_RATED_HEADINGS = ("armor", "armour", "spells", "contacts", "commlink", "attack")


class Lookahead(Cursor):
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        super().__init__(text, lexicon)
        self.known_names = (
            lexicon.figures_by_label,
            lexicon.skill_labels,
            TEXT_FIELDS_BY_LABEL,
            vocabulary.KEYWORDS,
        )
        self.is_multiline = "\n" in text
        self.section = Section.STATS
        self.is_inline_list = False  # The section's entries begin on the line of its heading.
        self.has_commas = False  # The section has had a comma between entries.

    def match_heading(self, start: int) -> tuple[Section, str, int] | None:
        """Return the section, the heading's text, and the index of its content."""
        end = self.match_phrase(start, SECTIONS_BY_HEADING)
        if not end:
            return None
        key = self.get_key(start, end)
        bracket_end = self.skip_token(end, TokenKind.BRACKET)
        content_index = self.skip_token(bracket_end, TokenKind.COLON)
        has_dash = self.get_token(content_index).text == "-" and not self.starts_line(content_index)
        if has_dash and self.starts_line(start) and self.has_kind(content_index + 1, TokenKind.WORD):
            content_index += 1  # As in `Spells - Stunbolt`.
        if key in _RATED_HEADINGS and self._has_number(end):
            return None
        bracket = self.get_text(end, bracket_end)
        is_alone = self.starts_line(start) and self.starts_line(content_index) and self.is_multiline
        is_spell_or_power = key == "armor" and self.section in (Section.SPELLS, Section.POWERS)
        is_unambiguous = key.endswith(vocabulary.UNAMBIGUOUS_HEADING_SUFFIXES) and not self._has_number(end)
        is_marked = content_index > bracket_end or is_unambiguous or _POINT_COST_PATTERN.fullmatch(bracket)
        is_item = is_spell_or_power or (bracket and key in _RATED_HEADINGS)
        if not is_marked and (is_item or not is_alone):
            return None
        section = SECTIONS_BY_HEADING[key]
        if section is Section.SKILLS and re.search(r"(?i)pool|dice|rating", bracket):
            section = Section.POOLS if re.search(r"(?i)pool|dice", bracket) else Section.RATINGS
        return section, self.get_text(start, end), content_index

    def match_weapon_header(self, start: int) -> tuple[tuple[str, ...], int] | None:
        """Match a header such as `Weapon Pool DMG AP`. Return its fields and its end index."""
        index = self.match_phrase(start, ("weapon", "weapons"))
        fields: list[str] = []
        while index:
            column_start = self.skip_token(index, TokenKind.SEPARATOR)
            end = self.match_phrase(column_start, vocabulary.WEAPON_FIELDS_BY_COLUMN)
            field = vocabulary.WEAPON_FIELDS_BY_COLUMN[self.get_key(column_start, end)] if end else None
            if not field or field in fields:
                return (tuple(fields), index) if "damage" in fields and len(fields) > 1 else None
            fields.append(field)
            index = end
        return None

    def is_rated_name(self, start: int) -> bool:
        """Return whether a stat or a skill starts at `start`, with a number after it."""
        end = self.match_phrase(start, self.lexicon.figures_by_label, self.lexicon.skill_labels)
        if not end or not self._has_number(end):
            return False
        # An initial may begin a model name, such as `M23`.
        is_initial = len(self.get_key(start, end)) == 1
        return not is_initial or self.section not in (Section.WEAPONS, Section.GEAR, Section.NOTES)

    def is_first_stat(self, index: int) -> bool:
        """Return whether the stat at `index` is one that a block lists first, after its name."""
        end = self.match_phrase(index, self.lexicon.figures_by_label)
        if not end or not self._has_number(end):
            return False
        key = self.get_key(index, end)
        first_figures = (Stat.BODY, Stat.PILOT, vocabulary.Figure.PROFESSIONAL_RATING)
        return self.lexicon.figures_by_label[key] in first_figures or key in vocabulary.VEHICLE_LABELS

    def is_boundary(self, index: int) -> bool:
        """Return whether a table, a heading or a labelled figure starts at `index`, even within a name."""
        if not self.has_kind(index, TokenKind.WORD):
            return False
        if self.match_heading(index) or self.match_weapon_header(index) or is_table_start(self, index):
            return True
        end = self.match_phrase(index, self.lexicon.figures_by_label, TEXT_FIELDS_BY_LABEL)
        if not end:
            return False
        key = self.get_key(index, end)
        has_colon = self.has_kind(self.skip_token(end, TokenKind.BRACKET), TokenKind.COLON)
        if self.section is Section.KNOWLEDGE or (self.section is Section.ARMOR and key in _RATED_HEADINGS):
            return False  # As in `Blood Magic: 3`.
        is_initiative = self.lexicon.figures_by_label.get(key) in (
            Stat.INITIATIVE,
            Stat.PASSES,
        ) and self._has_number(end)
        return has_colon or (is_initiative and self.section is not Section.STATS and not self.is_multiline)

    def is_item_end(self, index: int) -> bool:
        """Return whether an item of a list, which began before `index`, ends there."""
        token = self.get_token(index)
        if token.kind in (TokenKind.SEPARATOR, TokenKind.END) or self.is_boundary(index):
            return True
        if token.text == "and" and self.section in (Section.GEAR, Section.ARMOR, Section.SPELLS):
            return True
        is_after_value = self.has_kind(index - 1, TokenKind.NUMBER, TokenKind.BRACKET)
        if (token.line_break_count or is_after_value) and self.is_rated_name(index):
            return True
        if not token.line_break_count or token.kind is TokenKind.BRACKET:
            return False
        is_wrapped = self.is_inline_list and self.has_commas and token.line_break_count == 1
        return not is_wrapped or (is_after_value and token.text[0].isupper())

    def is_native_rating(self, index: int, name: str = "") -> bool:
        """Return whether the token at `index` marks the language `name` as native."""
        if self.get_token(index).text.lower() not in ("n", "native"):
            return False
        key = to_name_key(name)
        if key in vocabulary.NAME_PREFIXES:
            return False
        is_language = self.section is Section.LANGUAGES or key.startswith("language")
        is_last = not self.has_kind(index + 1, TokenKind.WORD) or self.starts_line(index + 1)
        return (
            is_language or is_last or key in vocabulary.LANGUAGES or self.has_kind(index - 1, TokenKind.COLON)
        )

    def find_name_end(self, start: int, is_title: bool) -> int:
        """Return the end index of the name at `start`."""
        if not self.has_kind(start, TokenKind.WORD, TokenKind.SYMBOL):
            return start
        known_end = self.match_phrase(start, *self.known_names)
        end = known_end or self.match_phrase(start, vocabulary.NAME_PREFIXES) or start + 1
        if not known_end and self.get_key(start, end) in vocabulary.NAME_PREFIXES:
            end = self.skip_token(self.skip_token(end, TokenKind.COLON), TokenKind.WORD)
        if self._is_descriptor(start) and self._ends_descriptors(start + 1):
            return start + 1
        while self.has_kind(end, TokenKind.WORD, TokenKind.SYMBOL) or self._is_inner_colon(end):
            if self._ends_name(start, end, is_title):
                break
            end += 1
        return end

    def _ends_name(self, start: int, index: int, is_title: bool) -> bool:
        if self.is_native_rating(index, self.get_text(max(start, index - 4), index)):
            return True
        if self.section is Section.QUALITIES and self._ends_quality(start, index):
            return True
        if is_title and self.tokens[index].text == "-" and self.has_kind(index + 1, TokenKind.WORD):
            return True
        if self.section in vocabulary.SKILL_SECTIONS and self.tokens[index].line_break_count == 1:
            # A skill's name continues until its rating.
            return self.is_boundary(index) or bool(self.match_phrase(index, self.lexicon.skill_labels))
        if self.section is Section.STATS and self.match_phrase(start, vocabulary.NAME_PREFIXES):
            return self.starts_line(index)  # As in `academic Blood Magic: 3`.
        is_conjunction = self.tokens[index].text.lower() == "and" and not self.is_multiline
        if self.section is Section.STATS and (is_conjunction or self.is_first_stat(index)):
            return True
        return self.is_item_end(index)

    def _ends_quality(self, start: int, index: int) -> bool:
        """Return whether a core quality starts at `start` and ends at `index`, where another follows."""
        next_index = index + 1 if self.tokens[index].text.lower() == "and" else index
        return self.match_phrase(start, vocabulary.CORE_QUALITIES) == index and bool(
            next_index > index or self.match_phrase(next_index, vocabulary.CORE_QUALITIES)
        )

    def _is_descriptor(self, index: int) -> bool:
        key = self.get_key(index, index + 1)
        return self.section is Section.STATS and (
            key in vocabulary.METATYPES_BY_WORD or key in vocabulary.GENDER_WORDS
        )

    def _ends_descriptors(self, index: int) -> bool:
        """Return whether a new entry starts at `index`, as in `ork body 4` but not in `Ork Ganger`."""
        if self._is_descriptor(index) or self.match_phrase(
            index, *self.known_names, vocabulary.NAME_PREFIXES
        ):
            return True
        return any(
            self._has_number(index + count) and not self.is_first_stat(index + count - 1) for count in (1, 2)
        ) and (not self.is_multiline)

    def _is_inner_colon(self, index: int) -> bool:
        """Return whether `index` is a colon within a name, as in `Allergy: Gold`."""
        return (
            self.section in (Section.QUALITIES, Section.POWERS)
            and self.has_kind(index, TokenKind.COLON)
            and self.has_kind(index + 1, TokenKind.WORD)
        )

    def _has_number(self, index: int) -> bool:
        """Return whether a number follows the name that ends at `index`."""
        token = self.get_token(index)
        if token.kind is TokenKind.BRACKET and _NUMERIC_BRACKET_PATTERN.fullmatch(token.text):
            return True
        index = self.skip_token(self.skip_token(index, TokenKind.BRACKET), TokenKind.COLON)
        return self.has_kind(index, TokenKind.NUMBER)
