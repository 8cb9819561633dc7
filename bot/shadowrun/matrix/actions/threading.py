"""The interface of /thread, and the roll that raises a complex form's rating."""

from abc import abstractmethod
from typing import NamedTuple

from msgspec import field

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.table.rolls import Roll
from bot.table.state import Table
from bot.table.visibility import Participant

TECHNOMANCER_INDEX = 0


class ThreadingRoll(SecondaryDamageRoll, frozen=True, tag="shadowrun.threading"):
    base_rating: int = field(name="rating")  # The complex form's rating before threading.
    sustained_form: SustainedSpell | None = field(name="held", default=None)

    def get_role(self, subroll_index: int) -> SubrollRole:
        if subroll_index == TECHNOMANCER_INDEX:
            return SubrollRole.THREADING
        return super().get_role(subroll_index)


class ThreadingOptions(NamedTuple):
    form_name: str
    level: int | None
    target_name: str | None
    max_hits: int | None
    modifier: int
    use_edge: bool


class ThreadingRules(EditionStrategy):
    module_name = "actions.threading"

    @abstractmethod
    def list_form_names(self, sheet: Sheet) -> list[str]:
        """Return the names of the complex forms that `sheet` can thread."""

    @abstractmethod
    def thread_form(self, table: Table, participant: Participant, options: ThreadingOptions) -> Roll:
        """Roll the threading test and resist the fading. Raise `UserError` for another edition's option."""


def get_technomancer_model(table: Table, participant: Participant) -> CharacterModel:
    model = get_actor_model(table, participant, "thread")
    if not model.sheet.is_technomancer:
        raise UserError(f"{participant.name} has no Resonance, and only a technomancer can thread.")
    return model
