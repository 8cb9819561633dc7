"""The attack card."""

from collections.abc import Sequence

from bot.core.formatting import format_count, format_signed
from bot.shadowrun.checks.formatting import format_glitch
from bot.shadowrun.combat.rules.attack_stages import PENDING_STAGES, AttackStage
from bot.shadowrun.combat.rules.settings import load_combat_settings
from bot.shadowrun.combat.views.attacks import (
    AttackView,
    ScatterView,
    SingleAttackView,
    SquadAttackView,
    TargetView,
    WeaponView,
)
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import (
    build_edge_button_rows,
    format_amendment_lines,
    format_hits_and_glitch,
)
from cogs.shadowrun.combat.render.burning import build_extinguish_buttons
from cogs.shadowrun.combat.render.damage import (
    FIRE_DAMAGE_REMINDER,
    build_crash_test_button,
    format_damage_lines,
    format_defender_test_lines,
    format_outcome,
    format_outcome_title,
    format_public_state,
    list_damage_summary_parts,
    list_defender_tests,
    list_test_notes,
)
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.shadowrun.combat.render.secondary_damage import (
    format_feedback_lines,
    format_pending_feedback_lines,
    format_secondary_damage_summary,
)
from cogs.shadowrun.combat.render.squads import (
    format_squad_lines,
    format_squad_summary_lines,
    format_squad_title,
)
from cogs.shadowrun.combat.render.weapons import format_attack_profile, format_shot
from cogs.ui.cards import Card, build_roll_button
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, ButtonStyle, Colour

MAX_CRASH_TEST_BUTTONS = 5  # One row.
MAX_POWER_REMINDERS = 3


def render_attack(view: SingleAttackView | SquadAttackView) -> Card:
    attack = view.attack
    label = _format_attack_label(attack)
    if isinstance(view, SquadAttackView):
        opening_lines = [f"A squad · {escape_markdown(label)}", *format_scatter_and_violation_lines(attack)]
        return _render_card(
            attack,
            format_squad_title(view),
            [*opening_lines, *format_squad_lines(view)],
            [*format_squad_summary_lines(view), *_format_feedback_summary_lines(attack), "", *opening_lines],
        )
    lines = format_result_lines(view.attacker, label)
    if attack.weapon and (shot_text := format_shot(attack.weapon.shot, attack.edition)):
        lines.append(shot_text)
    return render_single_attack(view, [*lines, *format_scatter_and_violation_lines(attack)])


def render_single_attack(
    view: SingleAttackView,
    attacker_lines: list[str],
    verb: str = "attacks",
    extra_summary_lines: Sequence[str] = (),
) -> Card:
    """Render `attacker_lines`, then each target's lines. With several targets, also render a summary."""
    lines = [*attacker_lines, ""]
    for target in view.targets:
        if target.is_brief:
            lines.append(_format_target_summary(target))
        else:
            lines += _format_target_lines(view.attack, target)
    summary_lines = []
    if len(view.targets) > 1:
        summary_lines = [
            *(_format_target_result(target) for target in view.targets if not target.has_toxin_details),
            *_format_feedback_summary_lines(view.attack),
            "",
            attacker_lines[0],
            *format_amendment_lines(view.attacker.subroll),
            *format_scatter_and_violation_lines(view.attack),
            *extra_summary_lines,
        ]
    card = _render_card(view.attack, _format_title(view, verb), lines, summary_lines)
    if len(view.targets) == 1:
        extinguish_buttons = build_extinguish_buttons(view.targets[0].defender.burning_character_id)
        card.next_action_buttons = [*extinguish_buttons, *card.next_action_buttons]
    crash_tests = [target.defender.crash_test for target in view.targets if target.defender.crash_test]
    if crash_tests:
        crash_buttons = [*map(build_crash_test_button, crash_tests[:MAX_CRASH_TEST_BUTTONS])]
        card.modification_buttons = [*card.modification_buttons, crash_buttons]
    return card


def _render_card(attack: AttackView, title: str, lines: list[str], summary_lines: list[str]) -> Card:
    held_id = attack.powers.held_character_id
    escape_buttons = [Button("Escape", ("escape_attack", held_id))] if held_id else []
    power_lines = [escape_markdown(text) for text in attack.powers.reminders[:MAX_POWER_REMINDERS]]
    if attack.feedback.resisted and not lines[-1]:  # The feedback lines begin with an empty line.
        lines = lines[:-1]
    closing_lines = [*_format_rule_reminders(attack), *power_lines]
    return Card(
        title,
        [*lines, *format_feedback_lines(attack.feedback), *closing_lines],
        Colour.DAMAGE if attack.has_hit_any_target and not attack.pending_stages else Colour.DEFAULT,
        response_buttons=[*_build_defender_buttons(attack), *escape_buttons],
        modification_buttons=build_edge_button_rows(attack.edge_offers),
        next_action_buttons=build_next_action_buttons(attack.next_actions),
        summary_lines=summary_lines and [*summary_lines, *closing_lines],
    )


