"""Cold Sun values as plain text, for the log, views and renderers."""

from bot.coldsun.rules.checks import DamageAmount, Evaluation, Take
from bot.coldsun.rules.effects import Effect
from bot.coldsun.rules.sheet import Health, LostPoints


def format_tracks(amount: DamageAmount, split: LostPoints | None) -> str:
    """Return the text that follows `9 damage`. Without `split`, name the track that `amount` targets."""
    if split and split.vitality and split.wounds:
        return f": {split.vitality} to vitality and {split.wounds} to wounds"
    is_wound_damage = split.wounds > 0 if split and amount.points else amount.is_wound_damage
    return " to wound points" if is_wound_damage else " to vitality points"


def format_evaluation(evaluation: Evaluation, take: Take | None, include_details: bool = True) -> str:
    """Format the result. An automatic success's total is the modifier, so it needs `include_details`."""
    if evaluation.total is None:
        return "Automatic failure"
    if take is Take.AUTO and not include_details:
        return "Automatic success"
    result = "success" if evaluation.is_success else "failure"
    if evaluation.is_critical:
        result = f"critical {result}"
    elif take is Take.AUTO:
        result = f"automatic {result}"
    parts = [str(evaluation.total), result.capitalize()]
    if evaluation.degrees:
        parts.append(f"Threshold +{evaluation.degrees}")
    if evaluation.is_negative_threshold:
        parts.append("Negative Threshold")
    return " · ".join(parts)


def format_effect_name(effect: Effect) -> str:
    """Format the name of `effect`, with any remaining rounds in parentheses."""
    return f"{effect.name} ({effect.remaining_rounds})" if effect.remaining_rounds else effect.name


def format_health(health: Health, is_exact: bool) -> str:
    """Format the remaining points, or only the approximate state that players see for an NPC."""
    if not is_exact:
        return _format_approximate_health(health)
    sheet = health.sheet
    parts = []
    if sheet.vitality:
        parts.append(f"vitality {health.vitality}/{sheet.vitality}")
    if sheet.wounds:
        parts.append(f"wounds {health.wounds}/{sheet.wounds}")
    if health.is_down:
        parts.append("down")
    return " · ".join(parts)


def _format_approximate_health(health: Health) -> str:
    if health.is_down:
        return "down"
    if health.wounds < health.sheet.wounds:
        return "badly hurt"
    return "hurt" if health.vitality < health.sheet.vitality else ""
