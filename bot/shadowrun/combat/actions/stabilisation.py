"""The first aid test that stops a patient's bleeding."""

from typing import Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import MAX_STABILISATION_ATTEMPTS
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.combat.rules.healing import STABILISATION_THRESHOLD
from bot.table import characters
from bot.table.state import Table
from bot.table.visibility import Participant


class StabilisationRoll(SecondaryDamageRoll, frozen=True, tag="shadowrun.stabilisation"):
    patient: Participant
    is_successful: bool = False
    has_conditions: bool = False

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.patient]

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.FIRST_AID

    def get_threshold(self, subroll_index: int) -> int:
        return STABILISATION_THRESHOLD

    def is_increase_only(self, subroll_index: int) -> bool:
        return self.is_successful

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        if self.is_successful:
            return self
        patient = get_living_patient(table, self.patient)
        if self.count_hits(subroll_index) < STABILISATION_THRESHOLD:
            return self
        model = get_character_model(table, patient)
        tracks = replace(model.damage, is_stabilised=True, stabilisation_attempts=0)
        character_models.save_model(table, patient, model.with_changes(damage=tracks))
        roll = replace(self, is_successful=True)
        if roll.evaluate_subroll(subroll_index).glitch:
            return roll
        return roll.with_subroll_changes(subroll_index, is_edge_allowed=False)


def get_living_patient(table: Table, patient: Participant) -> Participant:
    """Return the current identity of `patient`. Raise `UserError` if they have died since the roll."""
    patient = characters.get_by_participant(table, patient).participant
    if get_character_model(table, patient).is_dead:
        raise UserError(f"It is too late: {table.viewer.get_visible_name(patient)} has died since.")
    return patient


def record_attempt(table: Table, patient: Participant) -> None:
    model = get_character_model(table, patient)
    attempt_count = min(model.damage.stabilisation_attempts + 1, MAX_STABILISATION_ATTEMPTS)
    tracks = replace(model.damage, stabilisation_attempts=attempt_count)
    character_models.save_model(table, patient, model.with_changes(damage=tracks))
