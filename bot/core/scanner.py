"""A regex scanner for user input that reports the position of syntax errors."""

import re
import unicodedata
from functools import cache

from bot.core.errors import UserError
from bot.core.formatting import truncate_text

# Anything but a digit, a space, punctuation or a sign. \w would leave out the vowel marks of many scripts.
LETTER_PATTERN = r"(?-i:[^\x00-@\[-`{-\xbf\xd7\xf7\d\s\u2000-\u200b\u200e-\u2bff\u3001-\u3004\u3008-\u301f])"
WORD_PATTERN = rf"{LETTER_PATTERN}+(?:['.&/-]{LETTER_PATTERN}+)*"
# A name such as AK-47 or M-16. Without a space before the minus, it is unlikely to be a dice penalty.
MODEL_NAME_PATTERN = (
    rf"(?:{LETTER_PATTERN}+-(?:2[1-9]|[3-9]\d|\d{{3}})|(?-i:[A-Z]{{1,4}})-\d\d){LETTER_PATTERN}*(?!\d)"
)
WORDS_PATTERN = rf"{WORD_PATTERN}(?: {WORD_PATTERN})*"
PARENTHESIZED_PATTERN = r"\(([^()]+)\)"

# Superscript digits get a ^ prefix; otherwise NFKC normalization would turn 8² into 82.
_SYMBOL_TRANSLATION = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | {"’": "'", "‘": "'", "×": "*", "÷": "/", "≥": ">=", "≤": "<="}
    | {digit: f"^{digit}" for digit in "⁰¹²³⁴⁵⁶⁷⁸⁹"}
)
# Arithmetic operators written as words. They are never accepted as a label.
OPERATOR_WORD_PATTERN = r"(?:plus|minus|times|less)\b"


def normalize_symbols(text: str) -> str:
    """Return `text` in NFKC form, with ASCII in place of typographic dashes, quotes and operators."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_SYMBOL_TRANSLATION))


class Scanner:
    """A cursor over `text`. Patterns ignore case and leading spaces. Errors refer to `input_name`."""

    def __init__(self, text: str, input_name: str) -> None:
        self.text = " ".join(normalize_symbols(text).split())
        self.input_name = input_name
        self.position = 0

    @property
    def remaining_text(self) -> str:
        return self.text[self.position :].lstrip()

    @property
    def is_at_end(self) -> bool:
        return self.position == len(self.text)

    def match_lookahead(self, pattern: str) -> re.Match[str] | None:
        return _compile_pattern(pattern).match(self.text, self.position)

    def consume_pattern(self, pattern: str) -> re.Match[str] | None:
        if match := self.match_lookahead(pattern):
            self.position = match.end()
        return match

    def expect_pattern(self, pattern: str, hint: str) -> re.Match[str]:
        if match := self.consume_pattern(pattern):
            return match
        raise self.build_syntax_error(hint)

    def expect_end(self, hint: str) -> None:
        """Raise `UserError` with `hint` unless the input ends here. A final full stop is allowed."""
        if not (self.is_at_end or self.consume_pattern(r"\.$")):
            raise self.build_syntax_error(hint)

    def consume_sign(self) -> int | None:
        """Consume a run of signs, such as `+ -`, and return 1 or -1. Return None if there is no sign."""
        match = self.consume_pattern(r"[+-][ +-]*")
        return None if match is None else (-1) ** match[0].count("-")

    def validate_label(self, label: str) -> None:
        """Raise `UserError` if `label`, just consumed, may continue as a name such as MP-5."""
        last_word = re.search(r"\b(?:[A-Z][A-Za-z]*|[a-z]{1,2})$", label)
        if not last_word or not self.text.endswith(label, 0, self.position):
            return
        if suffix := re.match(r"-\d+", self.text[self.position :]):
            name = last_word[0] + suffix[0]
            raise self.build_syntax_error(
                f"For a name, write ({name}). To take away, write {last_word[0]} {suffix[0]}."
            )

    def build_syntax_error(self, hint: str) -> UserError:
        location = f"“{truncate_text(self.remaining_text, 40)}”" if self.remaining_text else "the end"
        return UserError(
            f"I could not read the {self.input_name} “{truncate_text(self.text, 120)}”: "
            f"I stopped at {location}. {hint}"
        )


@cache
def _compile_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(rf" ?+(?:{pattern})", re.IGNORECASE)
