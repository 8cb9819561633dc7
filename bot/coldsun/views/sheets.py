"""Views of a character's health and sheet."""

from bot.coldsun.actions.effects import EffectsRow, get_effects
from bot.coldsun.actions.sheets import LostPointsRow, SheetRow, get_health, get_sheet
from bot.coldsun.formatting import format_health
from bot.coldsun.rules.effects import Effect
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class HealthView(View, frozen=True):
    name: str
    health_text: str  # Approximate if the viewer may not see the sheet.


class EffectsView(View, frozen=True):
    name: str
    effects: tuple[Effect, ...]


def project_health(participant: Participant, table: Table, viewer: Viewer) -> HealthView:
    health_text = format_health(get_health(table, participant), is_exact=viewer.can_see_sheet(participant))
    return HealthView(viewer.get_visible_name(participant), health_text)


def project_health_summary(row: SheetRow | LostPointsRow, table: Table, viewer: Viewer) -> HealthView | None:
    """Return None if the character of `row` was deleted, or `viewer` may not see its sheet."""
    character = table.find_row(Character, row.id)
    if not character or not viewer.can_see_sheet(character.participant):
        return None
    return project_health(character.participant, table, viewer)


def list_modifier_names(participant: Participant, table: Table, viewer: Viewer) -> list[str]:
    return list(get_sheet(table, participant).modifiers) if viewer.can_see_sheet(participant) else []


def list_weapon_names(participant: Participant, table: Table, viewer: Viewer) -> list[str]:
    return list(get_sheet(table, participant).weapons) if viewer.can_see_sheet(participant) else []


def list_entry_names(participant: Participant, table: Table, viewer: Viewer) -> list[str]:
    return [*list_weapon_names(participant, table, viewer), *list_modifier_names(participant, table, viewer)]


def project_effects(participant: Participant, table: Table, viewer: Viewer) -> tuple[Effect, ...]:
    return get_effects(table, participant) if viewer.can_see_sheet(participant) else ()


def list_effect_names(participant: Participant, table: Table, viewer: Viewer) -> list[str]:
    return [effect.name for effect in project_effects(participant, table, viewer)]


def project_effects_summary(row: EffectsRow, table: Table, viewer: Viewer) -> EffectsView | None:
    """Return None if the character of `row` was deleted, or has no effects that `viewer` may see."""
    character = table.find_row(Character, row.id)
    if character and (effects := project_effects(character.participant, table, viewer)):
        return EffectsView(character.name, effects)
    return None
