"""A Chummer 4 save. Old saves lack many elements, so nearly every one is optional."""

from itertools import count
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.limits import MAX_PASSES
from bot.shadowrun.characters.rules.magic import FocusKind
from bot.shadowrun.characters.rules.metatypes import NUYEN_PER_POINT
from bot.shadowrun.characters.rules.sheet import Sheet, Skill
from bot.shadowrun.characters.rules.skills import (
    ATTRIBUTES,
    Stat,
    load_skill_table,
)
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr4.parse.chummer import bonuses, magic, matrix
from bot.shadowrun.editions.sr4.parse.chummer.armor import read_armor
from bot.shadowrun.editions.sr4.parse.chummer.weapons import (
    index_loaded_ammo_names,
    read_gun_states,
    read_weapons,
)
from bot.shadowrun.sheets.parse.chummer.character import (
    calculate_bonuses,
    list_attribute_elements,
    read_balance,
    read_character_name,
    read_damage_tracks,
    read_healing_ratings,
    read_metatype,
    read_quality,
    read_sense_effects,
)
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, read_boolean, read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.magic import read_spirits
from bot.shadowrun.sheets.parse.chummer.powers import add_critter_powers
from bot.shadowrun.sheets.parse.chummer.records import read_records
from bot.shadowrun.sheets.parse.chummer.save import ChummerReader, ImportedCharacter
from bot.shadowrun.sheets.parse.chummer.weapons import list_unknown_ammo_names

_SHEET_CATEGORIES = ("Matrix Programs", "Foci")  # Gear that has its own section of the sheet.


class Chummer4Reader(ChummerReader):
    def can_read(self, root: Element) -> bool:
        return (
            root.tag == "character"
            and read_text(root, "gameedition") in ("", "SR4")
            and root.find("newskills") is None
            and root.find("attributes/attribute/value") is not None
        )

    def read_character(self, root: Element) -> ImportedCharacter:
        return _read_save(root)


def _read_save(root: Element) -> ImportedCharacter:
    improvements = Improvements(root)
    sheet = _read_base_sheet(root, improvements)
    sheet, unreadable_names = magic.add_magic(root, sheet)
    sheet = replace(
        sheet, skills=_read_skills(root, sheet, improvements), bonuses=calculate_bonuses(sheet, improvements)
    )
    sheet = replace(
        sheet,
        weapons=read_weapons(root, sheet, improvements),
        effects=(*bonuses.read_effects(root, sheet, improvements), *read_sense_effects(root)),
    )
    sheet, unapplied_powers = add_critter_powers(root, sheet)
    if reach := improvements.get_bonus("Reach"):
        sheet = sheet.with_rating(Stat.REACH, max(0, reach))
    ammunition = index_loaded_ammo_names(root)
    sheet, stowed_vehicles = matrix.add_matrix(root, sheet, ammunition)
    name = read_character_name(root)
    skipped_items = bonuses.collect_skipped_items(
        root,
        improvements,
        list_unknown_ammo_names(ammunition.values(), Edition.SR4),
        unreadable_names,
        unapplied_powers,
    )
    balance = read_balance(root)
    state = CharacterState(
        read_damage_tracks(root, sheet),
        guns=read_gun_states(root, ammunition),
        stowed_vehicles=stowed_vehicles,
    )
    records, skipped_records = read_records(
        root, Edition.SR4, lambda gear: read_text(gear, "category") not in _SHEET_CATEGORIES
    )
    spirits = [*read_spirits(root, Edition.SR4)]
    return ImportedCharacter(
        name, sheet, state, spirits, skipped_items | skipped_records, balance, records=records
    )


def _read_base_sheet(root: Element, improvements: Improvements) -> Sheet:
    """Return a sheet with the metatype, ratings, skill groups, qualities and spending."""
    ratings, natural_ratings = _read_attributes(root)
    skill_groups = {
        read_text(group, "name"): read_integer(group, "rating")
        for group in root.iterfind("skillgroups/skillgroup")
        if read_text(group, "name") in load_skill_table(Edition.SR4).groups
        and read_integer(group, "rating")
        and not read_boolean(group, "broken")
    }
    ratings |= _calculate_initiative(root, ratings, improvements)
    ratings |= read_armor(root, improvements)
    ratings |= read_healing_ratings(root, root.iterfind("gears//gear"))
    return Sheet(
        metatype=read_metatype(root),
        ratings=ratings,
        natural_ratings=natural_ratings,
        skill_groups=skill_groups,
        qualities=tuple(map(read_quality, root.iterfind("qualities/quality"))),
        spending=_read_spending(root),
        edition=Edition.SR4,
    )


