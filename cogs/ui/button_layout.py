"""Limits the number of buttons on a roll's public card."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.ui.reply import Button, ButtonStyle

MAX_CARD_BUTTONS = 6
LOW_PRIORITY_ROUTES = ("view", "reveal", "cancel_roll")  # In descending priority.


class ButtonLayout(NamedTuple):
    rows: list[list[Button]]
    overflow_buttons: list[Button]  # Omitted from `rows`, and shown by the More button.


def collapse_buttons(rows: Sequence[Sequence[Button]]) -> list[list[Button]]:
    """Replace the buttons in `rows` that share a `menu_button` with one instance of it."""
    collapsed_rows: list[list[Button]] = []
    for row in rows:
        buttons = dict.fromkeys(button.menu_button or button for button in row)
        previous_buttons = _flatten_rows(collapsed_rows)
        collapsed_rows.append([button for button in buttons if button not in previous_buttons])
    return collapsed_rows


def compute_layout(rows: Sequence[Sequence[Button]], roll_id: int, has_details: bool = False) -> ButtonLayout:
    """Fit `rows` into `MAX_CARD_BUTTONS`: first by collapsing menus, then by adding a More button."""
    details_buttons = [Button("Details", ("roll_details", roll_id))] if has_details else []
    capacity = MAX_CARD_BUTTONS - len(details_buttons)
    if len(_flatten_rows(rows)) <= capacity:
        return ButtonLayout([*map(list, rows), details_buttons], [])
    buttons = _flatten_rows(collapse_buttons(rows))
    if len(buttons) <= capacity:
        return ButtonLayout(_split_into_rows([*buttons, *details_buttons]), [])
    kept_buttons = sorted(buttons, key=_get_priority_rank)[: MAX_CARD_BUTTONS - 1]
    visible_buttons = [button for button in buttons if button in kept_buttons]
    return ButtonLayout(
        _split_into_rows([*visible_buttons, Button("More", ("roll_details", roll_id))]),
        [button for button in buttons if button not in kept_buttons],
    )


def _get_priority_rank(button: Button) -> int:
    """Return a sort key. The buttons with the lowest ranks stay on the card."""
    route_name = button.route[0]
    if button.style is ButtonStyle.PRIMARY or route_name == "edge_menu":
        return 0
    return 2 + LOW_PRIORITY_ROUTES.index(route_name) if route_name in LOW_PRIORITY_ROUTES else 1


def _flatten_rows(rows: Sequence[Sequence[Button]]) -> list[Button]:
    return [button for row in rows for button in row]


def _split_into_rows(buttons: list[Button]) -> list[list[Button]]:
    row_length = MAX_CARD_BUTTONS // 2
    return [buttons[:row_length], buttons[row_length:]]
