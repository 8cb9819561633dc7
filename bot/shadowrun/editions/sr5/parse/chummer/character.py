"""The parts of a character that a Chummer 5 save and its export store in the same form."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.magic import find_tradition
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.damage import Track, add_boxes
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.limits import MAX_ESSENCE, MAX_INITIATIVE_DICE
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, Stat
from bot.shadowrun.characters.rules.spirits import has_known_type
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.parse.chummer import matrix, vehicles, weapons
from bot.shadowrun.sheets.parse.chummer import character
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import read_spirits
from bot.shadowrun.sheets.parse.chummer.powers import add_critter_powers
from bot.shadowrun.sheets.parse.chummer.records import read_records
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter
from bot.shadowrun.sheets.parse.chummer.weapons import list_unknown_ammo_names

MAX_LISTED_NAMES = 30
# These have no augmentation, so a total that differs from the points spent is the natural rating.
SPECIAL_ATTRIBUTES = (Stat.EDGE, Stat.MAGIC, Stat.RESONANCE)
# The modifier targets, by improvement kind. In lower case, each kind is also an export's total.
TARGET_BY_KIND: dict[str, str] = {
    **character.ATTRIBUTE_TEST_BY_IMPROVEMENT,
    "Dodge": ModifierTarget.DEFENCE,
    "Surprise": ModifierTarget.SURPRISE,
}
_REQUIRED_ATTRIBUTES = [name for name in ATTRIBUTES.values() if name not in SPECIAL_ATTRIBUTES]
_UNSUPPORTED_LISTS = {
    "cyberwares/cyberware": "ware",
    "powers/power": "adept powers",
    "lifestyles/lifestyle": "lifestyles",
    "martialarts/martialart": "martial arts",
    "metamagics/metamagic": "metamagics and echoes",
    "drugs/drug": "drugs",
    "vehicles/vehicle/mods/mod": "vehicle mods",
}


class SkippedParts(NamedTuple):
    """What the reader of a save or an export left out."""

    skills: list[str]
    bonuses: list[str]
    magic_elements: list[Element]


def build_base_sheet(root: Element, ratings: dict[str, int], natural_ratings: dict[str, int]) -> Sheet:
    """Return a sheet with the attributes, metatype, qualities, senses, Essence and tradition."""
    metatype = character.read_metatype(root)
    if missing_names := [name for name in _REQUIRED_ATTRIBUTES if name not in ratings]:
        raise UserError(f"That Chummer 5 file has no {missing_names[0]}. Save it again.")
    gear = character.list_carried_gear(root)
    other_ratings = character.read_healing_ratings(root, gear) | character.read_grades(root)
    is_spirit = "Spirit" in metatype.split()
    if is_spirit:  # Its Essence is its Force, and none of it is lost.
        other_ratings.pop(Stat.ESSENCE_LOST, None)
    essence = float(character.find_essence_text(root) or 0)
    return Sheet(
        metatype,
        ratings | other_ratings,
        {
            name: rating
            for name, rating in natural_ratings.items()
            if rating != ratings[name] and name not in SPECIAL_ATTRIBUTES
        },
        qualities=tuple(map(character.read_quality, root.iterfind("qualities/quality"))),
        effects=character.read_sense_effects(root),
        character_type=CharacterType.SPIRIT if is_spirit else CharacterType.LIVING,
        tradition=_read_tradition(root),
        essence=min(round(essence, 4), MAX_ESSENCE) if 0 < essence != 6 and not is_spirit else 0,
        edition=Edition.SR5,
    )


def add_initiative(sheet: Sheet, bonus: int, dice_count: int) -> Sheet:
    """Return `sheet` with `dice_count` Initiative dice, and `bonus` added to Reaction + Intuition."""
    if bonus:
        sheet = sheet.with_rating(Stat.INITIATIVE, max(1, sum_initiative_attributes(sheet) + bonus))
    if dice_count > 1:
        sheet = sheet.with_rating(Stat.INITIATIVE_DICE, min(dice_count, MAX_INITIATIVE_DICE))
    return sheet


def sum_initiative_attributes(sheet: Sheet) -> int:
    return sheet.ratings.get(Stat.REACTION, 0) + sheet.ratings.get(Stat.INTUITION, 0)


def add_modifiers(sheet: Sheet, bonus_by_target: dict[str, int]) -> Sheet:
    """Return `sheet` with a permanent effect for the values of `bonus_by_target` that are not 0."""
    modifiers = {str(target): bonus for target, bonus in bonus_by_target.items() if bonus}
    return replace(sheet, effects=(*sheet.effects, Effect("augmentation", modifiers))) if modifiers else sheet


def build_character(
    root: Element, sheet: Sheet, weapon_reader: vehicles.MountedWeaponReader, skipped: SkippedParts
) -> ImportedCharacter:
    """Return the character with `sheet`, adding the Matrix, vehicles, spirits, play state and records."""
    if sheet.metatype.endswith("Sprite"):
        sheet = matrix.convert_to_sprite(sheet)
    sheet, unapplied_powers = add_critter_powers(root, sheet)
    device = matrix.find_persona_device(root, sheet)
    sheet, skipped_matrix_names = matrix.add_matrix(root, sheet, device)
    sheet, skipped_vehicle_names = vehicles.add_vehicles(root, sheet, weapon_reader)
    spirits = [*read_spirits(root, Edition.SR5)]
    damage = character.read_damage_tracks(root, sheet)
    if device is not None:
        damage = add_boxes(sheet, damage, max(0, read_integer(device, "matrixcmfilled")), Track.MATRIX)
    guns, loaded_gear = weapons.read_loaded_guns(root, sheet)
    records, skipped_records = read_records(root, Edition.SR5, lambda gear: gear not in loaded_gear)
    names_by_heading = {
        "Bonuses that are not applied": skipped.bonuses,
        "Powers that are not applied": unapplied_powers,
        "Cyberlimbs whose own attributes are left out": _list_cyberlimb_names(root),
        "Skills and specialisations that are left out": skipped.skills,
        "Spells and foci that are left out": [
            read_text(element, "name") for element in skipped.magic_elements
        ],
        "Spirits and sprites of an unknown type, with no attribute modifiers": [
            name for name, model in spirits if not has_known_type(model.sheet)
        ],
        "Rounds that count as regular": list_unknown_ammo_names(
            weapons.list_loaded_ammo_names(root), Edition.SR5
        ),
        "Complex forms, devices and programs that are not applied": skipped_matrix_names,
        "Autosofts and vehicle parts that are not applied": skipped_vehicle_names,
        "Alchemical formulas that are listed as spells (prepare them with /cast trigger)": [
            character.read_spell_name(spell)
            for spell in root.iterfind("spells/spell")
            if read_boolean(spell, "alchemical")
        ],
        "Lists that are left out": character.count_lists(root, _UNSUPPORTED_LISTS),
    }
    return ImportedCharacter(
        character.read_character_name(root),
        sheet,
        CharacterState(damage, guns=guns, stowed_vehicles=vehicles.read_vehicle_states(root, sheet)),
        spirits,
        skipped_items=character.build_skipped_items(names_by_heading, MAX_LISTED_NAMES) | skipped_records,
        balance=character.read_balance(root),
        records=records,
    )


def _list_cyberlimb_names(root: Element) -> list[str]:
    """Return the arms, legs, hands and feet. A test with one alone uses its own Agility and Strength."""
    return [
        " ".join(filter(None, (read_text(ware, "location"), read_text(ware, "name"))))
        for ware in root.iterfind("cyberwares//cyberware[category='Cyberlimb']")
        if not re.search("Skull|Torso", read_text(ware, "name"))
    ]


def _read_tradition(root: Element) -> str:
    """Return the tradition by its name, or else by the attribute that it adds to Willpower."""
    drain_text = read_text(root, "tradition/drain") or read_text(root, "tradition/drainattributes")
    attributes = (name for abbreviation, name in ATTRIBUTES.items() if abbreviation in drain_text)
    return next(filter(None, map(find_tradition, (read_text(root, "tradition/name"), *attributes))), "")
