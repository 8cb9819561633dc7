"""Hidden rolls that detect an extended test, such as a node's rolls to detect a hacker."""

from itertools import count
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, TestPayload
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.evaluation import evaluate_test
from bot.table import characters, rolls
from bot.table.log import DiceGroup
from bot.table.state import Table
from bot.table.visibility import Participant

ALREADY_ALERTED = -1  # The `alert_roll_number` if the alert predates the task.
ALERT_FIREWALL_BONUS = 4


def build_alert_effect(table: Table, intruder: Participant, detector: Participant) -> Effect:
    """Return the effect that records the alert of `detector` against `intruder`.

    The effect outlasts the task, so restarting the task does not clear the alert. Its source is numbered if
    the alert against another intruder has the same source, since a new effect replaces one of its source.
    """
    intruder_id = intruder.character_id or 0
    effects = get_character_model(table, detector).state.effects
    used_sources = {effect.source for effect in effects if effect.intruder_id not in (0, intruder_id)}
    source = _format_alert_source(intruder, detector)
    numbered_sources = (f"{truncate_text(source, MAX_NAME_LENGTH - 5)} ({number})" for number in count(2))
    while source in used_sources:
        source = next(numbered_sources)
    return Effect(source, {}, intruder_id=intruder_id)


def is_alerted(table: Table, node: Participant, hacker: Participant) -> bool:
    """Return whether `node` is on alert against `hacker`. An alert without an id matches by its source."""
    source = _format_alert_source(hacker, node)
    return any(
        effect.intruder_id == hacker.character_id if effect.intruder_id else effect.source == source
        for effect in get_character_model(table, node).state.effects
    )


def _format_alert_source(intruder: Participant, detector: Participant) -> str:
    """Omit the name of an NPC `intruder` unless `detector` is also an NPC."""
    name = "an intruder" if intruder.is_npc and not detector.is_npc else intruder.name
    return truncate_text(f"alert against {name}", MAX_NAME_LENGTH)


class DetectionTest(ValueObject, frozen=True):
    participant: Participant = field(name="who")
    pool_size: int = field(name="dice")
    threshold_stat: str = field(name="against")  # The intruder's stat that the hits must reach.
    # If true, roll when the task is done. Otherwise roll after every interval and sum the hits.
    rolls_once: bool = field(name="once")
    alert_penalty: int = field(name="penalty")  # Added to the task's threshold after an alert.
    hits_per_roll: tuple[int, ...] = field(name="hits", default=())
    threshold: int = field(name="needed", default=0)  # The rating of `threshold_stat` at the latest roll.
    # The 1-based number of the task roll that raised the alert; 0 if none did.
    alert_roll_number: int = field(name="alert", default=0)

    def roll_if_due(self, table: Table, roll: PoolRoll, roll_number: int, is_task_done: bool) -> Self:
        """Roll for detection if the task's roll `roll_number` requires it and has not yet triggered it."""
        if not self._is_due(roll_number, is_task_done):
            return self
        dice_result = dice_results.roll_pool_dice(table.rng, self.pool_size)
        threshold = get_character_model(table, roll.initiator).get_effective_rating(self.threshold_stat)
        evaluation = evaluate_test(dice_result.hits, dice_result.is_glitch, None, roll.rule_set)
        hidden_participant = replace(self.participant, hidden=True)
        dice = (DiceGroup(6, dice_result.initial_faces),)
        payload = TestPayload(hidden_participant, dice, self.pool_size, SubrollRole.DETECTION, evaluation)
        rolls.log_dice(table, roll, payload)

        hits_per_roll = (*self.hits_per_roll, dice_result.hits)
        alert_roll_number = 0
        if sum(hits_per_roll) >= max(1, threshold):
            alert_roll_number = roll_number
            self._save_alert(table, roll.initiator)
        return replace(
            self, hits_per_roll=hits_per_roll, threshold=threshold, alert_roll_number=alert_roll_number
        )

    def _is_due(self, roll_number: int, is_task_done: bool) -> bool:
        if self.alert_roll_number:
            return False
        if self.rolls_once:
            return is_task_done and not self.hits_per_roll
        return len(self.hits_per_roll) < roll_number

    def _save_alert(self, table: Table, intruder: Participant) -> None:
        """Add the alert effect to the detecting character, if there is one."""
        if character := characters.find_by_participant(table, self.participant):
            detector = character.participant
            alert = build_alert_effect(table, intruder, detector)
            model = get_character_model(table, detector).with_effects(alert)
            character_models.save_model(table, detector, model)
