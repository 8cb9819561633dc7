"""The availability test: an extended test to find a seller of restricted or forbidden goods."""

from bot.core.durations import format_duration
from bot.core.formatting import format_count
from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.extended import TaskOptions
from bot.shadowrun.checks.actions.task_rows import IntervalRoll
from bot.shadowrun.checks.rules.availability import Availability
from bot.shadowrun.checks.rules.extended import Setback, TaskStatus
from bot.shadowrun.editions.sr4.rules.availability import compute_offer_dice, get_interval_hours
from bot.shadowrun.sheets.actions.purchases import GLITCH_NOTICE, AvailabilityTest, format_pool_expression
from bot.table.gear import AvailabilityResult, Quote
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_AVAILABILITY_ROLLS = 12  # Ruling: a search that has found no seller by then fails.
_OUTCOME_LABELS = {
    TaskStatus.DONE: "Found after",
    TaskStatus.RUINED: "A glitch ended the search after",
    TaskStatus.OUT_OF_ROLLS: "The search ran out of rolls after",
}


class Sr4AvailabilityTest(AvailabilityTest):
    def is_required(self, availability: Availability) -> bool:
        return bool(availability.rating and availability.legality)

    def roll_test(
        self, table: Table, buyer: Participant, quote: Quote, availability: Availability
    ) -> AvailabilityResult:
        options = TaskOptions(
            pool=format_pool_expression(compute_offer_dice(quote.list_cost, quote.cost)),
            threshold=str(availability.rating),
            interval=f"{get_interval_hours(quote.list_cost)} hours",
            max_rolls=MAX_AVAILABILITY_ROLLS,
        )
        task = extended.build_task(table, buyer, options, quote.name)
        rolls = []
        while task.is_open:
            rolls.append(extended.roll_task(table, task, 0, False))
            task = rolls[-1].task
        table.delete_row(task)
        table.delete_row(rolls[-1])
        return AvailabilityResult(
            task.progress.status is TaskStatus.DONE, _format_test_lines(availability, rolls)
        )


def _format_test_lines(availability: Availability, rolls: list[IntervalRoll]) -> list[str]:
    task = rolls[-1].task
    dice_text = format_count(rolls[0].subrolls[0].pool.size, "die", "dice")
    hits_text = ", ".join(map(_format_hits, rolls))
    duration = format_duration(task.roll_count * task.interval_seconds)
    lines = [
        f"Availability {availability} · {dice_text}: {task.pool_expression}",
        f"Hits: {hits_text} · {task.progress.hits}/{task.threshold}",
        f"{_OUTCOME_LABELS[task.progress.status]} {duration} ({format_count(task.roll_count, 'roll')}).",
    ]
    if any(roll.subrolls[0].dice_result.is_glitch for roll in rolls):
        lines.append(GLITCH_NOTICE)
    return lines


def _format_hits(roll: IntervalRoll) -> str:
    dice_result = roll.subrolls[0].dice_result
    if roll.task.setback is Setback.LOSE_HITS:
        return f"{dice_result.hits} (glitch: −{roll.task.lost_hits})"
    return f"{dice_result.hits} (glitch)" if dice_result.is_glitch else str(dice_result.hits)


STRATEGY = Sr4AvailabilityTest()
