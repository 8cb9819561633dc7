"""Views of vehicle tests, rams and chase turns."""

from contextlib import suppress

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.driving import load_driving_rules
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions.damage_resolution import CRASH_THRESHOLD
from bot.shadowrun.combat.views.attacks import SingleAttackView, project_single_attack
from bot.shadowrun.combat.views.defenders import CrashTestView
from bot.shadowrun.matrix.views import list_vehicle_names
from bot.shadowrun.vehicles.actions import seats
from bot.shadowrun.vehicles.actions.chases import ChaseTurn
from bot.shadowrun.vehicles.actions.collisions import Ram
from bot.shadowrun.vehicles.actions.vehicle_tests import VehicleTest
from bot.shadowrun.vehicles.rules import ChaseRange, Stunt
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Viewer


class VehicleTestView(View, frozen=True):
    roll: RollReference
    vehicle_name: str
    results: list[ResultView]
    threshold: int | None
    stunt: Stunt | None
    break_off_count: int
    can_crash: bool
    crash_note: str
    crash_test: CrashTestView | None  # For the loser of `Stunt.CUT_OFF`.
    edge_offers: list[EdgeOfferView]


class RamView(View, frozen=True):
    single_attack: SingleAttackView
    vehicle_name: str
    speed: int
    damage_value: int | None  # None unless the rammer's sheet is visible.


class ChaseTurnView(View, frozen=True):
    roll: RollReference
    turn: int
    vehicle_names: list[str]
    results: list[ResultView]
    winner_index: int | None
    range: ChaseRange | None
    edge_offers: list[EdgeOfferView]


def project_vehicle_test(test: VehicleTest, table: Table, viewer: Viewer) -> VehicleTestView:
    results = [project_result(test, index, table, viewer) for index in range(len(test.subrolls))]
    crash_test = None
    if test.opponent and (net_hits := test.count_hits(0) - test.count_hits(1)):
        loser = test.opponent if net_hits > 0 else test.vehicle
        crash_test = CrashTestView(
            test.id, loser.character_id or 0, viewer.get_visible_name(loser), CRASH_THRESHOLD, -abs(net_hits)
        )
    return VehicleTestView(
        roll=project_roll_reference(test),
        vehicle_name=viewer.get_visible_name(test.vehicle),
        results=results,
        threshold=test.threshold,
        stunt=test.stunt,
        break_off_count=test.break_off_count,
        can_crash=test.can_crash,
        crash_note=load_driving_rules(test.rule_set.edition).crash_note if test.can_crash else "",
        crash_test=crash_test,
        edge_offers=project_edge_offers(test, table, viewer),
    )


def project_ram(ram: Ram, table: Table, viewer: Viewer) -> RamView:
    view = project_single_attack(ram, table, viewer)
    return RamView(
        replace(view, attack=replace(view.attack, weapon=None)),
        viewer.get_visible_name(ram.vehicle),
        ram.speed,
        ram.profile.damage_value if viewer.can_see_sheet(ram.vehicle) else None,
    )


def project_chase_turn(roll: ChaseTurn, table: Table, viewer: Viewer) -> ChaseTurnView:
    return ChaseTurnView(
        project_roll_reference(roll),
        roll.turn,
        [*map(viewer.get_visible_name, roll.vehicles)],
        [project_result(roll, index, table, viewer) for index in range(len(roll.subrolls))],
        roll.winner_index,
        roll.range,
        project_edge_offers(roll, table, viewer),
    )


def list_enterable_names(table: Table) -> list[str]:
    """Return the visible vehicles in play, then those stowed on the acting character's sheet."""
    names = [vehicle.name for vehicle in seats.list_vehicles(table)]
    with suppress(UserError):
        names += list_vehicle_names(table, None, include_launched=False, include_stowed=True)
    return names


def list_skill_names(table: Table) -> list[str]:
    return seats.list_vehicle_skills(table)
