"""A check that a GM requests from several characters."""

from contextlib import suppress
from typing import ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from bot.coldsun.actions import checks, sheets
from bot.coldsun.actions.checks import Check
from bot.coldsun.parse.modifiers import UnknownModifierError, parse_dc, parse_modifiers
from bot.coldsun.rules.checks import DIFFICULTIES, Difficulty
from bot.table import group_rolls, rolls
from bot.table.permissions import find_proxy
from bot.table.rolls import Roll, RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant


class GroupCheck(group_rolls.GroupRoll, frozen=True, tag="coldsun.call"):
    gm: Participant
    modifiers: str
    requested_participants: tuple[Participant, ...] = field(name="called")
    difficulty: Difficulty
    results: tuple[Check, ...] = ()

    response_prompt: ClassVar[tuple[str, str]] = ("Your modifiers", "+4, +2 equipment (0 for none)")

    @property
    def participants(self) -> list[Participant]:
        proxies = (check.proxy for check in self.results if check.proxy)
        return [self.gm, *self.requested_participants, *proxies]

    @property
    def pending_participants(self) -> list[Participant]:
        rolled_ids = {check.participant.character_id for check in self.results}
        return [
            participant
            for participant in self.requested_participants
            if participant.character_id not in rolled_ids
        ]

    def apply_response(
        self, table: Table, participant: Participant, input_text: str | None, edge: bool = False
    ) -> Self | None:
        """Roll for `participant`. Without `input_text`, return None if their sheet lacks a named modifier."""
        modifiers_text = self.modifiers if input_text is None else input_text
        try:
            modifiers = sheets.build_modifiers(table, participant, modifiers_text)
        except UnknownModifierError:
            if input_text is None:
                return None
            raise
        check = Check(participant, self.difficulty, modifiers, proxy=find_proxy(table, participant))
        check = checks.roll_check_dice(table, check)
        checks.record_check(table, self, check)
        return replace(self, results=(*self.results, check))


def begin_group_check(
    table: Table, modifiers: str, dc: str | None, participant_names: str | None, options: RollOptions
) -> Roll:
    """Request a check from `participant_names`. Ruling: `dc` defaults to Average."""
    participants = group_rolls.prepare_participants(table, participant_names, options.visibility)
    # Validate only the syntax here: names are resolved against each participant's sheet.
    with suppress(UnknownModifierError):
        parse_modifiers(modifiers)
    difficulty = parse_dc(dc) if dc else Difficulty(DIFFICULTIES["Average"])
    group_check = GroupCheck(table.invocation.participant, modifiers, participants, difficulty)
    group_check = rolls.begin_roll(table, group_check, options)
    return rolls.commit_revision(table, group_rolls.roll_automatic_responses(table, group_check))
