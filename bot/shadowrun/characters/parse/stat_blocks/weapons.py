"""Apply a weapon, from its printed figures or from the catalogue."""

import re
from enum import Enum, auto

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import list_similar_names
from bot.shadowrun.characters.parse.catalog import find_weapon, get_catalog_index
from bot.shadowrun.characters.parse.names import find_skill_name
from bot.shadowrun.characters.parse.stat_blocks.draft import (
    Draft,
    parse_rating,
    upsert_by_name,
    validate_name,
)
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.lexicon import load_lexicon
from bot.shadowrun.characters.parse.stat_blocks.strategy import StatBlockRules
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import WEAPON_PATTERNS_BY_SKILL, Section
from bot.shadowrun.characters.parse.stat_blocks.weapon_fields import split_weapon_fields, split_weapon_list
from bot.shadowrun.characters.parse.weapons import (
    infer_weapon_class,
    parse_ap,
    parse_damage_code,
    parse_fire_modes,
)
from bot.shadowrun.characters.rules.limits import MAX_AMMO_ROUNDS
from bot.shadowrun.characters.rules.ranges import apply_skill_traits
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import UNARMED
from bot.shadowrun.characters.rules.weapons import AmmoFeed, Weapon
from bot.shadowrun.dice.rules.editions import Edition

_MAX_SIGHT_DICE = 2
_MAX_WEAPON_NAME_WORDS = 6
_MAX_CLASS_TEXT_LENGTH = 100
_QUANTITY_PATTERN = re.compile(r"(?i)[0-9]{1,3} ?x? (.+?)s?|(.+?)s? x ?[0-9]{1,3}")
_SPECIAL_AMMO_PATTERN = re.compile(r"(?i)\b(?:apds|explosive|flechette|gel|stick-n-shock|ex-ex)\b")


class Sight(Enum):
    SMARTLINK = auto()
    LASER = auto()


def apply_weapon(draft: Draft, entry: Entry) -> bool:
    """Apply the weapons in `entry`. Return False if it has no damage value and is not in the catalogue."""
    text = entry.value or ", ".join(entry.brackets)
    texts = split_weapon_list(text) if entry.name.lower().startswith("natural weapon") else [text]
    return all(_apply_single_weapon(draft, entry, weapon_text) for weapon_text in texts)


def _apply_single_weapon(draft: Draft, entry: Entry, text: str) -> bool:
    fields, details = split_weapon_fields(text)
    name = (
        entry.name
        if entry.value or entry.section is Section.WEAPONS
        else re.split(r"[(\[]", entry.text)[0].strip()
    )
    name, *accessories = re.split(r"(?i)(?<!loaded) (?=w/|with |loaded )", name)
    details += accessories
    catalog_entry = get_catalog_index(draft.sheet.edition).weapons.find_entry(name)
    if not catalog_entry and (match := _QUANTITY_PATTERN.fullmatch(name)):
        catalog_entry = get_catalog_index(draft.sheet.edition).weapons.find_entry(match[1] or match[2])
        details += [] if "damage" in fields else [name]
    if "damage" in fields and name:
        weapon = _build_printed_weapon(draft, entry, name, fields, details)
    elif catalog_entry:
        weapon = _apply_fields(catalog_entry.build_weapon(draft.sheet), fields)
    else:
        return False
    if "pool" in fields:
        weapon = _match_printed_pool(draft, entry, weapon, int(fields["pool"][:2].strip(" (")))
    weapon = StatBlockRules.load(draft.sheet.edition).complete_weapon(draft, entry, weapon, fields)
    if "damage" in fields and weapon.pool == UNARMED and not (weapon.damage and weapon.damage.element):
        draft.printed_unarmed_attack = weapon
    if entry.section is Section.POWERS:
        draft.add_note(entry)
    elif details:
        draft.notes_by_heading.setdefault(weapon.name, []).extend(details)
    _warn_about_details(draft, entry, details)
    draft.update_sheet(weapons=upsert_by_name(draft.sheet.weapons, weapon))
    return True


def find_sight(draft: Draft, entry: Entry, is_smartgun: bool) -> Sight | None:
    """Return the best sight in use on the weapon in `entry`. A smartgun needs a listed smartlink."""
    text = (entry.value or " ".join((entry.name, *entry.brackets))).lower()
    if "smartlink" in text or (draft.smartlink_texts and (is_smartgun or "smartgun" in text)):
        return Sight.SMARTLINK
    if "smartgun" in text:
        draft.add_warning(entry, "gets no dice from its smartgun system, as the block lists no smartlink.")
    return Sight.LASER if "laser sight" in text else None


def find_partial_weapon_name(text: str, edition: Edition) -> str | None:
    """Return a catalogue weapon whose name contains `text` or begins it, in at least two words."""
    index = get_catalog_index(edition).weapons
    words = text.partition("(")[0].split()[:_MAX_WEAPON_NAME_WORDS]
    if len(words) < 2:
        return None
    prefix_entries = (index.find_entry(" ".join(words[:count])) for count in range(len(words), 1, -1))
    names = [entry.name for entry in prefix_entries if entry] or index.list_matching_names(" ".join(words))
    return next((name for name in names if "Lacing" not in name), None)  # `augmentations` applies lacing.


def add_unknown_weapon_note(draft: Draft, entry: Entry) -> None:
    draft.add_note(entry)
    similar_names = list_similar_names(
        entry.name[:40], get_catalog_index(draft.sheet.edition).weapons.entries_by_name, 0.8
    )
    hint = (
        f"Did you mean {similar_names[0]}?" if similar_names else "Add figures, as in (Pistols, 5P, AP -1)."
    )
    draft.add_warning(entry, f"has no damage value and is not in the catalogue, so it is only a note. {hint}")


