"""The parts of a character that every version of Chummer stores in the same form."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from bot.core.formatting import truncate_list, truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH
from bot.shadowrun.characters.parse.stat_blocks.figures import compute_essence_lost
from bot.shadowrun.characters.rules.damage import BODY_TRACKS, DamageTracks, add_boxes, compute_pain_tolerance
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.senses import add_sense_effects
from bot.shadowrun.characters.rules.sheet import Bonuses, Quality, Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, Stat
from bot.shadowrun.characters.rules.toxin_protection import add_protection_effects
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, read_boolean, read_integer, read_text

ATTRIBUTE_TEST_BY_IMPROVEMENT = {
    "JudgeIntentions": "Judge Intentions",
    "Composure": "Composure",
    "Memory": "Memory",
    "LiftAndCarry": "Lifting",
}


def read_character_name(root: Element) -> str:
    return read_text(root, "alias") or read_text(root, "name")


def read_metatype(root: Element) -> str:
    metavariant = read_text(root, "metavariant")
    return read_text(root, "metatype") if metavariant in ("", "None") else metavariant


def list_attribute_elements(root: Element) -> list[Element]:
    """Return the attributes, except Magic and Resonance if disabled, which Chummer still stores."""
    abbreviations = ATTRIBUTES.keys() - {
        abbreviation
        for abbreviation, flag_tag in (("MAG", "magenabled"), ("RES", "resenabled"))
        if not read_boolean(root, flag_tag)
    }
    elements = root.iterfind("attributes/attribute")
    return [element for element in elements if read_text(element, "name") in abbreviations]


def read_grades(root: Element) -> dict[str, int]:
    tags = {Stat.INITIATE_GRADE: "initiategrade", Stat.SUBMERSION_GRADE: "submersiongrade"}
    return {grade: rating for grade, tag in tags.items() if (rating := read_integer(root, tag))}


def read_balance(root: Element) -> tuple[int, int]:
    karma = max(0, read_integer(root, "karma"))
    nuyen = max(0, read_integer(root, "nuyen"))
    # Until character creation is finished, `nuyen` is the unspent gear budget rather than a balance.
    return karma, nuyen if read_boolean(root, "created", True) else 0


def read_quality(element: Element) -> Quality:
    name, extra = read_text(element, "name"), read_text(element, "extra")
    is_purchased = read_text(element, "qualitysource") != "Metatype"
    return Quality(
        (f"{name}: {extra}" if extra else name)[:MAX_NAME_LENGTH],
        negative=read_text(element, "qualitytype") == "Negative",
        cost=abs(read_integer(element, "bp")) if is_purchased else 0,
    )


def calculate_bonuses(sheet: Sheet, improvements: Improvements) -> Bonuses:
    """Return the bonuses from `improvements`, minus those that `sheet.qualities` already provide."""
    tolerance = compute_pain_tolerance(sheet)
    # Old saves store High Pain Tolerance as a positive CMThreshold; convert it to ignored boxes.
    threshold_changes = improvements.list_values("CMThreshold")
    boxes_ignored = improvements.get_bonus("CMThresholdOffset") + sum(
        change for change in threshold_changes if change > 0
    )
    return Bonuses(
        physical=improvements.get_bonus("PhysicalCM"),
        stun=improvements.get_bonus("StunCM"),
        overflow=improvements.get_bonus("CMOverflow"),
        resistance=improvements.get_bonus("DamageResistance"),
        boxes_ignored=max(0, boxes_ignored - tolerance.boxes_ignored),
        wound_step=min(0, sum(change for change in threshold_changes if change < 0) - tolerance.wound_step),
    )


def read_damage_tracks(root: Element, sheet: Sheet) -> DamageTracks:
    damage = DamageTracks()
    for track in BODY_TRACKS:
        if track.attribute in sheet.ratings:
            damage = add_boxes(sheet, damage, max(0, read_integer(root, f"{track}cmfilled")), track)
    return damage


def list_carried_gear(root: Element) -> list[Element]:
    """Return the gear at any depth in the gear list, ware and armour."""
    return [gear for path in ("gears", "cyberwares", "armors") for gear in root.iterfind(f"{path}//gear")]


def find_essence_text(root: Element) -> str | None:
    """Return the total Essence with a decimal point, whatever the file's locale."""
    match = re.match(r"-?[0-9]([.,][0-9]+)?", read_text(root, "totaless"))
    return match[0].replace(",", ".") if match else None


def read_healing_ratings(root: Element, gear_elements: Iterable[Element]) -> dict[str, int]:
    """Return the rating of the best medkit in `gear_elements` and the Essence lost, omitting values of 0."""
    medkit_ratings = (
        read_integer(gear, "rating") for gear in gear_elements if read_text(gear, "name") == "Medkit"
    )
    essence_text = find_essence_text(root)
    ratings = {
        Stat.MEDKIT: max(medkit_ratings, default=0),
        Stat.ESSENCE_LOST: compute_essence_lost(essence_text) if essence_text else 0,
    }
    return {name: rating for name, rating in ratings.items() if rating > 0}


def read_spell_name(element: Element) -> str:
    """Return the name with `extra` filled in: `Increase [Attribute]` and REA give Increase Reaction."""
    template = read_text(element, "name")
    extra = read_text(element, "extra")
    extra = ATTRIBUTES.get(extra, extra)
    name, placeholder_count = re.subn(r"\[.*\]", lambda placeholder: extra or placeholder[0], template)
    if extra and not placeholder_count:
        name = f"{name} ({extra})"
    return truncate_text(name, MAX_NAME_LENGTH)


def format_improvement_kind(kind: str) -> str:
    """Return `kind` as separate words: `WalkSpeed` gives `Walk Speed`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind)


def count_lists(root: Element, names_by_path: dict[str, str]) -> list[str]:
    """Return `name (count)` for each path in `names_by_path` that matches any element."""
    return [f"{name} ({count})" for path, name in names_by_path.items() if (count := len(root.findall(path)))]


def build_skipped_items(names_by_heading: dict[str, list[str]], max_names: int) -> dict[str, list[str]]:
    """Return the headings that have names, each with up to `max_names` distinct names."""
    return {
        heading: truncate_list(list(dict.fromkeys(names)), max_names)
        for heading, names in names_by_heading.items()
        if names
    }


def read_sense_effects(root: Element) -> tuple[Effect, ...]:
    """Return an effect for each sense and toxin protection in the ware, powers, qualities and worn gear."""
    paths = ("cyberwares//cyberware", "powers/power", "critterpowers/critterpower", "qualities/quality")
    traits = [element for path in paths for element in root.iterfind(path)]
    items = [
        *root.iterfind("gears/gear"),
        *root.iterfind("armors/armor"),
        *root.iterfind("cyberwares//gears/gear"),
    ]
    equipped_items = []
    for item in items:
        # A camera's enhancements do not change what its owner sees.
        if read_boolean(item, "equipped", True) and not read_text(item, "name").startswith("Camera"):
            equipped_items.append(item)
            items += (*item.iterfind("children/gear"), *item.iterfind("gears/gear"))
    names = (
        *(f"{read_text(trait, 'name')} {read_text(trait, 'extra')}" for trait in traits),
        *(read_text(item, "name") for item in equipped_items),
    )
    armor_mods = (mod for item in equipped_items for mod in item.iterfind("armormods/armormod"))
    rated_names = (
        f"{read_text(item, 'name')} {read_text(item, 'rating').lstrip('0')}"
        for item in (*traits, *equipped_items, *armor_mods)
    )
    return add_protection_effects(add_sense_effects((), "\n".join(names)), "\n".join(rated_names))
