"""Data types for toxins. The rules that use them are in bot/shadowrun/combat."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.limits import MAX_RATING, Modifier, Name, Rating


class Vector(StrEnum):
    CONTACT = "contact"
    INGESTION = "ingestion"
    INHALATION = "inhalation"
    INJECTION = "injection"


class ToxinEffect(StrEnum):
    STUN = "stun"
    PHYSICAL = "physical"
    DISORIENTATION = "disorientation"
    NAUSEA = "nausea"
    PARALYSIS = "paralysis"


class Toxin(ValueObject, frozen=True):
    name: Name
    power: Rating
    vectors: Annotated[tuple[Vector, ...], Meta(min_length=1, max_length=len(Vector))]
    effects: Annotated[tuple[ToxinEffect, ...], Meta(max_length=len(ToxinEffect))]
    speed: Rating = 0  # The test is due when this many further Combat Turns have ended. 0 is Immediate.
    penetration: Modifier = 0  # 0 or negative. Lowers the rating of protective gear.
    note: Annotated[str, Meta(max_length=200)] = ""  # A rule that the bot does not apply.
    adds_net_hits: bool = False  # Whether an attack's net hits raise `power`.

    def with_net_hits(self, net_hits: int) -> Toxin:
        return replace(self, power=min(MAX_RATING, self.power + net_hits)) if self.adds_net_hits else self

    @property
    def deals_damage(self) -> bool:
        return ToxinEffect.STUN in self.effects or ToxinEffect.PHYSICAL in self.effects
