"""Set, spend, burn and refresh Edge."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.rules.damage import escape_death
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.table import character_access, character_lifecycle, characters, confirmations, rolls
from bot.table.permissions import require_gm
from bot.table.session_tallies import CounterType, record_amounts
from bot.table.state import Table
from bot.table.visibility import Participant


def get_edge_owner(table: Table, participant: Participant) -> Participant:
    """Return whose Edge `participant` rolls with: a vehicle's rigger or operator, or else `participant`.

    A vehicle uses its driver's Edge only if both have the same player.
    """
    if get_character_model(table, participant).driver:
        driver = character_models.find_driver(table, participant)
        if driver and driver.player_id == participant.player_id:
            return driver
    return (
        character_models.find_rigger(table, participant)
        or character_models.find_operator(table, participant)
        or participant
    )


def find_usable_edge(table: Table, participant: Participant) -> EdgePool | None:
    model = get_character_model(table, participant)
    if model.driver:
        return get_character_model(table, get_edge_owner(table, participant)).edge
    return (model.controller or model).edge


def get_edge(table: Table, participant: Participant) -> EdgePool:
    if edge := get_character_model(table, participant).edge:
        return edge
    if not participant.character_id:
        raise UserError("You have no Edge pool here yet. Make one with /edge set.")
    raise UserError(f"{participant.name} has no Edge rating yet. Give one with /edge set.")


def set_rating(table: Table, name: str | None, rating: int, remaining: int | None) -> CharacterChange:
    """Set the Edge `rating`. When a GM sets it, burnt Edge is reset, which is how it is bought back."""
    participant = character_lifecycle.ensure_editable_character(table, name).participant
    model = get_character_model(table, participant)
    if table.is_gm:
        model = model.with_changes(edge_burnt=0)
    model = model.with_sheet(model.sheet.with_rating(Stat.EDGE, rating))
    if remaining is not None:
        require_gm(table, "set how many points are left")
        if remaining > rating:
            raise UserError(f"The left option ({remaining}) cannot be more than the rating of {rating}.")
        model = model.with_changes(edge_spent=rating - remaining, has_edge_deficit=False)
    return character_models.save_model(table, participant, model)


def validate_edge_remaining(table: Table, participant: Participant) -> EdgePool:
    edge = get_edge(table, get_edge_owner(table, participant))
    if not edge.remaining:
        raise UserError(f"{participant.name} has no Edge left ({edge}). A GM can refresh or award it.")
    return edge


def spend_point(table: Table, participant: Participant) -> CharacterChange:
    edge = validate_edge_remaining(table, participant)
    owner = get_edge_owner(table, participant)
    record_amounts(table, CounterType.SPENT, owner, {"Edge": 1})
    return _save_edge(table, owner, edge.with_remaining(edge.remaining - 1))


def spend_point_for_dice(table: Table, participant: Participant) -> int:
    """Spend a point and return the Edge rating, which is the number of dice that it adds."""
    return spend_point(table, participant).after.sheet.get_rating(Stat.EDGE)


def request_burn_confirmation(
    table: Table, name: str | None, reason: str
) -> tuple[Participant, EdgePool, confirmations.Confirmation]:
    character = character_access.get_actor(table, name)
    return (
        character.participant,
        _get_burnable_edge(table, character.participant),
        confirmations.create_confirmation(table, character.id, reason),
    )


def burn_point(table: Table, confirmation_id: int) -> tuple[CharacterChange, str]:
    """Burn a point, reviving a dead character. Return the change and the reason that the user gave."""
    confirmation = confirmations.consume_confirmation(table, confirmation_id)
    participant = characters.require_control_by_id(table, confirmation.subject_id)
    model = get_character_model(table, participant)
    model = model.with_edge(_get_burnable_edge(table, participant).burn_point())
    record_amounts(table, CounterType.SPENT, participant, {"Edge burnt": 1})
    model = model.with_changes(damage=escape_death(model.sheet, model.damage))
    return character_models.save_model(table, participant, model), confirmation.payload


def refresh_pools(table: Table, name: str | None) -> list[CharacterChange]:
    """Refill the Edge pool of `name`, or every pool if `name` is None.

    Earlier rolls are closed, so that the new points cannot be spent on them.
    """
    require_gm(table, "refresh Edge")
    characters_with_edge = (
        character
        for character in characters.list_characters(table)
        if get_character_model(table, character.participant).edge and not character.is_retired
    )
    targets = character_access.get_actors(table, name) if name else characters_with_edge
    changes = []
    for character in targets:
        participant = character.participant
        get_edge(table, participant)  # Raises UserError if there is no Edge rating.
        rolls.close_rolls(table, character.id)
        model = get_character_model(table, participant).with_changes(edge_spent=0, has_edge_deficit=False)
        changes.append(character_models.save_model(table, participant, model))
    if not changes:
        raise UserError("Nobody here has an Edge pool yet. Players make one with /edge set.")
    return changes


def award_point(table: Table, name: str | None) -> CharacterChange:
    require_gm(table, "award Edge")
    participant = character_access.get_actor(table, name).participant
    edge = get_edge(table, participant)
    if edge.remaining == edge.rating:
        raise UserError(f"{participant.name}'s pool is already full, at {edge}.")
    return _save_edge(table, participant, edge.with_remaining(edge.remaining + 1))


def _save_edge(table: Table, participant: Participant, edge: EdgePool) -> CharacterChange:
    return character_models.save_model(
        table, participant, get_character_model(table, participant).with_edge(edge)
    )


def _get_burnable_edge(table: Table, participant: Participant) -> EdgePool:
    edge = get_edge(table, participant)
    if not edge.rating:
        raise UserError(f"{participant.name}'s Edge rating is 0, so there is nothing to burn.")
    return edge
