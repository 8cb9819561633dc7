"""The grammar of a stat block.

    block   = { table | heading | entry | separator }
    table   = column column column column { column } [ name ] { cell }
    heading = phrase [ bracket ] ( ":" | line break )
    entry   = label ":" text | name { ":" | bracket | number } [ "Pool" number ] | weapon

A line break is only a hint, as a one-line option has none and a PDF adds its own.
"""

import re

from bot.core.errors import UserError
from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.entries import NATIVE, Block, Entry
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon
from bot.shadowrun.characters.parse.stat_blocks.lookahead import Lookahead
from bot.shadowrun.characters.parse.stat_blocks.tables import is_table_start, parse_table
from bot.shadowrun.characters.parse.stat_blocks.tokens import TokenKind
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import Figure, Section, TextField
from bot.shadowrun.characters.parse.stat_blocks.weapon_fields import FIELD_PATTERN, compile_row_pattern

_POOL_PATTERN = re.compile(r"(?i)(?:dice )?pool[ :]{0,3}([0-9]{1,2})\b(?: ?\([0-9]+\))?")
_BRACKETED_POOL_PATTERN = re.compile(r"(?i)([0-9]{1,2}) ?(?:dice|d6?)|(?:(?:dice )?pool|DP):? ?([0-9]{1,2})")
_PASSES_PATTERN = re.compile(r"(?i)([0-9])(?: ?\(([0-9])\))? ?(?:IPs?|pass(?:es)?)\b(?![ :=]{0,3}[0-9])")
_ACCESSORY_PATTERN = re.compile(r"(?i)(?:\+ ?|w/ ?|with )(?=[a-z])")
_DAMAGE_START_PATTERN = re.compile(r"(?:DV:? ?)?(?:[0-9]{1,2}[PS]\b|\(STR(?:/2| ?[-+)]))|[0-9]{1,2}p\b")
_MAX_WEAPON_NAME_TOKENS = 7
_FREE_TEXT_SECTIONS = (Section.GEAR, Section.NOTES, Section.VEHICLES)


def parse_block(text: str, lexicon: Lexicon) -> Block:
    """Split normalized `text` into entries."""
    parser = _Parser(text, lexicon)
    while not parser.has_kind(parser.index, TokenKind.END):
        parser.parse_item()
    for token in parser.tokens:
        if token.text in ("(", "["):
            excerpt = " ".join(text[token.start : token.start + 30].split())
            parser.errors.append(f"The bracket at “{excerpt}” is never closed.")
            break
    entries = [entry._replace(figure=lexicon.figures_by_label.get(entry.key)) for entry in parser.entries]
    return Block(entries, parser.errors, parser.is_pasted, parser.has_structure, parser.has_weapon_table)


