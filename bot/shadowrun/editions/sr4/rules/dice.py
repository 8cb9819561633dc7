"""Fourth edition's glitches and Edge."""

from bot.shadowrun.dice.rules.dice_rules import DiceRules, EdgeUse, Glitch

EDGE_USE_LABELS = {
    EdgeUse.BEFORE: "Edge before the roll",
    EdgeUse.LONG_SHOT: "Long Shot",
    EdgeUse.REROLL: "Reroll misses",
    EdgeUse.DICE: "Add Edge dice",
    EdgeUse.NEGATE: "Negate glitch",
}


class Sr4DiceRules(DiceRules):
    edge_use_labels = EDGE_USE_LABELS
    edge_result_labels = EDGE_USE_LABELS | {
        EdgeUse.REROLL: "Misses rerolled",
        EdgeUse.DICE: "Edge dice",
        EdgeUse.NEGATE: "Edge",
    }
    burn_description = "That escapes death, or takes a critical success."
    has_long_shot = True

    def compute_min_glitch_ones(self, dice_count: int) -> int:
        """A glitch is ones on at least half the dice."""
        return (dice_count + 1) // 2 or 1

    def resolve_glitch(self, edge_use: EdgeUse | None, initial_hits: int) -> Glitch:
        return Glitch.NONE if edge_use is EdgeUse.NEGATE else Glitch.ROLLED


STRATEGY = Sr4DiceRules()
