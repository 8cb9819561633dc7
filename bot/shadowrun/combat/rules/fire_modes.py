"""Fire modes and reloading."""

from functools import cache
from math import ceil

from msgspec import convert, field

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.weapons import Ammo, AmmoFeed, FireMode, Weapon, WeaponMode
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.rules.combatant import ActionType

SMARTLINK_DICE = 2
LASER_DICE = 1


class Shot(ValueObject, frozen=True):
    """The fire mode and ammunition of one attack."""

    fire_mode: FireMode = field(name="fire", default=FireMode.SINGLE)
    rounds_fired: int = field(name="rounds", default=1)
    ammo: Ammo = Ammo.REGULAR
    rounds_remaining: int = field(name="left", default=0)
    capacity: int = 0  # 0 if rounds are not tracked.
    is_recoil_known: bool = field(name="recoils", default=False)
    # Whether one action phase allows a second identical shot.
    is_repeatable: bool = field(name="repeats", default=False)


class FireModeSpec(ValueObject, frozen=True):
    """A fire mode. A burst's modifier is its rounds less 1, even if the weapon ran short of rounds."""

    label: str
    modes: tuple[WeaponMode, ...]  # The weapon needs at least one of these.
    round_count: int
    action: ActionType = ActionType.SIMPLE
    adds_damage: bool = False  # Whether the burst's modifier is added to the damage.
    defence_term: str = ""  # If set, the term that subtracts the burst's modifier from the defence pool.


@cache
def load_fire_modes(edition: Edition) -> dict[FireMode, FireModeSpec]:
    return convert(edition.read_toml("fire_modes"), dict[FireMode, FireModeSpec])


def list_allowed_fire_modes(weapon: Weapon, edition: Edition) -> list[FireMode]:
    """Return the fire modes of `weapon`. A gun with no modes on the sheet allows all of them."""
    if weapon.melee or weapon.blast:
        return [FireMode.SINGLE]
    return [
        fire_mode
        for fire_mode, spec in load_fire_modes(edition).items()
        if not weapon.modes or {*spec.modes} & {*weapon.modes}
    ]


def list_reload_actions(weapon: Weapon, missing_round_count: int, agility: int) -> list[ActionType]:
    """Return the actions needed to reload. A cylinder is assumed to have a speed loader."""
    match weapon.feed:
        case AmmoFeed.CLIP:
            return [
                ActionType.FREE if weapon.bonus >= SMARTLINK_DICE else ActionType.SIMPLE,
                ActionType.SIMPLE,
            ]
        case AmmoFeed.MAGAZINE:
            return [ActionType.COMPLEX] * ceil(missing_round_count / max(1, agility))
        case AmmoFeed.BREAK:
            return [ActionType.COMPLEX] * ceil(missing_round_count / 2)
    return [ActionType.COMPLEX]
