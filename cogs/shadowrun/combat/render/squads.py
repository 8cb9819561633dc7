"""The title and lines of a squad's attack card, with a summary per defender and a line per grunt."""

from bot.core.formatting import format_count
from bot.shadowrun.characters.formatting import format_effect_name
from bot.shadowrun.checks.formatting import format_damage_amount, format_glitch
from bot.shadowrun.checks.views.pool_tests import ResultView
from bot.shadowrun.combat.rules.attack_stages import PENDING_STAGES
from bot.shadowrun.combat.views.attacks import GruntAttackView, SquadAttackView, SquadTargetView
from cogs.shadowrun.characters.render import format_track_lines
from cogs.shadowrun.checks.render.subrolls import format_amendment_lines, format_pool, format_pool_size_suffix
from cogs.shadowrun.combat.render.damage import format_outcome, list_defender_tests, list_test_notes
from cogs.ui.cards import format_proxy_credit
from cogs.ui.markdown import escape_markdown, format_bold, join_parts


def format_squad_title(squad: SquadAttackView) -> str:
    hit_count = sum(bool(attack.defender.outcome) for target in squad.targets for attack in target.attacks)
    return join_parts(
        format_count(squad.attack.target_count, "attack"),
        "to answer" if squad.attack.pending_stages else f"{hit_count} on target",
    )


def format_squad_lines(squad: SquadAttackView) -> list[str]:
    """Format the attacks grouped by defender, each group followed by that defender's status."""
    lines = []
    for target in squad.targets:
        lines += ["", f"At {format_bold(target.attacks[0].defender.name, 40)}:"]
        lines += map(_format_attack_line, target.attacks)
        lines += _format_defender_pool_lines(target)
        lines += filter(None, _format_defender_status_lines(target))
    return lines


def format_squad_summary_lines(squad: SquadAttackView) -> list[str]:
    """Format each defender's result and status, without the individual attacks."""
    lines = []
    for target in squad.targets:
        lines.append(_format_defender_result(target.attacks))
        lines += filter(None, _format_defender_status_lines(target))
        notes = dict.fromkeys(note for attack in target.attacks for note in _list_attack_notes(attack))
        lines += [f"↳ {join_parts(*notes)}"] if notes else []
    return lines


def _format_defender_result(attacks: list[GruntAttackView]) -> str:
    outcomes = [attack.defender.outcome for attack in attacks if attack.defender.outcome]
    amounts = [outcome.damage_taken for outcome in outcomes if outcome.damage_taken]
    damage_text = " + ".join(format_damage_amount(amount) for amount in amounts if amount.value)
    outcome_text = (
        f"takes {damage_text}" if damage_text else join_parts(*dict.fromkeys(map(format_outcome, outcomes)))
    )
    pending_attacks = [attack for attack in attacks if attack.stage in PENDING_STAGES]
    hits_text = ", ".join(str(attack.attacker.evaluation.hits) for attack in pending_attacks)
    answered_count = len(attacks) - len(pending_attacks)
    return join_parts(
        format_bold(attacks[0].defender.name, 40),
        f"hit by {len(outcomes)} of {answered_count}" if answered_count else "",
        outcome_text and f"**{outcome_text}**",
        hits_text and f"{format_count(len(pending_attacks), 'attack')} to answer (hits: {hits_text})",
    )


def _list_attack_notes(attack: GruntAttackView) -> list[str]:
    attacker_name = escape_markdown(attack.attacker.subroll.name, 30)
    notes = list_test_notes(attacker_name, attack.attacker)
    for label, result in list_defender_tests(attack.defender):
        notes += list_test_notes(f"{label} against {attacker_name}", result)
    return notes


def _format_defender_status_lines(target: SquadTargetView) -> list[str]:
    if not target.condition:
        return []
    model = target.condition.model
    if model is None:
        return [target.condition.wound_status]
    effects = (effect for effect in model.state.effects if effect.source in target.effect_sources)
    return [*format_track_lines(model), join_parts(*map(format_effect_name, effects))]


def _format_defender_pool_lines(target: SquadTargetView) -> list[str]:
    """Format each distinct pool of the defender that the viewer may see."""
    lines = (
        f"*{label}: {format_pool(result.subroll.dice.pool)}*"
        for attack in target.attacks
        for label, result in list_defender_tests(attack.defender)
        if result.subroll.dice
    )
    return list(dict.fromkeys(lines))


def _format_attack_line(attack: GruntAttackView) -> str:
    defender = attack.defender
    parts = [_format_result_summary(escape_markdown(attack.attacker.subroll.name, 30), attack.attacker)]
    for label, result in list_defender_tests(defender):
        parts.append(_format_result_summary(label, result))
        if result is defender.defence and attack.damage_value is not None:
            parts.append(f"damage {attack.damage_value}")
    if defender.is_surprised:
        parts.append("surprised")
    if defender.outcome:
        parts.append(f"**{format_outcome(defender.outcome)}**")
    elif attack.stage not in PENDING_STAGES:
        parts.append("graze" if attack.is_graze else "miss")
    return "• " + join_parts(*parts)


def _format_result_summary(label: str, result: ResultView) -> str:
    dice = result.subroll.dice
    pool_text = format_pool_size_suffix(dice)
    return join_parts(
        f"{label}: {format_count(result.evaluation.hits, 'hit')}{pool_text}",
        "Edge spent" if dice and dice.result.edge_use else "",
        format_glitch(result.evaluation),
        format_proxy_credit(result.subroll.proxy_name),
        *format_amendment_lines(result.subroll),
    )
