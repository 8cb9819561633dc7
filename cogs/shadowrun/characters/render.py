"""Format a character's damage tracks, Edge and effects."""

from collections.abc import Iterable, Sequence

from bot.core.formatting import format_count, format_list, format_signed
from bot.shadowrun.characters.formatting import (
    format_effect_duration,
    format_effect_name,
    format_wound_modifier,
)
from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import BODY_TRACKS, Track
from bot.shadowrun.characters.rules.effects import BOOLEAN_TARGETS, Effect, ModifierTarget
from bot.shadowrun.characters.rules.limits import MAX_PASSES
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.views import (
    ConditionView,
    EffectListView,
    RevertedHealView,
    format_wound_status,
)
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats
from cogs.ui.forms import MAX_SELECT_OPTIONS
from cogs.ui.group_cards import ChangeText
from cogs.ui.markdown import escape_markdown, format_bold, format_progress_bar, join_parts
from cogs.ui.reply import Button, ButtonStyle, Reply, Select


def format_track_lines(model: CharacterModel, includes_matrix: bool = False) -> list[str]:
    lines = [_format_track_line(model, track) for track in _list_displayed_tracks(model, includes_matrix)]
    if model.is_dead:
        return [*lines, "**Dead.** `/edge burn` escapes death."]
    status_parts = []
    if model.wound_modifier:
        status_parts.append(format_wound_modifier(model, "Wound modifier"))
    if model.is_crashed or not model.is_conscious:
        status_parts.append(f"**{format_wound_status(model, is_exact=True).capitalize()}**")
    if status_parts:
        lines.append(join_parts(*status_parts))
    if damage.is_bleeding(model.sheet, model.damage):
        interval = format_count(model.sheet.get_rating(Stat.BODY), "minute")
        lines.append(f"**Bleeding:** 1 box every {interval}, until `/treat` stabilises them.")
    return lines


def format_track_summary(model: CharacterModel) -> str:
    """Return the damaged tracks on one line, such as `Physical 4/10 · wounds −1`."""
    parts = [
        _format_track_line(model, track, has_progress_bar=False)
        for track in _list_displayed_tracks(model)
        if model.damage.get_boxes(track)
    ]
    if model.is_crashed or not model.is_conscious:
        parts.append(f"**{format_wound_status(model, is_exact=True)}**")
    elif model.wound_modifier:
        parts.append(format_wound_modifier(model))
    if damage.is_bleeding(model.sheet, model.damage):
        parts.append("**bleeding**")
    return join_parts(*parts) or "unhurt"


def format_initiative_and_passes(model: CharacterModel) -> str:
    stats = compute_initiative_stats(model)
    if stats.initiative and stats.dice_count:
        return f"Initiative {stats.initiative + stats.initiative_bonus} + {stats.dice_count}d6"
    passes = format_count(max(1, min(MAX_PASSES, stats.passes + stats.pass_bonus)), "pass", "passes")
    return f"Initiative {stats.initiative + stats.initiative_bonus}, {passes}" if stats.initiative else ""


def format_dropped_spell_lines(spells: Sequence[SustainedSpell], model: CharacterModel) -> list[str]:
    """Return a notice that `spells` ended because `model` is unconscious, or no lines otherwise."""
    if model.is_conscious or not spells:
        return []
    lines = [f"No longer sustained: {escape_markdown(format_list(spell.name for spell in spells))}."]
    if healed_boxes := sum(spell.healed_boxes for spell in spells):
        lines.append(f"Heal ends early, which puts {format_count(healed_boxes, 'box', 'boxes')} back.")
    return lines


def build_drop_button(character_id: int | None, spell_id: int, label: str = "Drop") -> Button:
    return Button(label, ("drop", character_id, spell_id))


def format_effect_modifiers(effect: Effect) -> str:
    """Return text such as `−2 dice, +3 armour`. Equal Ballistic and Impact modifiers are merged."""
    modifiers = effect.modifiers
    ballistic = modifiers.get(Stat.BALLISTIC)
    if ballistic and ballistic == modifiers.get(Stat.IMPACT):
        modifiers = {
            target: amount
            for target, amount in modifiers.items()
            if target not in (Stat.BALLISTIC, Stat.IMPACT)
        }
        modifiers["armour"] = ballistic
    return ", ".join(_format_modifier(target, amount) for target, amount in modifiers.items())


def _format_modifier(target: str, amount: int) -> str:
    if target == ModifierTarget.FIRE_DAMAGE:
        return f"the next fire damage is {amount}P"
    return target if target in BOOLEAN_TARGETS else f"{format_signed(amount)} {target}"


