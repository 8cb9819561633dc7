"""Modifiers, DCs and dice as markdown."""

from collections.abc import Sequence

from bot.coldsun.rules.checks import DIFFICULTIES, Difficulty
from bot.coldsun.rules.modifiers import Modifier, compute_stacking_mask
from bot.core.dice import Faces
from bot.core.formatting import format_signed
from cogs.ui.markdown import escape_markdown, format_italic


def format_modifier_lines(modifiers: Sequence[Modifier], heading: str = "Modifiers") -> list[str]:
    """List `modifiers`, with strikethrough on those that do not stack."""
    if not modifiers:
        return []
    mask = compute_stacking_mask(modifiers)
    texts = [
        _format_modifier(modifier) if is_applied else f"~~{_format_modifier(modifier)}~~"
        for modifier, is_applied in zip(modifiers, mask, strict=True)
    ]
    lines = [format_italic(f"{heading}: {', '.join(texts)}")]
    if not all(mask):
        lines.append("*Of two bonuses of one type, only the best counts.*")
    return lines


def _format_modifier(modifier: Modifier) -> str:
    parts = [format_signed(modifier.value)]
    if modifier.is_condition:
        parts.append("favorable" if modifier.value > 0 else "unfavorable")
    elif modifier.type:
        parts.append(escape_markdown(modifier.type))
    if modifier.source:
        parts.append(f"({escape_markdown(modifier.source)})")
    return " ".join(parts)


def format_modifiers(modifiers: Sequence[Modifier]) -> str:
    return " ".join(map(_format_modifier, modifiers))


def format_dc(difficulty: Difficulty) -> str:
    name = next((name for name, dc in DIFFICULTIES.items() if dc == difficulty.base), "")
    if not difficulty.adjustment:
        return f"DC {difficulty.dc}" + (f" ({name})" if name else "")
    direction = "harder" if difficulty.adjustment > 0 else "easier"
    base_text = f"{name} {difficulty.base}".strip()
    return f"DC {difficulty.dc} ({base_text}, {format_signed(difficulty.adjustment)} {direction} task)"


def format_dice_sum(faces: Faces, modifier: int) -> str:
    return f"3d6 ({', '.join(map(str, faces))}) {format_signed(modifier)} = **{sum(faces) + modifier}**"
