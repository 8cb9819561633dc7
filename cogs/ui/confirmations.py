"""Confirmation prompts for destructive actions."""

from collections.abc import Sequence

from cogs.ui.buttons import button
from cogs.ui.context import InteractionContext
from cogs.ui.operations import Edit, Operation, Operations, Response
from cogs.ui.reply import Button, ButtonStyle, Reply


def render_confirmation_prompt(title: str, lines: Sequence[str], label: str, *route: object) -> Reply:
    buttons = [Button(label, route, ButtonStyle.DANGER), Button("Cancel", ("cancel",))]
    return Reply(title, lines, buttons=[buttons], is_ephemeral=True)


def render_confirmation_result(text: str, *followups: Operation) -> Operations:
    """Render the edit that replaces a confirmation prompt with `text`."""
    return [Edit(Reply(content=text, is_ephemeral=True)), *followups]


@button("cancel", "Cancel")
async def cancel_confirmation(context: InteractionContext) -> Response:
    return render_confirmation_result("Cancelled. Nothing was changed.")
