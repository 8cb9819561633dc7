"""Effects as markdown."""

from bot.coldsun.formatting import format_effect_name
from bot.coldsun.rules.effects import INITIATIVE_SCOPE, Effect
from bot.coldsun.views.sheets import EffectsView
from bot.core.formatting import format_count
from cogs.coldsun.render.formatting import format_modifiers
from cogs.ui.group_cards import ChangeText
from cogs.ui.markdown import escape_markdown, format_bold, join_parts


def format_effect_line(effect: Effect) -> str:
    return f"{format_bold(effect.name, 100)}: {_format_details(effect)}"


def format_added_effect(effect: Effect, is_in_fight: bool) -> ChangeText:
    notes = []
    if not effect.remaining_rounds:
        notes.append("It lasts until `/effect remove`.")
    elif not is_in_fight:
        notes.append("Rounds are counted only in a fight. `/effect remove` ends it sooner.")
    if is_in_fight and any(scoped.scope == INITIATIVE_SCOPE for scoped in effect.modifiers):
        notes.append("Initiative that is already rolled stays. `/init set` changes it.")
    details = _format_details(effect)
    return ChangeText(escape_markdown(effect.name, 80), [details], notes=notes, summary=details)


def summarize_effects(effects: EffectsView | None) -> str:
    if not effects:
        return ""
    return f"{effects.name}: {', '.join(map(format_effect_name, effects.effects))}"


def _format_details(effect: Effect) -> str:
    modifier_texts = (
        f"{format_modifiers([scoped.modifier])} {escape_markdown(scoped.scope)}"
        for scoped in effect.modifiers
    )
    duration_text = effect.remaining_rounds and format_count(effect.remaining_rounds, "round")
    return join_parts(", ".join(modifier_texts), duration_text)
