"""Views of opposed checks."""

from bot.coldsun.actions.contests import Contender, Contest
from bot.coldsun.rules.modifiers import Modifier
from bot.core.dice import Faces
from bot.table.state import Table
from bot.table.views import ChallengeView, View, project_challenge
from bot.table.visibility import Viewer


class ContenderView(View, frozen=True):
    name: str
    proxy_name: str
    total: int
    # Both are empty if the viewer may not see the sheet.
    rolled_faces: tuple[Faces, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    input_text: str = ""  # The modifiers that a player entered for an NPC.


class ContestView(View, frozen=True):
    label: str
    challenger: ContenderView
    opponent: ContenderView | ChallengeView  # A `ChallengeView` until the opponent has rolled.
    has_challenger_won: bool = False
    is_rerolled: bool = False


def project_contest(contest: Contest, table: Table, viewer: Viewer) -> ContestView:
    challenger = _project_contender(contest.challenger, viewer)
    if contest.responder is None:
        return ContestView(contest.label, challenger, project_challenge(contest, contest.opponent, viewer))
    return ContestView(
        contest.label,
        challenger,
        _project_contender(contest.responder, viewer),
        has_challenger_won=contest.challenger.rank > contest.responder.rank,
        is_rerolled=len(contest.challenger.rolled_faces) > 1,
    )


def _project_contender(contender: Contender, viewer: Viewer) -> ContenderView:
    name = viewer.get_visible_name(contender.participant)
    proxy_name = contender.proxy.name if contender.proxy else ""
    total, _ = contender.rank
    if not viewer.can_see_sheet(contender.participant):
        return ContenderView(name, proxy_name, total, input_text=contender.input_text)
    return ContenderView(name, proxy_name, total, contender.rolled_faces, contender.modifiers)
