"""The Edge menu of a roll with several rollers, and the button limit of a public card."""

from cogs.ui.button_layout import compute_layout
from cogs.ui.reply import Button, ButtonStyle


def list_labels(rows):
    return [button.label for row in rows for button in row]


def test_layout_collapses_menu_only_above_six_buttons():
    uses = [Button(label, ("edge", label), menu_button=Button("Edge", ("edge_menu",))) for label in "xyz"]
    buttons = [Button(label, (label,)) for label in "abc"]
    assert list_labels(compute_layout([buttons, uses], 1).rows) == [*"abcxyz"]
    assert list_labels(compute_layout([buttons, uses], 1, has_details=True).rows) == [
        *"abc",
        "Edge",
        "Details",
    ]


def test_layout_keeps_primary_button_and_overflows_the_rest():
    buttons = [Button("View", ("view",)), *(Button(label, (label,)) for label in "abcde")]
    layout = compute_layout([buttons, [Button("Next", ("next",), ButtonStyle.PRIMARY)]], 1)
    assert list_labels(layout.rows) == [*"abcd", "Next", "More"]
    assert list_labels([layout.overflow_buttons]) == ["View", "e"]


async def test_edge_menu_shows_own_odds_and_updates_public_card_after_restart(harness, kestrel, bob):
    await bob("/edge set rating:2")
    card = await kestrel("/opposed pool:2", dice="5 2")
    await bob.click_button(card, "Oppose", dice="2 2", form={"answer": "2"})
    assert card.buttons == ["Edge"]
    await harness.restart_bot()
    menu = await bob.click_button(card, "Edge")
    assert menu.is_ephemeral and menu.buttons == ["Reroll misses · Bob", "Add Edge dice · Bob"]
    assert "Reroll misses: 11.1% to add 2 hits and succeed" in menu.text and "Kestrel" not in menu.text
    await bob.click_button(menu, "Reroll misses · Bob", dice="5 5")
    assert card.title == "Bob wins · 1 net hit"
