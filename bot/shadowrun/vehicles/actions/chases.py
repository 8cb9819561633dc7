"""Chases: each turn's opposed test, the range, and what stunts carry between turns."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.vehicles import rules
from bot.shadowrun.vehicles.actions import pools, seats
from bot.shadowrun.vehicles.rules import ChaseRange, Stunt
from bot.table import character_groups, characters, rolls
from bot.table.characters import Character
from bot.table.permissions import can_control, require_gm
from bot.table.rolls import RollOptions
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_CHASE_VEHICLES = 8
SPEED_TERM_NAME = "slower"


class ChaseEntry(ValueObject, frozen=True):
    previous_break_offs: int = 0  # Consecutive successes before this turn.
    stunt: Stunt | None = None  # This turn's.
    is_success: bool = False
    net_hits: Annotated[int, Meta(ge=0)] = 0

    @property
    def break_off_count(self) -> int:
        return self.previous_break_offs + 1 if self.stunt is Stunt.BREAK_OFF and self.is_success else 0


class Chase(Row, frozen=True, tag="shadowrun.chase"):
    entries: dict[int, ChaseEntry]  # By vehicle id.
    roll_id: int  # The current `ChaseTurn`.
    turn: int = 1
    range: ChaseRange | None = None  # None until the winner sets it.

    is_exported = False


class ChaseTurn(PoolRoll, frozen=True, tag="shadowrun.chase_turn"):
    turn: int
    vehicles: tuple[Participant, ...]
    range: ChaseRange | None = None

    @property
    def expected_participants(self) -> list[Participant]:
        return list(self.vehicles)

    @property
    def is_interactive(self) -> bool:
        return self.range is None

    @property
    def winner_index(self) -> int | None:
        """The subroll with the most hits, or None for a tie."""
        hits = [subroll.dice_result.hits for subroll in self.subrolls]
        return hits.index(max(hits)) if hits.count(max(hits)) == 1 else None

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.VEHICLE

    def list_introduced_participants(self) -> list[Participant]:
        return self.participants


def roll_chase_turn(table: Table, names: str | None) -> ChaseTurn:
    """Roll the opposed test. `names` starts a new chase; without it, the current one continues."""
    pools.validate_chases_supported(table)
    require_gm(table, "run a chase")
    previous = None if names else table.find_row(Chase)
    vehicles = _resolve_vehicles(table, names, previous)
    turn_number = previous.turn + 1 if previous else 1
    roll = ChaseTurn(turn_number, tuple(vehicles), rule_set_name=presets.get_preset_name(table))
    roll = rolls.begin_roll(table, roll, RollOptions())
    entries = {}
    for vehicle in vehicles:
        vehicle_id = vehicle.character_id or 0
        entry = previous.entries[vehicle_id] if previous else ChaseEntry()
        maneuver_dice = entry.net_hits if entry.stunt is Stunt.MANEUVER else 0
        pool = pools.build_vehicle_pool(table, vehicle).with_term("maneuver", maneuver_dice)
        roll = roll_subroll(table, roll, seats.get_roller(table, vehicle), pool)
        entries[vehicle_id] = ChaseEntry(entry.break_off_count)
    table.put_row(Chase(entries, roll.id, turn_number))
    return rolls.commit_revision(table, roll)


def set_range(table: Table, roll: ChaseTurn, chase_range: ChaseRange) -> ChaseTurn:
    """Set the range for the winner of `roll`. A GM may always set it, and decides a tie."""
    chase = table.find_row(Chase)
    if not chase or chase.roll_id != roll.id or roll.range:
        raise UserError("That chase turn is over, or its range is already set.")
    winner_index = roll.winner_index
    if winner_index is None or not can_control(table, roll.subrolls[winner_index].participant):
        require_gm(table, "set the range for another driver, or after a tie")
    table.put_row(replace(chase, range=chase_range))
    return rolls.commit_revision(table, replace(roll.as_closed(), range=chase_range))


def end_chase(table: Table) -> None:
    require_gm(table, "end a chase")
    chase = table.find_row(Chase)
    if not chase:
        raise UserError("There is no chase to end.")
    table.delete_row(chase)


def find_chase(table: Table, vehicle: Participant) -> Chase | None:
    """Return the current chase if it has `vehicle` and at least one opponent."""
    chase = table.find_row(Chase)
    vehicles = _list_active_vehicles(table, chase) if chase else []
    return chase if vehicle in vehicles and len(vehicles) > 1 else None


def begin_stunt(table: Table, vehicle: Participant, stunt: Stunt) -> Chase:
    """Use this turn's stunt of `vehicle`. Raise `UserError` if the chase does not allow `stunt`."""
    pools.validate_chases_supported(table)
    chase = find_chase(table, vehicle)
    if not chase:
        raise UserError(f"{vehicle.name} is not in a chase. A GM starts one with /vehicle chase.")
    if chase.range is None:
        raise UserError("The winner of the chase turn must set the range first.")
    required_range = rules.REQUIRED_RANGES.get(stunt, chase.range)
    if chase.range is not required_range:
        raise UserError(f"The {stunt} stunt needs {required_range} range, and the range is {chase.range}.")
    if chase.entries[vehicle.character_id or 0].stunt:
        raise UserError(f"{vehicle.name} has had its stunt this turn. /vehicle chase starts the next turn.")
    return update_entry(table, chase, vehicle, stunt=stunt)


