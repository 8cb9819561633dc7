"""Views of a table's rule set, which is public."""

from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.actions.presets import Preset
from bot.shadowrun.dice.rules.editions import Edition
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class PresetView(View, frozen=True):
    name: str


def project_preset(row: Preset, table: Table, viewer: Viewer) -> PresetView:
    return PresetView(row.name)


def project_edition(table: Table) -> Edition:
    return presets.get_edition(table)


def project_thresholds(table: Table, is_extended: bool) -> dict[str, int]:
    """Return the threshold of each difficulty, by name."""
    rules = presets.get_rule_set(table)
    thresholds = rules.extended_thresholds if is_extended else rules.thresholds
    return dict(zip(rules.difficulties, thresholds, strict=True))
