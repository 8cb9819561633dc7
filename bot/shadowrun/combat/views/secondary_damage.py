"""Views of secondary damage, such as drain and dumpshock, and of the opposed actions that cause it."""

from collections.abc import Iterable

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll
from bot.shadowrun.combat.actions.resistance import OpposedActionRoll, Resistance, SecondaryDamageRoll
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.table.fight_row import FightRow
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class SecondaryDamageView(View, frozen=True):
    role: SubrollRole
    amount: DamageAmount
    result: ResultView
    damage_taken: DamageAmount
    model: CharacterModel
    sustained_before: tuple[SustainedSpell, ...]
    disorientation_minutes: int
    is_toxin: bool
    effects: tuple[Effect, ...]  # From a toxin, like the following fields.
    remaining_power: int
    toxin_note: str
    needs_manual_removal: bool  # There is no fight to count the turns of `effects`.


class PendingFeedbackView(View, frozen=True):
    name: str
    role: SubrollRole
    amount: DamageAmount


class FeedbackView(View, frozen=True):
    """The dumpshock and biofeedback that a hit caused."""

    resisted: list[SecondaryDamageView]
    pending: list[PendingFeedbackView]


class OpposedActionView(View, frozen=True):
    initiator: ResultView
    opponent: ResultView
    secondary_damage: list[SecondaryDamageView]
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


def get_model_after_subroll(roll: SecondaryDamageRoll, subroll_index: int, table: Table) -> CharacterModel:
    """Return the model of the roller at `subroll_index`, without the later secondary damage in `roll`."""
    participant = roll.subrolls[subroll_index].participant
    model = get_character_model(table, participant)
    for resistance in roll.secondary_resistances:
        later_index = resistance.subroll_index
        if later_index > subroll_index and roll.subrolls[later_index].participant == participant:
            return model.with_changes(damage=resistance.tracks_before)
    return model


def project_secondary_damage(
    roll: SecondaryDamageRoll, table: Table, viewer: Viewer, resistances: Iterable[Resistance] | None = None
) -> list[SecondaryDamageView]:
    """Project `resistances`, by default all of those in `roll`.

    A resistance is omitted if `viewer` cannot see its participant's sheet, as with an NPC's drain.
    """
    if resistances is None:
        resistances = roll.secondary_resistances
    views = []
    for resistance in resistances:
        participant = roll.subrolls[resistance.subroll_index].participant
        if not viewer.can_see_sheet(participant):
            continue
        model = get_model_after_subroll(roll, resistance.subroll_index, table)
        is_dumpshock = resistance.role is SubrollRole.DUMPSHOCK
        views.append(
            SecondaryDamageView(
                role=resistance.role,
                amount=resistance.amount,
                result=project_result(roll, resistance.subroll_index, table, viewer),
                damage_taken=resistance.get_damage_taken(roll),
                model=model,
                sustained_before=resistance.sustained_before,
                disorientation_minutes=cybercombat.get_disorientation_minutes(model) if is_dumpshock else 0,
                is_toxin=resistance.toxin is not None,
                effects=resistance.applied_effects,
                remaining_power=resistance.get_remaining_power(roll),
                toxin_note=resistance.toxin.note if resistance.toxin else "",
                needs_manual_removal=bool(resistance.applied_effects) and not table.find_row(FightRow),
            )
        )
    return views


def project_feedback(roll: DamageRoll, table: Table, viewer: Viewer) -> FeedbackView:
    resistances = (
        resistance for resistance in roll.secondary_resistances if resistance.role is not SubrollRole.DRAIN
    )
    pending = [
        PendingFeedbackView(feedback.participant.name, feedback.role, feedback.amount)
        for target in roll.targets
        for feedback in target.pending_feedback
        if viewer.can_see_sheet(feedback.participant)
    ]
    return FeedbackView(project_secondary_damage(roll, table, viewer, resistances), pending)


def project_opposed_action(roll: OpposedActionRoll, table: Table, viewer: Viewer) -> OpposedActionView:
    return OpposedActionView(
        initiator=project_result(roll, 0, table, viewer),
        opponent=project_result(roll, 1, table, viewer),
        secondary_damage=project_secondary_damage(roll, table, viewer),
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        next_actions=project_next_actions(roll, table),
    )
