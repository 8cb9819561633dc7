"""The stages of an attack against one target."""

from enum import Enum, auto


class AttackStage(Enum):
    DEFEND = auto()
    RESIST = auto()
    MISSED = auto()
    DEALT = auto()


PENDING_STAGES = (AttackStage.DEFEND, AttackStage.RESIST)
