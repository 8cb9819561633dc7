"""Parses spell names, keywords and drain codes from user input and Chummer files."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import (
    build_ambiguous_name_error,
    build_unknown_name_error,
    find_exact_name,
    list_matching_names,
)
from bot.core.scanner import WORDS_PATTERN, Scanner
from bot.shadowrun.characters.parse.catalog import find_spell, get_catalog_index
from bot.shadowrun.characters.rules.catalog import load_catalog
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.magic import DrainBase, Spell, SpellCategory, SpellMechanic
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.rules import spells

_FLAG_KEYWORDS = ("mana", "stun", "elemental", "touch", "area", "sustained", "limited")
# The `Spell` fields that each keyword of the kind option sets.
FIELDS_BY_KEYWORD: dict[str, dict[str, object]] = {
    **{mechanic: {"mechanic": mechanic} for mechanic in SpellMechanic},
    **{category.lower(): {"category": category} for category in SpellCategory},
    **{keyword: {keyword: True} for keyword in _FLAG_KEYWORDS},
    "physical": {},
    "instant": {"sustained": False},
    "fire": {"elemental": True, "element": Element.FIRE},
    "electricity": {"elemental": True, "element": Element.ELECTRICITY},
}
_DRAIN_BASES = {base.value: base for base in DrainBase} | {
    "DV": DrainBase.DAMAGE,
    "Damage": DrainBase.DAMAGE,
    "Overflow": DrainBase.OVERFLOW,
}


def parse_drain_code(input_text: str, edition: Edition) -> tuple[DrainBase, int]:
    """Return the base and modifier of a code such as `(F/2)+3`, `F-3`, `+3` or `(Damage Value)-2`."""
    bases = load_catalog(edition).drain_bases
    examples = [bases[0].format_code("+3"), "-1", *(base.format_code("-2") for base in bases[1:2])]
    hint = f"Write drain like {format_list(examples, 'or')}."
    scanner = Scanner(input_text, "drain code")
    base = bases[0]
    if match := scanner.consume_pattern(r"\(? ?f(?:orce)?\b( ?/ ?2(?!\d))? ?\)?"):
        base = DrainBase.FORCE if match[1] else DrainBase.FULL_FORCE
    elif match := scanner.match_lookahead(rf"\(? ?({WORDS_PATTERN}) ?\)?"):
        base_name = find_exact_name(match[1], _DRAIN_BASES)
        if not base_name:
            raise scanner.build_syntax_error(hint)
        base = _DRAIN_BASES[base_name]
        scanner.position = match.end()
    modifier = 0
    if sign := scanner.consume_sign():
        modifier = sign * int(scanner.expect_pattern(r"\d\d?(?!\d)", hint)[0])
    elif not scanner.position:
        scanner.expect_pattern("0", hint)  # The only valid code with neither a base nor a sign.
    scanner.expect_end(hint)
    if abs(modifier) > MAX_RATING or base not in bases:
        raise scanner.build_syntax_error(hint)
    return base, modifier


def parse_spell(name: str, drain: str | None, kind: str | None, sheet: Sheet) -> Spell:
    """Return the spell called `name`, with the code `drain` and the keywords in `kind` applied.

    Other fields keep their values from `sheet` or the catalogue. If `kind` names a mechanic and the spell is
    not in the catalogue, only its name and drain code are kept. Without `drain`, part of a name is enough.
    """
    spell = _find_known_spell(name, sheet)
    if spell is None and drain is None:
        spell = _find_known_spell(_complete_spell_name(name, sheet.edition), sheet)
    spell = spell or Spell(name)
    if drain is not None:
        base, modifier = parse_drain_code(drain, sheet.edition)
        spell = replace(spell, drain_base=base, drain=modifier)
    keywords = re.findall(r"\w+", (kind or "").casefold())
    has_mechanic = any(mechanic in keywords for mechanic in SpellMechanic)
    if has_mechanic and not find_spell(spell.name, sheet.edition):
        spell = Spell(spell.name, spell.drain, drain_base=spell.drain_base)
    for keyword in keywords:
        if keyword not in FIELDS_BY_KEYWORD:
            raise UserError(
                f"The kind option does not accept “{keyword}”. Use any of: {format_list(FIELDS_BY_KEYWORD)}."
            )
        spell = replace(spell, **FIELDS_BY_KEYWORD[keyword])
    if spell.category is SpellCategory.COMBAT and not spell.deals_damage:
        raise UserError("For a combat spell, the kind option must include direct or indirect.")
    category = SpellCategory.COMBAT if spell.deals_damage else spell.category
    return replace(spell, is_manual=True, category=category)


def get_spell_by_name(query: str, sheet: Sheet) -> Spell:
    """Return the one available spell whose name matches `query`. Spells on `sheet` take precedence."""
    available_spells = spells.get_available_spells(sheet)
    catalog_matches = get_catalog_index(sheet.edition).spells.list_matching_names(query)
    matches = list_matching_names(query, available_spells) or [
        name for name in catalog_matches if name in available_spells
    ]
    if (
        not matches
        and (variant := find_spell(query, sheet.edition))
        and not spells.is_spell_list_complete(sheet)
    ):
        return available_spells.get(variant.name, variant)
    sheet_matches = [spell.name for spell in sheet.spells if spell.name in matches]
    matches = sheet_matches or matches
    if len(matches) > 1:
        raise build_ambiguous_name_error("spell", matches)
    if not matches:
        description = "spell on the sheet" if sheet.spells else "spell that I know"
        raise build_unknown_name_error(description, query, available_spells, "Add it with /character spell.")
    return available_spells[matches[0]]


def _find_known_spell(name: str, sheet: Sheet) -> Spell | None:
    """Return the spell with the whole name `name` on `sheet`, or else in the catalogue, or None."""
    sheet_spells = {spell.name: spell for spell in sheet.spells}
    if sheet_name := find_exact_name(name, sheet_spells):
        return sheet_spells[sheet_name]
    catalog_spell = find_spell(name, sheet.edition)
    return sheet_spells.get(catalog_spell.name, catalog_spell) if catalog_spell else None


def _complete_spell_name(query: str, edition: Edition) -> str:
    """Return the one catalogue name that contains `query`, or raise `UserError`."""
    index = get_catalog_index(edition).spells
    matches = index.list_matching_names(query)
    if len(matches) > 1:
        raise build_ambiguous_name_error("spell", matches)
    if not matches:
        error = build_unknown_name_error("spell that I know", query, index.entries_by_name, "")
        example = load_catalog(edition).drain_bases[0].format_code("+1")
        hint = f"Give its drain, such as {example}, and its kind, such as sustained illusion."
        raise UserError(f"{error} {hint}".replace("  ", " "))
    return matches[0]
