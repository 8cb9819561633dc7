"""The row that stores a table's fight."""

from typing import TYPE_CHECKING

from msgspec import field

from bot.core.errors import UserError
from bot.table.channels import OWN_CHANNEL_ID
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Viewer

if TYPE_CHECKING:
    from bot.table.characters import Character


class FightRow(Row, frozen=True, kw_only=True):
    """The game-independent state of a fight. Each game's subclass adds its initiative order."""

    combatant_ids: tuple[int, ...] = field(name="members", default=())
    current_combatant_id: int | None = field(name="up", default=None)
    # Ids of the events that began the fight and the current action phase. Tracker buttons carry one of them.
    start_event_id: int = field(name="opened", default=0)
    revision: int = field(name="step", default=0)
    channel_id: int = field(name="channel", default=OWN_CHANNEL_ID)  # Where the fight was opened.

    is_exported = False
    family = "fight"

    def remove_combatant(self, table: Table, character: Character) -> None:
        """Save the fight without `character`, advancing to the next combatant if it was the current one."""
        raise NotImplementedError

    def skip_incapacitated_combatant(self, table: Table) -> None:
        """Advance to the next combatant if the current one can no longer act."""
        raise NotImplementedError

    def end_effects(self, table: Table) -> None:
        """End the effects that end with this fight."""
        raise NotImplementedError

    def repair_references(self, table: Table) -> None:
        if self.current_combatant_id and self.current_combatant_id not in table.rows.get("character", ()):
            self.skip_incapacitated_combatant(table)


def get_fight_channel_id(table: Table) -> int:
    """Return the channel of the fight's tracker and pings. With no fight, return the invocation's.

    If that channel was unlinked or deleted, use the table's own, or failing that the invocation's.
    """
    fight = table.find_row(FightRow)
    if fight is None or fight.channel_id == table.origin_channel_id:
        return table.origin_channel_id
    if fight.channel_id in table.list_linked_channel_ids():
        return fight.channel_id
    if table.invocation.channel_directory.is_deleted(table.channel.id):
        return table.origin_channel_id
    return OWN_CHANNEL_ID


def get_fight_viewer(table: Table) -> Viewer:
    """Return the viewer of the public tracker."""
    return table.get_channel_viewer(get_fight_channel_id(table))


def is_fight_elsewhere(table: Table) -> bool:
    return get_fight_channel_id(table) != table.origin_channel_id


def can_see_fight(table: Table) -> bool:
    return not is_fight_elsewhere(table) or table.viewer.can_see_channel(get_fight_channel_id(table))


def require_fight_access(table: Table) -> None:
    if not can_see_fight(table):
        raise UserError("The fight is in another channel, and I cannot tell that you see it. Ask your GM.")
