"""/vehicle, and the buttons for crashes and chase ranges."""

from typing import Annotated

from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stat_blocks.draft import parse_rating
from bot.shadowrun.characters.rules.limits import MAX_RATING, MAX_SPEED
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.vehicles import rules, views
from bot.shadowrun.vehicles.actions import chases, collisions, pools, seats, vehicle_tests
from bot.shadowrun.vehicles.actions.chases import ChaseTurn
from bot.shadowrun.vehicles.actions.vehicle_tests import VehicleTest, VehicleTestOptions
from bot.shadowrun.vehicles.rules import ChaseRange, Difficulty, Stunt, Terrain
from bot.table import character_groups, fights, rolls
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_group_change, render_shared_roll
from cogs.ui.commands import command
from cogs.ui.forms import Form, TextField
from cogs.ui.group_cards import ChangeText
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    BooleanOption,
    ChoiceOption,
    IntegerOption,
    NameOption,
    TextOption,
    build_name_suggester,
)
from cogs.ui.reply import Reply

HIDDEN_OCCUPANT_NOTE = (
    "While hidden, they resist a crash in private. Blasts, full auto and rams skip them: use `/resist`."
)

TargetOption = Annotated[
    str, TextOption("A vehicle or a character", build_name_suggester(fights.list_target_names))
]
VehicleOption = Annotated[
    str, NameOption("A vehicle in play, or one of yours", build_name_suggester(views.list_enterable_names))
]
SkillOption = Annotated[
    str, TextOption("The driver's skill, if not the usual one", build_name_suggester(views.list_skill_names))
]


class VehicleCommands(commands.GroupCog, name="vehicle", description="Driving, ramming and chases"):
    @command
    def enter(
        self,
        table: Table,
        name: VehicleOption,
        driver: Annotated[bool, BooleanOption("Whether the first one named drives")] = False,
        who: CharacterGroupOption | None = None,
        skill: SkillOption | None = None,
        ar: Annotated[bool, BooleanOption("Whether the driver uses AR")] = False,
    ) -> Response:
        """Get into a vehicle, as its driver or a passenger"""
        if (skill or ar) and not driver:
            raise UserError("The skill and ar options are for a driver. Add driver:True.")
        members = character_groups.resolve_group(table, who)
        vehicle = seats.get_or_launch_vehicle(table, name, members)
        driver_skill = seats.resolve_driver_skill(table, vehicle, skill) if driver else ""

        def seat_member(member: Participant) -> ChangeText:
            member_skill = driver_skill if member == members[0] else ""
            seats.enter_vehicle(table, member, vehicle, member_skill, ar and bool(member_skill))
            is_left_out = seats.is_secret_occupant(member)
            title = f"{'drives' if member_skill else 'rides in'} {escape_markdown(vehicle.name, 100)}"
            lines = [f"Vehicle tests use {member_skill}."] if member_skill else []
            return ChangeText(
                title, [*lines, HIDDEN_OCCUPANT_NOTE] if is_left_out else lines, is_predicate=True
            )

        return [*render_group_change(table, character_groups.apply_to_group(table, members, seat_member))]

    @command
    def exit(self, table: Table, who: CharacterGroupOption | None = None) -> Response:
        """Get out of a vehicle"""

        def unseat_member(member: Participant) -> ChangeText:
            vehicle = seats.exit_vehicle(table, member)
            return ChangeText(f"leaves {escape_markdown(vehicle.name, 100)}", is_predicate=True)

        members = character_groups.resolve_group(table, who)
        return [*render_group_change(table, character_groups.apply_to_group(table, members, unseat_member))]

    @command
    def test(
        self,
        table: Table,
        difficulty: Annotated[
            Difficulty, ChoiceOption("By default, average", Difficulty)
        ] = Difficulty.AVERAGE,
        terrain: Annotated[Terrain, ChoiceOption("By default, open", Terrain)] = Terrain.OPEN,
        stunt: Annotated[Stunt, ChoiceOption("A stunt in a chase", Stunt)] | None = None,
        target: TargetOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Roll a vehicle test, or a stunt in a chase"""
        if stunt is Stunt.RAM:
            raise UserError("A ram needs a speed. Use /vehicle ram.")
        vehicle = seats.get_controlled_vehicle(table, fights.get_actor_with_sheet(table, character))
        options = VehicleTestOptions(
            rules.compute_threshold(difficulty, terrain, presets.get_edition(table)),
            modifier,
            edge,
            stunt,
            target,
        )
        return roll_replies.render_roll_reply(table, vehicle_tests.roll_vehicle_test(table, vehicle, options))

    @command
    def ram(
        self,
        table: Table,
        target: TargetOption,
        speed: Annotated[int, IntegerOption("The relative speed, in metres a turn", 1, MAX_SPEED)],
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Ram a vehicle or a character"""
        actor = fights.get_actor_with_sheet(table, character)
        ram = collisions.declare_ram(table, actor, target, speed, modifier, edge)
        return roll_replies.render_roll_reply(table, ram)

    @command
    def chase(
        self,
        table: Table,
        who: CharacterGroupOption | None = None,
        end: Annotated[bool, BooleanOption("End the chase instead")] = False,
    ) -> Response:
        """Roll a chase turn. Naming vehicles or drivers starts a new chase"""
        if not end:
            return roll_replies.render_roll_reply(table, chases.roll_chase_turn(table, who))
        chases.end_chase(table)
        return Reply("The chase is over")

    @command
    def scan(
        self,
        table: Table,
        target: TargetOption,
        signature: Annotated[int, IntegerOption("Such as 3 for a large vehicle", -MAX_RATING, MAX_RATING)]
        | None = None,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Search for a target with a vehicle's sensors"""
        actor = fights.get_actor_with_sheet(table, character)
        test = vehicle_tests.roll_sensor_test(table, actor, target, signature, edge)
        return roll_replies.render_roll_reply(table, test)


@button("crash_test", "a crash test")
def roll_crash_test(
    context: ButtonContext, roll_id: int, vehicle_id: int, threshold: int, penalty: int
) -> Response:
    table = context.table
    vehicle = vehicle_tests.require_vehicle_control(table, vehicle_id)
    test = vehicle_tests.roll_crash_test(table, vehicle, roll_id, VehicleTestOptions(threshold, -penalty))
    return roll_replies.render_roll_reply(table, test)


@button("crash", "a crash")
def crash_vehicle(context: ButtonContext, roll_id: int, revision: int) -> Response:
    table = context.table
    test = rolls.get_roll(table, VehicleTest, roll_id, revision)
    vehicle_tests.require_vehicle_control(table, test.vehicle.character_id or 0)
    if not pools.get_driving_rules(table).crash_uses_speed:
        return render_shared_roll(table, vehicle_tests.crash_after_test(table, test, None))
    if context.form_values is None:
        return Form("Crash", [TextField("speed", "Speed, in metres a turn", "30")])
    try:
        speed = parse_rating(context.form_values.get("speed", ""), 1, MAX_SPEED)
    except UserError as error:
        raise UserError(f"Speed: {error}") from error
    return render_shared_roll(table, vehicle_tests.crash_after_test(table, test, speed))


@button("chase_range", "a chase's range")
def set_chase_range(context: ButtonContext, roll_id: int, revision: int, range_index: int) -> Response:
    roll = rolls.get_roll(context.table, ChaseTurn, roll_id, revision)
    roll = chases.set_range(context.table, roll, list(ChaseRange)[range_index])
    return roll_replies.render_updated_reply(context, roll)
