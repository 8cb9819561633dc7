"""Renders charts as uploads, with their values as alt text."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.formatting import truncate_text
from bot.reports.chart import Bar, render_bar_chart
from cogs.ui.context import InteractionContext
from cogs.ui.reply import Reply, Upload

MAX_ALT_TEXT_LENGTH = 1024


async def render_in_thread(
    context: InteractionContext, render_reply: Callable[[], Reply], *, is_ephemeral: bool = False
) -> Reply:
    """Run `render_reply` in a worker thread. The reply is ephemeral if `is_ephemeral`."""
    async with context.acquire_worker_slot(is_ephemeral=is_ephemeral):
        return replace(await asyncio.to_thread(render_reply), is_ephemeral=is_ephemeral)


def render_chart_upload(title: str, axis_label: str, bars: Sequence[Bar]) -> Upload:
    values_text = ", ".join(f"{bar.label}: {bar.probability:.1%}" for bar in bars)
    return Upload(
        "chart.png",
        render_bar_chart(title, axis_label, bars),
        truncate_text(f"Bar chart. {title}. {axis_label}. {values_text}", MAX_ALT_TEXT_LENGTH),
    )
