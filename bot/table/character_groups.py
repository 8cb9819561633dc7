"""Applying one command to a group of characters, in any game. A single character is a group of one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.table import character_access, character_search, characters, fights, group_rolls, rolls
from bot.table.characters import Character
from bot.table.permissions import can_control
from bot.table.rolls import Roll
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_GROUP_SIZE = 25
MAX_LISTED_ERRORS = 5


class GroupResult[T](NamedTuple):
    values: dict[Participant, T]  # The action's return value for each member that it changed. Never empty.
    errors: dict[Participant, str]  # The cause for each member that was skipped.


class SharedRoll(NamedTuple):
    """The outcome of `roll_for_group`."""

    stored_roll: Roll  # Has no hidden member, unless it is blind.
    complete_roll: Roll  # Has every member that rolled. Only for display to the user.
    errors: dict[Participant, str]


def resolve_group(table: Table, input_text: str | None) -> list[Participant]:
    """Resolve a `character` option that may name several characters, all of which the user must control."""
    if not input_text:
        return [character_access.get_actor(table, None).participant]
    # The name of one batch or character may contain a list separator.
    if batch := character_search.find_batch(table, input_text):
        members = [character.participant for character in batch]
    elif character := character_search.find_by_partial_name(table, input_text):
        members = [character.participant]
    else:
        members = list(group_rolls.resolve_participants(table, input_text, get_character=_get_member))
    members = [characters.require_current_control(table, member) for member in members]
    if len(members) > MAX_GROUP_SIZE:
        raise UserError(f"A group has {MAX_GROUP_SIZE} characters at most, not {len(members)}. Name fewer.")
    if len(members) == 1:
        characters.record_npc_selection(table, characters.get_by_participant(table, members[0]))
    return members


def _get_member(table: Table, name: str) -> Character:
    """Return the character `name`. For a player, a secret NPC raises the same error as an unused name."""
    with suppress(UserError):
        character = fights.get_target(table, name)
        if table.viewer.can_see_character(character.participant):
            return character
    return character_search.select_character(table, name)


def list_member_names(table: Table) -> list[str]:
    """Return the characters that the user controls, preceded for a GM by the keywords and batches."""
    controlled_characters = {
        name: character
        for name, character in character_search.index_visible_characters(table).items()
        if can_control(table, character.participant)
    }
    if not table.is_gm:
        return list(controlled_characters)
    combatants = fights.index_visible_combatants(table).values()
    batch_names = (combatant.batch_name for combatant in combatants if combatant.batch_name)
    return list(dict.fromkeys(["players", "NPCs", *batch_names, *controlled_characters]))


def apply_to_group[T](
    table: Table, members: Sequence[Participant], action: Callable[[Participant], T]
) -> GroupResult[T]:
    """Call `action` for each of `members`. If it raises `UserError`, revert its changes and skip that member.

    Raise `UserError` if every member is skipped.
    """
    result = GroupResult[T]({}, {})
    for member in members:
        previous_rows, log_entry_count = table.rows, len(table.log_entries)
        try:
            result.values[member] = action(member)
        except UserError as error:
            table.rows = previous_rows
            del table.log_entries[log_entry_count:]
            result.errors[member] = str(error)
    if not result.values:
        messages = [
            _format_shared_error(names, cause, result.errors)
            for cause, names in group_by_cause(result.errors).items()
        ]
        suffix = " It applies to none of the others either." if len(messages) > MAX_LISTED_ERRORS else ""
        raise UserError(" ".join(messages[:MAX_LISTED_ERRORS]) + suffix)
    return result


def group_by_cause(errors: Mapping[Participant, str]) -> dict[str, list[str]]:
    """Return the members' names by error message, which is stripped of a leading member name."""
    names_by_cause: dict[str, list[str]] = {}
    for member, message in errors.items():
        names_by_cause.setdefault(message.removeprefix(f"{member.name} "), []).append(member.name)
    return names_by_cause


def _format_shared_error(names: list[str], cause: str, errors: Mapping[Participant, str]) -> str:
    if cause in errors.values():  # The message has no leading name.
        return cause
    return f"Each of {format_list(names)} {cause}" if len(names) > 1 else f"{names[0]} {cause}"


def roll_for_group[RollT: Roll](
    table: Table,
    members: Sequence[Participant],
    empty_roll: RollT,
    add_member: Callable[[RollT, Participant], RollT],
) -> SharedRoll:
    """Extend `empty_roll` with `add_member` for each of `members`, and commit it.

    Hidden members roll last and blind. If any other member rolled, the roll is stored as it was before
    them, so that no card, button or later revision can disclose them.
    """
    roll = empty_roll

    def extend_roll(member: Participant) -> RollT:
        nonlocal roll
        roll = add_member(rolls.begin_roll(table, roll, rolls.build_default_options(table, member)), member)
        return roll

    result = apply_to_group(table, sorted(members, key=attrgetter("hidden")), extend_roll)
    public_rolls = [
        partial_roll
        for member, partial_roll in result.values.items()
        if table.public_viewer.can_see_character(member)
    ]
    stored_roll = rolls.commit_revision(table, public_rolls[-1] if public_rolls else roll)
    complete_roll = replace(roll, visibility=stored_roll.visibility, revisions=stored_roll.revisions)
    return SharedRoll(stored_roll, complete_roll, result.errors)
