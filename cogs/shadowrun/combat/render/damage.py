"""Formatting of the damage to one defender, and the hazard card."""

from collections.abc import Sequence

from bot.core.formatting import format_count, format_list, format_signed, truncate_text
from bot.shadowrun.characters.formatting import format_effect_name
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.effects import BURNING, PRONE
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.checks.formatting import format_damage_amount, format_glitch
from bot.shadowrun.checks.views.pool_tests import ResultView
from bot.shadowrun.combat.rules.armor import BlockReason
from bot.shadowrun.combat.views.damage import (
    ArmorView,
    BlockView,
    DamageView,
    HitEffectsView,
    PublicStateView,
)
from bot.shadowrun.combat.views.defenders import CrashTestView, DamageOutcomeView, DefenderView
from bot.shadowrun.combat.views.hazards import HazardTargetView, HazardView
from cogs.shadowrun.characters.render import (
    format_dropped_spell_lines,
    format_track_lines,
    format_track_summary,
)
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_amendment_lines,
    format_pool_size_suffix,
)
from cogs.shadowrun.combat.render.burning import build_extinguish_buttons
from cogs.shadowrun.combat.render.secondary_damage import MANUAL_REMOVAL_REMINDER, format_feedback_lines
from cogs.shadowrun.combat.render.weapons import format_attack_profile
from cogs.ui.cards import Card, format_proxy_credit
from cogs.ui.group_cards import ChangeText, format_group_title, format_member_line
from cogs.ui.markdown import escape_markdown, format_italic, join_parts
from cogs.ui.reply import Button, Colour

FIRE_DAMAGE_REMINDER = "*The GM decides what catches fire.*"
BURNING_REMINDER = "When a turn ends, use `/resist damage:burning`."


def render_hazard(hazard: HazardView) -> Card:
    buttons = []
    if len(hazard.targets) > 1:
        title = format_group_title([target.defender.name for target in hazard.targets], "resistance")
        lines = [*map(_format_target_line, hazard.targets), *_format_group_notes(hazard.targets)]
    else:
        (target,) = hazard.targets
        title = format_outcome_title(target.defender)
        lines = format_defender_test_lines(target.defender)
        lines += format_damage_lines(target.damage) if target.damage else ()
        buttons = build_extinguish_buttons(target.defender.burning_character_id)
    lines = [format_attack_profile(hazard.profile), *lines, *format_feedback_lines(hazard.feedback)]
    if hazard.profile.element is Element.FIRE:
        lines.append(FIRE_DAMAGE_REMINDER)
    return Card(
        title,
        lines,
        Colour.DAMAGE,
        modification_buttons=build_edge_button_rows(hazard.edge_offers),
        next_action_buttons=buttons,
    )


def build_crash_test_button(test: CrashTestView) -> Button:
    label = f"Crash test: {truncate_text(test.vehicle_name, 30)}"
    return Button(label, ("crash_test", test.roll_id, test.vehicle_id, test.threshold, -test.modifier))


def _format_target_line(target: HazardTargetView) -> str:
    defender, damage = target.defender, target.damage
    assert defender.outcome
    parts = [
        _format_test_summary(
            result, f"{defender.element_test_name}: " if result is defender.element_test else ""
        )
        for _, result in list_defender_tests(defender)
    ]
    parts.append(f"**{format_outcome(defender.outcome)}**")
    return format_member_line(defender.name, *parts, *list_damage_summary_parts(damage))


def list_damage_summary_parts(damage: DamageView | None) -> list[str]:
    """Return the consequences of `damage`, for a card with one line per target."""
    parts = []
    if damage and damage.block:
        parts.append(f"{damage.value} {_format_block(damage.block)}")
    if damage and damage.public_state:
        parts.append(format_public_state(damage.public_state))
    if damage and (hit := damage.hit_effects):
        parts += [format_track_summary(hit.model), *_list_hit_effect_names(hit)]
        parts += format_dropped_spell_lines(hit.sustained_before, hit.model)
    return parts


