"""The terms that differ between spirits and sprites."""

from typing import NamedTuple

from bot.shadowrun.characters.rules.sheet import CharacterType


class ConjuringLabels(NamedTuple):
    service: str
    bound: str
    option: str


CONJURING_LABELS = {
    CharacterType.SPIRIT: ConjuringLabels("service", "bound", "power"),
    CharacterType.SPRITE: ConjuringLabels("task", "registered", "form"),
}
