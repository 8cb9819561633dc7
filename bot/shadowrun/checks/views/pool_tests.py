"""Views of success, opposed, teamwork and group tests."""

from bot.shadowrun.characters.rules.pool_rules import load_pool_rules
from bot.shadowrun.checks.actions.group_rolls import GroupTest
from bot.shadowrun.checks.actions.opposed import OpposedTest
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll
from bot.shadowrun.checks.actions.success import SuccessTest
from bot.shadowrun.checks.actions.teamwork import TeamworkTest
from bot.shadowrun.checks.views.subrolls import (
    EdgeOddsView,
    EdgeOfferView,
    SubrollView,
    ThresholdView,
    project_edge_odds,
    project_edge_offers,
    project_subroll,
    project_threshold,
)
from bot.shadowrun.dice.rules.evaluation import (
    Evaluation,
    compute_teamwork_limit_bonus,
    compute_teamwork_threshold,
)
from bot.table.state import Table
from bot.table.views import (
    ChallengeView,
    GroupRollView,
    RollReference,
    View,
    project_challenge,
    project_group_roll,
    project_roll_reference,
)
from bot.table.visibility import Viewer


class ResultView(View, frozen=True):
    """A subroll whose hits are public."""

    subroll: SubrollView
    evaluation: Evaluation


class SuccessTestView(View, frozen=True):
    label: str
    result: ResultView
    threshold: ThresholdView | None
    edge_offers: list[EdgeOfferView]


class OpposedTestView(View, frozen=True):
    label: str
    results: list[ResultView]  # The challenger's, then the opponent's once they have rolled.
    challenge: ChallengeView | None  # None once the opponent has rolled.
    edge_odds: list[EdgeOddsView]  # Each side's odds to win, or empty.
    edge_offers: list[EdgeOfferView]


class TeamworkTestView(View, frozen=True):
    roll: RollReference
    label: str
    leader_name: str
    pool_expression: str | None
    base_threshold: int | None
    raised_threshold: int | None  # `base_threshold` plus the helpers' critical glitches.
    limit_bonus: int
    helper_results: list[ResultView]
    leader_test: SuccessTestView | None  # None until the leader has rolled.
    edge_offers: list[EdgeOfferView]


class GroupTestView(View, frozen=True):
    group: GroupRollView
    pool_expression: str
    threshold: int | None
    ranked_results: list[ResultView]
    edge_offers: list[EdgeOfferView]


def project_result(roll: PoolRoll, subroll_index: int, table: Table, viewer: Viewer) -> ResultView:
    subroll = project_subroll(roll.subrolls[subroll_index], table, viewer)
    return ResultView(subroll, roll.evaluate_subroll(subroll_index))


def project_success_test(test: SuccessTest | TeamworkTest, table: Table, viewer: Viewer) -> SuccessTestView:
    """Project the last subroll of `test`, which is the leader's in a teamwork test."""
    subroll_index = len(test.subrolls) - 1
    return SuccessTestView(
        test.label,
        project_result(test, subroll_index, table, viewer),
        project_threshold(test, subroll_index, table, viewer),
        project_edge_offers(test, table, viewer),
    )


def project_opposed_test(test: OpposedTest, table: Table, viewer: Viewer) -> OpposedTestView:
    return OpposedTestView(
        test.label,
        [project_result(test, index, table, viewer) for index in range(len(test.subrolls))],
        project_challenge(test, test.opponent, viewer) if test.is_pending else None,
        _project_odds_to_win(test, table, viewer),
        project_edge_offers(test, table, viewer),
    )


def _project_odds_to_win(test: OpposedTest, table: Table, viewer: Viewer) -> list[EdgeOddsView]:
    """Compare the uses of Edge in an edition with limits, where the best one is not obvious."""
    if test.is_pending or not load_pool_rules(test.rule_set.edition).has_limits:
        return []
    return [
        project_edge_odds(test, index, test.count_hits(1 - index) + 1, table, viewer) for index in range(2)
    ]


def project_teamwork_test(test: TeamworkTest, table: Table, viewer: Viewer) -> TeamworkTestView:
    evaluations = test.helper_evaluations
    leader_test = project_success_test(test, table, viewer) if test.has_leader_rolled else None
    return TeamworkTestView(
        roll=project_roll_reference(test),
        label=test.label,
        leader_name=viewer.get_visible_name(test.leader),
        pool_expression=test.pool_expression if viewer.can_see_sheet(test.leader) else None,
        base_threshold=test.threshold,
        raised_threshold=compute_teamwork_threshold(test.threshold, evaluations, test.rule_set),
        limit_bonus=compute_teamwork_limit_bonus(evaluations),
        helper_results=[
            ResultView(project_subroll(subroll, table, viewer), evaluation)
            for subroll, evaluation in zip(test.subrolls, evaluations, strict=False)
        ],
        leader_test=leader_test,
        edge_offers=leader_test.edge_offers if leader_test else project_edge_offers(test, table, viewer),
    )


def project_group_test(test: GroupTest, table: Table, viewer: Viewer) -> GroupTestView:
    results = [
        project_result(test, index, table, viewer)
        for index, subroll in enumerate(test.subrolls)
        if viewer.can_see_character(subroll.participant)
    ]
    results.sort(key=lambda result: (-result.evaluation.hits, result.evaluation.glitch))
    return GroupTestView(
        project_group_roll(test, table, viewer),
        test.pool_expression,
        test.threshold,
        results,
        project_edge_offers(test, table, viewer),
    )
