"""Ramming and crashes."""

from typing import Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME, Pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import hazards, passengers, targeting
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import CRASH_THRESHOLD, TargetResolution
from bot.shadowrun.combat.actions.hazards import Hazard
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile, WeaponProfile
from bot.shadowrun.combat.rules.attack_stages import AttackStage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.vehicles import rules
from bot.shadowrun.vehicles.actions import chases, pools, seats
from bot.shadowrun.vehicles.rules import Stunt
from bot.table import character_groups, characters, fights, rolls
from bot.table.character_groups import SharedRoll
from bot.table.state import Table
from bot.table.visibility import Participant


class Ram(Attack, frozen=True, kw_only=True, tag="shadowrun.ram"):
    """Only the first target defends. Once it has resisted, the rammer and all occupants become targets."""

    vehicle: Participant
    speed: int
    rammer_ids: tuple[int | None, ...] = ()  # The targets that resist half of the damage.

    @property
    def expected_participants(self) -> list[Participant]:
        return [*super().expected_participants, self.vehicle]

    def get_stage(self, target: TargetResolution) -> AttackStage:
        stage = super().get_stage(target)
        is_first = target.defender.character_id == self.targets[0].defender.character_id
        return AttackStage.RESIST if stage is AttackStage.DEFEND and not is_first else stage

    def evaluate_against_target(self, target: TargetResolution) -> Evaluation:
        return super().evaluate_against_target(self.targets[0])

    def get_damage_value(self, target: TargetResolution) -> int:
        if target.defender.character_id in self.rammer_ids:
            return (self.profile.damage_value + 1) // 2
        return super().get_damage_value(target)

    def find_crash_threshold(self, table: Table, target: TargetResolution) -> int | None:
        model = get_character_model(table, target.defender)
        if not (target.is_damage_resolved and model.sheet.is_vehicle and model.is_conscious):
            return None
        if target.defender.character_id in self.rammer_ids:
            return super().find_crash_threshold(table, target) or rules.RAMMER_CRASH_THRESHOLD
        return CRASH_THRESHOLD

    def find_defence_pool(self, table: Table, target: TargetResolution) -> Pool | None:
        is_vehicle = get_character_model(table, target.defender).sheet.is_vehicle
        if not (is_vehicle and pools.get_driving_rules(table).ram_opposes_vehicle_test):
            return None
        return pools.build_vehicle_pool(table, target.defender)

    def add_secondary_targets(self, table: Table) -> Self:
        if len(self.targets) > 1:
            return self
        rammed_targets = _list_occupant_targets(table, self.targets[0].defender, self.profile)
        rammer_targets = []
        if rammer := characters.find_by_participant(table, self.vehicle):
            occupant_targets = _list_occupant_targets(table, rammer.participant, self.profile)
            rammer_targets = [TargetResolution(rammer.participant), *occupant_targets]
        return replace(
            self,
            targets=(*self.targets, *rammed_targets, *rammer_targets),
            rammer_ids=tuple(target.defender.character_id for target in rammer_targets),
        )


def declare_ram(
    table: Table, actor: Participant, target_name: str, speed: int, modifier: int, use_edge: bool
) -> Ram:
    """Roll the vehicle test of `actor`. A target who is in a vehicle stands for that vehicle."""
    get_actor_model(table, actor, "ram")
    vehicle = seats.get_controlled_vehicle(table, actor)
    get_actor_model(table, vehicle, "ram")
    defender = fights.get_target(table, target_name).participant
    occupied_vehicle = character_models.find_occupied_vehicle(table, defender)
    if occupied_vehicle and table.viewer.can_see_character(occupied_vehicle):
        defender = occupied_vehicle
    if defender == vehicle:
        raise UserError(f"{vehicle.name} cannot ram itself or its occupants. Name another target.")
    roller = seats.get_roller(table, vehicle)
    profile = _build_profile(table, vehicle, speed)
    pool = pools.build_vehicle_pool(table, vehicle).with_term(MODIFIER_TERM_NAME, modifier)
    pool, targets = targeting.apply_cover_and_surprise(
        table, roller, profile, pool, [TargetResolution(defender)], cover=0
    )
    dice_hidden = False
    if chases.find_chase(table, vehicle) and chases.find_chase(table, defender):
        chase = chases.begin_stunt(table, vehicle, Stunt.RAM)
        pool = chases.add_stunt_terms(table, chase, vehicle, pool)
        dice_hidden = chases.reveals_npc_speed(table, chase, vehicle, pool)
    ram = Ram(
        vehicle=vehicle,
        speed=speed,
        profile=profile,
        targets=tuple(targets),
        violation=action_tracking.spend_actions(table, roller, [ActionType.COMPLEX]),
        rule_set_name=presets.get_preset_name(table),
    )
    ram = rolls.begin_roll(table, ram, rolls.RollOptions(label="ram"))
    ram = roll_subroll(table, ram, roller, validate_pool_size(pool), use_edge, dice_hidden=dice_hidden)
    return rolls.commit_revision(table, ram)


def roll_crash(table: Table, vehicle: Participant, speed: int | None) -> SharedRoll:
    """Resist a collision at `speed` for `vehicle` and its occupants. Hidden occupants roll blind."""
    profile = _build_profile(table, vehicle, speed)
    empty_roll = Hazard(profile=profile, targets=(), rule_set_name=presets.get_preset_name(table))

    def add_member(hazard: Hazard, member: Participant) -> Hazard:
        target = TargetResolution(member)
        if pools.get_driving_rules(table).crash_uses_speed:
            target = passengers.add_vehicle_armor(table, target, profile)
        return hazards.resist_hazard(table, hazard, target)

    members = [vehicle, *character_models.list_occupants(table, vehicle)]
    shared_roll = character_groups.roll_for_group(table, members, empty_roll, add_member)
    if all(map(table.viewer.can_see_character, members)):
        return shared_roll
    stored_roll, _, errors = shared_roll
    visible_errors = {
        member: error for member, error in errors.items() if table.viewer.can_see_character(member)
    }
    return SharedRoll(stored_roll, stored_roll, visible_errors)


def _build_profile(table: Table, vehicle: Participant, speed: int | None) -> WeaponProfile:
    with translate_missing_stat(vehicle):
        body = get_character_model(table, vehicle).effective_sheet.get_rating(Stat.BODY)
    return rules.build_collision_profile(body, speed, presets.get_edition(table))


def _list_occupant_targets(
    table: Table, vehicle: Participant, profile: AttackProfile
) -> list[TargetResolution]:
    return [
        passengers.add_vehicle_armor(table, TargetResolution(occupant), profile)
        for occupant in character_models.list_occupants(table, vehicle)
        if not occupant.hidden
    ]
