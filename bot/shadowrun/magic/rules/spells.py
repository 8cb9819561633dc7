"""The catalogue's spells, and the stat changes that they apply to a subject."""

import re
from functools import cache

from bot.shadowrun.characters.rules.catalog import SpellEffect, SpellEntry, load_catalog
from bot.shadowrun.characters.rules.magic import DrainBase, Spell, SpellMechanic
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition

OBJECT_RESISTANCE = "Object resistance"  # The `SpellEntry.resistance` of a spell that targets only objects.


@cache
def _index_spell_entries(edition: Edition) -> dict[str, SpellEntry]:
    return {entry.name: entry for entry in load_catalog(edition).spells.values()}


def is_spell_list_complete(sheet: Sheet) -> bool:
    """Return whether `sheet` has an imported spell list, which excludes the catalogue's other spells."""
    return not all(spell.is_manual for spell in sheet.spells)


def get_available_spells(sheet: Sheet) -> dict[str, Spell]:
    """Return the spells on `sheet` and then, unless its list is complete, the catalogue's."""
    available_spells = {spell.name: spell for spell in sheet.spells}
    if not is_spell_list_complete(sheet):
        for name, entry in _index_spell_entries(sheet.edition).items():
            available_spells.setdefault(name, entry.spell)
    return available_spells


def find_spell_entry(spell: Spell, edition: Edition) -> SpellEntry | None:
    """Return the catalogue entry with the name and mechanic of `spell`, or None.

    The subject in a name such as `Detect [Life Form] (Orks)` is ignored.
    """
    entry = _index_spell_entries(edition).get(re.sub(r"(?<=\]) \(.*", "", spell.name))
    return entry if entry and entry.spell.mechanic is spell.mechanic else None


def get_spell_entry(spell: Spell, edition: Edition) -> SpellEntry:
    """Return the catalogue entry of `spell`, or an entry with no effect."""
    return find_spell_entry(spell, edition) or SpellEntry(spell=spell)


def has_effect(spell: Spell, effect: SpellEffect, edition: Edition) -> bool:
    return get_spell_entry(spell, edition).effect is effect


def has_subject(spell: Spell, edition: Edition) -> bool:
    """Return whether `spell` applies unresisted to one character, who defaults to the caster."""
    if spell.drain_base is DrainBase.OVERFLOW:
        return True
    return spell.mechanic is SpellMechanic.UNRESISTED and get_spell_entry(spell, edition).effect is not None


def get_resisting_attribute(spell: Spell, edition: Edition) -> str:
    """Return the attribute with which a target resists the direct or resisted `spell`."""
    return get_spell_entry(spell, edition).resistance or (Stat.WILLPOWER if spell.mana else Stat.BODY)


def scale_modifiers(spell: Spell, hits: int, edition: Edition) -> dict[str, int]:
    """Return the `modifiers_per_hit` of `spell` multiplied by `hits` (net hits if it is resisted)."""
    modifiers_per_hit = get_spell_entry(spell, edition).modifiers_per_hit
    return {target: modifier * hits for target, modifier in modifiers_per_hit.items() if hits}


def get_minimum_force(spell: Spell, subject: Sheet) -> int:
    attribute = get_spell_entry(spell, subject.edition).attribute
    return max(1, subject.get_rating(attribute)) if attribute else 1


def is_indirect_area(spell: Spell) -> bool:
    return spell.area and spell.mechanic is SpellMechanic.INDIRECT
