"""/sprite: compiling, registering and decompiling."""

from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.shadowrun.characters.parse.magic import parse_sprite_type
from bot.shadowrun.characters.rules.constructs import MAX_CONSTRUCT_RATING
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.spirits import build_summoned_sheet
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.magic.actions import conjuring
from bot.shadowrun.magic.actions.conjuring_types import SPRITE_CONJURING
from bot.shadowrun.magic.views.conjuring import list_spirit_names, list_type_names
from bot.table import fights
from bot.table.state import Table
from cogs.shadowrun.magic.conjuring import ServiceCountOption, run_dismiss_command, run_service_command
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption, IntegerOption, NameOption, TextOption, build_name_suggester
from cogs.ui.reply import Reply

SpriteNameOption = Annotated[
    str,
    TextOption(
        "Which, if there are several",
        build_name_suggester(partial(list_spirit_names, conjuring_type=SPRITE_CONJURING)),
    ),
]
SpriteTypeOption = Annotated[
    str,
    TextOption(
        "Courier, crack, data, fault or machine",
        build_name_suggester(partial(list_type_names, conjuring_type=SPRITE_CONJURING)),
    ),
]


class SpriteCommands(commands.GroupCog, name="sprite", description="Sprites"):
    @command
    def compile(
        self,
        table: Table,
        rating: Annotated[
            int,
            IntegerOption(
                "Up to twice your Resonance. Above it, fading is Physical", 1, MAX_CONSTRUCT_RATING
            ),
        ],
        type: SpriteTypeOption | None = None,
        name: Annotated[str, NameOption("What to call it")] | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Compile a sprite, and resist the fading"""
        technomancer = fights.get_actor_with_sheet(table, character)
        edition = get_edition(table)
        type_name = parse_sprite_type(type, edition)
        sheet = build_summoned_sheet(CharacterType.SPRITE, type_name, rating, edition)
        roll = conjuring.roll_summoning(
            table, SPRITE_CONJURING, technomancer, name or sheet.metatype, sheet, modifier, edge
        )
        return roll_replies.render_roll_reply(table, roll)

    @command
    def register(
        self,
        table: Table,
        name: SpriteNameOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
    ) -> Response:
        """Register a sprite of yours, or register it again for more tasks"""
        return roll_replies.render_roll_reply(
            table, conjuring.roll_binding(table, SPRITE_CONJURING, name, modifier, edge)
        )

    @command
    def decompile(
        self,
        table: Table,
        name: SpriteNameOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Take away a sprite's tasks, until it is gone"""
        technomancer = fights.get_actor_with_sheet(table, character)
        return roll_replies.render_roll_reply(
            table, conjuring.roll_banishing(table, SPRITE_CONJURING, technomancer, name, modifier, edge)
        )

    @command
    def task(
        self, table: Table, name: SpriteNameOption | None = None, left: ServiceCountOption | None = None
    ) -> Reply:
        """Use one of a sprite's tasks"""
        return run_service_command(table, SPRITE_CONJURING, name, left)

    @command
    def dismiss(self, table: Table, name: SpriteNameOption | None = None) -> Reply:
        """Let a sprite go"""
        return run_dismiss_command(table, SPRITE_CONJURING, name)
