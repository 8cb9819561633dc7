"""The view of a summoning, binding or banishing roll."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.shadowrun.combat.views.secondary_damage import (
    OpposedActionView,
    SecondaryDamageView,
    project_opposed_action,
    project_secondary_damage,
)
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.magic.actions import spirit_lookup, spirit_options
from bot.shadowrun.magic.actions.conjuring import CONJURER_INDEX, ConjuringRoll
from bot.shadowrun.magic.actions.conjuring_types import CONJURING_TYPES, ConjuringType
from bot.shadowrun.magic.actions.watchers import WatcherRoll
from bot.shadowrun.magic.rules.conjuring import ConjuringAction, ConjuringRules, get_conjuring_rules
from bot.table import characters
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class SpiritView(View, frozen=True):
    name: str
    is_deleted: bool
    state: CharacterState | None
    options_character_id: int | None  # Set if the card offers the choice of optional powers or forms.


class SpiritSheetView(View, frozen=True):
    name: str
    force: int
    reagents: int
    rules: ConjuringRules


class ConjuringView(View, frozen=True):
    opposed_action: OpposedActionView
    conjuring_action: ConjuringAction
    character_type: CharacterType
    skill: str | None
    spirit: SpiritView | None  # None until a summoning succeeds.
    spirit_sheet: SpiritSheetView | None


class WatcherView(View, frozen=True):
    result: ResultView
    watcher_name: str | None  # None if the test has no hits.
    drain: list[SecondaryDamageView]
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


class SpiritOptionsView(View, frozen=True):
    name: str
    remaining_count: int
    names_by_label: dict[str, list[str]]


def project_conjuring(roll: ConjuringRoll, table: Table, viewer: Viewer) -> ConjuringView:
    is_spirit_sheet_visible = viewer.can_see_sheet(roll.spirit or roll.initiator)
    return ConjuringView(
        opposed_action=project_opposed_action(roll, table, viewer),
        conjuring_action=roll.conjuring_action,
        character_type=roll.sheet.character_type,
        skill=roll.label if viewer.can_see_sheet(roll.initiator) else None,
        spirit=_project_spirit(roll.spirit, table, viewer) if roll.spirit else None,
        spirit_sheet=_project_spirit_sheet(roll) if is_spirit_sheet_visible else None,
    )


def project_watcher(roll: WatcherRoll, table: Table, viewer: Viewer) -> WatcherView:
    return WatcherView(
        result=project_result(roll, CONJURER_INDEX, table, viewer),
        watcher_name=viewer.get_visible_name(roll.watcher) if roll.watcher else None,
        drain=project_secondary_damage(roll, table, viewer),
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        next_actions=project_next_actions(roll, table),
    )


def project_spirit_options(table: Table, character_id: int) -> SpiritOptionsView:
    """Return the remaining options of the spirit `character_id`, which the invoking user must control."""
    spirit, sheet = spirit_options.get_spirit_with_options(table, character_id)
    return SpiritOptionsView(
        spirit.name, spirits.count_remaining_options(sheet), spirit_options.index_available_options(sheet)
    )


def list_type_names(table: Table, conjuring_type: ConjuringType) -> list[str]:
    return list(spirits.load_templates(conjuring_type.character_type, get_edition(table)).types)


def list_spirit_names(table: Table, conjuring_type: ConjuringType) -> list[str]:
    """Return the names of the spirits or sprites that the invoking user can target."""
    return list(spirit_lookup.index_visible_spirits(table, conjuring_type))


def _project_spirit(spirit: Participant, table: Table, viewer: Viewer) -> SpiritView:
    model = get_character_model(table, spirit)
    is_sheet_visible = viewer.can_see_sheet(spirit)
    # The number of remaining choices would reveal an NPC's Force, so its card always has the button.
    offers_options = not is_sheet_visible or spirits.count_remaining_options(model.sheet)
    return SpiritView(
        viewer.get_visible_name(spirit),
        not characters.find_by_participant(table, spirit),
        model.state if is_sheet_visible else None,
        spirit.character_id if offers_options else None,
    )


def _project_spirit_sheet(roll: ConjuringRoll) -> SpiritSheetView:
    force = roll.sheet.get_rating(CONJURING_TYPES[roll.sheet.character_type].attribute)
    return SpiritSheetView(roll.name, force, roll.reagents, get_conjuring_rules(roll.sheet))
