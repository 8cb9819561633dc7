"""The spells, foci and spirits in a Chummer file of either edition."""

import re
from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import find_exact_name, to_name_key
from bot.shadowrun.characters.parse.magic import find_summoned_type, parse_focus
from bot.shadowrun.characters.rules import spirits, weapons
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState
from bot.shadowrun.characters.rules.magic import Focus, Spell, SpellCategory, SpellMechanic
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.parse import parse_drain_code
from bot.shadowrun.sheets.parse.chummer.character import read_spell_name
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text

# Descriptors and illusion names that identify a resisted spell.
RESISTED_SPELL_PATTERN = re.compile(
    r"Mental|Negative|Confusion|Chaos|Chaotic|Agony|Bugs|Swarm|Orgasm|Orgy|Mind Probe"
)
ELEMENT_BY_PATTERN = {
    "Fire|Flame|Napalm": weapons.Element.FIRE,
    "Lightning|Electric": weapons.Element.ELECTRICITY,
}


def add_spells_and_foci(
    root: Element, sheet: Sheet, spell_reader: Callable[[Element, Edition], Spell]
) -> tuple[Sheet, list[Element]]:
    """Return `sheet` with the spells and bonded foci, except weapon foci, and the unreadable elements."""
    spells: dict[str, Spell] = {}
    foci: list[Focus] = []
    unreadable_elements = []
    for element in (*root.iterfind("spells/spell"), *list_bonded_foci(root)):
        try:
            if element.tag == "spell":
                spell = spell_reader(element, sheet.edition)
                spells[spell.name] = spell
            elif not is_weapon_focus(element):
                foci.append(_read_focus(element, sheet.edition))
        except UserError:
            unreadable_elements.append(element)
    return replace(sheet, spells=tuple(spells.values()), foci=tuple(foci)), unreadable_elements


def list_bonded_foci(root: Element) -> list[Element]:
    """Return the foci that are bonded and equipped."""
    foci = (gear for gear in root.iterfind("gears//gear") if read_text(gear, "category") == "Foci")
    return [gear for gear in foci if read_boolean(gear, "bonded") and read_boolean(gear, "equipped", True)]


def is_weapon_focus(gear: Element) -> bool:
    return read_text(gear, "name").startswith("Weapon Focus")


def apply_weapon_foci(root: Element, owned_weapons: Iterable[weapons.Weapon]) -> tuple[weapons.Weapon, ...]:
    """Return `owned_weapons`. One that a bonded weapon focus names gains its Force in dice and is magical."""
    forces_by_key = {
        to_name_key(read_text(focus, "extra")): read_integer(focus, "rating")
        for focus in filter(is_weapon_focus, list_bonded_foci(root))
    }
    updated_weapons = []
    for weapon in owned_weapons:
        force = forces_by_key.get(to_name_key(weapon.name))
        if force is not None and weapon.damage:
            weapon = replace(weapon, bonus=weapon.bonus + force, damage=replace(weapon.damage, magical=True))
        updated_weapons.append(weapon)
    return tuple(updated_weapons)


def read_spirits(root: Element, edition: Edition) -> Iterator[tuple[str, CharacterModel]]:
    for element in root.iterfind("spirits/spirit"):
        if name := read_text(element, "name"):
            force = max(1, min(spirits.MAX_FORCE, read_integer(element, "force")))
            is_sprite = read_text(element, "type") == "Sprite"
            character_type = CharacterType.SPRITE if is_sprite else CharacterType.SPIRIT
            sheet = build_named_sheet(character_type, name, force, edition)
            state = CharacterState(
                services=max(0, read_integer(element, "services")), is_bound=read_boolean(element, "bound")
            )
            yield read_text(element, "crittername") or sheet.metatype, CharacterModel(sheet, state)


def build_named_sheet(character_type: CharacterType, name: str, rating: int, edition: Edition) -> Sheet:
    """Return the spirit or sprite that Chummer calls `name`. An unknown type has the common template."""
    unknown_type = truncate_text(re.sub(r" ?(?:Spirit|Sprite)$", "", name), 50)
    type_name = find_summoned_type(name, character_type, edition) or unknown_type
    return spirits.build_summoned_sheet(character_type, type_name, rating, edition)


def read_spell(element: Element, edition: Edition) -> Spell:
    """Return the spell that `element` describes. Raise `UserError` if its drain code is invalid."""
    name = read_spell_name(element)
    descriptors = read_text(element, "descriptors")
    range_code = read_text(element, "range")
    damage_type = read_text(element, "damage").lstrip("+-0123456789")  # An export prefixes a bonus.
    drain_base, drain_modifier = parse_drain_code(read_text(element, "dv"), edition)
    if read_boolean(element, "extended"):
        drain_modifier += 2
    category = find_exact_name(read_text(element, "category"), SpellCategory)
    if damage_type in ("P", "S") and category == SpellCategory.COMBAT:
        mechanic = SpellMechanic.INDIRECT if "Indirect" in descriptors else SpellMechanic.DIRECT
    elif RESISTED_SPELL_PATTERN.search(f"{descriptors} {name}"):
        mechanic = SpellMechanic.RESISTED
    else:
        mechanic = SpellMechanic.UNRESISTED
    is_elemental = "Elemental" in descriptors
    return Spell(
        name,
        drain_modifier,
        SpellCategory(category) if category else None,
        mechanic,
        drain_base,
        mana=read_text(element, "type") == "M",
        stun=damage_type == "S",
        elemental=is_elemental,
        element=_infer_damage_element(name) if is_elemental else None,
        touch=range_code.startswith("T"),
        area="(A)" in range_code,
        sustained=read_text(element, "duration") in ("S", "P"),
        limited=read_boolean(element, "limited"),
        is_manual=False,
    )


def _infer_damage_element(spell_name: str) -> weapons.Element | None:
    for pattern, damage_element in ELEMENT_BY_PATTERN.items():
        if re.search(pattern, spell_name):
            return damage_element
    return None


def _read_focus(element: Element, edition: Edition) -> Focus:
    kind, _, subject = read_text(element, "name").partition(" Focus")
    return parse_focus(
        kind,
        subject.strip(" (),") or read_text(element, "extra"),
        max(0, read_integer(element, "rating")),
        edition,
    )
