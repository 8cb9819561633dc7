"""The sheets of hosts and IC. A sheet's Device Rating is the host's rating."""

from enum import StrEnum

from bot.shadowrun.characters.rules.sheet import HOST_METATYPE, IC_METATYPE, CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition

MAX_HOST_RATING = 12
MATRIX_ATTRIBUTES = (Stat.ATTACK, Stat.SLEAZE, Stat.DATA_PROCESSING, Stat.FIREWALL)


class IcType(StrEnum):
    """The types of IC, in the order in which a host launches them by default."""

    PATROL = "Patrol"
    PROBE = "Probe"
    KILLER = "Killer"
    TRACK = "Track"
    TAR_BABY = "Tar Baby"
    ACID = "Acid"
    BINDER = "Binder"
    JAMMER = "Jammer"
    MARKER = "Marker"
    BLASTER = "Blaster"
    SPARKY = "Sparky"
    BLACK = "Black"

    @property
    def metatype(self) -> str:
        return f"{self} {IC_METATYPE}"


def build_host_sheet(rating: int) -> Sheet:
    """Return a host whose `MATRIX_ATTRIBUTES` are `rating` + 0, 1, 2 and 3, in that order."""
    attributes = {stat: rating + offset for offset, stat in enumerate(MATRIX_ATTRIBUTES)}
    return _build_software_sheet(HOST_METATYPE, {Stat.DEVICE_RATING: rating, **attributes})


def build_ic_sheet(ic_type: IcType, host_sheet: Sheet) -> Sheet:
    """Return IC with the rating and Matrix attributes of `host_sheet`."""
    stats = (Stat.DEVICE_RATING, *MATRIX_ATTRIBUTES)
    return _build_software_sheet(ic_type.metatype, {stat: host_sheet.get_rating(stat) for stat in stats})


def build_agent_sheet(rating: int) -> Sheet:
    """Return an agent. Its Attack and Sleaze are those of the deck that runs it, so the user adds them."""
    return _build_software_sheet("Agent", {Stat.PILOT: rating})


def find_ic_type(sheet: Sheet) -> IcType | None:
    return next((ic_type for ic_type in IcType if ic_type.metatype == sheet.metatype), None)


def _build_software_sheet(metatype: str, ratings: dict[Stat, int]) -> Sheet:
    return Sheet(
        metatype=metatype,
        character_type=CharacterType.SOFTWARE,
        ratings={stat.value: rating for stat, rating in ratings.items()},
        edition=Edition.SR5,
    )
