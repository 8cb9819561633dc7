"""Views of first aid and rest."""

from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME
from bot.shadowrun.characters.views import ConditionView, project_condition
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import DiceView, EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions.healing import FirstAidRoll, HealingResult
from bot.shadowrun.combat.actions.rest import MAX_REST_ROLLS, RestRoll
from bot.shadowrun.combat.actions.stabilisation import StabilisationRoll
from bot.shadowrun.combat.rules.healing import load_healing_rules
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class HealingView(View, frozen=True):
    patient: ConditionView
    healed_boxes: int


class TreatmentView(View, frozen=True):
    result: ResultView
    conditions_hint: str  # Empty if the roll has a condition or a modifier.
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


class FirstAidView(View, frozen=True):
    treatment: TreatmentView
    healing: HealingView
    is_halved: bool
    is_medkit_substitute: bool
    time_limit_note: str


class StabilisationView(View, frozen=True):
    treatment: TreatmentView
    patient: ConditionView
    is_successful: bool


class RestIntervalView(View, frozen=True):
    track: Track
    seconds: int
    healed_boxes: int
    added_boxes: int
    dice: DiceView
    evaluation: Evaluation


class RestView(View, frozen=True):
    condition: ConditionView
    intervals: tuple[RestIntervalView, ...] = ()
    has_reached_roll_limit: bool = False
    regained_edge: int = 0


def project_healing(result: HealingResult, table: Table, viewer: Viewer) -> HealingView:
    return HealingView(project_condition(result.patient, table, viewer), result.healed_boxes)


def project_first_aid(roll: FirstAidRoll, table: Table, viewer: Viewer) -> FirstAidView:
    return FirstAidView(
        _project_treatment(roll, table, viewer),
        project_healing(roll.healing_result, table, viewer),
        roll.is_halved,
        roll.is_medkit_substitute and viewer.can_see_sheet(roll.subrolls[0].participant),
        load_healing_rules(roll.rule_set.edition).time_limit_note,
    )


def project_stabilisation(roll: StabilisationRoll, table: Table, viewer: Viewer) -> StabilisationView:
    patient = project_condition(roll.patient, table, viewer)
    return StabilisationView(_project_treatment(roll, table, viewer), patient, roll.is_successful)


def list_treatment_condition_names(table: Table) -> list[str]:
    return list(load_healing_rules(get_edition(table)).conditions)


def _project_treatment(roll: FirstAidRoll | StabilisationRoll, table: Table, viewer: Viewer) -> TreatmentView:
    subroll = roll.subrolls[0]
    rules = load_healing_rules(roll.rule_set.edition)
    has_modifier = roll.has_conditions or any(term.name == MODIFIER_TERM_NAME for term in subroll.pool.terms)
    shows_hint = viewer.can_see_sheet(subroll.participant) and not has_modifier
    return TreatmentView(
        result=project_result(roll, 0, table, viewer),
        conditions_hint=rules.conditions_hint if shows_hint else "",
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        next_actions=project_next_actions(roll, table),
    )


def project_rest(roll: RestRoll, table: Table, viewer: Viewer) -> list[RestView]:
    """Return a view for each character that rested."""
    intervals_by_member: dict[Participant, list[RestIntervalView]] = {}
    for subroll_index, (subroll, interval) in enumerate(zip(roll.subrolls, roll.intervals, strict=True)):
        intervals = intervals_by_member.setdefault(subroll.participant, [])
        if viewer.can_see_sheet(subroll.participant):
            intervals.append(
                RestIntervalView(
                    interval.track,
                    interval.seconds,
                    interval.healed_boxes,
                    interval.added_boxes,
                    DiceView(subroll.pool, subroll.dice_result),
                    roll.evaluate_subroll(subroll_index),
                )
            )
    points_by_member = {gain.participant: gain.points for gain in roll.edge_gains}
    for member in points_by_member:
        intervals_by_member.setdefault(member, [])
    return [
        RestView(
            project_condition(member, table, viewer),
            tuple(intervals),
            len(intervals) == MAX_REST_ROLLS,
            points_by_member.get(member, 0) if viewer.can_see_sheet(member) else 0,
        )
        for member, intervals in intervals_by_member.items()
    ]