def format_effect(effect: Effect) -> str:
    return ": ".join(filter(None, (format_effect_name(effect), format_effect_modifiers(effect))))


def format_added_effect(effect: Effect, is_in_fight: bool) -> ChangeText:
    notes = []
    if effect.fire_damage:
        notes.append("When each turn ends, use `/resist damage:burning`. Its card has **Extinguish**.")
    elif not effect.remaining_turns:
        notes.append("It lasts until `/effect remove`.")
    elif not is_in_fight:
        notes.append("Turns are counted only in a fight. `/effect remove` ends it sooner.")
    title, text = escape_markdown(effect.source, 80), format_effect(effect)
    summary = escape_markdown(
        join_parts(format_effect_modifiers(effect), format_effect_duration(effect)), 100
    )
    return ChangeText(title, [escape_markdown(text, 1000)], summary, notes)


def format_ended_effect_lines(effect_lists: Iterable[EffectListView]) -> list[str]:
    return [
        f"Ended for {format_bold(effects.character_name, 40)}: "
        f"{escape_markdown(format_list(effects.sources), 100)}."
        for effects in effect_lists
    ]


def format_effect_list_lines(effect_lists: Iterable[EffectListView]) -> list[str]:
    return [
        f"{format_bold(effects.character_name, 40)}: {escape_markdown(format_list(effects.sources))}"
        for effects in effect_lists
    ]


def list_effect_sources(effect_lists: Iterable[EffectListView]) -> list[str]:
    """Return the distinct sources, in the order of the menu that `render_lingering_effects` builds."""
    return sorted({source for effects in effect_lists for source in effects.sources})


def render_indefinite_effects(effect_lists: Sequence[EffectListView], checksum: int) -> Reply:
    route = ("clear_effects", checksum)
    sources = list_effect_sources(effect_lists)
    controls: list[list[Button | Select]] = [[Button("Clear", route, ButtonStyle.PRIMARY)]]
    if len(sources) > 1:
        choices = {str(index): source for index, source in enumerate(sources[:MAX_SELECT_OPTIONS])}
        controls.append([Select("Clear only one", (*route, "menu"), choices)])
    lines = [*format_effect_list_lines(effect_lists), "", "*Sustained spells and alerts are not cleared.*"]
    return Reply("Effects that still apply", lines, buttons=controls, is_ephemeral=True)


def format_reverted_heal_notice(heal: RevertedHealView) -> str:
    suffix = f" on {format_bold(heal.patient.name)}" if heal.patient else ""
    return f"Heal ends early, which puts {format_count(heal.boxes, 'box', 'boxes')} back{suffix}."


def format_edge_pool(pool: EdgePool) -> str:
    return f"{pool} {format_progress_bar(pool.remaining, pool.rating, '●', '○')}"


def format_edge_change(summary: str, before: EdgePool | None, after: EdgePool | None) -> str:
    return join_parts(summary, before and before != after and f"it was {before.remaining}/{before.rating}")


def format_character_summary(condition: ConditionView | None) -> str:
    if not (condition and condition.model):
        return ""
    model = condition.model
    damage_text = f"{model.damage.physical} Physical, {model.damage.stun} Stun" if model.damage else "unhurt"
    if model.damage.matrix:
        damage_text += f", {model.damage.matrix} Matrix"
    return f"{condition.name}: {model.edge or 'no Edge rating'}, {damage_text}"


def _list_displayed_tracks(model: CharacterModel, includes_matrix: bool = False) -> list[Track]:
    shows_matrix_track = includes_matrix or model.is_in_vr or model.damage.matrix or model.sheet.is_software
    return [track for track in damage.list_tracks(model.sheet) if shows_matrix_track or track in BODY_TRACKS]


def _format_track_line(model: CharacterModel, track: Track, has_progress_bar: bool = True) -> str:
    sheet = model.sheet
    boxes = model.damage.get_boxes(track)
    label = "Damage" if damage.is_grunt(sheet) and track in BODY_TRACKS else track.title()
    size = damage.compute_track_size(sheet, track)
    progress_bar = f" {format_progress_bar(boxes, size or boxes, '■', '□')}" if has_progress_bar else ""
    if size is None:
        missing_stats = format_list(
            name for name in damage.list_track_attributes(sheet, track) if not sheet.has_rating(name)
        )
        return f"{label} {boxes}/?{progress_bar.rstrip()} (its size needs {missing_stats})"
    line = f"{label} {min(boxes, size)}/{size}{progress_bar}"
    if boxes > size and track is Track.PHYSICAL and not sheet.squad_id:
        return join_parts(line, f"overflow {boxes - size}/{damage.compute_overflow_size(sheet)}")
    return line
