"""The editions, and how shared code reaches one's data and strategies without importing it."""

from abc import ABC
from enum import StrEnum
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any, ClassVar, Self, cast

import msgspec

_EDITIONS_PACKAGE = "bot.shadowrun.editions"


class Edition(StrEnum):
    """Each value names a package in bot/shadowrun/editions."""

    SR4 = "sr4"
    SR5 = "sr5"

    @property
    def book_name(self) -> str:
        return _BOOK_NAMES[self]

    def read_toml(self, name: str) -> Any:
        """Return the content of this edition's file `name`.toml."""
        return msgspec.toml.decode((files(_EDITIONS_PACKAGE) / self / f"{name}.toml").read_bytes())


_BOOK_NAMES = {Edition.SR4: "fourth edition", Edition.SR5: "fifth edition"}
DEFAULT_EDITION = Edition.SR4  # Applies to a stored value that records no edition.


class EditionStrategy(ABC):
    """The base of an interface that every edition implements.

    An interface sets `module_name`, such as `rules.armor`. The module of that name in each edition's package
    assigns an instance of its implementation to `STRATEGY`.
    """

    module_name: ClassVar[str]

    @classmethod
    def load(cls, edition: Edition) -> Self:
        """Return the implementation for `edition`, importing it on first use."""
        return cast("Self", _import_strategy(edition, cls.module_name))


@cache
def _import_strategy(edition: Edition, module_name: str) -> object:
    return import_module(f"{_EDITIONS_PACKAGE}.{edition}.{module_name}").STRATEGY
