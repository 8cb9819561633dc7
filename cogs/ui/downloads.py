"""Downloads of attachments from Discord."""

import asyncio

from bot.core.errors import UserError
from cogs.ui.context import InteractionContext
from cogs.ui.messenger import REQUEST_ERRORS

DOWNLOAD_TIMEOUT_SECONDS = 60


async def download_attachment(context: InteractionContext, url: str) -> bytes:
    """Return the attachment at `url`, which must have come from Discord."""
    try:
        async with asyncio.timeout(DOWNLOAD_TIMEOUT_SECONDS):
            return await context.interaction.client.http.get_from_cdn(url)
    except REQUEST_ERRORS:
        raise UserError("Discord would not give me that file. Upload it again.") from None
