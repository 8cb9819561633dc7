"""The figures in which the editions' damage tracks differ."""

from functools import cache

import msgspec

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.sheet import Bonuses
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition


class TrackRules(ValueObject, frozen=True):
    matrix_attribute: Stat
    excess_stun_per_box: int  # The boxes of excess Stun that make one Physical box.
    drone_base_boxes: int
    vehicle_base_boxes: int
    overflow_bleeds: bool
    crashed_device_status: str  # The status of a device with a full Matrix track.

    def build_vehicle_bonuses(self, is_drone: bool) -> Bonuses:
        """Return a vehicle sheet's bonuses. Without them, its Physical track has the size of a drone's."""
        return Bonuses(physical=0 if is_drone else self.vehicle_base_boxes - self.drone_base_boxes)


@cache
def load_track_rules(edition: Edition) -> TrackRules:
    return msgspec.convert(edition.read_toml("tracks"), TrackRules)
