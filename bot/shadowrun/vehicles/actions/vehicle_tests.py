"""Vehicle tests against a threshold, chase stunts, and sensor tests."""

from typing import NamedTuple, Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.parse.catalog import find_vehicle_entry
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.vehicle_skills import PERCEPTION
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.opposed import OpposedTest
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.combat.actions.damage_resolution import CRASH_THRESHOLD
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_opposed_test
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.vehicles import rules
from bot.shadowrun.vehicles.actions import chases, collisions, pools, seats
from bot.shadowrun.vehicles.actions.chases import Chase
from bot.shadowrun.vehicles.rules import Stunt
from bot.table import characters, fights, rolls
from bot.table.character_groups import SharedRoll
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_CRASH_ROLL_IDS = 10


class VehicleTestOptions(NamedTuple):
    threshold: int = CRASH_THRESHOLD
    modifier: int = 0
    use_edge: bool = False
    stunt: Stunt | None = None
    target: str | None = None  # For `Stunt.CUT_OFF`.


class VehicleTest(PoolRoll, frozen=True, tag="shadowrun.vehicle_test"):
    vehicle: Participant
    threshold: int | None  # None for `Stunt.CUT_OFF`, which is opposed.
    stunt: Stunt | None = None
    opponent: Participant | None = None
    chase_roll_id: int = 0
    break_off_count: int = 0

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.vehicle, *filter(None, [self.opponent])]

    @property
    def can_crash(self) -> bool:
        return self.threshold is not None and self.evaluate_subroll(0).failure

    @property
    def is_interactive(self) -> bool:
        return self.can_crash or super().is_interactive

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.VEHICLE

    def get_threshold(self, subroll_index: int) -> int | None:
        return self.threshold

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        if len(self.subrolls) < 2:
            return super().evaluate_subroll(subroll_index)
        result = self.subrolls[subroll_index].dice_result
        return evaluate_opposed_test(
            result.hits, result.glitch, self.count_hits(1 - subroll_index), self.rule_set
        )

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        """Record a stunt's result in the chase, unless a later chase turn has begun."""
        chase = table.find_row(Chase)
        if not (chase and chase.roll_id == self.chase_roll_id):
            return self
        evaluation = self.evaluate_subroll(0)
        chase = chases.update_entry(
            table, chase, self.vehicle, is_success=evaluation.success, net_hits=max(0, evaluation.net_hits)
        )
        return replace(self, break_off_count=chase.entries[self.vehicle.character_id or 0].break_off_count)


def roll_vehicle_test(table: Table, vehicle: Participant, options: VehicleTestOptions) -> VehicleTest:
    model = get_character_model(table, vehicle)
    if not model.is_conscious:
        raise UserError(f"{vehicle.name} is wrecked, and cannot make a vehicle test.")
    if options.target and options.stunt is not Stunt.CUT_OFF:
        raise UserError("The target option is only for stunt:cut off.")
    pool = pools.build_vehicle_pool(table, vehicle).with_term(MODIFIER_TERM_NAME, options.modifier)
    threshold = options.threshold - model.rigging_rules.compute_threshold_reduction(model)
    test = VehicleTest(
        vehicle, max(1, threshold), options.stunt, rule_set_name=presets.get_preset_name(table)
    )
    dice_hidden = False
    if options.stunt:
        chase = chases.begin_stunt(table, vehicle, options.stunt)
        pool = chases.add_stunt_terms(table, chase, vehicle, pool)
        dice_hidden = chases.reveals_npc_speed(table, chase, vehicle, pool)
        test = replace(test, chase_roll_id=chase.roll_id)
        opponents = chases.list_opponents(table, chase, vehicle)
        if options.stunt is Stunt.BREAK_OFF:
            test = replace(test, threshold=max(1, threshold + len(opponents) - 1))
        elif options.stunt is Stunt.CUT_OFF:
            test = replace(test, threshold=None, opponent=_select_opponent(table, opponents, options.target))
    roller = seats.get_roller(table, vehicle)
    test = rolls.begin_roll(
        table, test, rolls.build_default_options(table, roller, *test.expected_participants)
    )
    test = roll_subroll(
        table, test, roller, validate_pool_size(pool), options.use_edge, dice_hidden=dice_hidden
    )
    if test.opponent:
        opposing_pool = pools.build_vehicle_pool(table, test.opponent)
        test = roll_subroll(table, test, seats.get_roller(table, test.opponent), opposing_pool)
    return rolls.commit_revision(table, test)


