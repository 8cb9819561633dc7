"""Opposed tests: both pools are rolled at once, or the second when an opponent responds."""

from contextlib import suppress
from typing import ClassVar, Self

from msgspec import field

from bot.core.errors import UserError
from bot.core.formatting import format_count
from bot.core.name_matching import build_unknown_name_error, list_similar_names
from bot.shadowrun.characters.actions import edge as edges
from bot.shadowrun.characters.actions.character_models import get_character_model, get_empty_model
from bot.shadowrun.characters.actions.pools import MAX_POOL_DICE, resolve_pool
from bot.shadowrun.characters.parse.pools import parse_pool, validate_unambiguous_pool
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, build_outcome
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.checks.actions.success import resolve_pool_roller
from bot.shadowrun.checks.rules.opposition import list_likely_pools
from bot.shadowrun.checks.rules.professional_rating import compute_social_resistance_dice
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.evaluation import (
    Evaluation,
    compute_group_bonus_dice,
    evaluate_opposed_test,
    evaluate_test,
)
from bot.table import challenges, character_search, characters, fights, name_lookup, rolls
from bot.table.log import Outcome
from bot.table.permissions import can_control
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility


class OpposedTest(PoolRoll, frozen=True, tag="shadowrun.opposed"):
    opponent: Participant | None = None
    group_size: int = field(name="group", default=1)

    is_cancellable = True
    response_prompt: ClassVar[tuple[str, str]] = ("Your dice pool", "8, or perception +2")

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.opponent] if self.opponent else []

    @property
    def is_pending(self) -> bool:
        return len(self.subrolls) < 2

    @property
    def outcomes(self) -> dict[int, Outcome] | None:
        if self.is_pending:
            return {}
        is_tie = len({subroll.dice_result.hits for subroll in self.subrolls}) == 1
        return {
            self.get_outcome_key(subroll_index): build_outcome(self.evaluate_subroll(subroll_index), is_tie)
            for subroll_index in range(2)
        }

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        dice_result = self.subrolls[subroll_index].dice_result
        if self.is_pending:
            return evaluate_test(dice_result.hits, dice_result.glitch, None, self.rule_set)
        return evaluate_opposed_test(
            dice_result.hits,
            dice_result.glitch,
            self.subrolls[1 - subroll_index].dice_result.hits,
            self.rule_set,
        )

    def get_required_hits(self, subroll_index: int) -> int | None:
        return None if self.is_pending else self.count_hits(1 - subroll_index) + 1

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.OPPOSED

    def list_introduced_participants(self) -> list[Participant]:
        return self.participants

    def get_pending_responses(self, table: Table) -> list[rolls.PendingResponse]:
        return challenges.list_challenge_responses(table, self, self.opponent)

    def require_responder(self, table: Table, edge: bool = False) -> None:
        participant = challenges.resolve_responder(table, self, self.opponent)
        if edge:
            edges.validate_edge_remaining(table, participant)

    def get_response_choices(self, table: Table) -> dict[str, str]:
        participant = challenges.resolve_responder(table, self, self.opponent)
        if not table.viewer.can_see_sheet(participant):
            return {}
        # The order of the choices must not reveal a secret skill.
        challenger = self.subrolls[0]
        is_skill_visible = self.is_visible_to(table.viewer) and table.viewer.can_see_sheet(self.initiator)
        term_names = [term.name for term in challenger.pool.terms] if is_skill_visible else []
        trained_skills = get_character_model(table, participant).sheet.trained_skills
        choices = {}
        for expression in list_likely_pools(term_names, trained_skills, self.rule_set.edition):
            with suppress(UserError):
                size = build_opposing_pool(
                    table, participant, expression, self.group_size, challenger.pool
                ).size
                choices[expression] = f"{expression} · {format_count(max(0, size), 'die', 'dice')}"
        return choices

    def apply_response(self, table: Table, input_text: str, edge: bool = False) -> Self:
        participant = challenges.resolve_responder(table, self, self.opponent)
        pool = build_opposing_pool(
            table, participant, validate_unambiguous_pool(input_text), self.group_size, self.subrolls[0].pool
        )
        return rolls.commit_revision(table, roll_subroll(table, self, participant, pool, edge))


def build_opposing_pool(
    table: Table,
    participant: Participant | None,
    pool_expression: str,
    group_size: int,
    challenger_pool: Pool,
) -> Pool:
    participant = participant or rolls.UNNAMED_OPPONENT
    pool = resolve_pool(table, participant, pool_expression)
    social_dice = compute_social_resistance_dice(get_character_model(table, participant), challenger_pool)
    pool = pool.with_term("Professional Rating", min(social_dice, MAX_POOL_DICE - pool.size))
    # Clamp each bonus to MAX_POOL_DICE, because an error would reveal the size of an NPC's pool.
    return pool.with_term("group", min(compute_group_bonus_dice(group_size), MAX_POOL_DICE - pool.size))


def resolve_opponent(table: Table, name: str | None, opposing_expression: str | None) -> Participant | None:
    """Return the opponent called `name`, which must be a character if `opposing_expression` needs a sheet."""
    if character := character_search.find_by_name_or_mention(table, name or ""):
        return character.participant
    if opposing_expression is None:
        _reject_misspelled_name(table, name)
    else:
        pool_spec = parse_pool(opposing_expression, get_empty_model(table).sheet)
        if pool_spec.skill or pool_spec.attributes:
            hint = "Give against as a number, or name a character in opponent."
            if name:
                raise build_unknown_name_error("character here", name, fights.list_target_names(table), hint)
            raise UserError(f"There is no sheet to read “{opposing_expression}” from. {hint}")
    return name_lookup.parse_participant(name) if name else None


def _reject_misspelled_name(table: Table, name: str | None) -> None:
    """Raise `UserError` if `name` resembles a character's name.

    Only a GM could respond for an unknown name, so a close match is treated as a typo.
    """
    visible_names = [
        character.name
        for character in characters.list_characters(table)
        if not character.batch_name and table.viewer.can_see_sheet(character.participant)
    ]
    if name and not name.startswith("@") and list_similar_names(name, visible_names, cutoff=0.8):
        error = build_unknown_name_error("character here", name, visible_names, "")
        raise UserError(f"{error} For a person, use an @mention.")


def roll_opposed_test(
    table: Table,
    pool_expression: str,
    opposing_expression: str | None,
    opponent_name: str | None,
    group_size: int,
    options: RollOptions,
) -> OpposedTest:
    """Roll both pools, or leave the test pending if `opposing_expression` is None."""
    participant = resolve_pool_roller(table, options.character, pool_expression)
    opponent = resolve_opponent(table, opponent_name, opposing_expression)
    if opponent and opponent.character_id:
        if opponent == participant:
            raise UserError(f"{opponent.name} cannot be on both sides. Name another opponent.")
        if options.visibility is Visibility.ME and not can_control(table, opponent):
            raise UserError(
                f"A roll against {opponent.name} cannot be for your eyes alone. Use visibility gm instead."
            )
    pool = resolve_pool(table, participant, pool_expression)
    opposing_pool = None
    if opposing_expression is not None:
        opposing_pool = build_opposing_pool(table, opponent, opposing_expression, group_size, pool)
    test = OpposedTest(opponent, group_size, rule_set_name=presets.get_preset_name(table))
    test = rolls.begin_roll(table, test, options)
    test = roll_subroll(table, test, participant, pool, options.edge)
    if opposing_pool:
        opposing_participant = opponent if opponent and opponent.name else rolls.UNNAMED_OPPONENT
        test = roll_subroll(table, test, opposing_participant, opposing_pool)
    return rolls.commit_revision(table, test)
