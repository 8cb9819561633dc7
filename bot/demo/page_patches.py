"""Patches for simcord's page. They use private attributes, since simcord has no public API for them."""

import tomllib
from importlib.resources import files
from typing import Any

from simcord.preview import Preview

REPLACEMENTS_BY_PATH = tomllib.loads((files("bot.demo") / "page_patches.toml").read_text("utf-8"))


def patch_static_files(preview: Preview) -> None:
    """Apply page_patches.toml to the files that `preview` serves. Call it before entering `preview`."""
    serve_file = preview._server._static

    async def serve_patched_file(request: Any) -> Any:
        response = await serve_file(request)
        for replacement in REPLACEMENTS_BY_PATH.get(request.path, []):
            response.text = response.text.replace(replacement["old"], replacement["new"])
        return response

    vars(preview._server)["_static"] = serve_patched_file


def enable_autoscroll(preview: Preview) -> None:
    """After each action, scroll the page to the bot's newest message in `preview.channel`."""
    publish = preview._publish

    def publish_and_scroll(page: Any, **options: Any) -> Any:
        if options.get("reason", "action") == "action":
            page.channel_id = preview.channel.id
            page.target_id = preview._initial_target(page.viewer, page.channel_id)
            page.window_end_id = None  # Otherwise the history window excludes newer messages.
        return publish(page, **options)

    vars(preview)["_publish"] = publish_and_scroll
