"""Applies the limits of the commands to a decoded sheet, whose file may have been edited manually."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from bot.coldsun.parse.modifiers import (
    MAX_MODIFIER_COUNT,
    UnknownModifierError,
    build_modifier,
    parse_damage,
    parse_modifiers,
)
from bot.coldsun.parse.stats import MAX_NAMED_MODIFIERS, MAX_POINTS, parse_stats, validate_field_value
from bot.coldsun.rules.modifiers import CIRCUMSTANCE_TYPE, CONDITION_MODIFIER, Modifier
from bot.coldsun.rules.sheet import MAX_WEAPONS, Sheet, Weapon
from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_EXPRESSION_LENGTH, MAX_NAME_LENGTH, normalize_text, to_name_key
from bot.core.stat_reports import MAX_STAT_BLOCK_LENGTH


def validate_sheet(sheet: Sheet) -> Sheet:
    """Return `sheet` with normalized bonus types. Raise `UserError` if no commands could have built it."""
    for field_name in ("vitality", "wounds", "defense", "initiative"):
        validate_field_value(field_name, getattr(sheet, field_name) or 0)
    _validate_names(sheet.modifiers, MAX_NAMED_MODIFIERS, "named modifiers")
    _validate_names(sheet.weapons, MAX_WEAPONS, "weapons")
    for name, weapon in sheet.weapons.items():
        _validate_weapon(name, weapon, sheet)
    modifiers = {name: _normalize_modifiers(name, values) for name, values in sheet.modifiers.items()}
    return replace(sheet, modifiers=modifiers)


def _validate_names(names: Collection[str], max_count: int, plural_noun: str) -> None:
    if len(names) > max_count:
        raise UserError(f"A sheet holds {max_count} {plural_noun} at most, not {len(names):,}.")
    for name in names:
        if len(name) > MAX_NAME_LENGTH or name != normalize_text(name) or not to_name_key(name):
            raise UserError(
                f"“{truncate_text(name, 40)}” is not a name of 1 to {MAX_NAME_LENGTH} characters on one line."
            )
    if len(set(map(to_name_key, names))) < len(names):
        raise UserError(f"Two {plural_noun} have the same name. Remove one of them.")


def _validate_weapon(name: str, weapon: Weapon, sheet: Sheet) -> None:
    if not all(0 < len(text) <= MAX_EXPRESSION_LENGTH for text in (weapon.modifiers, weapon.damage)):
        raise UserError(
            f"The modifiers and damage of {name} must have 1 to {MAX_EXPRESSION_LENGTH} characters."
        )
    with suppress(UnknownModifierError):  # A modifier can be removed after a weapon refers to it.
        parse_modifiers(weapon.modifiers, sheet)
    parse_damage(weapon.damage)


def _normalize_modifiers(name: str, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    try:
        parsed_names = [*parse_stats(f"{name} +0", Sheet()).modifiers]
    except UserError:
        parsed_names = []
    if parsed_names != [name]:
        raise UserError(f"“{name}” cannot be the name of a modifier.")
    if not 1 <= len(modifiers) <= MAX_MODIFIER_COUNT:
        raise UserError(f"{name} must have 1 to {MAX_MODIFIER_COUNT} modifiers.")
    if any(abs(modifier.value) > MAX_POINTS for modifier in modifiers):
        raise UserError(f"Each modifier of {name} must be a number from -{MAX_POINTS} to {MAX_POINTS}.")
    if sum(len(modifier.type + modifier.source) for modifier in modifiers) > MAX_STAT_BLOCK_LENGTH:
        raise UserError(f"The modifiers of {name} have more than {MAX_STAT_BLOCK_LENGTH:,} characters.")
    return tuple(map(_normalize_modifier, modifiers))


def _normalize_modifier(modifier: Modifier) -> Modifier:
    normalized = build_modifier(
        modifier.value, normalize_text(modifier.type), normalize_text(modifier.source)
    )
    can_be_condition = (normalized.type, abs(normalized.value)) == (CIRCUMSTANCE_TYPE, CONDITION_MODIFIER)
    return replace(normalized, is_condition=modifier.is_condition and can_be_condition)
