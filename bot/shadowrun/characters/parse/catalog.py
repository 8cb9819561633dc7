"""Find catalogue entries by name, ignoring case, accents and punctuation."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.name_matching import MAX_NAME_LENGTH, to_search_key
from bot.shadowrun.characters.rules.catalog import (
    AmmunitionEntry,
    ArmorEntry,
    ItemEntry,
    SpellEntry,
    ToxinEntry,
    VehicleEntry,
    WeaponEntry,
    load_catalog,
)
from bot.shadowrun.characters.rules.magic import Spell
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.editions import Edition


def to_catalog_key(name: str) -> str:
    """Return the letters and digits of the search key of `name`, with `armour` spelt `armor`."""
    return re.sub(r"\W", "", to_search_key(name)).replace("armour", "armor")


class NameIndex[Entry: SpellEntry | ItemEntry]:
    """Entries by the precomputed keys of their names and aliases."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries_by_name: dict[str, Entry] = {entry.name: entry for entry in entries}
        self._entries_by_key: dict[str, Entry] = {
            to_catalog_key(name): entry
            for entry in self.entries_by_name.values()
            for name in (entry.name, *entry.aliases)
        }

    def find_entry(self, query: str) -> Entry | None:
        """Return the entry whose whole name or alias is `query`, or None."""
        return self._entries_by_key.get(to_catalog_key(query))

    def search_names(self, query: str) -> list[str]:
        """Return the names of the entries whose name or alias contains `query`, with prefix matches first."""
        query_key = to_catalog_key(query)
        keys = [key for key in self._entries_by_key if query_key in key]
        keys.sort(key=lambda key: not key.startswith(query_key))
        return list(dict.fromkeys(self._entries_by_key[key].name for key in keys))

    def list_matching_names(self, query: str) -> list[str]:
        """Return the name of the exact match for `query` if there is one, otherwise `search_names`."""
        if entry := self.find_entry(query):
            return [entry.name]
        return self.search_names(query) if to_catalog_key(query) else []


class CatalogIndex(NamedTuple):
    spells: NameIndex[SpellEntry]
    weapons: NameIndex[WeaponEntry]
    armor: NameIndex[ArmorEntry]
    vehicles: NameIndex[VehicleEntry]
    ammunition: NameIndex[AmmunitionEntry]
    toxins: NameIndex[ToxinEntry]
    items: NameIndex[ItemEntry]  # Everything that can be bought.


@cache
def get_catalog_index(edition: Edition) -> CatalogIndex:
    catalog = load_catalog(edition)
    weapons = (*catalog.weapons.values(), *catalog.list_gas_grenades())
    return CatalogIndex(
        NameIndex(catalog.spells.values()),
        NameIndex(weapons),
        NameIndex(catalog.armor.values()),
        NameIndex(catalog.vehicles.values()),
        NameIndex(catalog.ammunition.values()),
        NameIndex(catalog.toxins.values()),
        NameIndex[ItemEntry](
            (
                *weapons,
                *catalog.toxins.values(),
                *catalog.armor.values(),
                *catalog.vehicles.values(),
                *catalog.ammunition.values(),
                *catalog.equipment.values(),
            )
        ),
    )


def find_weapon(name: str, edition: Edition) -> Weapon | None:
    """Return the weapon with the whole name or alias `name`. Its bonus excludes a smartlink's dice."""
    entry = get_catalog_index(edition).weapons.find_entry(name)
    return replace(entry.weapon, is_manual=True) if entry else None


def find_spell(name: str, edition: Edition) -> Spell | None:
    """Return the spell with the whole name or alias `name`.

    A name with a placeholder takes a subject in parentheses, as in `Detect Life Form (Orks)`.
    """
    index = get_catalog_index(edition).spells
    if entry := index.find_entry(name):
        return replace(entry.spell, is_manual=True)
    template, _, subject = name.partition("(")
    entry = index.find_entry(template)
    if not (entry and "[" in entry.name and subject.endswith(")")):
        return None
    variant_name = f"{entry.name} ({subject}"[:MAX_NAME_LENGTH]
    return replace(entry.spell, name=variant_name, is_manual=True)


def find_armor(name: str, edition: Edition) -> ArmorEntry | None:
    return get_catalog_index(edition).armor.find_entry(name)


def find_vehicle_entry(sheet: Sheet) -> VehicleEntry | None:
    """Return the catalogue entry that the vehicle `sheet` is named after, ignoring a final number."""
    index = get_catalog_index(sheet.edition).vehicles
    return index.find_entry(sheet.metatype) or index.find_entry(sheet.metatype.rstrip("0123456789 "))


def find_vehicle(name: str, edition: Edition) -> Sheet | None:
    """Return the sheet of the vehicle with the whole name or alias `name`. Its `metatype` is its name."""
    entry = get_catalog_index(edition).vehicles.find_entry(name)
    return entry.build_sheet(edition) if entry else None