class _Parser(Lookahead):
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        super().__init__(text, lexicon)
        self.entries: list[Entry] = []
        self.errors: list[str] = []
        self.heading = ""
        self.weapon_row_pattern: re.Pattern[str] | None = None
        self.is_pasted = self.is_multiline
        self.has_structure = False
        self.has_weapon_table = False

    def parse_item(self) -> None:
        token = self.tokens[self.index]
        if token.line_break_count > 1 and self.is_inline_list:
            self._start_section(Section.STATS, "", self.index)
        if token.kind in (TokenKind.SEPARATOR, TokenKind.COLON) or token.text.lower() in ("and", "-", "/"):
            self.has_commas |= token.text == ","
            self.index += 1
        elif self.section is not Section.VEHICLES and is_table_start(self, self.index):
            self._parse_table()
        elif weapon_header := self.match_weapon_header(self.index):
            self._start_section(Section.WEAPONS, "Weapons", weapon_header[1])
            self.weapon_row_pattern = compile_row_pattern(weapon_header[0])
            self.is_pasted = self.has_structure = self.has_weapon_table = True
        elif heading := self.match_heading(self.index) or self._match_unknown_heading():
            self._start_section(*heading)
            self.is_pasted = True
            self.has_structure |= self.section is not Section.NOTES
        else:
            start = self.index
            entry = self._parse_text_field() or self._parse_passes() or self._parse_entry()
            self.entries.append(
                entry._replace(
                    text=self.get_text(start, self.index).rstrip(":"),
                    section=self.section,
                    heading=self.heading,
                    starts_line=self.starts_line(start),
                )
            )

    def _start_section(self, section: Section, heading: str, content_index: int) -> None:
        self.section, self.heading, self.index = section, heading, content_index
        self.is_inline_list = section is not Section.STATS and not self.starts_line(content_index)
        self.has_commas = False
        self.weapon_row_pattern = None

    def _parse_table(self) -> None:
        self.is_pasted = self.has_structure = True
        try:
            self.entries += parse_table(self)
        except UserError as error:
            self.errors.append(str(error))
        self._start_section(Section.STATS, "", self.index)

    def _match_unknown_heading(self) -> tuple[Section, str, int] | None:
        """Match words and a colon that no value follows, as a heading of notes."""
        if not (self.entries and self.is_pasted) or self.match_phrase(self.index, vocabulary.NAME_PREFIXES):
            return None
        end = self.index
        while self.has_kind(end, TokenKind.WORD) and end < self.index + 4:
            end += 1
        if end == self.index or not self.has_kind(end, TokenKind.COLON) or self.is_native_rating(end + 1):
            return None
        has_text = self.has_kind(self.skip_token(end + 1, TokenKind.SEPARATOR), TokenKind.WORD)
        if self.match_phrase(self.index, *self.known_names) or not has_text:
            return None
        is_list = self.section not in (Section.STATS, *vocabulary.SKILL_SECTIONS)
        ends_list = self.starts_line(self.index) and (self.starts_line(end + 1) or self.is_inline_list)
        if (is_list and not ends_list) or self.match_pattern(end + 1, FIELD_PATTERN):
            return None
        if any(self.starts_line(index) or self.is_boundary(index) for index in range(self.index + 1, end)):
            return None
        return Section.NOTES, self.get_text(self.index, end), end + 1

    def _parse_text_field(self) -> Entry | None:
        label_end = self.match_phrase(self.index, vocabulary.TEXT_FIELDS_BY_LABEL)
        if not label_end or self.section is Section.VEHICLES:
            return None
        field = vocabulary.TEXT_FIELDS_BY_LABEL[self.get_key(self.index, label_end)]
        start = self.skip_token(label_end, TokenKind.COLON)
        is_keyword = field in (TextField.METATYPE, TextField.TRADITION) and self.section is Section.STATS
        if start == label_end and not is_keyword:
            return None
        end = self.match_phrase(start, vocabulary.METATYPES_BY_WORD) if field is TextField.METATYPE else None
        if not end:
            end = start
            while not (self.has_kind(end, TokenKind.SEPARATOR) or self.starts_line(end)):
                if self.is_boundary(end) or (field is not TextField.METATYPE and self.is_first_stat(end)):
                    break
                end += 1
        entry = Entry(self.get_text(self.index, label_end), "", value=self.get_text(start, end))
        self.index = self.skip_token(end, TokenKind.BRACKET)
        return entry._replace(brackets=self._list_brackets(end, self.index))

    def _parse_passes(self) -> Entry | None:
        """Parse `2 IP`, in which the number precedes its label."""
        if not (result := self.match_pattern(self.index, _PASSES_PATTERN)):
            return None
        match, self.index = result
        return Entry("IP", "", (match[1],), (match[2],) if match[2] else ())

    def _parse_entry(self) -> Entry:
        start = self.index
        if not self.is_rated_name(start):
            if self.section is Section.WEAPONS or self._has_damage_value(start):
                return self._parse_weapon()
            if self.section in _FREE_TEXT_SECTIONS:
                return self._parse_free_text()
        is_title = not self.entries and self.section is Section.STATS
        name_end = self.find_name_end(start, is_title)
        entry = self._parse_values(self.get_text(start, name_end), name_end)
        self.index = max(self.index, start + 1)
        # A single word before a comma may be a mistyped metatype.
        is_listed = self.index == start + 1 and self.get_token(self.index).text in (",", ";")
        return entry._replace(is_title=is_title and (self.is_multiline or not is_listed))

    def _has_damage_value(self, start: int) -> bool:
        """Return whether the name at `start` is followed by a damage value outside brackets."""
        if self.section in (Section.NOTES, Section.VEHICLES, Section.KNOWLEDGE):
            return False
        for index in range(start + 1, start + _MAX_WEAPON_NAME_TOKENS):
            if self.match_pattern(index, _DAMAGE_START_PATTERN):
                return not self.starts_line(index)
            if self.has_kind(index, TokenKind.NUMBER, TokenKind.BRACKET) or self.is_item_end(index):
                break
        return False

    def _parse_values(self, name: str, start: int) -> Entry:
        numbers: list[str] = []
        figure = self.lexicon.figures_by_label.get(to_name_key(name))
        takes_list = figure in (Figure.NOTE, Figure.INITIATIVE_AND_PASSES, Figure.TRACKS)
        index = start
        while True:
            token = self.get_token(index)
            if token.kind is TokenKind.NUMBER:
                if numbers and (token.line_break_count or self.match_pattern(index, _PASSES_PATTERN)):
                    break
                numbers.append(token.text)
            elif not numbers and self.section is not Section.SPELLS and self.is_native_rating(index, name):
                numbers.append(NATIVE)
            elif token.text in (",", "/"):
                if not (takes_list and self.has_kind(index + 1, TokenKind.NUMBER)):
                    break
            elif token.kind is not TokenKind.BRACKET and (numbers or token.kind is not TokenKind.COLON):
                break
            index += 1
        entry = Entry(name, "", tuple(numbers), self._list_brackets(start, index))
        self.index = index
        if figure == Figure.NOTE and "init" in entry.key and not self.starts_line(index):
            # In `Matrix Initiative 10, 3 IP`, the passes are part of the note.
            self._parse_passes()
        if numbers and (result := self.match_pattern(index, _POOL_PATTERN)):
            match, self.index = result
            return entry._replace(pool=int(match[1]))
        if numbers and entry.key in self.lexicon.skill_labels:
            for bracket in entry.brackets:
                if pool_match := _BRACKETED_POOL_PATTERN.fullmatch(bracket):
                    brackets = tuple(text for text in entry.brackets if text != bracket)
                    return entry._replace(brackets=brackets, pool=int(pool_match[1] or pool_match[2]))
        return entry

    def _parse_free_text(self) -> Entry:
        """Parse an item whose name may contain numbers and brackets, such as `2 doses of jazz`."""
        start = self.index
        end = start + 1
        while not self.is_item_end(end) or self._continues_sentence(end):
            end += 1
        name_end = end
        while name_end > start + 1 and not self.has_kind(name_end - 1, TokenKind.WORD, TokenKind.SYMBOL):
            name_end -= 1
        self.index = end
        numbers = tuple(token.text for token in self.tokens[name_end:end] if token.kind is TokenKind.NUMBER)
        return Entry(self.get_text(start, name_end), "", numbers, self._list_brackets(start, end))

    def _continues_sentence(self, index: int) -> bool:
        """Return whether the token at `index` is punctuation within a note."""
        return (
            self.section is Section.NOTES
            and self.tokens[index].text in (",", ";", ".")
            and not (self.is_item_end(index + 1) or self.is_rated_name(index + 1))
        )

    def _parse_weapon(self) -> Entry:
        start = self.index
        end = start + 1
        while not (self.is_item_end(end) or self._is_weapon_detail(end)):
            end += 1
        parts = []
        self.index = end
        while part := self._parse_weapon_detail():
            parts.append(part)
        return Entry(self.get_text(start, end), "", value=", ".join(parts))

    def _is_weapon_detail(self, index: int) -> bool:
        patterns = (self.weapon_row_pattern, FIELD_PATTERN, _ACCESSORY_PATTERN)
        return self.has_kind(index, TokenKind.BRACKET, TokenKind.COLON) or any(
            pattern and self.match_pattern(index, pattern) for pattern in patterns
        )

    def _parse_weapon_detail(self) -> str:
        """Consume a table row's cells, a field, a bracket or an accessory. Return "" if there is none."""
        start = self.index
        is_dash = self.tokens[start].text in ("-", "/") and not self.match_pattern(start, FIELD_PATTERN)
        if is_dash or self.has_kind(start, TokenKind.SEPARATOR, TokenKind.COLON):
            start += 1
        if self.weapon_row_pattern and (result := self.match_pattern(start, self.weapon_row_pattern)):
            match, self.index = result
            return ", ".join(f"{field} {value}" for field, value in match.groupdict().items() if value)
        if result := self.match_pattern(start, FIELD_PATTERN):
            match, self.index = result
            return match[0] if match["bare_ap"] is match["slash_ap"] else f"AP {match[match.lastindex or 0]}"
        if self.has_kind(start, TokenKind.BRACKET):
            self.index = start + 1
            return self.tokens[start].text[1:-1] or ","
        is_description = start > self.index and self.has_kind(self.index, TokenKind.COLON)
        if not self.match_pattern(start, _ACCESSORY_PATTERN) and (
            not is_description or self.is_item_end(start)
        ):
            return ""
        self.index = start + 1
        while not (self.is_item_end(self.index) or self._has_weapon_field(self.index)):
            self.index += 1
        return self.get_text(start, self.index)

    def _has_weapon_field(self, index: int) -> bool:
        """Return whether a weapon's field starts at `index`, or is within a bracket there."""
        return bool(self.match_pattern(index, FIELD_PATTERN) or FIELD_PATTERN.search(self.tokens[index].text))

    def _list_brackets(self, start: int, end: int) -> tuple[str, ...]:
        tokens = self.tokens[start:end]
        return tuple(token.text[1:-1].strip() for token in tokens if token.kind is TokenKind.BRACKET)
