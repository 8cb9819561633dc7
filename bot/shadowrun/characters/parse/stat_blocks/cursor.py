"""A position in a block's tokens, with the lookahead that the grammar needs."""

import re
from collections.abc import Container

from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon
from bot.shadowrun.characters.parse.stat_blocks.tokens import Token, TokenKind, tokenize_block

_MAX_PHRASE_WORDS = 5


class Cursor:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.text = text
        self.tokens = tokenize_block(text)
        self.index = 0

    def get_token(self, index: int) -> Token:
        return self.tokens[min(index, len(self.tokens) - 1)]

    def has_kind(self, index: int, *kinds: TokenKind) -> bool:
        return self.get_token(index).kind in kinds

    def starts_line(self, index: int) -> bool:
        return bool(self.get_token(index).line_break_count)

    def skip_token(self, index: int, kind: TokenKind) -> int:
        """Return the index after `index` if its token has `kind`, or else `index`."""
        return index + 1 if self.has_kind(index, kind) else index

    def get_text(self, start: int, end: int) -> str:
        """Return the source of the tokens from `start` to before `end`, on one line."""
        if end <= start:
            return ""
        return " ".join(self.text[self.tokens[start].start : self.tokens[end - 1].end].split())

    def get_key(self, start: int, end: int) -> str:
        return to_name_key(self.get_text(start, end))

    def match_phrase(self, start: int, *tables: Container[str]) -> int | None:
        """Return the end index of the longest phrase at `start` that is a key of one of `tables`.

        Keys have no spaces, so a word that a PDF has split also matches.
        """
        key = ""
        end = None
        for index, token in enumerate(self.tokens[start : start + _MAX_PHRASE_WORDS], start):
            if token.kind is not TokenKind.WORD:
                break
            key += to_name_key(token.text)
            for table in tables:
                if key in table:
                    end = index + 1
        return end

    def match_pattern(self, start: int, pattern: re.Pattern[str]) -> tuple[re.Match[str], int] | None:
        """Match `pattern` at the token `start`. Return the match and the index of the next token."""
        match = pattern.match(self.text, self.get_token(start).start)
        if not match or not match[0]:
            return None
        end = start
        while self.tokens[end].start < match.end():
            end += 1
        return match, end
