"""The gear, contacts and notes in a Chummer save."""

from collections import Counter
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH, make_unique_name, normalize_text, to_name_key
from bot.core.records import MAX_CONTACT_RATING, MAX_CONTACTS, MAX_NOTES_LENGTH, CharacterRecords, Contact
from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.parse.chummer.elements import read_integer, read_text
from bot.shadowrun.sheets.parse.chummer.rich_text import extract_plain_text

MAX_IMPORTED_NOTES_LENGTH = MAX_NOTES_LENGTH * 2 // 3  # Leaves room for typed notes.
_NOTE_PATHS = ("concept", "description", "background", "notes", "gamenotes")


def read_records(
    root: Element, edition: Edition, is_listed: Callable[[Element], bool]
) -> tuple[CharacterRecords, dict[str, list[str]]]:
    """Return the records, and the skipped items by heading. `is_listed` selects the gear to include."""
    contacts, contact_notes = _read_contacts(root)
    texts = (*(extract_plain_text(root.findtext(path, "")) for path in _NOTE_PATHS), *contact_notes)
    lines = (normalize_text(line) for text in texts for line in text.splitlines())
    notes = "\n".join(filter(None, lines))
    records = CharacterRecords(
        _read_gear(root, edition, is_listed), contacts, notes[:MAX_IMPORTED_NOTES_LENGTH].strip()
    )
    if len(notes) > MAX_IMPORTED_NOTES_LENGTH:
        return records, {"Notes that are left out": [f"all after {MAX_IMPORTED_NOTES_LENGTH:,} characters"]}
    return records, {}


def _read_gear(root: Element, edition: Edition, is_listed: Callable[[Element], bool]) -> dict[str, int]:
    """Return the quantities by name. Lots with the same name are summed."""
    items: dict[str, int] = {}
    names_by_key: dict[str, str] = {}
    for element in filter(is_listed, _iter_gear_elements(root)):
        name, quantity = _read_item_name(element, edition), read_integer(element, "qty", 1)
        if to_name_key(name) and quantity > 0:
            name = names_by_key.setdefault(to_name_key(name), name)
            items[name] = items.get(name, 0) + quantity
    # The sheet has one weapon of each name, so only the list can count duplicates.
    weapon_counts = Counter(read_text(element, "name") for element in root.iterfind("weapons/weapon"))
    return items | {
        name: count
        for name, count in weapon_counts.items()
        if name and count > 1 and to_name_key(name) not in names_by_key
    }


def _iter_gear_elements(root: Element) -> Iterator[Element]:
    """Yield armour and gear. Nested gear is part of its parent, except for ammunition."""
    yield from root.iterfind("armors/armor")
    for element in root.iterfind("gears/gear"):
        yield element
        yield from element.iterfind(".//gear[category='Ammunition']")


def _read_item_name(element: Element, edition: Edition) -> str:
    name = read_text(element, "name")
    index = get_catalog_index(edition).ammunition
    if entry := index.find_entry(name) or index.find_entry(name.removeprefix("Ammo: ")):
        return entry.name
    if rating := read_integer(element, "rating"):
        name += f" {rating}"
    if subject := read_text(element, "extra"):
        name += f" ({subject})"
    return truncate_text(name, MAX_NAME_LENGTH)


def _read_contacts(root: Element) -> tuple[dict[str, Contact], list[str]]:
    """Return the contacts by unique name, and the notes on them."""
    elements = root.findall("contacts/contact")
    if len(elements) > MAX_CONTACTS:
        raise UserError(
            f"That save has {len(elements):,} contacts, and a sheet holds {MAX_CONTACTS} at most."
        )
    contacts: dict[str, Contact] = {}
    notes = []
    for element in elements:
        name = read_text(element, "name") or "Unnamed"
        if (kind := read_text(element, "type")) not in ("", "Contact"):
            name = truncate_text(f"{name} ({kind.lower()})", MAX_NAME_LENGTH)
        name = make_unique_name(name, contacts)
        ratings = (read_integer(element, path) for path in ("connection", "loyalty"))
        contacts[name] = Contact(*(max(0, min(rating, MAX_CONTACT_RATING)) for rating in ratings))
        if text := extract_plain_text(element.findtext("notes", "")).strip():
            notes.append(f"{name}: {text}")
    return contacts, notes
