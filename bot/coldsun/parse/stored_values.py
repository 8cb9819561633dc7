"""Checks of a campaign file's sheets and effects, for the limits that commands enforce."""

from collections.abc import Sequence

from bot.coldsun.parse.modifiers import MAX_MODIFIER_COUNT
from bot.coldsun.parse.stats import (
    MAX_INITIATIVE_MODIFIER,
    MAX_NAMED_MODIFIERS,
    MAX_POINTS,
    SHEET_FIELD_RANGES,
)
from bot.coldsun.rules.effects import Effect
from bot.coldsun.rules.modifiers import Modifier
from bot.coldsun.rules.sheet import MAX_WEAPONS, Sheet
from bot.core import validation
from bot.core.name_matching import MAX_EXPRESSION_LENGTH


def validate_stored_sheet(sheet: Sheet) -> None:
    for field_name, (minimum, maximum) in SHEET_FIELD_RANGES.items():
        validation.validate_range(field_name, getattr(sheet, field_name) or 0, minimum, maximum)
    validation.validate_range(
        "initiative", sheet.initiative or 0, -MAX_INITIATIVE_MODIFIER, MAX_INITIATIVE_MODIFIER
    )
    validation.validate_names("named modifiers", sheet.modifiers, MAX_NAMED_MODIFIERS)
    for modifiers in sheet.modifiers.values():
        _validate_modifiers(modifiers)
    validation.validate_names("weapons", sheet.weapons, MAX_WEAPONS)
    for weapon in sheet.weapons.values():
        validation.validate_length("a weapon's modifiers", weapon.modifiers, MAX_EXPRESSION_LENGTH)
        validation.validate_length("a weapon's damage", weapon.damage, MAX_EXPRESSION_LENGTH)


def validate_stored_effect(effect: Effect) -> None:
    validation.validate_counters(rounds=effect.remaining_rounds or 0)
    _validate_modifiers([scoped.modifier for scoped in effect.modifiers])
    for scoped in effect.modifiers:
        validation.validate_name(scoped.scope)


def _validate_modifiers(modifiers: Sequence[Modifier]) -> None:
    validation.validate_range("the number of modifiers", len(modifiers), 0, MAX_MODIFIER_COUNT)
    for modifier in modifiers:
        validation.validate_range("a modifier", modifier.value, -MAX_POINTS, MAX_POINTS)
        validation.validate_length("a modifier's type", modifier.type, MAX_EXPRESSION_LENGTH)
        validation.validate_length("a modifier's source", modifier.source, MAX_EXPRESSION_LENGTH)
