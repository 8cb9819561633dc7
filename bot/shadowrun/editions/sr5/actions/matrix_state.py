"""What the bot records about each icon: marks, the connection, the host, link-lock and Overwatch."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model, save_model
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.editions.sr5.rules.matrix_actions import MAX_MARKS, load_matrix_actions
from bot.shadowrun.editions.sr5.rules.matrix_pools import Connection
from bot.table import characters
from bot.table.characters import Character, CharacterComponent
from bot.table.state import Table
from bot.table.visibility import Participant


class MatrixState(CharacterComponent, frozen=True, tag="shadowrun.matrix_state"):
    marks: dict[int, Annotated[int, Meta(ge=1, le=MAX_MARKS)]] = {}  # By the id of the marked character.
    connection: Connection = Connection()
    overwatch_score: Annotated[int, Meta(ge=0)] = 0
    host_id: int = 0  # The host that the persona has entered, or 0.
    has_host_converged: bool = False
    # The part of `marks` that a card has shown to the marked character's player.
    revealed_marks: dict[int, Annotated[int, Meta(ge=1, le=MAX_MARKS)]] = {}


def require_matrix_actions(table: Table) -> None:
    edition = get_edition(table)
    if edition is not Edition.SR5:
        raise UserError(
            f"Matrix actions are from fifth edition, and this table plays {edition.book_name}. "
            "Use /hack and /attack."
        )


def get_matrix_state(table: Table, participant: Participant) -> MatrixState:
    character_id = participant.character_id or 0
    return table.find_row(MatrixState, character_id) or MatrixState(
        id=character_id, player_id=participant.player_id
    )


def update_matrix_state(table: Table, participant: Participant, **changes: object) -> MatrixState:
    return table.put_row(replace(get_matrix_state(table, participant), **changes))


def is_host(table: Table, participant: Participant) -> bool:
    return get_character_model(table, participant).sheet.is_host


def is_ic(table: Table, participant: Participant) -> bool:
    return get_character_model(table, participant).sheet.is_ic


def find_participant(table: Table, character_id: int | None) -> Participant | None:
    character = table.find_row(Character, character_id or 0)
    return character.participant if character and not character.is_retired else None


def find_master(table: Table, participant: Participant) -> Participant | None:
    """Return the owner of a device, a vehicle or IC. A sprite is not a slave."""
    character = characters.find_by_participant(table, participant)
    character_type = get_character_model(table, participant).sheet.character_type
    if character and character_type in (CharacterType.SOFTWARE, CharacterType.VEHICLE):
        return find_participant(table, character.owner_id)
    return None


def find_host(table: Table, participant: Participant) -> Participant | None:
    """Return the host that `participant` has entered, or that launched it."""
    if is_ic(table, participant):
        return find_master(table, participant)
    return find_participant(table, get_matrix_state(table, participant).host_id)


def list_intruders(table: Table, host: Participant) -> list[Participant]:
    states = (state for state in table.list_rows(MatrixState) if state.host_id == host.character_id)
    return [participant for state in states if (participant := find_participant(table, state.id))]


def get_mark_holder(table: Table, participant: Participant) -> Participant:
    """Return who stores the marks of `participant`: IC shares those of its host."""
    return (find_host(table, participant) if is_ic(table, participant) else None) or participant


def count_marks(table: Table, holder: Participant, target: Participant) -> int:
    return get_matrix_state(table, get_mark_holder(table, holder)).marks.get(target.character_id or 0, 0)


def add_marks(
    table: Table, holder: Participant, target: Participant, mark_count: int, *, is_revealed: bool = False
) -> int:
    """Add `mark_count`, which may be negative, within 0 to `MAX_MARKS`. Return the change."""
    previous_count = count_marks(table, holder, target)
    count = max(0, min(MAX_MARKS, previous_count + mark_count))
    holder = get_mark_holder(table, holder)
    state, target_id = get_matrix_state(table, holder), target.character_id or 0
    marks = state.marks | {target_id: count}
    revealed_count = state.revealed_marks.get(target_id, 0) + (mark_count if is_revealed else 0)
    revealed_marks = state.revealed_marks | {target_id: min(count, revealed_count)}
    # Marks on deleted characters are dropped here, so that the row cannot grow.
    marks = {key: value for key, value in marks.items() if value and table.find_row(Character, key)}
    revealed_marks = {key: value for key, value in revealed_marks.items() if value > 0 and key in marks}
    update_matrix_state(table, holder, marks=marks, revealed_marks=revealed_marks)
    return count - previous_count


def remove_marks_on(table: Table, target: Participant) -> None:
    for state in table.list_rows(MatrixState):
        if target.character_id in state.marks:
            marks = {key: count for key, count in state.marks.items() if key != target.character_id}
            revealed_marks = {key: count for key, count in state.revealed_marks.items() if key in marks}
            table.put_row(replace(state, marks=marks, revealed_marks=revealed_marks))


def is_silent(table: Table, participant: Participant) -> bool:
    return get_matrix_state(table, participant).connection.is_silent


def has_overwatch(table: Table, participant: Participant) -> bool:
    return not (is_host(table, participant) or is_ic(table, participant))


def add_overwatch(table: Table, participant: Participant, amount: int) -> None:
    """Add `amount`, which may be negative. Hosts and IC have no Overwatch Score."""
    if amount and has_overwatch(table, participant):
        score = get_matrix_state(table, participant).overwatch_score
        update_matrix_state(table, participant, overwatch_score=max(0, score + amount))


def set_link_lock(table: Table, participant: Participant, locker: Participant) -> None:
    model = get_character_model(table, participant)
    save_model(table, participant, model.with_changes(jammer_id=locker.character_id))


def find_link_locker(table: Table, participant: Participant) -> Participant | None:
    """Return who has link-locked `participant`. Ruling: the lock ends when the locker crashes."""
    locker = find_participant(table, get_character_model(table, participant).state.jammer_id)
    return locker if locker and get_character_model(table, locker).is_conscious else None


def reduce_attribute(table: Table, participant: Participant, attribute: str, source: str) -> None:
    """Lower `attribute` by 1 until a reboot, with an effect named `source`."""
    model = get_character_model(table, participant)
    previous = model.find_effect(source)
    amount = max(-MAX_RATING, (previous.modifiers.get(attribute, 0) if previous else 0) - 1)
    save_model(table, participant, model.with_effects(Effect(source, {attribute: amount})))


def reboot_device(table: Table, participant: Participant) -> None:
    """Clear marks in both directions, Overwatch, the host, link-lock and attribute reductions."""
    remove_marks_on(table, participant)
    update_matrix_state(
        table,
        participant,
        marks={},
        revealed_marks={},
        overwatch_score=0,
        host_id=0,
        has_host_converged=False,
    )
    sources = [action.name for action in load_matrix_actions().values() if action.reduced_attribute]
    model = get_character_model(table, participant).with_changes(jammer_id=0)
    save_model(table, participant, model.with_effects(removed_sources=sources))
