"""The card of an exposure to a toxin."""

from bot.core.formatting import format_count, format_signed
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.checks.formatting import format_damage_amount
from bot.shadowrun.combat.views.toxins import ExposedTargetView, ToxinExposureView
from cogs.shadowrun.characters.render import format_dropped_spell_lines, format_track_summary
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_amendment_lines,
    format_hits_and_glitch,
    format_pool,
)
from cogs.shadowrun.combat.render.secondary_damage import format_secondary_damage_lines, format_toxin_notes
from cogs.ui.cards import Card, build_roll_button
from cogs.ui.group_cards import format_group_title, format_member_sentence
from cogs.ui.markdown import escape_markdown, format_italic, join_parts
from cogs.ui.reply import ButtonStyle, Colour


def render_toxin_exposure(exposure: ToxinExposureView) -> Card:
    targets = exposure.targets
    lines = [format_toxin(exposure.toxin)]
    is_pending = any(target.is_pending for target in targets)
    if is_pending and exposure.due_turn:
        lines.append(f"Due when turn {exposure.due_turn} has ended: press **Resist** then.")
    elif exposure.toxin.speed and not exposure.due_turn:
        lines.append(f"It acts {format_count(exposure.toxin.speed, 'Combat Turn')} after exposure.")
    if len(targets) > 1:
        title = format_group_title([target.name for target in targets], "toxin")
    else:
        title = f"{escape_markdown(targets[0].name, 100)} {_format_outcome(targets[0])}"
    if len(targets) == 1 and targets[0].details:
        lines += format_secondary_damage_lines([targets[0].details])
    else:
        lines += map(_format_target_line, targets)
        notes = (note for target in targets if target.details for note in format_toxin_notes(target.details))
        lines += dict.fromkeys(notes)
    resist_button = build_roll_button(exposure.roll, "Resist", "resist_toxin", style=ButtonStyle.PRIMARY)
    return Card(
        title,
        lines,
        Colour.DEFAULT if is_pending else Colour.DAMAGE,
        response_buttons=[resist_button] if is_pending else [],
        modification_buttons=build_edge_button_rows(exposure.edge_offers),
    )


def format_toxin(toxin: Toxin) -> str:
    return join_parts(
        escape_markdown(toxin.name),
        f"Power {toxin.power}",
        toxin.penetration and f"Penetration {format_signed(toxin.penetration)}",
        ", ".join(toxin.vectors),
        ", ".join(toxin.effects),
    )


def _format_outcome(target: ExposedTargetView) -> str:
    if target.is_deleted:
        return "is gone"
    if target.is_pending:
        return "is exposed"
    if not target.result:
        return "is immune"
    if target.damage_taken and target.damage_taken.value:
        return f"takes {format_damage_amount(target.damage_taken)}"
    return "is affected" if target.effect_sources else "resists the toxin"


def _format_target_line(target: ExposedTargetView) -> str:
    parts = [", ".join(target.effect_sources)]
    if details := target.details:
        parts.append(format_track_summary(details.model))
        parts += format_dropped_spell_lines(details.sustained_before, details.model)
    else:
        parts.append(target.wound_status)
    if result := target.result:
        parts += [format_hits_and_glitch(result.evaluation), *format_amendment_lines(result.subroll)]
        if result.subroll.dice:
            parts.append(format_italic(format_pool(result.subroll.dice.pool)))
    return format_member_sentence(target.name, _format_outcome(target), *parts)
