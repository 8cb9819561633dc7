"""Views of checks, group checks and their odds."""

from bot.coldsun.actions.checks import Check, redact_margin
from bot.coldsun.actions.group_rolls import GroupCheck
from bot.coldsun.actions.rounds import RoundFightRow
from bot.coldsun.formatting import format_evaluation, format_tracks
from bot.coldsun.rules.checks import DamageAmount, Difficulty, Evaluation, Take, calculate_damage
from bot.coldsun.rules.modifiers import Modifier
from bot.coldsun.views.sheets import HealthView, project_health
from bot.core.dice import Faces
from bot.core.errors import UserError
from bot.dice.rules import Expression, ExpressionResult
from bot.table.state import Table
from bot.table.views import GroupRollView, View, project_group_roll
from bot.table.visibility import Viewer


class CheckDiceView(View, frozen=True):
    faces: Faces  # Empty for a `Take` or an automatic failure.
    modifiers: tuple[Modifier, ...]


class DamageRollView(View, frozen=True):
    expression: Expression
    results: list[ExpressionResult]  # Empty if `expression` has no dice.
    total: int
    degrees: int


class DamageView(View, frozen=True):
    points: int
    includes_degrees: bool  # False if the degrees would reveal a secret DC.
    tracks_text: str
    roll: DamageRollView | None


class CheckView(View, frozen=True, kw_only=True):
    name: str
    label: str
    proxy_name: str
    target: HealthView | None
    difficulty: Difficulty | None  # None for an NPC's Defense.
    dc_adjustment: int
    defense_modifiers: tuple[Modifier, ...]
    take: Take | None
    duration_seconds: float | None
    result_text: str
    is_success: bool
    is_critical: bool
    is_automatic_failure: bool
    dice: CheckDiceView | None
    damage: DamageView | None
    turn_revision: int | None  # The fight's revision, if the current combatant made the check in this turn.


class GroupResultView(View, frozen=True):
    name: str
    proxy_name: str
    evaluation: Evaluation
    dice: CheckDiceView | None


class GroupCheckView(View, frozen=True):
    group: GroupRollView
    modifiers_text: str
    difficulty: Difficulty
    ranked_results: list[GroupResultView]


class OddsView(View, frozen=True):
    difficulty: Difficulty
    modifiers: tuple[Modifier, ...]
    involves_npc: bool


def project_check(check: Check, table: Table, viewer: Viewer) -> CheckView:
    """Project `check`. Players see only the total of an NPC's check, and no margin against its Defense."""
    can_see_dc = viewer.can_see_threshold(check.is_dc_secret)
    evaluation = check.evaluation if can_see_dc else redact_margin(check.evaluation)
    return CheckView(
        name=viewer.get_visible_name(check.participant),
        label=check.label,
        proxy_name=check.proxy.name if check.proxy else "",
        target=project_health(check.target, table, viewer) if check.target else None,
        difficulty=check.difficulty if can_see_dc else None,
        dc_adjustment=check.difficulty.adjustment,
        defense_modifiers=check.defense_modifiers if can_see_dc else (),
        take=check.take,
        duration_seconds=check.duration_seconds,
        result_text=format_evaluation(evaluation, check.take, viewer.can_see_sheet(check.participant)),
        is_success=evaluation.is_success,
        is_critical=evaluation.is_critical,
        is_automatic_failure=evaluation.total is None,
        dice=_project_dice(check, viewer),
        damage=_project_damage(check, evaluation, viewer),
        turn_revision=_find_turn_revision(check, table),
    )


def project_group_check(group_check: GroupCheck, table: Table, viewer: Viewer) -> GroupCheckView:
    visible_checks = [check for check in group_check.results if viewer.can_see_character(check.participant)]
    visible_checks.sort(
        key=lambda check: (check.evaluation.is_success, sum(check.faces) + check.modifier), reverse=True
    )
    results = [
        GroupResultView(
            check.participant.name,
            check.proxy.name if check.proxy else "",
            check.evaluation,
            _project_dice(check, viewer),
        )
        for check in visible_checks
    ]
    return GroupCheckView(
        project_group_roll(group_check, table, viewer), group_check.modifiers, group_check.difficulty, results
    )


def project_odds(check: Check, viewer: Viewer) -> OddsView:
    """Project a `check` by a character that `viewer` controls. Raise `UserError` for a secret DC."""
    if not viewer.can_see_threshold(check.is_dc_secret):
        raise UserError("Those odds would give an NPC's Defense away. Guess a number for the dc.")
    involves_npc = any(participant.is_npc for participant in check.participants)
    return OddsView(check.difficulty, check.modifiers, involves_npc)


def _project_dice(check: Check, viewer: Viewer) -> CheckDiceView | None:
    return CheckDiceView(check.faces, check.modifiers) if viewer.can_see_sheet(check.participant) else None


def _project_damage(check: Check, visible_evaluation: Evaluation, viewer: Viewer) -> DamageView | None:
    if not check.damage:
        return None
    total = check.damage.totals[0]
    amount = calculate_damage(visible_evaluation, total)
    assert amount
    roll = None
    if viewer.can_see_sheet(check.participant):
        expression, results = check.damage.replay_expression()
        roll = DamageRollView(
            expression, results if check.damage.dice else [], total, visible_evaluation.degrees
        )
    includes_degrees = viewer.can_see_threshold(check.is_dc_secret)
    # Without the degrees, show the unclamped roll, because they are also added to a negative one.
    points = amount.points if includes_degrees else total
    return DamageView(points, includes_degrees, _format_visible_tracks(check, amount, viewer), roll)


def _format_visible_tracks(check: Check, amount: DamageAmount, viewer: Viewer) -> str:
    """Format the damaged tracks, omitting the exact split if it would reveal an NPC's vitality."""
    split = check.damage_split
    if not check.target or viewer.can_see_sheet(check.target):
        return format_tracks(amount, split)
    if split and split.wounds and not amount.is_wound_damage:
        return " to vitality and then wound points"
    return format_tracks(amount, None)


def _find_turn_revision(check: Check, table: Table) -> int | None:
    fight = table.find_row(RoundFightRow)
    if not fight or not fight.current_combatant_id:
        return None
    if fight.current_combatant_id == check.participant.character_id and fight.revision < check.id:
        return fight.revision
    return None
