"""Text that describes the rule sets."""

from bot.core.formatting import format_signed
from bot.shadowrun.dice.rules.dice_rules import DiceRules
from bot.shadowrun.dice.rules.rulesets import RULE_SETS, RuleSet
from bot.shadowrun.dice.views import PresetView
from cogs.ui.markdown import format_bold
from cogs.ui.reply import Reply

PRESET_DESCRIPTIONS = {
    "house": "the default",
    "sr4": "the 2005 book",
    "sr4a": "the anniversary book",
    "sr5": "fifth edition, with limits",
}


def render_rule_sets(active_name: str, author_name: str | None) -> Reply:
    """Compare the rule sets of the active edition, and name the others.

    `author_name` is the user who has just chosen `active_name`, if any.
    """
    lines = []
    if author_name is not None:
        lines = [
            f"{format_bold(author_name)} chose these rules. A test keeps the rules that it began under.",
            "",
        ]
    edition = RULE_SETS[active_name].edition
    for name, rules in RULE_SETS.items():
        if rules.edition is not edition:
            continue
        active_suffix = " · **in use**" if name == active_name else ""
        lines += [
            f"**{name}**, {PRESET_DESCRIPTIONS[name]}{active_suffix}",
            *(f"• {line}" for line in _format_rule_set_lines(rules)),
            "",
        ]
    lines += [
        f"**{name}**, {PRESET_DESCRIPTIONS[name]}"
        for name, rules in RULE_SETS.items()
        if rules.edition is not edition
    ]
    return Reply(f"Rules: {active_name}", lines)


def format_preset_summary(preset: PresetView) -> str:
    return f"Rules: {preset.name}"


def _format_rule_set_lines(rules: RuleSet) -> list[str]:
    critical_condition = "on a test that fails" if rules.any_failed_glitch_is_critical else "with no hits"
    critical_success = f"{rules.critical_net_hits} or more net hits" if rules.critical_net_hits else "none"
    thresholds = ", ".join(map(str, rules.thresholds))
    extended_thresholds = ", ".join(map(str, rules.extended_thresholds))
    treatment_frequency = "once each" if rules.wounds_are_treated_once else "again and again"
    if rules.glitches_reduce_task_hits:
        extended_glitch_effect = "lose 1d6 hits; a critical one fails the task"
    else:
        extended_glitch_effect = "the GM decides"
    lines = [
        *DiceRules.load(rules.edition).summary_lines,
        f"Critical glitch: a glitch {critical_condition}",
        f"Critical success: {critical_success}",
        f"Easy to Extreme: {thresholds}; extended {extended_thresholds}",
        f"Extended glitch: {extended_glitch_effect}",
        f"Magic and first aid treat the same wounds {treatment_frequency}",
        f"Medium to extreme range: {', '.join(map(format_signed, rules.range_modifiers[2:]))}",
        f"Cover {'adds to the defence' if rules.cover_helps_defence else 'comes off the attack'}",
    ]
    if rules.extended_pool_shrinks:
        lines.append("An extended pool loses a die each roll")
    if rules.skill_caps_teamwork:
        lines.append("Teamwork adds at most the leader's skill rating")
    return lines
