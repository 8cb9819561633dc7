"""Renders Cold Sun sheets and health. A `Health` is passed only for a sheet that the audience may see."""

from collections.abc import Sequence

from bot.coldsun.formatting import format_health, format_tracks
from bot.coldsun.rules.checks import DamageAmount
from bot.coldsun.rules.effects import Effect
from bot.coldsun.rules.sheet import Health, LostPoints, Sheet, Weapon
from bot.coldsun.views.sheets import HealthView
from bot.core.formatting import format_signed
from cogs.coldsun.render.effects import format_effect_line
from cogs.coldsun.render.formatting import format_modifiers
from cogs.ui.markdown import escape_markdown, format_bold, join_parts

EMPTY_SHEET_MESSAGE = (
    "No Cold Sun sheet yet. Try `/character set stats:athletics +3, vitality 20, wounds 12, defense 14`."
)


def format_sheet_lines(health: Health, effects: Sequence[Effect] = ()) -> list[str]:
    sheet = health.sheet
    effect_lines = list(map(format_effect_line, effects))
    if sheet == Sheet():
        return [EMPTY_SHEET_MESSAGE, *effect_lines]
    overview = [format_health_line(health)]
    if sheet.defense is not None:
        overview.append(f"Defense {sheet.defense}")
    if sheet.initiative is not None:
        overview.append(f"initiative {format_signed(sheet.initiative)}")
    modifier_lines = (
        f"{escape_markdown(name)} {format_modifiers(modifiers)}"
        for name, modifiers in sheet.modifiers.items()
    )
    weapon_lines = (
        f"{format_bold(name)}: {_format_weapon(weapon)}" for name, weapon in sheet.weapons.items()
    )
    return [join_parts(*overview), *effect_lines, *modifier_lines, *weapon_lines]


def _format_weapon(weapon: Weapon) -> str:
    return join_parts(escape_markdown(weapon.modifiers), f"{escape_markdown(weapon.damage)} damage")


def format_change_lines(before: Sheet, after: Sheet) -> list[str]:
    previous, current = _flatten_sheet(before), _flatten_sheet(after)
    lines = [
        f"{format_bold(name)}: {previous.get(name, 'none')} → {current.get(name, 'none')}"
        for name in previous | current
        if previous.get(name) != current.get(name)
    ]
    return lines or ["Nothing changed."]


def _flatten_sheet(sheet: Sheet) -> dict[str, str]:
    """Return the Markdown text of each value that `sheet` has, by name."""
    values = {
        "Vitality": sheet.vitality or None,
        "Wounds": sheet.wounds or None,
        "Defense": sheet.defense,
        "Initiative": sheet.initiative,
        **{name: format_modifiers(modifiers) for name, modifiers in sheet.modifiers.items()},
        **{f"{name} (weapon)": _format_weapon(weapon) for name, weapon in sheet.weapons.items()},
    }
    return {name: str(value) for name, value in values.items() if value is not None}


def format_health_line(health: Health) -> str:
    return format_health(health, is_exact=True).capitalize()


def format_damage_lines(amount: DamageAmount, split: LostPoints, health: Health) -> list[str]:
    return [f"{amount.points} damage{format_tracks(amount, split)}", format_health_line(health)]


def format_character_line(character: HealthView, hidden_status: str) -> str:
    return join_parts(format_bold(character.name), character.health_text, hidden_status)


def summarize_health(character: HealthView | None) -> str:
    return f"{character.name}: {character.health_text}" if character and character.health_text else ""
