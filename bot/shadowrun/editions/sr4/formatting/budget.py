"""A sheet's cost in build points, as text."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.metatypes import METATYPES
from bot.shadowrun.editions.sr4.rules.budget import MAX_BUILD_POINTS, BuildLimit, compute_budget
from bot.shadowrun.sheets.formatting import BudgetFormatter, BudgetReport

_SPENDING_HINT = "Add the rest with `/character set stats:money 50000, spells 4, contacts 10`."
BUILD_LIMIT_MESSAGES = {
    BuildLimit.TOTAL: f"The total is over {MAX_BUILD_POINTS} BP",
    BuildLimit.ATTRIBUTE_POINTS: "Attributes cost more than 200 BP",
    BuildLimit.ATTRIBUTE_RANGE: "Outside the metatype's minimum and maximum",
    BuildLimit.ONE_AT_MAXIMUM: "More than one attribute is at its maximum",
    BuildLimit.SKILL_RATINGS: "Skills allow one at 6 or two at 5, and the rest at 4",
    BuildLimit.GROUP_RATING: "A skill group is above 4",
    BuildLimit.POSITIVE_QUALITIES: "Positive qualities cost more than 35 BP",
    BuildLimit.NEGATIVE_QUALITIES: "Negative qualities give more than 35 BP",
    BuildLimit.MONEY: "Money costs more than 50 BP",
}


class Sr4BudgetFormatter(BudgetFormatter):
    def format_budget(self, model: CharacterModel) -> BudgetReport:
        sheet = model.sheet
        budget = compute_budget(sheet, model.state.edge_burnt)
        lines = [f"{category}: {points}" for category, points in budget.costs_by_category.items() if points]
        lines.append("")
        for limit, stat_names in budget.violations:
            warning = f"⚠️ {BUILD_LIMIT_MESSAGES[limit]}"
            lines.append(f"{warning}: {', '.join(stat_names)}" if stat_names else warning)
        if not budget.violations:
            lines.append(f"No cap is broken, and {MAX_BUILD_POINTS - budget.total} BP are left.")
        if sheet.metatype not in METATYPES:
            lines.append(f"{sheet.metatype or 'A sheet with no metatype'} is priced as a human.")
        hint = "" if sheet.spending else _SPENDING_HINT
        return BudgetReport(f"{budget.total}/{MAX_BUILD_POINTS} BP", lines, not budget.violations, hint)


STRATEGY = Sr4BudgetFormatter()
