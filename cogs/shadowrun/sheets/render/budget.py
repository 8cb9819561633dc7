"""/character budget: a sheet's cost at character creation."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.sheets.formatting import BudgetFormatter
from cogs.ui.markdown import escape_markdown
from cogs.ui.reply import Colour, Reply

_COLOUR_BY_VALIDITY = {True: Colour.SUCCESS, False: Colour.GLITCH, None: Colour.DEFAULT}


def render_budget(name: str, model: CharacterModel) -> Reply:
    report = BudgetFormatter.load(model.sheet.edition).format_budget(model)
    lines = [escape_markdown(line, 600) for line in report.lines]
    if report.hint:
        lines.append(report.hint)
    title = f"{escape_markdown(name, 200)} · {report.summary}"
    return Reply(title, lines, _COLOUR_BY_VALIDITY[report.is_valid])
