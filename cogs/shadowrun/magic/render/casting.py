"""The cards of spell rolls."""

from bot.core.formatting import format_count, format_list
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import SUSTAINING_MODIFIER, Spell, SpellCategory, SpellMechanic
from bot.shadowrun.checks.formatting import format_evaluation, format_glitch
from bot.shadowrun.checks.views.pool_tests import ResultView
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.rules import spells
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.shadowrun.magic.views.spells import (
    CastingView,
    DropButtonView,
    SpellAttackView,
    StatChangesView,
    UnresistedSpellView,
)
from cogs.shadowrun.characters.render import build_drop_button, format_effect_modifiers
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_hits_and_glitch,
    format_threshold_lines,
)
from cogs.shadowrun.combat.render.attacks import format_scatter_and_violation_lines, render_single_attack
from cogs.shadowrun.combat.render.healing import format_healing_title, format_patient_lines
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.shadowrun.combat.render.secondary_damage import (
    format_secondary_damage_lines,
    format_secondary_damage_summary,
    get_secondary_damage_colour,
)
from cogs.shadowrun.magic.render.spells import format_reagents_note
from cogs.ui.cards import Card, build_roll_button
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button


def render_spell_attack(view: SpellAttackView) -> Card:
    attack = view.single_attack.attack
    opening_lines = [
        *_format_caster_lines(view.single_attack.attacker, view.casting),
        *format_scatter_and_violation_lines(attack),
        *format_secondary_damage_lines(view.drain),
    ]
    summary_lines = [*map(format_secondary_damage_summary, view.drain)]
    if view.counterspell:
        counterspell_lines = format_result_lines(view.counterspell, "counterspells")
        opening_lines += ["", *counterspell_lines]
        summary_lines.append(counterspell_lines[0])
    notes = _format_manual_rule_notes(view.casting, is_resisted=True)
    card = render_single_attack(view.single_attack, opening_lines, "casts at", [*summary_lines, *notes])
    card.lines += notes
    if view.can_counterspell:
        card.response_buttons = [
            *card.response_buttons,
            build_roll_button(attack.roll, "Counterspell", "counter"),
        ]
    card.next_action_buttons = [*build_drop_buttons(view.drop), *card.next_action_buttons]
    return card


def render_unresisted_spell(view: UnresistedSpellView) -> Card:
    evaluation = view.result.evaluation
    if view.healing:
        title = join_parts(format_healing_title(view.healing), format_glitch(evaluation))
    elif view.casting:
        title = join_parts(escape_markdown(view.casting.spell.name, 100), format_evaluation(evaluation))
    else:
        title = format_hits_and_glitch(evaluation)

    lines = _format_caster_lines(view.result, view.casting)
    lines += format_violation_lines(view.violation)
    lines += format_threshold_lines(view.threshold)[:1]
    if view.object_resistance:
        lines += ["", *format_result_lines(view.object_resistance, "resists")]
        if evaluation.success:
            lines.append(f"The spell has **{format_count(evaluation.net_hits, 'net hit')}**.")
    if view.healing:
        lines += ["", *format_patient_lines(view.healing.patient)]
        if view.turns_to_sustain:
            duration = format_count(view.turns_to_sustain, "turn")
            lines.append(f"*The wounds come back unless it is sustained for {duration}.*")
    elif view.subject_names:
        line = f"On {format_list(format_bold(name, 40) for name in view.subject_names)}"
        lines.append(f"{line}: {_format_stat_changes(view.stat_changes)}" if view.stat_changes else line)
    lines += format_secondary_damage_lines(view.secondary_damage)
    lines += _format_manual_rule_notes(
        view.casting, is_resisted=False, has_object=bool(view.object_resistance)
    )
    return Card(
        title,
        lines,
        get_secondary_damage_colour(view.secondary_damage, evaluation),
        modification_buttons=[*build_edge_button_rows(view.edge_offers), build_drop_buttons(view.drop)],
        next_action_buttons=build_next_action_buttons(view.next_actions),
    )


def build_drop_buttons(drop: DropButtonView | None) -> list[Button]:
    return [build_drop_button(drop.character_id, drop.spell_id)] if drop else []


