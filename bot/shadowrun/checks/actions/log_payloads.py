"""Log payloads of dice-pool tests, and their text summaries."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import field

from bot.core.formatting import format_count, format_signed
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.checks.formatting import (
    format_damage_amount,
    format_edge_use,
    format_evaluation,
    format_glitch,
    format_hits_summary,
)
from bot.shadowrun.dice.rules.dice_results import count_hits
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION, Edition
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.dice.rules.odds import HIT_PROBABILITY
from bot.shadowrun.dice.rules.rulesets import RULE_SETS
from bot.table.log import EntrySummary, LogPayload, LuckSample, OpposedResult, Outcome


class SubrollRole(StrEnum):
    """The purpose of a subroll."""

    ROLL = "roll"
    BOUGHT = "bought hits"
    OPPOSED = "opposed test"
    HELP = "help"
    TEAMWORK = "teamwork"
    INTERVAL = "extended test"
    ATTACK = "attack"
    DEFENCE = "defence"
    RESISTANCE = "damage resistance"
    SHOCK = "shock test"
    FIRE = "fire test"
    TOXIN = "toxin resistance"
    SURPRISE = "surprise"
    FIRST_AID = "first aid"
    REST = "rest"
    SPELL = "spell"
    SPELL_RESISTANCE = "spell resistance"
    COUNTERSPELL = "counterspelling"
    DRAIN = "drain"
    VEHICLE = "vehicle test"
    DETECTION = "detection"
    THREADING = "threading"
    FADING = "fading"
    DUMPSHOCK = "dumpshock"
    BIOFEEDBACK = "biofeedback"
    MATRIX_ACTION = "Matrix action"
    MATRIX_DEFENCE = "Matrix defence"
    MATRIX_RESISTANCE = "Matrix damage"


# Roles whose result depends on another subroll.
CONTESTED_ROLES = (
    SubrollRole.OPPOSED,
    SubrollRole.ATTACK,
    SubrollRole.DEFENCE,
    SubrollRole.MATRIX_ACTION,
    SubrollRole.MATRIX_DEFENCE,
)
# Roles in which even the hit count would reveal an NPC's stats, or an Overwatch Score.
PRIVATE_ROLES = (
    SubrollRole.DRAIN,
    SubrollRole.FADING,
    SubrollRole.DUMPSHOCK,
    SubrollRole.BIOFEEDBACK,
    SubrollRole.MATRIX_ACTION,
    SubrollRole.MATRIX_DEFENCE,
    SubrollRole.MATRIX_RESISTANCE,
)
# The editions with a rule set in which losing makes a glitch critical, possibly after it was logged.
_EDITIONS_WITH_OUTCOME_GLITCHES = {
    rules.edition for rules in RULE_SETS.values() if rules.any_failed_glitch_is_critical
}


class HitsPayload(LogPayload, frozen=True):
    """Base class for dice that are rolled for hits."""

    pool_size: int = field(name="pool")

    @property
    def expression(self) -> str:
        return format_count(self.pool_size, "die", "dice")

    def list_luck_samples(self) -> Iterable[LuckSample]:
        return [
            LuckSample("hits", "", len(faces), count_hits(faces), len(faces) * HIT_PROBABILITY)
            for _, faces, _ in self.dice
        ]


class TestPayload(HitsPayload, frozen=True, tag="shadowrun.test"):
    role: SubrollRole
    evaluation: Evaluation = field(name="verdict")
    edge_use: EdgeUse | None = field(name="edge", default=None)  # Edge spent after the roll.
    damage_taken: DamageAmount | None = field(name="taken", default=None)
    dice_delta: int = field(name="amended", default=0)  # Dice added by an amendment; negative if removed.
    reason: str = ""
    edition: Edition = DEFAULT_EDITION
    dropped_hits: int = 0

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        result = self._format_result(outcome, include_details)
        if self.dropped_hits and include_details:
            result += f" · {self.dropped_hits} over the limit"
        if self.dice_delta:
            detail = "amended"
            if include_details:
                detail = ", ".join(filter(None, (format_signed(self.dice_delta), self.reason)))
            return EntrySummary(f"{self.role}, amended", self.expression, result, self.dice, detail)
        title: str = self.role
        if self.edge_use and include_details:
            title = f"Edge: {format_edge_use(self.edge_use, self.edition)}"
        return EntrySummary(title, self.expression, result, self.dice)

    def _format_result(self, outcome: Outcome | None, include_details: bool) -> str:
        evaluation = self.evaluation
        if self.role in PRIVATE_ROLES and not include_details:
            return "For the GM alone"
        if self.damage_taken:
            damage_text = f"Takes {format_damage_amount(self.damage_taken)}"
            return format_hits_summary(evaluation.hits, damage_text, format_glitch(evaluation))
        if self.role in CONTESTED_ROLES:
            return _format_contested_result(evaluation, outcome, self.edition)
        return format_evaluation(evaluation)


class GlitchLossPayload(LogPayload, frozen=True, tag="shadowrun.loss"):
    """The die rolled for the hits or boxes lost to a glitch."""

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        return EntrySummary("glitch", f"1d{self.dice[0].sides}", f"{self.dice[0].faces[0]} lost", self.dice)

    def list_luck_samples(self) -> Iterable[LuckSample]:
        return ()


class ScatterPayload(LogPayload, frozen=True, tag="shadowrun.scatter"):
    """Scatter dice: one group for the distance in metres, then one for the direction."""

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        metres, direction = (group.faces for group in self.dice)
        return EntrySummary(
            "scatter", f"{len(metres)}d6", f"{sum(metres)} m, direction {sum(direction)}", self.dice
        )

    def list_luck_samples(self) -> Iterable[LuckSample]:
        return ()


def build_outcome(evaluation: Evaluation, is_tie: bool) -> Outcome:
    if evaluation.success:
        result = OpposedResult.WON
    elif is_tie:
        result = OpposedResult.TIE
    else:
        result = OpposedResult.LOST
    return Outcome(result, evaluation.critical_success if evaluation.success else evaluation.critical_glitch)


def _format_contested_result(evaluation: Evaluation, outcome: Outcome | None, edition: Edition) -> str:
    """Format a subroll in `CONTESTED_ROLES`. Without an `outcome`, a glitch is critical only with no hits."""
    if outcome:
        has_won = outcome.result is OpposedResult.WON
        result = outcome.result.title()
        critical_text = "Critical success" if has_won and outcome.critical else ""
        is_glitch_critical = outcome.critical and not has_won
    else:
        result = critical_text = ""
        is_glitch_critical = not evaluation.hits
    if edition in _EDITIONS_WITH_OUTCOME_GLITCHES:
        evaluation = evaluation._replace(critical_glitch=evaluation.glitch and is_glitch_critical)
    return format_hits_summary(evaluation.hits, result, critical_text, format_glitch(evaluation))
