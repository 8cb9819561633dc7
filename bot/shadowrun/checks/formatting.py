"""Test results as plain text, for both cards and the log."""

from functools import lru_cache

from bot.core.formatting import format_count
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.dice.rules.dice_rules import DiceRules, EdgeUse
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.evaluation import Evaluation


def format_edge_use(edge_use: EdgeUse, edition: Edition) -> str:
    return DiceRules.load(edition).edge_use_labels[edge_use]


@lru_cache(maxsize=1024)
def format_evaluation(evaluation: Evaluation) -> str:
    """Return text such as `4 hits · Success · Glitch`."""
    result = ""
    if evaluation.success:
        result = "Critical success" if evaluation.critical_success else "Success"
    elif evaluation.failure:
        result = "Failure"
    return format_hits_summary(evaluation.hits, result, format_glitch(evaluation))


def format_glitch(evaluation: Evaluation) -> str:
    if evaluation.critical_glitch:
        return "Critical glitch"
    return "Glitch" if evaluation.glitch else ""


def format_damage_amount(amount: DamageAmount) -> str:
    return f"{amount.value} {amount.track.title()}" if amount.value else "no damage"


def format_hits_summary(hits: int, *details: str) -> str:
    return " · ".join(filter(None, (format_count(hits, "hit"), *details)))