def list_test_notes(label: str, result: ResultView) -> list[str]:
    """Return what a summary keeps of the test named `label`: its glitch, Edge use, amendments and proxy."""
    subroll = result.subroll
    has_spent_edge = subroll.dice and subroll.dice.result.edge_use
    text = join_parts(format_glitch(result.evaluation), "Edge spent" if has_spent_edge else "")
    notes = [
        text and f"{label}: {text}",
        *format_amendment_lines(subroll),
        format_proxy_credit(subroll.proxy_name),
    ]
    return [note for note in notes if note]


def _format_test_summary(result: ResultView, prefix: str) -> str:
    dice = result.subroll.dice
    pool_text = format_pool_size_suffix(dice)
    edge_text = " with Edge" if dice and dice.result.edge_use else ""
    return join_parts(
        prefix + format_count(result.evaluation.hits, "hit") + pool_text + edge_text,
        format_glitch(result.evaluation),
        *format_amendment_lines(result.subroll),
    )


def _format_group_notes(targets: Sequence[HazardTargetView]) -> list[str]:
    """Return the distinct reminders and proxy credits of `targets`."""
    notes = []
    for target in targets:
        if target.damage and target.damage.hit_effects and target.damage.hit_effects.needs_manual_removal:
            notes.append(MANUAL_REMOVAL_REMINDER)
        if target.defender.resistance and (proxy_name := target.defender.resistance.subroll.proxy_name):
            notes.append(format_italic(format_proxy_credit(proxy_name)))
    return list(dict.fromkeys(notes))


def format_outcome_title(defender: DefenderView) -> str:
    assert defender.outcome
    glitch_text = defender.resistance and format_glitch(defender.resistance.evaluation)
    return join_parts(
        f"{escape_markdown(defender.name, 100)} {format_outcome(defender.outcome)}", glitch_text
    )


def format_outcome(outcome: DamageOutcomeView) -> str:
    if outcome.is_spell_resisted:
        return "resists the spell"
    if outcome.is_affected_by_toxin is not None:
        return "is affected by the toxin" if outcome.is_affected_by_toxin else "is unaffected"
    if outcome.net_hits is not None:
        return f"is affected, by {format_count(outcome.net_hits, 'net hit')}"
    return (
        f"takes {format_damage_amount(outcome.damage_taken)}" if outcome.damage_taken else "takes no damage"
    )


def list_defender_tests(defender: DefenderView) -> list[tuple[str, ResultView]]:
    """Return the label and result of each test that `defender` has rolled."""
    tests = (
        (defender.option_label or "defends", defender.defence),
        ("resists", defender.resistance),
        (f"{defender.element_test_name} test ({defender.element_threshold})", defender.element_test),
    )
    return [(label, result) for label, result in tests if result]


def format_defender_test_lines(defender: DefenderView) -> list[str]:
    lines = [f"Object resistance {defender.object_resistance}"] if defender.object_resistance else []
    for label, result in list_defender_tests(defender):
        if result is defender.defence:
            lines += _format_defence_lines(defender, result, label)
        else:
            lines += format_result_lines(result, label)
        lines.append("")
    return lines


def format_damage_lines(damage: DamageView, calculation_text: str = "") -> list[str]:
    """Format `damage` and its effects. `calculation_text` precedes the damage value."""
    damage_text = f"Damage {calculation_text}**{damage.value}**"
    lines = []
    if damage.block:
        lines.append(f"{damage_text} {_format_block(damage.block)}.")
    elif damage.value is not None:
        armor_text = _format_armor(damage.armor) if damage.armor else ""
        lines.append(damage_text + armor_text + _format_damage_adjustment(damage))
    if damage.public_state and (state_text := format_public_state(damage.public_state)):
        lines.append(f"{escape_markdown(damage.public_state.name)} is {state_text}.")
        if BURNING in damage.public_state.effect_sources:
            lines.append(BURNING_REMINDER)
    if damage.hit_effects:
        lines += _format_hit_effect_lines(damage.hit_effects)
    return lines


def format_public_state(state: PublicStateView) -> str:
    effect_names = ("knocked down" if source == PRONE else source for source in state.effect_sources)
    return ", ".join(filter(None, (state.wound_status, *effect_names)))


