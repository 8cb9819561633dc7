"""Link-lock forbids any change of mode, in AR too."""

from bot.core.errors import UserError
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.editions.sr5.actions import matrix_state
from bot.shadowrun.matrix.actions.modes import ModeRules
from bot.table.state import Table
from bot.table.visibility import Participant


class Sr5ModeRules(ModeRules):
    device_stat = Stat.DATA_PROCESSING

    def validate_not_locked(self, table: Table, participant: Participant) -> None:
        if matrix_state.find_link_locker(table, participant):
            raise UserError(
                f"{participant.name} is link-locked, and cannot change mode. "
                "/matrix action:Jack Out tries to break the lock."
            )


STRATEGY = Sr5ModeRules()
