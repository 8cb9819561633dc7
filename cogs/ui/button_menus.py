"""A select menu whose options act as buttons. Each option's value is the route of its button."""

from collections.abc import Sequence

from cogs.ui.reply import Button, Select

BUTTON_MENU_ROUTE = "menu"
MAX_TRACKER_BUTTONS = 6
MAX_TURN_BUTTONS = 5  # One action row.


def build_button_menu(label: str, buttons: Sequence[Button]) -> Select:
    choices = {":".join(map(str, button.route)): button.label for button in buttons}
    return Select(label, (BUTTON_MENU_ROUTE,), choices)


def arrange_tracker_buttons(
    turn_buttons: Sequence[Button], table_buttons: Sequence[Button] = (), menu_buttons: Sequence[Button] = ()
) -> list[Sequence[Button | Select]]:
    """Return rows of at most `MAX_TRACKER_BUTTONS` buttons, then a menu that has the rest.

    `turn_buttons` overflow into the menu from the end, except for the last, which advances the fight.
    """
    *action_buttons, next_button = turn_buttons
    action_count = min(MAX_TURN_BUTTONS, MAX_TRACKER_BUTTONS - len(table_buttons)) - 1
    rows: list[Sequence[Button | Select]] = [[*action_buttons[:action_count], next_button], table_buttons]
    if overflow_buttons := [*action_buttons[action_count:], *menu_buttons]:
        rows.append([build_button_menu("More actions", overflow_buttons)])
    return rows
