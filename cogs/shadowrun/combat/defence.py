"""The Defend, Resist, Resolve and Extinguish button handlers."""

from collections.abc import Callable
from functools import partial

from bot.core.formatting import format_list
from bot.shadowrun.combat.actions import burning, defence
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules.attack_stages import AttackStage
from bot.shadowrun.combat.rules.defence import DefenceOption
from bot.table import rolls
from cogs.shadowrun.combat.render.forms import render_missing_stats_form
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.forms import Form
from cogs.ui.operations import Response
from cogs.ui.reply import Reply

MissingStatsGetter = Callable[[TargetResolution], list[str]]


@button("defend", "a defence")
def defend_against_attack(
    context: ButtonContext, attack_id: int, revision: int, option_value: int
) -> Response:
    table = context.table
    option = DefenceOption(option_value)
    attack = rolls.get_roll(table, Attack, attack_id, revision)
    target = defence.list_controlled_targets(table, attack, AttackStage.DEFEND)[0]
    list_missing_stats = partial(defence.list_missing_defence_stats, table, attack, option=option)
    if prompt := _collect_missing_stats(context, attack, [target], list_missing_stats):
        return prompt
    return _advance_and_render(context, defence.roll_defence(table, attack, target, option))


@button("resist", "an attack's damage")
def resist_attack_damage(context: ButtonContext, attack_id: int, revision: int) -> Response:
    table = context.table
    attack = rolls.get_roll(table, Attack, attack_id, revision)
    target = defence.list_controlled_targets(table, attack, AttackStage.RESIST)[0]
    list_missing_stats = partial(defence.list_missing_resistance_stats, table, attack)
    if prompt := _collect_missing_stats(context, attack, [target], list_missing_stats):
        return prompt
    return _advance_and_render(context, defence.roll_resistance(table, attack, target))


@button("resolve", "an attack's damage")
def resolve_attack(context: ButtonContext, attack_id: int, revision: int) -> Response:
    table = context.table
    attack = rolls.get_roll(table, Attack, attack_id, revision)
    targets = defence.list_controlled_targets(table, attack, AttackStage.DEFEND, AttackStage.RESIST)
    list_missing_stats = partial(defence.list_missing_resolution_stats, table, attack)
    if prompt := _collect_missing_stats(context, attack, targets, list_missing_stats):
        return prompt
    return _advance_and_render(context, defence.resolve_targets(table, attack, targets))


@button("extinguish", "Extinguish")
def extinguish_fire(context: ButtonContext, character_id: int) -> Response:
    table = context.table
    return roll_replies.render_public_reply(table, burning.roll_extinguish_test(table, character_id))


def _advance_and_render(context: ButtonContext, attack: Attack) -> Response:
    return roll_replies.render_updated_reply(context, defence.advance_attack(context.table, attack))


def _collect_missing_stats(
    context: ButtonContext,
    attack: Attack,
    targets: list[TargetResolution],
    list_missing_stats: MissingStatsGetter,
) -> Form | Reply | None:
    """Return a form for the first of `targets` that lacks stats, or save the submitted form.

    Return None if the roll can proceed.
    """
    table = context.table
    target = next(filter(list_missing_stats, targets), None)
    if target is None:
        return None
    if context.form_values is None:
        optional_stats = defence.list_upcoming_missing_stats(table, attack, target)
        return render_missing_stats_form(target.defender.name, list_missing_stats(target), optional_stats)
    defence.save_missing_stats(table, target, targets, context.form_values)
    if missing_stats := list_missing_stats(target):
        text = f"I have noted those, and still need {format_list(missing_stats)}. Press the button again."
        return Reply(content=text, is_ephemeral=True)
    return None
