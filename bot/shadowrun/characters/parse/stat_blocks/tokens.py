"""Normalize pasted text, and split it into tokens."""

import csv
import re
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.name_matching import normalize_text, to_name_key
from bot.core.scanner import LETTER_PATTERN, WORD_PATTERN, normalize_symbols
from bot.shadowrun.characters.parse.stat_blocks.lexicon import Lexicon


class TokenKind(StrEnum):
    WORD = auto()
    NUMBER = auto()  # Includes a sign, slashes and a unit: `+2`, `8/6`, `4.8`, `2,750¥`, `6R`, `8 + 1D6`.
    BRACKET = auto()  # A balanced pair of round or square brackets, with its content.
    COLON = auto()
    SEPARATOR = auto()
    SYMBOL = auto()
    END = auto()


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    end: int
    line_break_count: int  # Since the previous token.


_DIGITS_PATTERN = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:[.,][0-9]+)?)"
_AUGMENTED_PATTERN = r"[0-9]{1,2}(?: ?\([0-9]{1,2}\)| ?/ ?[0-9]{1,2})?"
_INITIATIVE_PATTERN = rf"(?:{_AUGMENTED_PATTERN} ?\+ ?(?:{_AUGMENTED_PATTERN})?|[0-9]) ?[dD]6\b"
_TOKEN_PATTERN = re.compile(
    rf"(?P<word>[0-9]{{1,4}}(?:s|th)\b|{WORD_PATTERN})"
    rf"|(?P<number>{_INITIATIVE_PATTERN}"
    rf"|[-+¥]?{_DIGITS_PATTERN}(?: ?/ ?\+?[0-9]+)*(?: ?¥|[A-Za-z]{{1,2}}\b)?)"
    r"|(?P<colon>[:=])|(?P<separator>[,;.|•])|(?P<symbol>\S)"
)
_FORMULA_PATTERN = re.compile(
    r"(?<![\w/])(?P<open>\()?F(?: ?[x*] ?(?P<factor>[1-9]))?(?(open)\))"
    r"(?: ?(?P<sign>[-+]) ?(?P<offset>[0-9]{1,2}))?(?![\w/])"
)
_MIN_FORMULA_COUNT = 4
_MIN_FIGURE_COLUMNS = 4
_SPACED_DASH_PATTERN = re.compile(rf"(?<={LETTER_PATTERN})(?<!\bAP)(?<!\bRC) - (?=[0-9])")
_INLINE_BULLET_PATTERN = re.compile(r"(?<=[A-Za-z0-9])(?<!AP)(?<!RC)(?<![0-9][PS]) - (?=[A-Z])")
_SPIRIT_PATTERN = r"(\w{1,20} (?:spirit|elemental)|spirit of \w{1,20})\b"
# Applied in order. Each replaces markup or a variant wording with the form that the grammar reads.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (
            r"^\{\|.*$|^\|[-}]$|^! |\[/?(?:list|quote|code|spoiler)(?:=[^]\n]{0,40})?\]",
            "",
        ),  # Wikis and forums.
        (r"\[\[(?:[^]|\n]{0,60}\|)?([^]\n]{1,60})\]\]", r"\1"),  # A wiki link.
        (r"\A\{\{[\w ]{1,40}|\}\}\s*\Z", ""),  # A wiki template.
        (r"\A(?:stat|attribute|field)s?[ ,](?:value|rating)s?$", ""),  # The header of a two-column sheet.
        (r"^(?:physical|mental|special): (?=(?:bod|agi|cha|int|log|wil|edg)[a-z]*:? [0-9])", ""),
        (r"!!|\|\|", "|"),
        (r"\[\*\]", "•"),
        (r"^```\w*$|^[-=_|:+* ]{3,}$|^(?:> ?)+|-{3,}", ""),  # Fences, rules and quote marks.
        (r"^(?:[-*]+ |[*]+(?=[^*\n]*$))|(?<= )[*](?= )|[·▪●◦►]", "•"),
        (r"[*`]+|_{2,}|'{2,}|\b_|_\b|\[/?[biu]\]", ""),
        (r"(?<!\S)#{1,6} (\w{1,20}(?: \w{1,20}){0,2}):?(?= [-•#])", r"\n\1:\n"),  # Headings on one line.
        (r"^#{1,6} ?([^\n:]{1,60}):?$", r"\1:"),
        (r"={2,6} ?([^\n=]{1,60}?) ?={2,6}", r"\n\1:\n"),
        (r"(?<=[a-z])-\n(?=[a-z])", "-"),  # A hyphenated line break.
        (r"(?<!\.)\.{2,}|\|(?= ?[-+]?[0-9])", " "),  # Dot leaders, and a table's border before a value.
        (r"\b(armou?r) - (?=[0-9]+/)", r"\1: "),
        (r" {2,}", " "),
        (r"\b(prof|dr|mrs?|ms|sgt|lt|capt|cpt|col|det)\. ?", r"\1 "),
        (r"(?<=[0-9)]) ?/ ?(?=[1-4] ?(?:IPs?|pass(?:es)?)\b(?![ :=]{0,3}[0-9]))", ", "),  # `Init 9/2 IP`.
        (rf"\bforce:? ?([0-9]{{1,3}}) {_SPIRIT_PATTERN}", r"\2 (Force \1)"),
        (rf"\b{_SPIRIT_PATTERN},?\sforce:? ?([0-9]{{1,3}})", r"\1 (Force \2)"),
    )
]


