"""The rule sets that a table can choose from."""

from dataclasses import dataclass, replace

from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.karma_costs import (
    SR4_KARMA_COSTS,
    SR4A_KARMA_COSTS,
    SR5_KARMA_COSTS,
    KarmaCosts,
)

DIFFICULTIES = ("Easy", "Average", "Hard", "Extreme")
COMBAT_TURN_SECONDS = 3
COMPLEX_ACTION, INITIATIVE_PASS = "Complex Action", "pass"


@dataclass(frozen=True, slots=True, eq=False)
class RuleSet:
    edition: Edition
    any_failed_glitch_is_critical: bool  # If false, only a glitch with 0 hits is critical.
    critical_net_hits: int | None  # None if there is no critical success.
    difficulties: tuple[str, ...]
    thresholds: tuple[int, ...]  # In the order of `difficulties`.
    extended_thresholds: tuple[int, ...]
    glitches_reduce_task_hits: bool
    extended_pool_shrinks: bool
    wounds_are_treated_once: bool
    skill_caps_teamwork: bool
    attribute_caps_teamwork: bool  # If true, the higher attribute is the cap for a pool with no skill.
    helper_glitches_raise_threshold: bool  # By 1 for each critical glitch.
    range_modifiers: tuple[int, ...]  # Point-blank, short, medium, long and extreme.
    cover_helps_defence: bool  # If false, cover is a penalty to the attack.
    firing_from_cover_modifier: int
    revised_scatter: bool  # Longer scatter distances, and leftover net hits add no damage.
    # For indirect spells. If false, counterspelling adds to damage resistance.
    counterspelling_helps_defence: bool
    hacking_interval: str  # The interval for hacking on the fly.
    object_resistance: int | None  # A vehicle's threshold against a direct spell. None if it rolls dice.
    karma_costs: KarmaCosts


HOUSE = RuleSet(
    edition=Edition.SR4,
    any_failed_glitch_is_critical=True,
    critical_net_hits=5,
    difficulties=DIFFICULTIES,
    thresholds=(1, 2, 3, 4),
    extended_thresholds=(4, 8, 12, 16),
    glitches_reduce_task_hits=False,
    extended_pool_shrinks=False,
    wounds_are_treated_once=False,
    skill_caps_teamwork=False,
    attribute_caps_teamwork=False,
    helper_glitches_raise_threshold=True,
    range_modifiers=(0, 0, -1, -2, -3),
    cover_helps_defence=False,
    firing_from_cover_modifier=-1,
    revised_scatter=False,
    counterspelling_helps_defence=False,
    hacking_interval=INITIATIVE_PASS,
    object_resistance=4,
    karma_costs=SR4_KARMA_COSTS,
)
SR4 = replace(
    HOUSE,
    any_failed_glitch_is_critical=False,
    critical_net_hits=4,
    glitches_reduce_task_hits=True,
    wounds_are_treated_once=True,
)
SR4A = replace(
    SR4,
    thresholds=(1, 2, 3, 5),
    extended_thresholds=(6, 12, 18, 24),
    extended_pool_shrinks=True,
    skill_caps_teamwork=True,
    range_modifiers=(2, 0, -1, -3, -6),
    cover_helps_defence=True,
    firing_from_cover_modifier=-2,
    revised_scatter=True,
    counterspelling_helps_defence=True,
    hacking_interval=COMPLEX_ACTION,
    object_resistance=5,
    karma_costs=SR4A_KARMA_COSTS,
)
SR5 = replace(
    SR4A,
    edition=Edition.SR5,
    object_resistance=None,
    karma_costs=SR5_KARMA_COSTS,
    critical_net_hits=None,
    difficulties=("Easy", "Average", "Hard", "Very Hard", "Extreme"),
    thresholds=(1, 2, 4, 6, 8),
    extended_thresholds=(6, 12, 18, 24, 30),
    attribute_caps_teamwork=True,
    helper_glitches_raise_threshold=False,
    range_modifiers=(0, 0, -1, -3, -6),
)
RULE_SETS = {"house": HOUSE, "sr4": SR4, "sr4a": SR4A, "sr5": SR5}
