"""Parse the limit in a pool's square brackets, as in `12 [5]` or `perception [Mental]`."""

import re

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import find_exact_name
from bot.core.scanner import normalize_symbols
from bot.shadowrun.characters.rules.pool_rules import load_pool_rules
from bot.shadowrun.characters.rules.pools import PoolSpec
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import MAX_LIMIT, Limit, LimitType

LIMIT_TYPES_BY_NAME = {
    limit_type.removesuffix(" limit"): limit_type
    for limit_type in LimitType
    if limit_type is not LimitType.MANUAL
}
LIMIT_HINT = f"A limit in square brackets is a number, or {format_list(LIMIT_TYPES_BY_NAME, 'or')}."
_TYPE_PATTERN = "|".join(LIMIT_TYPES_BY_NAME)
_LIMIT_PATTERN = re.compile(rf"(?ia) ?\[ *(?:limit:? *)?(-?\d+|{_TYPE_PATTERN})(?: limit)? *\]")
_NUMERIC_POOL_PATTERN = re.compile(r"\d+ \[\d+\]")


def is_numeric_pool(text: str) -> bool:
    """Return whether `text` is a bare number, optionally with a limit as `append_limit` writes it."""
    return text.isdecimal() or bool(_NUMERIC_POOL_PATTERN.fullmatch(text))


def append_limit(text: str, limit: int | str | None) -> str:
    """Return the pool `text` with `limit`, if there is one."""
    return text if limit is None else f"{text} [{limit}]"


def split_limit(text: str) -> tuple[str, str | None]:
    """Split `text` into a pool expression and the text of its optional limit."""
    normalized_text = normalize_symbols(text)
    limits = list(dict.fromkeys(_LIMIT_PATTERN.findall(normalized_text)))
    if not limits:
        return text, None
    if len(limits) > 1:
        raise UserError(f"That gives two limits, {limits[0]} and {limits[1]}. Leave one out.")
    return _LIMIT_PATTERN.sub("", normalized_text).strip(), limits[0]


def apply_limit_text(pool_spec: PoolSpec, limit_text: str, edition: Edition) -> PoolSpec:
    """Return `pool_spec` with the limit `limit_text`, from `split_limit`. A limit of 0 is none."""
    if not load_pool_rules(edition).has_limits:
        raise UserError(
            f"This table plays the {edition.book_name}, which has no limits. "
            "Leave the limit out, or change the edition with /gm rules."
        )
    if name := find_exact_name(limit_text, LIMIT_TYPES_BY_NAME):
        return pool_spec._replace(limit_type=LIMIT_TYPES_BY_NAME[name])
    if not 0 <= int(limit_text) <= MAX_LIMIT:
        raise UserError(f"A limit of {limit_text} is out of range. Give 1 to {MAX_LIMIT}, or 0 for none.")
    return pool_spec._replace(limit=Limit(LimitType.MANUAL, int(limit_text)))