def format_manual_damage(
    amount: DamageAmount, previous: CharacterModel, current: CharacterModel, skipped_roles: Sequence[str]
) -> ChangeText:
    """Format the result of /damage. `skipped_roles` names the feedback damage that it did not roll."""
    details = format_dropped_spell_lines(previous.state.sustained_spells, current)
    if skipped_roles:
        details.append(f"*Damage that is marked by hand leaves out {format_list(skipped_roles)}.*")
    return ChangeText(
        f"takes {amount.value} {amount.track.title()}",
        [*format_track_lines(current), *details],
        join_parts(format_track_summary(current), *details),
        is_predicate=True,
    )


def _format_defence_lines(defender: DefenderView, defence: ResultView, label: str) -> list[str]:
    lines = format_result_lines(
        defence,
        join_parts(defender.full_defence_label, defender.option_label) if defender.is_full_defence else label,
    )
    if full_defence := defender.active_full_defence:
        cost_text = "takes their next action, and " if full_defence.forfeits_next_action else ""
        name = defender.full_defence_label
        lines.append(f"{name[0].upper()}{name[1:]} {cost_text}lasts {full_defence.duration}.")
    if defender.is_surprised and not defence.subroll.is_sheet_visible:
        lines.append("Surprised, with no defence.")
    return lines


def _format_damage_adjustment(damage: DamageView) -> str:
    """Format the modifier that applies after the comparison with armour."""
    if damage.counterspell_hits:
        return f", less {damage.counterspell_hits} for Counterspelling"
    if damage.automatic_hits:
        return f", less {damage.automatic_hits} for hardened armour"
    if damage.value is not None and damage.burst_bonus:
        total = damage.value + damage.burst_bonus
        return f", then {format_signed(damage.burst_bonus)} for the burst = **{total}**"
    return ""


def _format_armor(armor: ArmorView) -> str:
    track_text = f" {armor.track.title()}"
    if armor.is_bypassed:
        return f"{track_text}, past armour"
    if armor.rating is None:
        return track_text
    armor_name = "armour" if armor.stat == Stat.ARMOR else f"{armor.stat} armour"
    return f"{track_text}, against {armor_name} {armor.rating}"


def _list_hit_effect_names(hit: HitEffectsView) -> list[str]:
    names = [
        "knocked down" if effect.source == PRONE else format_effect_name(effect) for effect in hit.effects
    ]
    if hit.score_change:
        names.append(f"{format_signed(hit.score_change)} score")
    if hit.matrix_boxes:
        names.append(f"{hit.matrix_boxes} Matrix damage")
    return names


def _format_hit_effect_lines(hit: HitEffectsView) -> list[str]:
    lines = [*format_track_lines(hit.model)]
    if effect_names := _list_hit_effect_names(hit):
        text = join_parts(*effect_names)
        lines.append(f"**{text[0].upper()}{text[1:]}**")
    if hit.is_knockdown_unknown:
        lines.append("Knockdown was not checked: it needs Strength, Body and Reaction.")
    if any(effect.ends_on_action for effect in hit.effects):
        lines.append("Their next action ends that.")
    if any(effect.fire_damage for effect in hit.model.state.effects):
        lines.append(BURNING_REMINDER)
    lines += format_dropped_spell_lines(hit.sustained_before, hit.model)
    if hit.is_jammed:
        lines.append("The connection is jammed open. `/mode mode:physical` tries to jack out.")
    if hit.needs_manual_removal:
        lines.append(MANUAL_REMOVAL_REMINDER)
    return lines


def _format_block(block: BlockView) -> str:
    match block.reason:
        case None:
            return "does not get through"
        case BlockReason.NOT_IN_VR:
            return "does nothing to a target who is not in VR"
        case BlockReason.VEHICLE_IGNORES_STUN:
            return "is Stun, which a vehicle ignores"
        case BlockReason.VEHICLE_ARMOR:
            return f"does not exceed armour {block.armor}"
        case BlockReason.HARDENED_ARMOR:
            return "does not get through hardened armour"
