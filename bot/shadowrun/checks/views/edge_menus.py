"""The view of one user's Edge choices on a roll, with their odds."""

from bot.core.errors import UserError
from bot.core.probability import Probability
from bot.shadowrun.characters.actions.edge import find_usable_edge
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.dice.rules.odds import compute_edge_success_probability
from bot.table import characters, rolls
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Participant, Viewer

EDGE_MENU_PAGE_SIZE = 4  # Discord allows five rows, and one is for the next page's button.
EXTRA_HIT_COUNTS = (1, 2)  # The goals of a subroll that has no required hits.


class EdgeChoiceView(View, frozen=True):
    offer: EdgeOfferView
    name: str
    role: SubrollRole
    opponent_name: str
    edge: EdgePool | None
    evaluation: Evaluation
    has_required_hits: bool
    # For each use that adds hits: the probability of each number of extra hits, or more.
    probabilities: dict[EdgeUse, dict[int, Probability]]


class EdgeMenuView(View, frozen=True):
    roll: RollReference
    choices: list[EdgeChoiceView]
    next_start_index: int  # 0 on the last page.


def project_edge_menu(roll: PoolRoll, start_index: int, table: Table, viewer: Viewer) -> EdgeMenuView:
    """Project a page of the subrolls that the user controls, NPCs first. Raise `UserError` if it is empty."""
    rolls.require_roll_access(table, roll)
    offers = [
        offer
        for offer in project_edge_offers(roll, table, viewer)
        if can_control(table, _get_current_participant(table, roll, offer.subroll_index))
    ]
    offers.sort(key=lambda offer: not roll.subrolls[offer.subroll_index].participant.is_npc)
    end_index = start_index + EDGE_MENU_PAGE_SIZE
    choices = [_project_choice(roll, offer, table, viewer) for offer in offers[start_index:end_index]]
    if not choices:
        raise UserError(
            "You have no dice in this roll that Edge could change: you have not rolled yet, it is too late, "
            "or you have no Edge left. Other characters' Edge is for their own player or a GM."
        )
    return EdgeMenuView(project_roll_reference(roll), choices, end_index if end_index < len(offers) else 0)


def _get_current_participant(table: Table, roll: PoolRoll, subroll_index: int) -> Participant:
    participant = roll.subrolls[subroll_index].participant
    character = characters.find_by_participant(table, participant)
    return character.participant if character else participant


def _project_choice(roll: PoolRoll, offer: EdgeOfferView, table: Table, viewer: Viewer) -> EdgeChoiceView:
    index = offer.subroll_index
    subroll = roll.subrolls[index]
    result = subroll.dice_result
    edge = find_usable_edge(table, subroll.participant) if viewer.can_see_sheet(subroll.participant) else None
    missing_hits = max(0, (roll.get_required_hits(index) or 0) - result.hits)
    probabilities: dict[EdgeUse, dict[int, Probability]] = {}
    if edge and viewer.can_see_dice(subroll.participant, subroll.dice_hidden):
        probabilities = {
            use: {
                count: compute_edge_success_probability(
                    result, use, edge.rating, result.hits + count, subroll.pool.size
                )
                for count in ((missing_hits,) if missing_hits else EXTRA_HIT_COUNTS)
            }
            for use in offer.uses
            if use is not EdgeUse.NEGATE
        }
    opponent = roll.find_opponent(index)
    return EdgeChoiceView(
        offer,
        viewer.get_visible_name(subroll.participant),
        roll.get_role(index),
        viewer.get_visible_name(opponent) if opponent else "",
        edge,
        roll.evaluate_subroll(index),
        bool(missing_hits),
        probabilities,
    )
