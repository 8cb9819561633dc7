"""The GM's secret roll that raises an Overwatch Score as time passes, and a hacker's reading of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.editions.sr5.actions import matrix_resolution, matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_rolls import EventType, MatrixRoll, Step, StepType
from bot.table import characters, rolls
from bot.table.log import DiceGroup, EntrySummary, LogPayload, LuckSample, Outcome
from bot.table.permissions import require_gm
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility

INTERVAL_DICE = 2


class OverwatchPayload(LogPayload, frozen=True, tag="shadowrun.overwatch"):
    is_automatic = True

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        result = f"+{sum(self.dice[0].faces)}" if include_details else "For the GM alone"
        return EntrySummary("Overwatch", f"{INTERVAL_DICE}d6", result, self.dice)

    def list_luck_samples(self) -> Iterable[LuckSample]:
        return ()


def roll_overwatch_interval(table: Table, participant: Participant) -> MatrixRoll | None:
    """Add 2d6 to the score of `participant`. Return the roll of the convergence, if that causes one."""
    require_gm(table, "raise an Overwatch Score")
    matrix_state.require_matrix_actions(table)
    if not matrix_state.has_overwatch(table, participant):
        raise UserError(f"{participant.name} is a host or IC, and has no Overwatch Score.")
    roll = MatrixRoll(
        action_name="", actor=participant, has_test=False, rule_set_name=presets.get_preset_name(table)
    )
    roll = rolls.begin_roll(table, roll, rolls.build_default_options(table, participant))
    faces = tuple(table.rng.randint(1, 6) for _ in range(INTERVAL_DICE))
    payload = OverwatchPayload(participant, (DiceGroup(6, faces),))
    blind_roll = replace(roll, visibility=Visibility.BLIND)
    rolls.log_dice(table, blind_roll, payload, dice_hidden=True)
    matrix_state.add_overwatch(table, participant, sum(faces))
    if not matrix_resolution.is_convergence_due(table, participant):
        return None
    if matrix_state.find_host(table, participant):  # Players see only the IC that it launches.
        roll = blind_roll
    return matrix_resolution.run_steps(table, roll.with_steps(Step(StepType.CONVERGENCE, participant)))


def get_checked_score(table: Table, roll: MatrixRoll) -> int:
    """Return the score that Check Overwatch read in `roll`, whose actor the user must control."""
    characters.require_current_control(table, roll.actor)
    for event in roll.events:
        if event.type is EventType.SCORE_READ:
            return event.amount
    raise UserError("That Matrix action has not read an Overwatch Score.")
