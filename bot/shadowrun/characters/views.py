"""Views of a character's condition and effects."""

from collections.abc import Iterable, Mapping

from bot.shadowrun.characters.actions.character_models import SheetRow, StateRow, get_character_model
from bot.shadowrun.characters.actions.effects import EndedEffect, list_removable_names
from bot.shadowrun.characters.formatting import format_wound_modifier
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import Effect, build_conditions
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.track_rules import load_track_rules
from bot.shadowrun.dice.actions import presets
from bot.table import character_groups
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer

BADLY_HURT_MODIFIER = -3  # The wound modifier at which an NPC is shown as badly hurt.


class ConditionView(View, frozen=True):
    name: str
    wound_status: str  # Approximate if there is no `model`.
    model: CharacterModel | None


class EffectListView(View, frozen=True):
    character_name: str
    sources: list[str]


class RevertedHealView(View, frozen=True):
    boxes: int
    patient: ConditionView | None  # None if the viewer cannot see the patient.


def project_condition(participant: Participant, table: Table, viewer: Viewer) -> ConditionView:
    model = get_character_model(table, participant)
    is_sheet_visible = viewer.can_see_sheet(participant)
    return ConditionView(
        viewer.get_visible_name(participant),
        format_wound_status(model, is_exact=is_sheet_visible),
        model if is_sheet_visible else None,
    )


def project_character_summary(row: SheetRow | StateRow, table: Table, viewer: Viewer) -> ConditionView | None:
    character = table.find_row(Character, row.id)
    return project_condition(character.participant, table, viewer) if character else None


def project_reverted_heal(boxes: int, patient: Participant, table: Table, viewer: Viewer) -> RevertedHealView:
    is_visible = viewer.can_see_character(patient)
    return RevertedHealView(boxes, project_condition(patient, table, viewer) if is_visible else None)


def project_effects(
    effects_by_participant: Mapping[Participant, list[Effect]], viewer: Viewer
) -> list[EffectListView]:
    return [
        EffectListView(participant.name, [effect.source for effect in effects])
        for participant, effects in effects_by_participant.items()
        if viewer.can_see_sheet(participant)
    ]


def project_ended_effects(
    ended_effects: Iterable[EndedEffect], table: Table, viewer: Viewer
) -> list[EffectListView]:
    sources_by_name: dict[str, list[str]] = {}
    for character_id, source in ended_effects:
        character = table.find_row(Character, character_id)
        if character and viewer.can_see_sheet(character.participant):
            sources_by_name.setdefault(character.name, []).append(source)
    return [EffectListView(name, sources) for name, sources in sources_by_name.items()]


def project_predefined_effects(table: Table) -> dict[str, Effect]:
    return build_conditions(presets.get_rule_set(table))


def list_removable_effect_names(table: Table, character_name: str | None) -> list[str]:
    """Return the effects and spells of `character_name`, a character or group that the user controls."""
    members = character_groups.resolve_group(table, character_name)
    models = (get_character_model(table, member) for member in members)
    return list(dict.fromkeys(name for model in models for name in list_removable_names(model)))


def format_wound_status(model: CharacterModel, is_exact: bool) -> str:
    """Return a short wound status. Unless `is_exact`, it is approximate, as players see it for an NPC."""
    if model.is_crashed and (model.is_conscious or not model.damage.physical):
        is_program = model.sheet.is_ic or model.sheet.character_type is CharacterType.SPRITE
        return "crashed" if is_program else load_track_rules(model.sheet.edition).crashed_device_status
    if not (model.damage.physical or model.damage.stun):
        return "damaged in the Matrix" if model.damage else ""
    if not model.is_conscious:
        if model.sheet.is_vehicle:
            return "wrecked"
        if not is_exact:
            return "down"
        return "dead" if model.is_dead else "unconscious"
    if is_exact:
        return format_wound_modifier(model) if model.wound_modifier else "scratched"
    return "badly hurt" if model.wound_modifier <= BADLY_HURT_MODIFIER else "hurt"