def _build_defender_buttons(attack: AttackView) -> list[Button]:
    stages = attack.pending_stages
    if not stages:
        return []
    resolve_button = build_roll_button(attack.roll, "Resolve", "resolve", style=ButtonStyle.PRIMARY)
    if attack.traits.is_direct_spell:
        return [resolve_button]
    has_resolve_button = AttackStage.DEFEND in stages or attack.target_count > 1
    buttons = [resolve_button] if has_resolve_button else []
    if AttackStage.DEFEND in stages:
        buttons.append(build_roll_button(attack.roll, "Defend", "defend", 0))
    for option, (label, score_cost) in attack.defence_options.items():
        button_label = f"{label} {format_signed(-score_cost)}" if score_cost else label
        buttons.append(build_roll_button(attack.roll, button_label, "defend", option.value))
    if AttackStage.RESIST in stages:
        style = ButtonStyle.SECONDARY if has_resolve_button else ButtonStyle.PRIMARY
        buttons.append(build_roll_button(attack.roll, "Resist", "resist", style=style))
    return buttons


def _format_title(view: SingleAttackView, verb: str) -> str:
    """Format the title, which describes one subroll and shows only that subroll's glitch."""
    evaluation = view.attacker.evaluation
    hits_text = format_count(evaluation.hits, "hit")
    glitch_text = format_glitch(evaluation)
    attacker_name = escape_markdown(view.attacker.subroll.name, 100)
    if len(view.targets) > 1:
        action_text = verb if view.attack.pending_stages else _format_area_result(view)
        return join_parts(
            hits_text, f"{attacker_name} {action_text} {len(view.targets)} targets", glitch_text
        )
    (target,) = view.targets
    defender, traits = target.defender, view.attack.traits
    if defender.outcome:
        return format_outcome_title(defender)
    defender_name = escape_markdown(defender.name, 100)
    match target.stage:
        case AttackStage.MISSED if traits.scatter:
            return f"{defender_name} is outside the blast"
        case AttackStage.MISSED if defender.option_label and target.is_safe_from_suppression:
            return f"{defender_name} hits the dirt"
        case AttackStage.MISSED:
            return join_parts(
                f"{defender_name} is grazed · No damage"
                if target.is_graze
                else f"{defender_name} wins · Miss",
                defender.defence and format_glitch(defender.defence.evaluation),
            )
        case AttackStage.RESIST if traits.scatter:
            return f"{defender_name} is in the blast"
        case AttackStage.RESIST if traits.is_suppressive:
            return f"{defender_name} is hit"
        case AttackStage.RESIST if not traits.is_direct_spell:
            return join_parts(
                f"{attacker_name} wins",
                format_count(evaluation.net_hits, "net hit"),
                evaluation.critical_success and "Critical success",
                glitch_text,
            )
    return join_parts(hits_text, f"{attacker_name} {verb} {defender_name}", glitch_text)


def _format_area_result(view: SingleAttackView) -> str:
    if view.attack.traits.toxin_speed is not None:
        return f"reaches {sum(target.stage is AttackStage.DEALT for target in view.targets)} of"
    if view.attack.traits.is_non_damaging:
        affected_count = sum(1 for target in view.targets if target.net_hits)
        return f"affects {affected_count} of"
    outcomes = (target.defender.outcome for target in view.targets)
    damaged_count = sum(
        1 for outcome in outcomes if outcome and outcome.damage_taken and outcome.damage_taken.value
    )
    return f"hurts {damaged_count} of"


def _format_attack_label(attack: AttackView) -> str:
    """Format the weapon, or only the type of attack if the view has no weapon."""
    traits = attack.traits
    if attack.weapon:
        description = join_parts(attack.weapon.label, format_attack_profile(attack.weapon.profile))
    elif traits.scatter:
        description = "a blast"
    elif traits.is_matrix:
        description = "in the Matrix"
    elif traits.is_melee:
        description = "in melee"
    elif traits.is_suppressive:
        description = "suppressive fire"
    else:
        description = "at range"
    cover_text = attack.cover and f"cover {format_signed(attack.cover)}"
    return join_parts(
        description, traits.bypasses_armor and "past armour", traits.called_shot.title(), cover_text
    )


def format_scatter_and_violation_lines(attack: AttackView) -> list[str]:
    lines = []
    if scatter := attack.traits.scatter:
        lines.append(_format_scatter(scatter))
    return [*lines, *format_violation_lines(attack.violation)]