def update_entry(table: Table, chase: Chase, vehicle: Participant, **changes: object) -> Chase:
    vehicle_id = vehicle.character_id or 0
    entry = replace(chase.entries[vehicle_id], **changes)
    return table.put_row(replace(chase, entries=chase.entries | {vehicle_id: entry}))


def list_opponents(table: Table, chase: Chase, vehicle: Participant) -> list[Participant]:
    return [member for side in _list_sides(table, chase) if vehicle not in side for member in side]


def add_stunt_terms(table: Table, chase: Chase, vehicle: Participant, pool: Pool) -> Pool:
    """Add the modifiers for more than two sides, and for trailing the side with the most total Speed."""
    sides = _list_sides(table, chase)
    pool = pool.with_term("extra sides", rules.EXTRA_SIDE_MODIFIER * (len(sides) - 2))
    speeds = [
        [get_character_model(table, member).sheet.find_rating(Stat.SPEED) for member in side]
        for side in sides
    ]
    if any(None in side_speeds for side_speeds in speeds):
        return replace(pool, terms=(*pool.terms, Term("Speed (not on every sheet)", 0)))
    totals = [sum(filter(None, side_speeds)) for side_speeds in speeds]
    own_total = next(total for side, total in zip(sides, totals, strict=True) if vehicle in side)
    return pool.with_term(SPEED_TERM_NAME, -((max(totals) - own_total) // rules.SPEED_PER_DIE))


def reveals_npc_speed(table: Table, chase: Chase, vehicle: Participant, pool: Pool) -> bool:
    has_speed_term = any(term.name == SPEED_TERM_NAME for term in pool.terms)
    return has_speed_term and any(opponent.is_npc for opponent in list_opponents(table, chase, vehicle))


def _list_sides(table: Table, chase: Chase) -> list[list[Participant]]:
    """Ruling: players' vehicles oppose NPCs'. If there is only one kind, each vehicle is a side."""
    vehicles = _list_active_vehicles(table, chase)
    sides = [[vehicle for vehicle in vehicles if vehicle.is_npc is is_npc] for is_npc in (False, True)]
    return sides if all(sides) else [[vehicle] for vehicle in vehicles]


def _list_active_vehicles(table: Table, chase: Chase) -> list[Participant]:
    """Return the vehicles of `chase` that are still in play, visible and working, and have not escaped."""
    return [
        character.participant
        for vehicle_id, entry in chase.entries.items()
        if (character := table.find_row(Character, vehicle_id))
        and not (character.is_retired or character.hidden)
        and entry.break_off_count < rules.BREAK_OFFS_TO_ESCAPE
        and get_character_model(table, character.participant).is_conscious
    ]


def _resolve_vehicles(table: Table, names: str | None, previous: Chase | None) -> list[Participant]:
    if previous:
        vehicles = _list_active_vehicles(table, previous)
    elif names:
        members = character_groups.resolve_group(table, names)
        vehicles = list(dict.fromkeys(seats.get_controlled_vehicle(table, member) for member in members))
    else:
        vehicles = [vehicle for vehicle in seats.list_vehicles(table) if _is_driven(table, vehicle)]
    if not 2 <= len(vehicles) <= MAX_CHASE_VEHICLES:
        raise UserError(
            f"A chase has 2 to {MAX_CHASE_VEHICLES} vehicles, not {len(vehicles)}. "
            "Start a new one by naming the vehicles or their drivers in the who option."
        )
    for vehicle in vehicles:
        if characters.get_by_participant(table, vehicle).hidden:
            raise UserError(f"{vehicle.name} is hidden, and a chase is public. Reveal it first.")
        if not previous:
            get_actor_model(table, vehicle, "join a chase")
    return vehicles


def _is_driven(table: Table, vehicle: Participant) -> bool:
    model = get_character_model(table, vehicle)
    return bool(model.driver or model.rigger) and model.can_act and not vehicle.hidden
