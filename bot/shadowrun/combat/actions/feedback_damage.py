"""Feedback damage to a character in VR: biofeedback from a vehicle, and dumpshock."""

from msgspec import field

from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import Presence
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.effects import DUMPSHOCK
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll, resist_secondary_damage
from bot.shadowrun.combat.rules import cybercombat
from bot.table import characters
from bot.table.state import Table
from bot.table.visibility import Participant


class FeedbackDamage(ValueObject, frozen=True):
    participant: Participant = field(name="who")
    amount: DamageAmount = field(name="harm")
    role: SubrollRole


def list_feedback_damage(
    table: Table, defender: Participant, damage_taken: DamageAmount
) -> tuple[FeedbackDamage, ...]:
    """Return the feedback damage that results from `defender` taking `damage_taken`."""
    if not damage_taken.value:
        return ()
    model = get_character_model(table, defender)
    rigger = character_models.find_rigger(table, defender)
    if not rigger:
        if model.is_in_vr and model.is_crashed and damage_taken.track is Track.MATRIX:
            return (build_dumpshock(table, defender),)
        return ()
    feedback = []
    track = model.rigging_rules.find_biofeedback_track(get_character_model(table, rigger))
    if track and damage_taken.track is Track.PHYSICAL:
        amount = cybercombat.compute_biofeedback_damage(damage_taken.value, track)
        feedback.append(FeedbackDamage(rigger, amount, SubrollRole.BIOFEEDBACK))
    if not model.is_conscious:
        feedback.append(build_dumpshock(table, rigger))
    return tuple(feedback)


def build_dumpshock(table: Table, participant: Participant) -> FeedbackDamage:
    return FeedbackDamage(
        participant,
        cybercombat.get_dumpshock_damage(get_character_model(table, participant)),
        SubrollRole.DUMPSHOCK,
    )


def resist_feedback_damage[T: SecondaryDamageRoll](table: Table, roll: T, feedback: FeedbackDamage) -> T:
    character = characters.find_by_participant(table, feedback.participant)
    if not character:
        return roll
    participant = character.participant
    model = get_character_model(table, participant)
    if feedback.role is SubrollRole.DUMPSHOCK:
        effects = [DUMPSHOCK] if cybercombat.get_disorientation_minutes(model) else []
        disconnected_model = model.with_changes(presence=Presence.PHYSICAL, jammer_id=0).with_effects(
            *effects
        )
        character_models.save_model(table, participant, disconnected_model)
    subroll_index = len(roll.subrolls)
    pool = cybercombat.build_biofeedback_filter_pool(model)
    roll = resist_secondary_damage(
        table, roll.as_closed(character.id), participant, feedback.amount, pool, feedback.role
    )
    if participant.is_npc:  # An Edge button would reveal the NPC's feedback damage.
        return roll.with_subroll_changes(subroll_index, is_edge_allowed=False)
    return roll


def skip_feedback_damage(
    table: Table, defender: Participant, damage_taken: DamageAmount
) -> list[SubrollRole]:
    """Return the roles of the feedback damage that manually marked damage skips.

    A destroyed vehicle still disconnects its rigger.
    """
    roles = [feedback.role for feedback in list_feedback_damage(table, defender, damage_taken)]
    if not get_character_model(table, defender).is_conscious:
        character_models.disconnect_rigger(table, defender)
    return roles
