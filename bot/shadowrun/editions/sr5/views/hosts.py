"""The names for /host's autocomplete."""

from bot.shadowrun.editions.sr5.actions.hosts import list_hosts
from bot.table.state import Table


def list_host_names(table: Table) -> list[str]:
    return [host.name for host in list_hosts(table) if table.viewer.can_see_sheet(host)]
