"""The interface for the parts of a stat block whose logic differs by edition."""

from abc import abstractmethod

from bot.shadowrun.characters.parse.stat_blocks.draft import ArmorPiece, Draft
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.dice.rules.editions import EditionStrategy


class StatBlockRules(EditionStrategy):
    module_name = "parse.stat_blocks"

    @abstractmethod
    def apply_total_armor(self, draft: Draft, entry: Entry) -> None:
        """Set the armour ratings that `entry` states as the total."""

    @abstractmethod
    def parse_armor_piece(self, draft: Draft, entry: Entry, name: str) -> ArmorPiece | None:
        """Return the piece called `name` with the ratings that `entry` prints, or None if it prints none."""

    @abstractmethod
    def complete_weapon(self, draft: Draft, entry: Entry, weapon: Weapon, fields: dict[str, str]) -> Weapon:
        """Return `weapon` with the effect of its smartgun or sight, where `fields` do not include it."""

    def apply_own_entry(self, draft: Draft, entry: Entry) -> bool:
        """Apply an entry that only this edition has. Return False if `entry` is not one."""
        return False

    @abstractmethod
    def reconcile_figures(self, draft: Draft, entries: list[Entry], before: Sheet) -> None:
        """Check or adjust the edition's derived figures. `before` is the sheet before `entries` applied."""