def _read_attributes(root: Element) -> tuple[dict[str, int], dict[str, int]]:
    """Return the total ratings, and the natural ratings that differ from them."""
    ratings = {}
    natural_ratings = {}
    for attribute in list_attribute_elements(root):
        abbreviation = read_text(attribute, "name")
        base_rating = read_integer(attribute, "value")
        # Spent Edge lowers the total, but not the rating.
        total = base_rating if abbreviation == "EDG" else read_integer(attribute, "totalvalue", base_rating)
        ratings[ATTRIBUTES[abbreviation]] = max(0, total)
        if total != base_rating:
            natural_ratings[ATTRIBUTES[abbreviation]] = base_rating
    return ratings, natural_ratings


def _calculate_initiative(
    root: Element, ratings: dict[str, int], improvements: Improvements
) -> dict[str, int]:
    """Calculate Initiative and passes as Chummer does, because the stored INI is a placeholder."""
    base = ratings.get(Stat.REACTION, 0) + ratings.get(Stat.INTUITION, 0)
    total = base + improvements.get_bonus(Stat.INITIATIVE) + improvements.get_attribute_bonus("INI")
    element = root.find("attributes/attribute[name='INI']")
    if element is not None:
        total = min(total, read_integer(element, "metatypeaugmax") or total)
    passes = 1 + improvements.get_bonus("InitiativePass") + improvements.get_bonus("InitiativePassAdd")
    initiative_ratings: dict[str, int] = {Stat.PASSES: max(1, min(MAX_PASSES, passes))}
    if total != base:
        initiative_ratings[Stat.INITIATIVE] = max(1, total)
    return initiative_ratings


def _read_skills(root: Element, sheet: Sheet, improvements: Improvements) -> dict[str, Skill]:
    """Return the skills that differ from the rulebook defaults and `sheet.skill_groups`."""
    skills: dict[str, Skill] = {}
    rulebook_skills = sheet.skill_table.skills
    wound_modifier = improvements.wound_modifier
    # Skill totals include a power focus if the save has its improvement.
    power_foci = [
        focus
        for focus in sheet.foci
        if focus.kind is FocusKind.POWER and improvements.get_named_bonus("SkillAttribute", "MAG")
    ]
    for element in root.iterfind("skills/skill"):
        name = read_text(element, "name")
        rating = read_integer(element, "rating")
        specialisation = read_text(element, "spec")
        rulebook_attribute = rulebook_skills[name].attribute if name in rulebook_skills else Stat.LOGIC
        attribute = ATTRIBUTES.get(read_text(element, "attribute"), rulebook_attribute)
        is_knowledge = read_boolean(element, "knowledge")
        if is_knowledge and name in rulebook_skills:
            name += " Knowledge"
        if read_boolean(element, "exotic") and specialisation:
            name = f"{name} ({specialisation})"
            specialisation = ""
        if name in skills:  # Chummer allows duplicate knowledge skill names.
            if not rating:
                continue
            name = next(f"{name} {suffix}" for suffix in count(2) if f"{name} {suffix}" not in skills)
        rulebook_allows_defaulting = name not in rulebook_skills or sheet.get_skill(name).allows_defaulting
        allows_defaulting = read_boolean(element, "default", rulebook_allows_defaulting)
        skill = Skill(
            attribute,
            rating,
            specialisation,
            allows_defaulting=allows_defaulting,
            is_knowledge=is_knowledge,
            is_native=read_text(element, "skillcategory") == "Language" and not rating,
        )
        if (rating or allows_defaulting) and attribute in sheet.ratings and read_text(element, "totalvalue"):
            # `totalvalue` is the full pool, so the bonus is its excess over the known terms.
            base_pool = sheet.ratings[attribute] + (rating or -1) + wound_modifier
            base_pool += sum(focus.effect.modifiers.get(name, 0) for focus in power_foci)
            total_pool = read_integer(element, "totalvalue")
            if total_pool > 0 or base_pool > 0:
                skill = replace(skill, bonus=total_pool - base_pool)
        if name in rulebook_skills and skill == sheet.get_skill(name):
            continue
        if name and (rating or is_knowledge or allows_defaulting or name in rulebook_skills):
            group_rating = sheet.skill_groups.get(sheet.skill_table.get_group(name))
            skills[name] = replace(skill, rating=0) if rating == group_rating else skill
    return skills


def _read_spending(root: Element) -> dict[str, int]:
    contact_costs = [
        read_integer(contact, "connection") + read_integer(contact, "loyalty")
        for contact in root.iterfind("contacts/contact")
        if read_text(contact, "type") in ("", "Contact") and not read_boolean(contact, "free")
    ]
    spending = {
        "Money": read_integer(root, "nuyenbp") * NUYEN_PER_POINT,
        "Spells": len(root.findall("spells/spell")),
        "Contacts": sum(contact_costs),
    }
    return {name: amount for name, amount in spending.items() if amount > 0}


STRATEGY = Chummer4Reader()
