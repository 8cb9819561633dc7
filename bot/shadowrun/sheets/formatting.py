"""The interface through which an edition reports a sheet's cost at character creation."""

from abc import abstractmethod
from typing import NamedTuple

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.dice.rules.editions import EditionStrategy


class BudgetReport(NamedTuple):
    summary: str
    lines: list[str]  # Plain text, which may include user input.
    is_valid: bool | None = None  # None if the sheet was not checked.
    hint: str = ""  # Markdown, with no user input.


class BudgetFormatter(EditionStrategy):
    module_name = "formatting.budget"

    @abstractmethod
    def format_budget(self, model: CharacterModel) -> BudgetReport: ...
