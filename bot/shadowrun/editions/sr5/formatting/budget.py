"""The reply to /character budget. Characters are created by priorities, which a sheet does not record."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.sheets.formatting import BudgetFormatter, BudgetReport


class Sr5BudgetFormatter(BudgetFormatter):
    def format_budget(self, model: CharacterModel) -> BudgetReport:
        lines = ["Fifth edition creates a character by priorities, which I do not check."]
        return BudgetReport("not checked", lines, hint="`/character advance` prices improvements in karma.")


STRATEGY = Sr5BudgetFormatter()
