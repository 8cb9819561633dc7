"""Views of the parts that all dice-pool rolls share: subrolls, thresholds and Edge offers."""

from bot.core.formatting import truncate_text
from bot.core.probability import Probability
from bot.shadowrun.characters.actions.edge import find_usable_edge
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.log_payloads import PRIVATE_ROLES, SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import (
    Amendment,
    PoolRoll,
    Subroll,
    should_offer_edge,
)
from bot.shadowrun.checks.views.power_reminders import list_subroll_reminders
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.dice.rules.odds import compute_edge_success_probability
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Viewer

MAX_DIRECT_EDGE_ROLLERS = 2  # A roll with more rollers always has the Edge menu.


class DiceView(View, frozen=True):
    pool: Pool
    result: DiceResult


class AmendmentView(View, frozen=True):
    author_name: str
    dice_delta: int | None = None
    reason: str = ""


class SubrollView(View, frozen=True):
    """One participant's dice. It has no hits, as each roll type decides whether those are secret."""

    name: str
    amendments: tuple[AmendmentView, ...]
    is_sheet_visible: bool = False
    edge: EdgePool | None = None
    proxy_name: str = ""
    dice: DiceView | None = None
    reminders: tuple[str, ...] = ()


class EdgeOddsView(View, frozen=True):
    # The probability of reaching the required hits with each Edge use; None if that use adds no hits.
    probabilities: dict[EdgeUse, Probability | None]
    edition: Edition


class ThresholdView(View, frozen=True):
    required_hits: int
    evaluation: Evaluation
    edge_odds: EdgeOddsView


class EdgeOfferView(View, frozen=True):
    roll: RollReference
    subroll_index: int
    uses: list[EdgeUse]
    qualifiers: tuple[str, ...]  # Distinguish this subroll from the others in the roll.
    edition: Edition
    requires_menu: bool  # The card has one Edge button for all offers.


def project_subroll(subroll: Subroll, table: Table, viewer: Viewer) -> SubrollView:
    participant = subroll.participant
    if not viewer.can_see_sheet(participant):
        amendments = tuple(AmendmentView(amendment.author.name) for amendment in subroll.amendments)
        return SubrollView(viewer.get_visible_name(participant), amendments)
    has_visible_dice = viewer.can_see_dice(participant, subroll.dice_hidden)
    return SubrollView(
        participant.name,
        tuple(map(_project_amendment, subroll.amendments)),
        is_sheet_visible=True,
        edge=find_usable_edge(table, participant),
        proxy_name=subroll.proxy.name if subroll.proxy else "",
        dice=DiceView(subroll.pool, subroll.dice_result) if has_visible_dice else None,
        reminders=list_subroll_reminders(subroll, table, viewer) if has_visible_dice else (),
    )


def project_threshold(
    roll: PoolRoll, subroll_index: int, table: Table, viewer: Viewer
) -> ThresholdView | None:
    """Return None if the subroll has no public threshold."""
    threshold = roll.get_threshold(subroll_index)
    if threshold is None:
        return None
    edge_odds = project_edge_odds(roll, subroll_index, threshold, table, viewer)
    return ThresholdView(threshold, roll.evaluate_subroll(subroll_index), edge_odds)


def project_edge_odds(
    roll: PoolRoll, subroll_index: int, required_hits: int, table: Table, viewer: Viewer
) -> EdgeOddsView:
    """The view has no probabilities if the subroll succeeded, or `viewer` may not see its sheet."""
    subroll = roll.subrolls[subroll_index]
    probabilities: dict[EdgeUse, Probability | None] = {}
    if not roll.evaluate_subroll(subroll_index).success and viewer.can_see_sheet(subroll.participant):
        edge = find_usable_edge(table, subroll.participant)
        for use in _list_available_edge_uses(table, roll, subroll_index):
            probabilities[use] = None
            if edge and use is not EdgeUse.NEGATE:
                probabilities[use] = compute_edge_success_probability(
                    subroll.dice_result, use, edge.rating, required_hits, subroll.pool.size
                )
    return EdgeOddsView(probabilities, roll.rule_set.edition)


def project_edge_offers(roll: PoolRoll, table: Table, viewer: Viewer) -> list[EdgeOfferView]:
    """Return an offer for each subroll that could use Edge."""
    uses_by_index = {}
    for index in range(len(roll.subrolls)):
        if uses := _list_displayed_edge_uses(table, roll, index, viewer):
            uses_by_index[index] = uses
    rollers = {subroll.participant for subroll in roll.subrolls}
    requires_menu = (
        len({roll.subrolls[index].participant for index in uses_by_index}) > 1
        or sum(map(viewer.can_see_character, rollers)) > MAX_DIRECT_EDGE_ROLLERS
    )
    return [
        EdgeOfferView(
            project_roll_reference(roll),
            index,
            uses,
            _get_edge_button_qualifiers(roll, index, viewer),
            roll.rule_set.edition,
            requires_menu,
        )
        for index, uses in uses_by_index.items()
    ]


def _project_amendment(amendment: Amendment) -> AmendmentView:
    return AmendmentView(amendment.author.name, amendment.dice_delta, amendment.reason)


def _get_edge_button_qualifiers(roll: PoolRoll, subroll_index: int, viewer: Viewer) -> tuple[str, ...]:
    if len(roll.subrolls) == 1:
        return ()
    role = roll.get_role(subroll_index)
    participant = roll.subrolls[subroll_index].participant
    role_count = sum(roll.get_role(index) is role for index in range(len(roll.subrolls)))
    if role in PRIVATE_ROLES and role_count == 1:
        return (role,)
    qualifiers = []
    if any(subroll.participant != participant for subroll in roll.subrolls):
        qualifiers.append(truncate_text(viewer.get_visible_name(participant), 20))
    if role in (SubrollRole.SHOCK, SubrollRole.FIRE, *PRIVATE_ROLES):
        qualifiers.append(role.removesuffix(" test"))
    if opponent := roll.find_opponent(subroll_index):
        qualifiers.append(f"against {truncate_text(viewer.get_visible_name(opponent), 20)}")
    return tuple(qualifiers)


def _list_displayed_edge_uses(
    table: Table, roll: PoolRoll, subroll_index: int, viewer: Viewer
) -> list[EdgeUse]:
    """Return the uses to show as buttons.

    For an NPC they depend only on the public result, because the real ones reveal an empty pool or one
    without misses. In `PRIVATE_ROLES`, even a glitch is secret.
    """
    uses = _list_available_edge_uses(table, roll, subroll_index)
    if not uses or viewer.can_see_sheet(roll.subrolls[subroll_index].participant):
        return uses
    if EdgeUse.NEGATE in uses or roll.get_role(subroll_index) in PRIVATE_ROLES:
        return [EdgeUse.REROLL, EdgeUse.DICE, EdgeUse.NEGATE]
    return [EdgeUse.REROLL, EdgeUse.DICE]


def _list_available_edge_uses(table: Table, roll: PoolRoll, subroll_index: int) -> list[EdgeUse]:
    subroll = roll.subrolls[subroll_index]
    if not (subroll.is_edge_allowed and should_offer_edge(table, subroll.participant)):
        return []
    if subroll.participant.is_npc:
        # Not filtered by `roll.list_edge_uses`, because a missing button would reveal the NPC's Force.
        return subroll.dice_result.available_edge_uses
    return roll.list_edge_uses(subroll_index)
