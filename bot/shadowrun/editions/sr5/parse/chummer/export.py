"""A Chummer 5 export. It stores totals, so each bonus is a total's excess over the sheet's own value."""

import re
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import SPECIALISATION_DICE
from bot.shadowrun.characters.rules.sheet import Bonuses, Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTE_TESTS, ATTRIBUTES, Stat
from bot.shadowrun.characters.rules.weapons import UNARMED_ATTACK_NAME, Weapon
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.parse.chummer import character, magic, skills
from bot.shadowrun.editions.sr5.parse.chummer.armor import PROTECTION_STAT_BY_KIND
from bot.shadowrun.editions.sr5.parse.chummer.weapons import read_base_weapon
from bot.shadowrun.editions.sr5.rules.attacks import PHYSICAL_LIMIT_SKILLS
from bot.shadowrun.sheets.parse.chummer.character import list_attribute_elements, read_damage_tracks
from bot.shadowrun.sheets.parse.chummer.elements import read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import apply_weapon_foci
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter
from bot.shadowrun.sheets.parse.chummer.weapons import (
    infer_weapon_skill,
    list_attachments,
    list_weapons,
    read_last_integer,
    sum_recoil_compensation,
)

_LIMIT_BY_TAG = {
    "limitphysical": LimitType.PHYSICAL,
    "limitmental": LimitType.MENTAL,
    "limitsocial": LimitType.SOCIAL,
}
_ATTRIBUTES_BY_TARGET = ATTRIBUTE_TESTS | dict.fromkeys(
    (ModifierTarget.DEFENCE, ModifierTarget.SURPRISE), (Stat.REACTION, Stat.INTUITION)
)
# The variants of a field. The last that is present replaces it.
_PREFERRED_SUFFIXES = ("_noammo", "_english", "_english_noammo", "_noammo_english")
_LOCALISED_NUMBER_TAGS = ("nuyen", "qty", "count")


def read_export(root: Element) -> ImportedCharacter:
    """Return the character in `root`, which this normalises in place."""
    _normalize_export(root)
    attributes = {
        ATTRIBUTES[read_text(element, "name")]: element for element in list_attribute_elements(root)
    }
    sheet = character.build_base_sheet(
        root,
        {name: max(0, read_integer(element, "total")) for name, element in attributes.items()},
        {name: max(0, read_integer(element, "base")) for name, element in attributes.items()},
    )
    groups = root.iterfind("skills/skillgroup")
    sheet, skipped_skills = skills.add_skills(
        sheet,
        map(_read_skill, root.iterfind("skills/skill")),
        {read_text(group, "name"): read_integer(group, "rating") for group in groups},
    )
    sheet, skipped_magic = magic.add_magic(root, sheet)
    sheet = _add_tracks(root, _add_armor(root, magic.remove_power_focus_dice(sheet)))
    wound_modifier = damage.compute_wound_modifier(sheet, read_damage_tracks(root, sheet))
    initiative_bonus = (
        read_integer(root, "initvalue") - wound_modifier - character.sum_initiative_attributes(sheet)
    )
    sheet = character.add_initiative(sheet, initiative_bonus, read_integer(root, "initdice"))
    unapplied_bonuses = _list_unapplied_bonuses(root)
    bonus_by_target = _calculate_limit_bonuses(root, sheet)
    # Which of these totals include a penalty depends on Chummer's version.
    if wound_modifier or root.find("sustainedobjects/*") is not None:
        unapplied_bonuses.append(
            "any to defence and attribute tests (export with no wounds or sustained spells)"
        )
    else:
        bonus_by_target |= _calculate_test_bonuses(root, sheet)
    sheet = _add_weapons(root, character.add_modifiers(sheet, bonus_by_target))
    skipped = character.SkippedParts(skipped_skills, unapplied_bonuses, skipped_magic)
    return character.build_character(root, sheet, _read_mounted_weapons, skipped)


