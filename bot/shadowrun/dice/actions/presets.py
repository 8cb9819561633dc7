"""Reads a table's rule set."""

from bot.core import validation
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.rulesets import RULE_SETS, RuleSet
from bot.table.rows import Row
from bot.table.state import Table

DEFAULT_PRESET = "house"


class Preset(Row, frozen=True, tag="shadowrun.preset"):
    name: str

    is_setting = True

    def validate_import(self, table: Table) -> None:
        validation.validate_choice("rule set", self.name, RULE_SETS)


def get_preset_name(table: Table) -> str:
    preset = table.find_row(Preset)
    return preset.name if preset else DEFAULT_PRESET


def get_rule_set(table: Table) -> RuleSet:
    return RULE_SETS[get_preset_name(table)]


def get_edition(table: Table) -> Edition:
    return get_rule_set(table).edition
