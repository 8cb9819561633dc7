"""The summary of a campaign that an import's prompt shows to a GM."""

from collections import Counter

from bot.table.characters import list_characters
from bot.table.fight_row import FightRow
from bot.table.rows import get_row_kind
from bot.table.state import Table
from bot.table.views import View


class CampaignView(View, frozen=True):
    player_character_names: list[str]
    npc_count: int
    row_counts: dict[str, int]  # By kind.
    has_fight: bool


def project_campaign(table: Table) -> CampaignView:
    """Project `table` for a GM."""
    all_characters = list_characters(table)
    names = [character.name for character in all_characters if character.player_id]
    row_counts = Counter(get_row_kind(type(row)) for row in table.list_all_rows())
    return CampaignView(names, len(all_characters) - len(names), row_counts, bool(table.find_row(FightRow)))