def _normalize_export(root: Element) -> None:
    """Replace translated fields and localised numbers, and give weapons the tags that a save has."""
    for parent in [element for element in root.iter() if len(element)]:
        children = {child.tag: child for child in parent}
        for suffix in _PREFERRED_SUFFIXES:
            for tag, child in children.items():
                if tag + suffix in children:
                    child.text = children[tag + suffix].text
        for tag in children.keys() & _LOCALISED_NUMBER_TAGS:
            whole_part = re.sub(r"[.,][0-9]{1,2}$", "", read_text(parent, tag))
            children[tag].text = re.sub(r"[.,'’ ]", "", whole_part)
        if "extra" in children:  # A quality's is in parentheses.
            children["extra"].text = re.sub(r"^\((.*)\)$", r"\1", read_text(parent, "extra"))
    for weapon in root.iterfind("weapons//weapon"):
        SubElement(weapon, "useskill").text = read_text(weapon, "skill")
    for weapon in root.findall(".//weapon"):
        SubElement(weapon, "range").text = read_text(weapon, "ranges/name")
        # Without this field, the weapon's totals include its ammunition, which must not count twice.
        if weapon.find("damage_noammo") is None:
            for clips in weapon.findall("clips"):
                weapon.remove(clips)


def _read_skill(element: Element) -> skills.SkillListing:
    is_knowledge = read_boolean(element, "knowledge")
    name = read_text(element, "name")
    specialisations = [read_text(child, "name") for child in element.iterfind("skillspecializations/*")]
    subject = ""
    if read_boolean(element, "exotic"):
        name, _, subject = name.removesuffix(")").partition(" (")
        subject = subject or read_text(element, "spec")
    is_native = read_boolean(element, "isnativelanguage")
    return skills.SkillListing(
        name,
        read_text(element, "skillcategory"),
        is_knowledge,
        specialisations,
        subject,
        0 if is_native else read_integer(element, "rating"),
        read_integer(element, "poolmod"),
        is_native,
    )


def _add_armor(root: Element, sheet: Sheet) -> Sheet:
    armor = max(0, read_integer(root, "armor"))
    sheet = sheet.with_rating(Stat.ARMOR, armor)
    for kind, stat in PROTECTION_STAT_BY_KIND.items():
        if (rating := read_integer(root, kind.lower()) - armor) > 0:
            sheet = sheet.with_rating(stat, rating)
    return sheet


def _add_tracks(root: Element, sheet: Sheet) -> Sheet:
    """Return `sheet` with its bonuses to track sizes, damage resistance and wound modifiers."""

    def calculate_excess(tag: str, expected: int | None) -> int:
        return read_integer(root, tag, expected) - expected if expected is not None else 0

    body = sheet.ratings.get(Stat.BODY, 0)
    tolerance = damage.compute_pain_tolerance(sheet)
    bonuses = Bonuses(
        physical=calculate_excess("physicalcm", damage.compute_track_size(sheet, damage.Track.PHYSICAL)),
        stun=calculate_excess("stuncm", damage.compute_track_size(sheet, damage.Track.STUN)),
        overflow=calculate_excess("cmoverflow", body + 1),  # Chummer counts the fatal box.
        resistance=calculate_excess("armordicephysical", body + sheet.ratings[Stat.ARMOR]),
        boxes_ignored=calculate_excess("physicalcmthresholdoffset", tolerance.boxes_ignored),
        wound_step=calculate_excess("cmthreshold", damage.WOUND_STEP + tolerance.wound_step),
    )
    return replace(sheet, bonuses=bonuses)


def _calculate_limit_bonuses(root: Element, sheet: Sheet) -> dict[str, int]:
    bonuses: dict[str, int] = {}
    for tag, limit_type in _LIMIT_BY_TAG.items():
        limit = LimitRules.load(Edition.SR5).compute_limit(CharacterModel(sheet), limit_type)
        if limit and limit.max_hits:
            bonuses[limit_type] = read_integer(root, tag, limit.max_hits) - limit.max_hits
    return bonuses


