"""Fifth edition's glitches and Edge."""

from bot.shadowrun.dice.rules.dice_rules import DiceRules, EdgeUse, Glitch

EDGE_USE_LABELS = {
    EdgeUse.BEFORE: "Push the Limit before the roll",
    EdgeUse.LONG_SHOT: "Push the Limit",
    EdgeUse.REROLL: "Second Chance",
    EdgeUse.DICE: "Push the Limit",
    EdgeUse.NEGATE: "Close Call",
}


class Sr5DiceRules(DiceRules):
    edge_use_labels = EDGE_USE_LABELS
    edge_result_labels = EDGE_USE_LABELS | {EdgeUse.BEFORE: "Push the Limit"}
    summary_lines = (
        "Limits cap hits: the skill's usual one, or `pool:12 [5]`",
        "Glitch: ones on more than half the dice",
        "Edge: Push the Limit, Second Chance, Close Call",
    )
    burn_description = "Not Dead Yet escapes death. Smackdown succeeds with 4 net hits, whatever the limit."
    has_long_shot = False

    def compute_min_glitch_ones(self, dice_count: int) -> int:
        """A glitch is ones on more than half the dice."""
        return dice_count // 2 + 1

    def resolve_glitch(self, edge_use: EdgeUse | None, initial_hits: int) -> Glitch:
        """Close Call reduces a glitch by one step. A critical glitch stays critical after Second Chance."""
        if edge_use is EdgeUse.NEGATE:
            return Glitch.NONE if initial_hits else Glitch.ORDINARY
        if edge_use is EdgeUse.REROLL and not initial_hits:
            return Glitch.CRITICAL
        return Glitch.ROLLED


STRATEGY = Sr5DiceRules()
