"""Process logging, with bot and interaction tokens redacted."""

import logging
import re

# An interaction's token is part of its URL, which some network errors quote.
_URL_TOKEN_PATTERN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _URL_TOKEN_PATTERN.sub(r"\1[token]", super().format(record))
        return text.replace(self._token, "[token]") if self._token else text


def configure_logging(token: str = "", level: int = logging.INFO) -> None:
    """Log to stderr with `token` redacted.

    `level` must not be DEBUG: discord.py then logs full payloads, including hidden rolls.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=level, handlers=[handler])