def _build_printed_weapon(
    draft: Draft, entry: Entry, name: str, fields: dict[str, str], details: list[str]
) -> Weapon:
    """Return the weapon that `fields` describe. Remove from `details` the one that names its class."""
    is_natural = name.lower().startswith("natural weapon")
    if is_natural and details:
        name = details.pop(0)
    damage = parse_damage_code(f"{fields['damage']} {fields.get('blast', '')}")
    # A weapon that is printed with its damage takes no figure from the catalogue.
    weapon = _apply_fields(Weapon(validate_name(name), "", damage, is_manual=True), fields)
    # An accessory, such as an underbarrel launcher, does not name the weapon's class.
    class_texts = [text for text in details[:2] if not re.match(r"(?i)\+|w/|with ", text)]
    class_text = next((text for text in class_texts if _infer_skill(text, draft.sheet)), "")
    skill = (
        UNARMED if is_natural else _infer_skill(class_text, draft.sheet) or _infer_skill(name, draft.sheet)
    )
    kind = infer_weapon_class(class_text[:_MAX_CLASS_TEXT_LENGTH], draft.sheet.edition) or infer_weapon_class(
        name, draft.sheet.edition
    )
    is_skill_name = find_skill_name(class_text, draft.sheet) or f"{class_text}s" == skill
    if class_text and (is_skill_name or (kind and len(class_text) <= len(kind) + 1)):
        details.remove(class_text)
    if not skill:
        skill = _guess_skill(draft.sheet, weapon, fields)
        draft.add_warning(
            entry, f"names no skill, so I used {skill}. To change it, put the skill in its brackets."
        )
    if "Exotic" in skill:
        skill = find_skill_name(f"{skill} ({name})", draft.sheet) or skill
    weapon = apply_skill_traits(replace(weapon, pool=skill, kind=kind), skill)
    return replace(weapon, kind="") if weapon.melee else weapon


def _apply_fields(weapon: Weapon, fields: dict[str, str]) -> Weapon:
    if "ap" in fields:
        ap, halves_armor = parse_ap(fields["ap"])
        weapon = replace(weapon, ap=ap, halves_armor=halves_armor)
    if "modes" in fields:
        weapon = replace(weapon, modes=parse_fire_modes(fields["modes"]))
    for field in ("rc", "reach", "accuracy"):
        if field in fields:  # Ruling: in `2 (3)`, the accessory that gives 3 is in use.
            weapon = replace(weapon, **{field: parse_rating(re.findall(r"\d+", "0 " + fields[field])[-1])})
    if match := re.fullmatch(r"(\d+)(?: ?\((\w+)\)| ?\w+)?", fields.get("ammo", "")):
        feed = next((feed for feed in AmmoFeed if feed == (match[2] or "").lower()), AmmoFeed.CLIP)
        weapon = replace(weapon, rounds=parse_rating(match[1], 0, MAX_AMMO_ROUNDS), feed=feed)
    return weapon


def _infer_skill(text: str, sheet: Sheet) -> str | None:
    if (name := find_skill_name(text, sheet)) and not sheet.get_skill(name).is_knowledge:
        return name
    patterns = (
        *load_lexicon(sheet.edition).weapon_patterns_by_skill.items(),
        *WEAPON_PATTERNS_BY_SKILL.items(),
    )
    return next((skill for skill, pattern in patterns if re.search(rf"(?i)\b(?:{pattern})s?\b", text)), None)


def _guess_skill(sheet: Sheet, weapon: Weapon, fields: dict[str, str]) -> str:
    """Return the catalogue's skill for `weapon`, or else the best one on `sheet` that could apply."""
    if catalog_weapon := find_weapon(weapon.name, sheet.edition):
        return catalog_weapon.pool
    is_melee = not weapon.modes and ("reach" in fields or "str" in fields["damage"].lower())
    skills = reversed(sheet.skill_table.groups["Close Combat" if is_melee else "Firearms"])
    return max(skills, key=lambda skill: sheet.get_skill(skill).rating)


def _match_printed_pool(draft: Draft, entry: Entry, weapon: Weapon, pool: int) -> Weapon:
    """Return `weapon` with the bonus that makes its skill throw `pool` dice."""
    name = find_skill_name(weapon.pool, draft.sheet) or weapon.pool.partition(" (")[0]
    skill = draft.sheet.get_skill(name)
    if skill.attribute not in draft.sheet.ratings:
        raise UserError(f"A weapon's dice pool needs {skill.attribute}, which the sheet lacks.")
    bonus = pool - draft.sheet.ratings[skill.attribute] - (skill.rating or -1) - skill.bonus
    if not 0 <= bonus <= _MAX_SIGHT_DICE:
        draft.add_warning(entry, f"differs from its {name} pool. I added {bonus:+} dice to match.")
    return replace(weapon, pool=name, bonus=bonus)


def _warn_about_details(draft: Draft, entry: Entry, details: list[str]) -> None:
    if any(_SPECIAL_AMMO_PATTERN.search(text) for text in details):
        draft.add_warning(entry, "is loaded with regular rounds, and its figures are used as printed.")
    if any(
        re.search(r"(?i)\b(?:AP|DV|RC|acc|accuracy|piercing|\d+ dice|\d+[PS])\b|^[-+]?\d+$", text)
        for text in details
    ):
        draft.add_warning(entry, "has a figure that I could not apply, which is only a note.")