def normalize_block(text: str, lexicon: Lexicon) -> str:
    """Return `text` with single spaces and no markup, and with formulas such as `F+3` evaluated."""
    text = re.sub(r"(?im)^(name|race|metatype)\t(?=[^\t\n]*$)", r"\1: ", _transpose_csv(text, lexicon))
    text = "\n".join(normalize_text(normalize_symbols(line)) for line in text.splitlines())
    text = _evaluate_formulas(_apply_rewrites(text, lexicon.rewrites))
    # Markup may have hidden a match from the first pass of `lexicon.rewrites`.
    text = _apply_rewrites(text, (*_REWRITES, *lexicon.rewrites))
    # A single `body - 2` may be a subtraction; several are a list of names and values.
    if len(_SPACED_DASH_PATTERN.findall(text)) >= 3:
        text = _SPACED_DASH_PATTERN.sub(": ", text)
    if re.search(r"(?i)(?<!AP)(?<!RC):\s+- [a-z]", text):
        text = _INLINE_BULLET_PATTERN.sub(" • ", text)
    return text.strip()


def _apply_rewrites(text: str, rewrites: Iterable[tuple[str | re.Pattern[str], str]]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def _transpose_csv(text: str, lexicon: Lexicon) -> str:
    """Return a spreadsheet's header and rows as `label: value` paragraphs, or any other `text` unchanged."""
    lines = text.strip("\r\n").splitlines()
    for delimiter in "\t,;":
        header, *rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter)) or [[]]
        figure_count = sum(to_name_key(label) in lexicon.figures_by_label for label in header)
        if figure_count >= _MIN_FIGURE_COLUMNS and {len(row) for row in rows} == {len(header)}:
            cells = (cell for row in rows for cell in zip(header, row, strict=True))
            return "\n\n".join(f"{label or 'Name'}: {value}" for label, value in cells if value.strip(" -"))
    return text


def _evaluate_formulas(text: str) -> str:
    if len(_FORMULA_PATTERN.findall(text)) < _MIN_FORMULA_COUNT:
        return text
    force_match = re.search(r"(?i)\bforce[ :=*]{0,6}([0-9]{1,2})\b", text)
    if not force_match:
        raise UserError("That block is written in terms of Force. Put one after its name, as in (Force 4).")

    def evaluate_formula(match: re.Match[str]) -> str:
        offset = int(match["sign"] + match["offset"]) if match["sign"] else 0
        return str(max(1, int(force_match[1]) * int(match["factor"] or 1) + offset))

    return _FORMULA_PATTERN.sub(evaluate_formula, text)


def tokenize_block(text: str) -> list[Token]:
    """Return the tokens of normalized `text`. The last has the kind `END`."""
    bracket_ends = _find_bracket_ends(text)
    tokens: list[Token] = []
    position = 0
    while match := _TOKEN_PATTERN.search(text, position):
        start = match.start()
        kind = TokenKind.BRACKET if start in bracket_ends else TokenKind(match.lastgroup or "")
        end = bracket_ends.get(start, match.end())
        line_break_count = text.count("\n", position, start) if tokens else 1
        tokens.append(Token(kind, " ".join(text[start:end].split()), start, end, line_break_count))
        position = end
    return [*tokens, Token(TokenKind.END, "", len(text), len(text), 1)]


def _find_bracket_ends(text: str) -> dict[int, int]:
    """Return the end offset of each balanced pair of brackets, by its start offset."""
    ends = {}
    open_offsets = []
    for match in re.finditer(r"[][()]", text):
        if match[0] in "([":
            open_offsets.append(match.start())
        elif open_offsets:
            ends[open_offsets.pop()] = match.end()
    return ends