def _calculate_test_bonuses(root: Element, sheet: Sheet) -> dict[str, int]:
    bonuses = {}
    for kind, target in character.TARGET_BY_KIND.items():
        base_pool = sum(sheet.ratings.get(name, 0) for name in _ATTRIBUTES_BY_TARGET[target])
        bonuses[target] = read_integer(root, kind.lower(), base_pool) - base_pool
    return bonuses


def _list_unapplied_bonuses(root: Element) -> list[str]:
    paths = ("limitmodifiersphys/*", "limitmodifiersment/*", "limitmodifierssoc/*")
    names = [f"{read_text(element, 'name')} (limit)" for path in paths for element in root.iterfind(path)]
    armor = read_integer(root, "armor")
    damage_types = ("cold", "acid", "falling")
    return names + [f"{name} armour" for name in damage_types if read_integer(root, f"{name}armor") > armor]


def _add_weapons(root: Element, sheet: Sheet) -> Sheet:
    """Return `sheet` with its weapons, and with the reach that their totals include."""
    elements = list_weapons(root)
    if UNARMED_ATTACK_NAME in elements:
        reach = max(0, read_last_integer(elements[UNARMED_ATTACK_NAME], "reach"))
        sheet = sheet if reach == sheet.reach else sheet.with_rating(Stat.REACH, reach)
    skill_elements = (
        skill for skill in root.iterfind("skills/skill") if not read_boolean(skill, "knowledge")
    )
    pools_by_skill = {_read_skill(skill).full_name: read_integer(skill, "total") for skill in skill_elements}
    base_weapons = (read_base_weapon(name, element, sheet) for name, element in elements.items())
    weapons = (
        _apply_totals(
            weapon, elements[weapon.name], sheet, pools_by_skill, read_integer(root, "limitphysical")
        )
        for weapon in apply_weapon_foci(root, base_weapons)
    )
    return replace(sheet, weapons=tuple(weapons))


def _read_mounted_weapons(vehicle: Element, sheet: Sheet) -> tuple[Weapon, ...]:
    """Return the weapons of `vehicle`. Their total RC includes the firer's, so it is calculated again."""
    return tuple(
        replace(
            read_base_weapon(name, element, sheet),
            accuracy=max(0, read_last_integer(element, "accuracy")),
            rc=max(
                0, read_last_integer(element, "rawrc") + sum_recoil_compensation(list_attachments(element))
            ),
        )
        for name, element in list_weapons(vehicle).items()
    )


def _apply_totals(
    weapon: Weapon, element: Element, sheet: Sheet, pools_by_skill: dict[str, int], physical_limit: int
) -> Weapon:
    """Return `weapon` without the Strength, reach and skill that its totals include."""
    skill = infer_weapon_skill(element, sheet)
    strength = sheet.ratings.get(Stat.STRENGTH, 0)
    code = weapon.damage
    if code and "STR" in read_text(element, "rawdamage") and not code.strength_divisor:
        code = replace(code, value=code.value - strength, strength_divisor=1)
    accuracy = max(0, read_last_integer(element, "accuracy"))
    is_physical = "Physical" in read_text(element, "rawaccuracy") and skill in PHYSICAL_LIMIT_SKILLS
    # Both pools include the same wound modifier.
    skill_pool = pools_by_skill.get(weapon.pool, pools_by_skill.get(skill, 0))
    if skill_pool and weapon.pool not in pools_by_skill:
        skill_pool += SPECIALISATION_DICE
    return replace(
        weapon,
        damage=code,
        accuracy=0 if is_physical and accuracy == physical_limit else accuracy,
        rc=max(0, weapon.rc - 1 - (strength + 2) // 3),
        reach=weapon.reach - sheet.reach if weapon.melee else 0,
        bonus=read_last_integer(element, "dicepool") - skill_pool if skill_pool else weapon.bonus,
    )
