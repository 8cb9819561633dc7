"""/gm rules, the Shadowrun subcommand of /gm."""

from typing import Annotated

from bot.shadowrun.characters.actions import edition_changes
from bot.shadowrun.characters.rows import InactiveSheetRow
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from bot.table.state import Table
from cogs.shadowrun.dice.render import render_rule_sets
from cogs.ui.commands import command
from cogs.ui.options import ChoiceOption
from cogs.ui.reply import Reply

EDITION_CHANGE_NOTICE = (
    "Each character has a separate sheet for each edition. Changing back restores the other one."
)


class Rules:
    @command
    def rules(
        self,
        table: Table,
        preset: Annotated[str, ChoiceOption("GM: the rule set to play by", RULE_SETS)] | None = None,
    ) -> Reply:
        """Compare the Shadowrun rule sets, or choose one"""
        is_edition_changed = edition_changes.set_preset(table, preset) if preset else False
        reply = render_rule_sets(
            presets.get_preset_name(table), table.invocation.user_name if preset else None
        )
        if is_edition_changed and table.list_rows(InactiveSheetRow):
            reply.lines = [EDITION_CHANGE_NOTICE, *reply.lines]
        return reply
