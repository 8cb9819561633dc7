"""Encodes weapon names for button ids."""

import zlib


def hash_weapon_name(weapon_name: str) -> int:
    """Return a key for `weapon_name` that is short enough for a button's `custom_id`."""
    return zlib.crc32(weapon_name.encode())
