"""The base class of every value stored in a table."""

from msgspec import Struct


class ValueObject(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable value. Its encoded field names and defaults are stored: changes need a migration."""
