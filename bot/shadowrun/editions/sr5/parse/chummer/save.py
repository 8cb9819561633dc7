"""A Chummer 5 save. It stores inputs, so all totals but the attributes' are calculated here."""

from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, Stat
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.parse.chummer import character, magic, skills, weapons
from bot.shadowrun.editions.sr5.parse.chummer.armor import add_armor
from bot.shadowrun.editions.sr5.parse.chummer.improvements import Chummer5Improvements
from bot.shadowrun.editions.sr5.parse.chummer.matrix import list_control_rigs
from bot.shadowrun.sheets.parse.chummer.character import calculate_bonuses, list_attribute_elements
from bot.shadowrun.sheets.parse.chummer.elements import read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import list_bonded_foci
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter

# An attribute's total includes these. Spent Edge is no penalty, and encumbrance becomes an effect.
_EXCLUDED_PENALTY_SOURCES = ("EdgeUse", "ArmorEncumbrance")
_TARGET_BY_KIND: dict[str, str] = {
    **character.TARGET_BY_KIND,
    "PhysicalLimit": LimitType.PHYSICAL,
    "MentalLimit": LimitType.MENTAL,
    "SocialLimit": LimitType.SOCIAL,
}


def read_save(root: Element) -> ImportedCharacter:
    if root.find("newskills/skills") is None:
        raise UserError("That save has no skill list. Open it in a current Chummer 5, and save it again.")
    improvements = Chummer5Improvements(root)
    sheet = character.build_base_sheet(root, *_read_attributes(root, improvements))
    sheet, skipped_magic = magic.add_magic(root, sheet)
    improvements.discard_sources({*list_bonded_foci(root), *list_control_rigs(root)} - {*skipped_magic})
    sheet, skipped_skills = skills.add_saved_skills(root, sheet, improvements)
    sheet = _apply_improvements(root, sheet, improvements)
    sheet = replace(sheet, weapons=weapons.read_saved_weapons(root, sheet, improvements))
    weapon_bonuses = weapons.list_unapplied_bonuses(root, improvements)
    unapplied_bonuses = [
        *weapon_bonuses,
        *improvements.list_unapplied_bonuses(),
        *_list_unapplied_sources(root),
    ]
    skipped = character.SkippedParts(skipped_skills, unapplied_bonuses, skipped_magic)
    return character.build_character(root, sheet, weapons.read_mounted_weapons, skipped)


def _read_attributes(
    root: Element, improvements: Chummer5Improvements
) -> tuple[dict[str, int], dict[str, int]]:
    """Return the total and the natural ratings. The totals include cyberlimbs."""
    ratings: dict[str, int] = {}
    natural_ratings: dict[str, int] = {}
    for element in list_attribute_elements(root):
        abbreviation = read_text(element, "name")
        natural_rating = sum(read_integer(element, path) for path in ("metatypemin", "base", "karma"))
        natural_rating += improvements.get_named_bonus("Attributelevel", abbreviation)
        excluded_penalty = -sum(
            read_integer(improvement, "aug") * read_integer(improvement, "rating", 1)
            for improvement in improvements.list_named("Attribute", (abbreviation,))
            if read_text(improvement, "improvementsource") in _EXCLUDED_PENALTY_SOURCES
        )
        total = read_integer(element, "totalvalue", natural_rating) + excluded_penalty
        # A shapeshifter has a second set of attributes, for its other form.
        ratings.setdefault(ATTRIBUTES[abbreviation], max(0, total))
        natural_ratings.setdefault(ATTRIBUTES[abbreviation], max(0, natural_rating))
    return ratings, natural_ratings


def _apply_improvements(root: Element, sheet: Sheet, improvements: Chummer5Improvements) -> Sheet:
    """Return `sheet` with its armour, reach, tracks, Initiative and bonuses to limits and named tests."""
    sheet = replace(add_armor(root, sheet, improvements), bonuses=calculate_bonuses(sheet, improvements))
    if reach := improvements.get_bonus("Reach"):
        sheet = sheet.with_rating(Stat.REACH, max(0, reach))
    dice_count = read_integer(root, "initiativedice", 1)
    dice_count += improvements.get_bonus("InitiativeDice") + improvements.get_bonus("InitiativeDiceAdd")
    sheet = character.add_initiative(sheet, improvements.get_bonus("Initiative"), dice_count)
    return character.add_modifiers(
        sheet, {target: improvements.get_bonus(kind) for kind, target in _TARGET_BY_KIND.items()}
    )


def _list_unapplied_sources(root: Element) -> list[str]:
    """Return the adept powers and limit modifiers that have no improvement in the save."""
    references = {
        read_text(improvement, path)
        for improvement in root.iterfind("improvements/improvement")
        for path in ("sourcename", "unique")
    } - {""}
    elements = (*root.iterfind("powers/power"), *root.iterfind("limitmodifiers/limitmodifier"))
    return [
        read_text(element, "name")
        for element in elements
        if references.isdisjoint((read_text(element, "guid"), read_text(element, "name")))
    ]
