"""Opposed checks, either resolved immediately or left pending until an opponent responds."""

from functools import partial
from typing import ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from bot.coldsun.actions import sheets
from bot.coldsun.rules import checks
from bot.coldsun.rules.modifiers import Modifier, sum_modifiers
from bot.core.dice import Faces, roll_dice
from bot.core.errors import UserError
from bot.core.formatting import format_signed
from bot.core.value import ValueObject
from bot.table import challenges, character_search, characters, name_lookup, rolls
from bot.table.log import DiceGroup, EntrySummary, LogPayload, OpposedResult, Outcome
from bot.table.permissions import find_proxy
from bot.table.rolls import Roll, RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant

CHALLENGER_INDEX, RESPONDER_INDEX = range(2)


class Contender(ValueObject, frozen=True):
    participant: Participant = field(name="who")
    modifiers: tuple[Modifier, ...] = ()
    # Contains several results if a tie in both total and modifier was rerolled.
    rolled_faces: tuple[Faces, ...] = field(name="throws", default=())
    proxy: Participant | None = None  # The user who rolled on behalf of `participant`.
    input_text: str = field(name="typed", default="")  # The modifiers a player entered for an NPC.

    @property
    def rank(self) -> tuple[int, int]:
        return checks.calculate_opposed_rank(self.rolled_faces[-1], sum_modifiers(self.modifiers))

    def get_outcome_key(self, contender_index: int) -> int:
        """Return the key of this contender's latest roll in `Contest.outcomes`."""
        return 2 * (len(self.rolled_faces) - 1) + contender_index


class Contest(Roll, frozen=True, tag="coldsun.contest"):
    challenger: Contender = field(name="caller")
    responder: Contender | None = field(name="rival", default=None)
    opponent: Participant | None = None

    is_cancellable = True
    response_prompt: ClassVar[tuple[str, str]] = (
        "Your modifiers",
        "athletics, or +4, +2 equipment (0 for none)",
    )

    @property
    def participants(self) -> list[Participant]:
        opponents = (self.responder.participant, self.responder.proxy) if self.responder else (self.opponent,)
        return [self.challenger.participant, *filter(None, (self.challenger.proxy, *opponents))]

    @property
    def is_pending(self) -> bool:
        return self.responder is None

    @property
    def outcomes(self) -> dict[int, Outcome] | None:
        if self.responder is None:
            return None
        if self.challenger.rank > self.responder.rank:
            challenger_result, responder_result = OpposedResult.WON, OpposedResult.LOST
        else:
            challenger_result, responder_result = OpposedResult.LOST, OpposedResult.WON
        return {
            self.challenger.get_outcome_key(CHALLENGER_INDEX): Outcome(challenger_result),
            self.responder.get_outcome_key(RESPONDER_INDEX): Outcome(responder_result),
        }

    def list_introduced_participants(self) -> list[Participant]:
        return self.participants

    def get_pending_responses(self, table: Table) -> list[rolls.PendingResponse]:
        return challenges.list_challenge_responses(table, self, self.opponent)

    def require_responder(self, table: Table) -> None:
        challenges.resolve_responder(table, self, self.opponent)

    def get_response_choices(self, table: Table) -> dict[str, str]:
        participant = challenges.resolve_responder(
            table, self, self.opponent, partial(sheets.has_sheet_or_effects, table)
        )
        if not table.viewer.can_see_sheet(participant):
            return {}
        return {name: name for name in sheets.get_sheet(table, participant).modifiers}

    def apply_response(self, table: Table, input_text: str) -> Self:
        participant = challenges.resolve_responder(
            table, self, self.opponent, partial(sheets.has_sheet_or_effects, table)
        )
        return self.resolve_against(
            table, participant, sheets.resolve_modifiers(table, participant, input_text)
        )

    def resolve_against(
        self, table: Table, participant: Participant, modifiers: tuple[Modifier, ...], input_text: str = ""
    ) -> Self:
        """Roll for `participant` as the responder, rerolling both contenders while their ranks are equal."""
        responder = Contender(participant, modifiers, proxy=find_proxy(table, participant))
        if not table.viewer.can_see_sheet(participant):
            responder = replace(responder, proxy=table.invocation.participant, input_text=input_text)
        challenger = self.challenger
        responder = _roll_contender_dice(table, self, RESPONDER_INDEX, responder)
        while challenger.rank == responder.rank:
            challenger = _roll_contender_dice(table, self, CHALLENGER_INDEX, challenger)
            responder = _roll_contender_dice(table, self, RESPONDER_INDEX, responder)
        return rolls.commit_revision(table, replace(self, challenger=challenger, responder=responder))


class ContestPayload(LogPayload, frozen=True, tag="coldsun.contest"):
    modifier: int
    total: int

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        result = f"{self.total} · {outcome.result.title()}" if outcome else str(self.total)
        return EntrySummary("contest", format_signed(self.modifier), result, self.dice)


def begin_contest(
    table: Table, modifiers: str, opposing_modifiers: str | None, opponent_name: str, options: RollOptions
) -> Contest:
    """Roll for the challenger. If `opposing_modifiers` is None, leave the contest pending."""
    participant = sheets.resolve_roller(table, options.character, modifiers)
    challenger = Contender(
        participant,
        sheets.resolve_modifiers(table, participant, modifiers),
        proxy=find_proxy(table, participant),
    )
    opponent = _resolve_opponent(table, opponent_name, participant)
    responder_modifiers = None
    if opposing_modifiers is not None:
        responder_modifiers = sheets.resolve_modifiers(
            table, opponent or rolls.UNNAMED_OPPONENT, opposing_modifiers
        )
    contest = rolls.begin_roll(table, Contest(challenger, opponent=opponent), options)
    contest = replace(contest, challenger=_roll_contender_dice(table, contest, CHALLENGER_INDEX, challenger))
    if responder_modifiers is None:
        return rolls.commit_revision(table, contest)
    responder = opponent if opponent and opponent.name else rolls.UNNAMED_OPPONENT
    return contest.resolve_against(table, responder, responder_modifiers, opposing_modifiers or "")


def _resolve_opponent(table: Table, name: str, challenger: Participant) -> Participant | None:
    """Return the character, user or bare name that `name` refers to, or None if it is empty."""
    character = character_search.find_by_name_or_mention(table, name)
    if not character:
        return name_lookup.parse_participant(name) if name else None
    if character.participant == challenger:
        raise UserError(f"{challenger.name} cannot be on both sides. Name another opponent.")
    return character.participant


def _roll_contender_dice(
    table: Table, contest: Contest, contender_index: int, contender: Contender
) -> Contender:
    faces = roll_dice(table.rng, checks.CHECK_DICE_COUNT)
    contender = replace(contender, rolled_faces=(*contender.rolled_faces, faces))
    total, modifier = contender.rank
    payload = ContestPayload(
        characters.get_logged_participant(table, contender.participant),
        (DiceGroup(6, faces),),
        modifier,
        total,
    )
    rolls.log_dice(table, contest, payload, contender.get_outcome_key(contender_index))
    return contender