def _format_scatter(scatter: ScatterView) -> str:
    direction_text = f"direction {scatter.direction}"
    if not scatter.threshold:
        return join_parts(
            f"Scatter {scatter.metres} m, less {scatter.metres_per_hit} for each net hit", direction_text
        )
    threshold_text = f"Threshold {scatter.threshold}"
    if not scatter.metres:
        return join_parts(threshold_text, "on target")
    return join_parts(
        threshold_text, f"scatters {scatter.metres} m", f"{direction_text} (7 is long, 2 or 12 short)"
    )


def _format_target_lines(attack: AttackView, target: TargetView) -> list[str]:
    """Format the tests and damage of `target`. Its status is first if no test line names it."""
    test_lines = format_defender_test_lines(target.defender)
    damage_lines = []
    if target.damage:
        damage_lines = format_damage_lines(target.damage, _format_damage_calculation(attack.weapon, target))
    if target.has_toxin_details or (attack.target_count == 1 and not target.is_safe_from_suppression):
        return [*test_lines, *damage_lines]
    status_line = join_parts(format_bold(target.defender.name, 60), _format_target_status(target))
    if test_lines:
        return [*test_lines, *damage_lines, status_line, ""]
    return [status_line, *damage_lines, ""]


def _format_target_summary(target: TargetView) -> str:
    tests = list_defender_tests(target.defender)
    return join_parts(
        format_bold(target.defender.name, 40),
        _format_target_status(target),
        target.public_state and format_public_state(target.public_state),
        *(f"{label} {format_hits_and_glitch(result.evaluation)}" for label, result in tests),
        *(line for _, result in tests for line in format_amendment_lines(result.subroll)),
    )


def _format_feedback_summary_lines(attack: AttackView) -> list[str]:
    feedback = attack.feedback
    return [
        *map(format_secondary_damage_summary, feedback.resisted),
        *format_pending_feedback_lines(feedback),
    ]


def _format_target_result(target: TargetView) -> str:
    """Format `target` as one line of the card's summary."""
    if target.is_brief:
        return _format_target_summary(target)
    damage = target.damage
    is_damage_pending = damage and damage.value and target.stage in PENDING_STAGES and not damage.block
    tests = list_defender_tests(target.defender)
    return join_parts(
        format_bold(target.defender.name, 40),
        _format_target_status(target),
        f"damage {(damage.value or 0) + damage.burst_bonus}" if damage and is_damage_pending else "",
        *list_damage_summary_parts(damage),
        *dict.fromkeys(note for label, result in tests for note in list_test_notes(label, result)),
    )


def _format_target_status(target: TargetView) -> str:
    if outcome := target.defender.outcome:
        return f"**{format_outcome(outcome)}**"
    if target.is_deleted:
        return "gone"
    if target.is_safe_from_suppression:
        return "safe, lying down"
    if target.stage in PENDING_STAGES:
        return join_parts(target.distance and f"{target.distance} m away", f"to {target.stage.name.lower()}")
    if target.blast_distance is not None:
        return f"outside the blast, at {target.blast_distance} m"
    return "grazed" if target.is_graze else "missed"


def _format_damage_calculation(weapon: WeaponView | None, target: TargetView) -> str:
    if target.blast_distance is not None:
        text = f"at {target.blast_distance} m"
        blast = weapon.profile.blast if weapon else None
        if blast and (excess_hits := blast.count_excess_hits(target.net_hits)):
            text += f", with {format_count(excess_hits, 'net hit')} to spare"
        return f"{text}: "
    if weapon and weapon.profile.damage_value and not weapon.profile.is_suppressive:
        return f"{weapon.profile.damage_value} + {format_count(target.net_hits, 'net hit')} = "
    return ""


def _format_rule_reminders(attack: AttackView) -> list[str]:
    """Format reminders of the rules that the bot does not automate."""
    settings = load_combat_settings(attack.edition)
    if hits := attack.suppression_hits:
        return [f"*{settings.suppression_reminder.format(hits=hits)}*"]
    if attack.traits.is_astral:
        return ["*From astral space, it reaches only those who perceive it, or are dual natured.*"]
    lines = []
    if attack.traits.is_grenade and attack.pending_stages:
        lines.append(f"*{settings.grenade_reminder}*")
    speed = attack.traits.toxin_speed
    if attack.traits.toxin_due_turn and AttackStage.RESIST in attack.pending_stages:
        lines.append(f"*Due when turn {attack.traits.toxin_due_turn} has ended: press **Resist** then.*")
    elif speed is not None and AttackStage.RESIST in attack.pending_stages:
        delay_text = f"{format_count(speed, 'turn')} after" if speed else "at"
        lines.append(f"*The toxin test is due {delay_text} the end of this attack's turn: **Resist** then.*")
    if attack.traits.is_fire:
        lines.append(FIRE_DAMAGE_REMINDER)
    return lines
