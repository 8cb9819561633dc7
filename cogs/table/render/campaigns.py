"""Renders the summary of a campaign in an import's prompt."""

from bot.core.formatting import format_count, format_list, truncate_list, truncate_text
from bot.table.campaigns.views import CampaignView
from cogs.ui.markdown import escape_markdown, join_parts

MAX_LISTED_CHARACTERS = 8
COUNTED_ROW_LABELS = {"encounter": "encounter", "shadowrun.task": "extended test", "session": "game session"}


def format_names(names: list[str]) -> str:
    short_names = [escape_markdown(truncate_text(name, 40)) for name in names]
    return format_list(truncate_list(short_names, MAX_LISTED_CHARACTERS))


def format_campaign(view: CampaignView, game_title: str) -> str:
    counts = {"NPC": view.npc_count} | {
        label: view.row_counts.get(kind, 0) for kind, label in COUNTED_ROW_LABELS.items()
    }
    names = view.player_character_names
    return join_parts(
        game_title,
        format_names(names) if names else "no player characters",
        *(format_count(count, label) for label, count in counts.items() if count),
        "a fight in progress" if view.has_fight else "",
    )
