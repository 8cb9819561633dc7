"""Settings from environment variables and from .env in the working directory."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values


class SetupError(Exception):
    """A configuration or startup problem that the host must fix. The message describes it."""


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database_path: Path


def load_settings() -> Settings:
    """Load the settings. Environment variables take precedence over .env."""
    try:
        values = dotenv_values(Path.cwd() / ".env", encoding="utf-8-sig") | os.environ
    except UnicodeError:
        raise SetupError("The .env file is not UTF-8. Save it again with UTF-8 as its encoding.") from None
    except OSError as error:
        raise SetupError(f"The .env file cannot be read: {error.strerror}.") from None
    token, database_path = (
        (values.get(name) or "").strip(" \t\u00a0“”‘’") for name in ("DISCORD_TOKEN", "DATABASE_PATH")
    )
    if not database_path.isprintable():
        raise SetupError("DATABASE_PATH has a backslash inside double quotes. Remove the quotes.")
    return Settings(token, Path(database_path or "edgewise.db").expanduser())
