"""/spirit: summoning, binding and banishing."""

from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.magic import parse_summoned_type
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.spirits import MAX_FORCE, WATCHER
from bot.shadowrun.dice.actions.presets import get_edition
from bot.shadowrun.dice.rules.limits import MAX_LIMIT
from bot.shadowrun.magic.actions import conjuring, watchers
from bot.shadowrun.magic.actions.conjuring_types import SPIRIT_CONJURING
from bot.shadowrun.magic.views.conjuring import list_spirit_names, list_type_names
from bot.table import fights
from bot.table.state import Table
from cogs.shadowrun.magic.conjuring import ServiceCountOption, run_dismiss_command, run_service_command
from cogs.shadowrun.magic.tradition_prompt import translate_missing_tradition
from cogs.shadowrun.options import EdgeOption, ModifierOption
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    IntegerOption,
    TextOption,
    build_name_suggester,
)
from cogs.ui.reply import Reply

SpiritNameOption = Annotated[
    str,
    TextOption(
        "Which, if there are several",
        build_name_suggester(partial(list_spirit_names, conjuring_type=SPIRIT_CONJURING)),
    ),
]


class SpiritCommands(commands.GroupCog, name="spirit", description="Spirits"):
    @command
    def summon(
        self,
        table: Table,
        type: Annotated[
            str,
            TextOption(
                "Such as air, beasts, earth, fire, man or water",
                build_name_suggester(partial(list_type_names, conjuring_type=SPIRIT_CONJURING)),
            ),
        ],
        force: Annotated[
            int, IntegerOption("Up to twice your Magic. Above Magic, drain is Physical", 1, MAX_FORCE)
        ],
        reagents: Annotated[
            int, IntegerOption("Drams to spend. They replace Force as the limit", 1, MAX_LIMIT)
        ]
        | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Summon a spirit, and resist the drain"""
        conjurer = fights.get_actor_with_sheet(table, character)
        spirit_type = parse_summoned_type(type, CharacterType.SPIRIT, get_edition(table))
        if spirit_type == WATCHER and force != 1:
            raise UserError("A watcher's Force is always 1. Use force:1.")
        if spirit_type == WATCHER and reagents:
            raise UserError("Summoning a watcher has no limit, so leave out reagents.")
        with translate_missing_tradition():
            if spirit_type == WATCHER:
                return roll_replies.render_roll_reply(
                    table, watchers.summon_watcher(table, conjurer, modifier, edge)
                )
            return roll_replies.render_roll_reply(
                table, conjuring.summon_spirit(table, conjurer, spirit_type, force, modifier, edge, reagents)
            )

    @command
    def bind(
        self,
        table: Table,
        name: SpiritNameOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
    ) -> Response:
        """Bind a spirit of yours, or bind it again for more services"""
        with translate_missing_tradition():
            return roll_replies.render_roll_reply(
                table, conjuring.roll_binding(table, SPIRIT_CONJURING, name, modifier, edge)
            )

    @command
    def banish(
        self,
        table: Table,
        name: SpiritNameOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Take away a spirit's services, until it leaves"""
        conjurer = fights.get_actor_with_sheet(table, character)
        with translate_missing_tradition():
            return roll_replies.render_roll_reply(
                table, conjuring.roll_banishing(table, SPIRIT_CONJURING, conjurer, name, modifier, edge)
            )

    @command
    def service(
        self, table: Table, name: SpiritNameOption | None = None, left: ServiceCountOption | None = None
    ) -> Reply:
        """Use one of a spirit's services"""
        return run_service_command(table, SPIRIT_CONJURING, name, left)

    @command
    def dismiss(self, table: Table, name: SpiritNameOption | None = None) -> Reply:
        """Let a spirit go"""
        return run_dismiss_command(table, SPIRIT_CONJURING, name)
