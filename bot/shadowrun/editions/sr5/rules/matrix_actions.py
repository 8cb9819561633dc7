"""The catalogue of Matrix actions and IC attacks."""

from enum import StrEnum
from functools import cache

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.initiative.rules.combatant import ActionType

MAX_MARKS = 3
CONVERGENCE_SCORE = 40
CONVERGENCE_DAMAGE = 12
DAMAGE_PER_MARK = 2


class MatrixEffect(StrEnum):
    """What an action does when it succeeds."""

    MARK = "mark"
    ERASE_MARK = "erase mark"
    DAMAGE = "damage"  # Attack + net hits + `DAMAGE_PER_MARK` for each mark.
    HALF_NET_DAMAGE = "half net damage"
    UNRESISTED_DAMAGE = "unresisted damage"  # One box for each net hit.
    BIOFEEDBACK = "biofeedback"  # With the damage value of `DAMAGE`.
    STUN_BIOFEEDBACK = "stun biofeedback"
    LINK_LOCK = "link-lock"
    LINK_LOCK_OR_MARK = "link-lock or mark"
    REDUCE_ATTRIBUTE = "reduce attribute"
    LOCATE = "locate"
    REBOOT_TARGET = "reboot target"
    REBOOT = "reboot"
    JACK_OUT = "jack out"
    CHECK_OVERWATCH = "check overwatch"
    REDUCE_OVERWATCH = "reduce overwatch"  # One point for each net hit.
    ENTER_HOST = "enter host"
    LEAVE_HOST = "leave host"
    FULL_DEFENCE = "full defence"


class TargetUse(StrEnum):
    REQUIRED = "required"
    OPTIONAL = "optional"
    NONE = "none"


class MatrixAction(ValueObject, frozen=True):
    name: str
    skill: str = ""  # Empty for an IC attack, and for an action with no test.
    attribute: str = ""
    limit: LimitType | None = None  # None if the action has no test.
    action_type: ActionType = ActionType.COMPLEX
    target_use: TargetUse = TargetUse.REQUIRED
    defence: tuple[str, ...] = ()  # The ratings that the target rolls.
    defence_dice: int = 0  # A fixed opposing pool, for an action with no target.
    is_defended_only_if_silent: bool = False
    required_marks: int = 0
    needs_marks_on_owner: bool = False
    needs_unmarked_actor: bool = False
    # If set, the `marks` option selects the action type, and is the number of marks required.
    action_types_by_marks: tuple[ActionType, ...] = ()
    effects: tuple[MatrixEffect, ...] = ()
    reduced_attribute: str = ""
    net_hits_per_fact: int = 0
    note: str = ""  # The part of a success that is left to the table.
    is_ic_attack: bool = False
    is_interrupt: bool = False

    @property
    def is_illegal(self) -> bool:
        """Whether the defender's hits raise the Overwatch Score, and a failure has consequences."""
        return self.limit in (LimitType.ATTACK, LimitType.SLEAZE)

    @property
    def accepts_marks(self) -> bool:
        return bool(self.action_types_by_marks) or (
            MatrixEffect.MARK in self.effects and not self.is_ic_attack
        )


@cache
def load_matrix_actions() -> dict[str, MatrixAction]:
    return {
        name: msgspec.convert({"name": name, **fields}, MatrixAction)
        for name, fields in Edition.SR5.read_toml("matrix_actions").items()
    }
