"""Views of threading and mode changes, and the names for Matrix autocomplete."""

from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.views.secondary_damage import SecondaryDamageView, project_secondary_damage
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.magic.views.spells import DropButtonView, project_drop_button
from bot.shadowrun.matrix.actions import drones
from bot.shadowrun.matrix.actions.threading import TECHNOMANCER_INDEX, ThreadingRoll, ThreadingRules
from bot.table import fights
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class ComplexFormView(View, frozen=True):
    name: str
    base_rating: int
    threaded_rating: int | None  # None if no hits were used.


class ThreadingView(View, frozen=True):
    result: ResultView
    form: ComplexFormView | None
    fading: list[SecondaryDamageView]
    edge_offers: list[EdgeOfferView]
    drop: DropButtonView | None


class ModeChangeView(View, frozen=True):
    model: CharacterModel
    is_initiative_deferred: bool  # The new Initiative applies from the next turn.
    vehicle_name: str | None
    exited_vehicle_name: str | None


def project_threading(roll: ThreadingRoll, table: Table, viewer: Viewer) -> ThreadingView:
    thread = roll.sustained_form
    form = drop = None
    if viewer.can_see_sheet(roll.initiator):
        threaded_rating = roll.base_rating + thread.modifiers[roll.label] if thread else None
        form = ComplexFormView(roll.label, roll.base_rating, threaded_rating)
    if thread and thread in get_character_model(table, roll.initiator).state.sustained_spells:
        drop = project_drop_button(roll.initiator, thread)
    return ThreadingView(
        project_result(roll, TECHNOMANCER_INDEX, table, viewer),
        form,
        project_secondary_damage(roll, table, viewer),
        project_edge_offers(roll, table, viewer),
        drop,
    )


def project_mode_change(change: CharacterChange, table: Table) -> ModeChangeView:
    """Project `change` for a reply that has the visibility of its character's sheet."""
    participant, previous, current = change
    vehicle = table.find_row(Character, current.state.drone_id)
    previous_vehicle = table.find_row(Character, previous.state.drone_id)
    combatant = action_tracking.find_started_combatant(table, participant)
    return ModeChangeView(
        current,
        bool(combatant and not combatant.rules.applies_ratings_immediately),
        vehicle.name if vehicle else None,
        previous_vehicle.name if previous_vehicle and previous_vehicle != vehicle else None,
    )


def list_complex_form_names(table: Table, character_name: str | None) -> list[str]:
    """Return the forms that the acting character, whom the user must control, can thread."""
    participant = fights.get_acting_participant(table, character_name)
    sheet = get_character_model(table, participant).sheet
    return ThreadingRules.load(sheet.edition).list_form_names(sheet)


def list_vehicle_names(
    table: Table, character_name: str | None, *, include_launched: bool, include_stowed: bool
) -> list[str]:
    """Return the vehicles of the acting character, whom the user must control."""
    owner = drones.get_acting_owner(table, character_name)
    names: list[str] = []
    if include_launched:
        names.extend(drones.get_launched_drones(table, owner))
    if include_stowed:
        names.extend(drones.list_stowed_names(table, owner))
    return names
