"""/call at a Cold Sun table."""

from bot.coldsun.actions import group_rolls
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Visibility
from cogs.coldsun.options import DcOption, ModifiersOption
from cogs.ui import roll_replies
from cogs.ui.games import variant
from cogs.ui.group_rolls import GroupParticipantsOption, GroupVisibilityOption
from cogs.ui.operations import Response
from cogs.ui.options import LabelOption


@variant("call")
def begin_group_roll(
    table: Table,
    pool: ModifiersOption,
    threshold: DcOption | None = None,
    who: GroupParticipantsOption | None = None,
    label: LabelOption = "",
    visibility: GroupVisibilityOption = Visibility.EVERYONE,
) -> Response:
    return roll_replies.render_roll_reply(
        table,
        group_rolls.begin_group_check(table, pool, threshold, who, RollOptions(None, label, visibility)),
    )
