"""The toxin option of /resist, and the Resist button of an exposure."""

from typing import Annotated

from discord import app_commands

from bot.shadowrun.characters.parse.catalog import get_catalog_index
from bot.shadowrun.characters.parse.toxins import TOXIN_EXAMPLE
from bot.shadowrun.combat.actions import toxins
from bot.shadowrun.combat.actions.toxins import ToxinExposure
from bot.shadowrun.dice.actions import presets
from bot.table import rolls
from bot.table.state import Table
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.operations import Response
from cogs.ui.options import Suggestion, TextOption


def _suggest_toxins(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    return [(name, name) for name in get_catalog_index(presets.get_edition(table)).toxins.search_names(query)]


ToxinOption = Annotated[str, TextOption(f"A toxin's name, or {TOXIN_EXAMPLE}", _suggest_toxins, 150)]


@button("resist_toxin", "a toxin's test")
def resist_toxin(context: ButtonContext, exposure_id: int, revision: int) -> Response:
    exposure = rolls.get_roll(context.table, ToxinExposure, exposure_id, revision)
    return roll_replies.render_updated_reply(context, toxins.resist_exposure(context.table, exposure))
