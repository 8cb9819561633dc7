"""Stored Cold Sun sheets, damage and healing."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.coldsun.actions.effects import get_effects
from bot.coldsun.parse.modifiers import UnknownModifierError, parse_modifier_list, parse_modifiers
from bot.coldsun.parse.stats import MAX_POINTS, parse_stats
from bot.coldsun.parse.stored_values import validate_stored_sheet
from bot.coldsun.rules.checks import DamageAmount
from bot.coldsun.rules.effects import ATTACKS_SCOPE, CHECKS_SCOPE, select_modifiers
from bot.coldsun.rules.modifiers import Modifier
from bot.coldsun.rules.sheet import Health, LostPoints, Sheet
from bot.core import validation
from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name, find_full_name
from bot.table import character_access, character_groups, fights, records
from bot.table.characters import Character, CharacterComponent
from bot.table.permissions import require_gm_if_any
from bot.table.state import Table
from bot.table.visibility import Participant


class SheetRow(CharacterComponent, frozen=True, tag="coldsun.sheet"):
    sheet: Sheet

    def validate_import(self, table: Table) -> None:
        validate_stored_sheet(self.sheet)

    def copy_for_character(self, source_table: Table, target: Character) -> Self:
        return replace(self, id=target.id, player_id=target.player_id)


class LostPointsRow(CharacterComponent, frozen=True, tag="coldsun.lost"):
    lost_points: LostPoints = field(name="lost")

    @property
    def is_depleted(self) -> bool:
        return self.lost_points != LostPoints()

    def validate_import(self, table: Table) -> None:
        validation.validate_range("lost vitality", self.lost_points.vitality, 0, MAX_POINTS)
        validation.validate_range("lost wounds", self.lost_points.wounds, 0, MAX_POINTS)


def has_sheet(table: Table, participant: Participant) -> bool:
    return bool(table.find_row(SheetRow, participant.character_id or 0))


def has_sheet_or_effects(table: Table, participant: Participant) -> bool:
    return has_sheet(table, participant) or bool(get_effects(table, participant))


def get_health(table: Table, participant: Participant) -> Health:
    sheet_row = table.find_row(SheetRow, participant.character_id or 0)
    lost_points_row = table.find_row(LostPointsRow, participant.character_id or 0)
    return Health(
        sheet_row.sheet if sheet_row else Sheet(),
        lost_points_row.lost_points if lost_points_row else LostPoints(),
    )


def get_sheet(table: Table, participant: Participant) -> Sheet:
    return get_health(table, participant).sheet


def save_sheet(table: Table, participant: Participant, sheet: Sheet) -> None:
    table.put_row(SheetRow(sheet, id=participant.character_id or 0, player_id=participant.player_id))


def set_stats(table: Table, participant: Participant, stats: str) -> None:
    save_sheet(table, participant, parse_stats(stats, get_sheet(table, participant)))


def remove_entry(table: Table, participant: Participant, query: str) -> None:
    """Remove the weapon `query`, or else the modifier of that name."""
    sheet = get_sheet(table, participant)
    weapons, modifiers = dict(sheet.weapons), dict(sheet.modifiers)
    if name := find_full_name(query, weapons):
        del weapons[name]
    elif name := find_full_name(query, modifiers):
        del modifiers[name]
    else:
        names = [*weapons, *modifiers, *records.list_contact_names(table, participant)]
        raise build_unknown_name_error("weapon, modifier or contact", query, names, "See /character show.")
    save_sheet(table, participant, replace(sheet, weapons=weapons, modifiers=modifiers))


def resolve_roller(table: Table, name: str | None, modifiers: str, is_attack: bool = False) -> Participant:
    """Return the character called `name`, else a default character with a sheet, else the user.

    The fight's default actor is used only for an attack or for `modifiers` that refer to a sheet,
    so a GM's purely numeric check is not attributed to it.
    """
    participant = character_access.get_rolling_participant(table, name)
    if name:
        return participant
    actor = fights.find_default_actor(table)
    if actor and has_sheet_or_effects(table, actor.participant) and (is_attack or _needs_sheet(modifiers)):
        return actor.participant
    return participant if has_sheet_or_effects(table, participant) else table.invocation.participant


def build_modifiers(
    table: Table, participant: Participant, text: str, is_attack: bool = False
) -> tuple[Modifier, ...]:
    """Parse `text` against the sheet of `participant`, and append the modifiers of applicable effects."""
    sheet = get_sheet(table, participant)
    modifiers, sheet_names = parse_modifier_list(text, sheet)
    # In `+4 athletics`, the name is parsed as a type.
    type_names = (find_exact_name(modifier.type, sheet.modifiers) for modifier in modifiers)
    scopes = [CHECKS_SCOPE, *sheet_names, *filter(None, type_names)]
    if is_attack:
        scopes.append(ATTACKS_SCOPE)
    return *modifiers, *select_modifiers(get_effects(table, participant), *scopes)


def resolve_modifiers(
    table: Table, participant: Participant, text: str, is_attack: bool = False
) -> tuple[Modifier, ...]:
    """Call `build_modifiers`, without revealing what a hidden sheet lacks."""
    try:
        return build_modifiers(table, participant, text, is_attack)
    except UnknownModifierError:
        if table.viewer.can_see_sheet(participant):
            raise
    raise character_access.build_roll_error(table, participant)


def get_damageable_health(table: Table, participant: Participant) -> Health:
    health = get_health(table, participant)
    if not health.has_points:
        message = f"{participant.name} has no vitality or wound points yet. /character set adds them."
        raise character_access.build_sheet_error(table, participant, message)
    return health


def apply_damage(table: Table, participant: Participant, amount: DamageAmount) -> LostPoints:
    """Apply `amount`, and return its points per track."""
    health = get_damageable_health(table, participant)
    _save_lost_points(table, participant, health.calculate_total_loss(amount))
    return health.split_damage(amount)


def heal_points(table: Table, participant: Participant, points: int, is_wound_track: bool | None) -> int:
    """Restore up to `points`, and return the number restored.

    Ruling: if `is_wound_track` is None, wound points are restored before vitality.
    """
    health = get_damageable_health(table, participant)
    lost_vitality = health.sheet.vitality - health.vitality
    lost_wounds = health.sheet.wounds - health.wounds
    healed_wounds = 0 if is_wound_track is False else min(points, lost_wounds)
    healed_vitality = 0 if is_wound_track else min(points - healed_wounds, lost_vitality)
    healed_total = healed_wounds + healed_vitality
    if not healed_total:
        raise UserError(f"{participant.name} has lost none of those points.")
    _save_lost_points(
        table, participant, LostPoints(lost_vitality - healed_vitality, lost_wounds - healed_wounds)
    )
    return healed_total


def resolve_resting_group(table: Table, names: str | None) -> list[Participant]:
    """Ruling: rest restores the points that a GM names, by default to every player's character."""
    require_gm_if_any(table, "say what a rest restores")
    return character_groups.resolve_group(table, names or ("players" if table.is_gm else None))


def _save_lost_points(table: Table, participant: Participant, lost_points: LostPoints) -> None:
    table.put_row(
        LostPointsRow(lost_points, id=participant.character_id or 0, player_id=participant.player_id)
    )


def _needs_sheet(modifiers: str) -> bool:
    try:
        parse_modifiers(modifiers)
    except UnknownModifierError:
        return True
    return False