def _format_caster_lines(result: ResultView, casting: CastingView | None) -> list[str]:
    """Format the Spellcasting test. Without `casting`, show only the capped hits."""
    if casting is None:
        return format_result_lines(result, "a spell")
    spell, force = casting.spell, casting.force
    label = join_parts(
        spell.name,
        f"Force {force}",
        f"radius {force} m" if spell.area else "",
        "reckless" if casting.is_reckless else "",
    )
    lines = format_result_lines(result, label)
    if lost_hits := casting.rolled_hits - result.evaluation.hits:
        verb = "is" if lost_hits == 1 else "are"
        lines.append(f"Force {force} caps the hits: {lost_hits} of {casting.rolled_hits} {verb} lost.")
    if casting.sustained_spell:
        if casting.potency:
            lines.append(
                f"The preparation sustains it for {format_count(casting.potency, 'minute')}. Then press Drop."
            )
        elif casting.sustained_spell.focus:
            lines.append("A focus sustains it.")
        else:
            lines.append(f"Sustaining it costs {-SUSTAINING_MODIFIER} dice.")
    return lines


def _format_stat_changes(changes: StatChangesView) -> str:
    if changes.modifiers:
        return escape_markdown(format_effect_modifiers(Effect("", changes.modifiers)))
    if changes.is_already_as_fast:
        return "no change, as they are as fast already"
    return "no change, as it is above the Force, or at its maximum"


def _format_manual_rule_notes(
    casting: CastingView | None, is_resisted: bool, has_object: bool = False
) -> list[str]:
    """Return notes on the rules that the bot does not apply automatically."""
    if casting is None:
        return []
    spell, force = casting.spell, casting.force
    notes = []
    if spell.touch and is_resisted:
        notes.append("An unwilling target must first be touched, with an unarmed attack.")
    if casting.has_unknown_target_rating:
        notes.append("It works only if the Force is at least their rating, which the GM sees.")
    if spell.elemental and not spell.element:
        notes.append("The GM decides what else the element does.")
    if casting.is_dv_assumed:
        notes.append(f"Drain takes the {spell.drain_base} to be {force}. `dv` gives another.")
    if casting.reagents:
        notes.append(format_reagents_note(casting.reagents))
    if spell.deals_damage and has_object:
        notes.append("The damage is the net hits.")
    elif spell.deals_damage and not is_resisted:
        notes.append(f"If it meets the threshold, the damage is {force} + net hits.")
    notes += _format_resistance_notes(spell, is_resisted or has_object, casting.edition)
    notes += _format_effect_notes(spell, is_resisted, casting.edition)
    return [f"*{note}*" for note in notes]


def _format_resistance_notes(spell: Spell, is_resisted: bool, edition: Edition) -> list[str]:
    """Return a note on any resistance test that the card does not roll."""
    if is_resisted or spell.deals_damage:
        return []
    if spells.get_spell_entry(spell, edition).resistance == spells.OBJECT_RESISTANCE:
        return ["An object resists these hits. `against` rolls its dice."]
    if spell.mechanic is SpellMechanic.RESISTED:
        return [f"A character resists these hits with {spells.get_resisting_attribute(spell, edition)}."]
    entry = spells.find_spell_entry(spell, edition)
    if entry and entry.resistance:
        verb = "fool" if spell.category is SpellCategory.ILLUSION else "sense"
        return [f"Anyone whom it would {verb} resists these hits with {entry.resistance}."]
    if not entry and spell.category in (SpellCategory.ILLUSION, SpellCategory.DETECTION):
        return ["Anyone whom it would fool or sense resists these hits."]
    return []


def _format_effect_notes(spell: Spell, is_resisted: bool, edition: Edition) -> list[str]:
    """Return notes on what `spell` does, and on how long it must be sustained."""
    entry = spells.get_spell_entry(spell, edition)
    notes = []
    if is_resisted and entry.modifiers_per_hit and not spell.area:
        modifiers = format_effect_modifiers(Effect("", entry.modifiers_per_hit))
        notes.append(f"Each net hit gives the target {modifiers}, which the bot counts.")
    elif not (spell.deals_damage or spells.has_subject(spell, edition) or entry.note):
        notes.append("What it does is for the table: `/effect add` keeps any modifier.")
    if entry.note:
        notes.append(entry.note)
    if entry.permanent and not entry.effect:
        notes.append(
            f"It is permanent after {CastingRules.load(edition).permanence_label} in turns. Then press Drop."
        )
    return notes
