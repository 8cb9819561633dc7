"""The tracker's button limit, and the menu that has the remaining actions."""

from cogs.ui.button_menus import arrange_tracker_buttons
from cogs.ui.reply import Button


def build_buttons(*labels):
    return [Button(label, (label.lower(), 7)) for label in labels]


def test_turn_buttons_overflow_into_menu():
    turn_row, table_row, (menu,) = arrange_tracker_buttons(
        build_buttons("Attack", "Cast", "Matrix", "Reload", "Delay", "Next"),
        build_buttons("Act", "Waiting"),
        build_buttons("Aim"),
    )
    assert turn_row == build_buttons("Attack", "Cast", "Matrix", "Next")
    assert table_row == build_buttons("Act", "Waiting")
    assert menu.choices == {"reload:7": "Reload", "delay:7": "Delay", "aim:7": "Aim"}


async def test_menu_action_checks_permissions_and_survives_restart(harness, gm, kestrel, bob):
    await kestrel("/init join")
    await gm("/init start")
    assert harness.tracker.buttons == ["Attack", "Delay", "Next"]
    await harness.restart_bot()
    await bob.assert_rejected(bob.click_button(harness.tracker, "Use a Complex Action"), "Kestrel")
    await kestrel.click_button(harness.tracker, "Use a Complex Action")
    assert "Actions left: 1 Free" in harness.tracker.text