def roll_crash_test(
    table: Table, vehicle: Participant, roll_id: int, options: VehicleTestOptions
) -> VehicleTest:
    """Roll the crash test of `vehicle` for the roll with `roll_id`. Raise `UserError` on a repeat."""
    model = get_character_model(table, vehicle)
    roll_ids = model.state.crash_roll_ids
    if roll_id in roll_ids or (len(roll_ids) >= MAX_CRASH_ROLL_IDS and roll_id < roll_ids[0]):
        raise UserError(f"{vehicle.name} has already taken that crash test.")
    roll_ids = tuple(sorted((*roll_ids, roll_id))[-MAX_CRASH_ROLL_IDS:])
    character_models.save_model(table, vehicle, model.with_changes(crash_roll_ids=roll_ids))
    return roll_vehicle_test(table, vehicle, options)


def require_vehicle_control(table: Table, vehicle_id: int) -> Participant:
    """Return the vehicle with `vehicle_id`. Raise `UserError` unless the user controls it or its driver."""
    vehicle = characters.get_by_id(table, vehicle_id).participant
    if not can_control(table, seats.get_roller(table, vehicle)):
        characters.require_current_control(table, vehicle)
    return vehicle


def crash_after_test(table: Table, test: VehicleTest, speed: int | None) -> SharedRoll:
    """Crash the vehicle that failed `test`, and discard `test` so that it cannot crash twice."""
    vehicle = require_vehicle_control(table, test.vehicle.character_id or 0)
    if not test.can_crash:
        raise UserError("That test has succeeded, so there is no crash.")
    table.delete_row(test)
    return collisions.roll_crash(table, vehicle, speed)


def roll_sensor_test(
    table: Table, actor: Participant, target_name: str, signature: int | None, use_edge: bool
) -> OpposedTest:
    """Roll Perception, or Clearsight, with a vehicle's Sensor, and leave it for the target to oppose."""
    model = get_actor_model(table, actor, "use sensors")
    target = fights.get_target(table, target_name).participant
    if target == actor:
        raise UserError(f"{actor.name} cannot be on both sides. Name another target.")
    if model.sheet.is_vehicle or model.vehicle:
        pool_spec = PoolSpec(PERCEPTION)
    elif vehicle := character_models.find_occupied_vehicle(table, actor):
        with translate_missing_stat(vehicle):
            sensor = get_character_model(table, vehicle).effective_sheet.get_rating(Stat.SENSOR)
        if pools.get_driving_rules(table).sensor_adds_dice:
            pool_spec = PoolSpec(modifiers=(Term(Stat.SENSOR, sensor),), additional_skills=(PERCEPTION,))
        else:
            pool_spec = PoolSpec(PERCEPTION, limit_type=LimitType.SENSOR)
    else:
        raise UserError(
            f"{actor.name} is not in a vehicle. Use /vehicle enter, or name a drone in the character option."
        )
    with translate_missing_stat(actor):
        pool = build_pool(model, pool_spec, PoolPurpose.TEST)
    pool = pool.with_term("signature", _get_signature(table, target) if signature is None else signature)
    test = OpposedTest(target, rule_set_name=presets.get_preset_name(table))
    test = rolls.begin_roll(table, test, rolls.RollOptions(label="sensors"))
    return rolls.commit_revision(table, roll_subroll(table, test, actor, validate_pool_size(pool), use_edge))


def _get_signature(table: Table, target: Participant) -> int:
    sheet = get_character_model(table, target).sheet
    if not sheet.is_vehicle:
        return rules.SMALL_SIGNATURE
    entry = find_vehicle_entry(sheet)
    if not (entry and "drone" in entry.kind):
        return 0
    return rules.MICRODRONE_SIGNATURE if entry.kind == "microdrone" else rules.SMALL_SIGNATURE


def _select_opponent(table: Table, opponents: list[Participant], name: str | None) -> Participant:
    if not name and len(opponents) == 1:
        return opponents[0]
    opponent = (
        seats.get_controlled_vehicle(table, fights.get_target(table, name).participant) if name else None
    )
    if not opponent or opponent not in opponents:
        raise UserError("Name a vehicle on another side of the chase in the target option.")
    return opponent
