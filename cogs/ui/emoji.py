"""Application emoji, with a text fallback for use before their upload and in oversized embeds."""

import re

markup_by_name: dict[str, str] = {}  # Emoji name -> `<:name:id>`.
fallback_text_by_markup: dict[str, str] = {}  # `<:name:id>` -> markdown text.

_EMOJI_PATTERN = re.compile(r"<:\w+:\d+>")
_EMOJI_SEQUENCE_PATTERN = re.compile(rf"(?<!\\)(?:{_EMOJI_PATTERN.pattern})+")


def replace_emoji_with_text(line: str) -> str:
    return _EMOJI_SEQUENCE_PATTERN.sub(_format_emoji_sequence, line)


def _format_emoji_sequence(match: re.Match[str]) -> str:
    """Return the fallback text of consecutive emoji, merging adjacent bold or strikethrough spans."""
    text = " ".join(
        fallback_text_by_markup.get(markup, markup) for markup in _EMOJI_PATTERN.findall(match[0])
    )
    return text.replace("** **", " ").replace("~~ ~~", " ")
