"""Damage tracks, wound modifiers and healing."""

import re
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.sheet import CharacterType, MissingStatError, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.track_rules import load_track_rules
from bot.shadowrun.dice.rules.rulesets import RuleSet

BASE_BOXES = 8
WOUND_STEP = 3
MAX_STABILISATION_ATTEMPTS = 50  # Later attempts are not counted.
PAIN_TOLERANCE_COST = 5  # Build points for each rating point.


class Track(StrEnum):
    PHYSICAL = "physical"
    STUN = "stun"
    MATRIX = "matrix"

    @property
    def attribute(self) -> str:
        """The attribute that sizes one of `BODY_TRACKS`."""
        return _ATTRIBUTE_BY_TRACK[self]


_ATTRIBUTE_BY_TRACK = {Track.PHYSICAL: Stat.BODY, Track.STUN: Stat.WILLPOWER}
BODY_TRACKS = (Track.PHYSICAL, Track.STUN)


class HealingMethod(StrEnum):
    REST = "rest"
    FIRST_AID = "first aid"
    MAGIC = "magic"


class DamageTracks(ValueObject, frozen=True):
    physical: int = 0  # Includes overflow.
    stun: int = 0
    # Methods used since the latest damage.
    treatments: tuple[HealingMethod, ...] = field(name="treated", default=())
    drain_boxes: int = field(name="drained", default=0)  # Physical boxes from drain, which magic cannot heal.
    matrix: int = 0
    is_stabilised: bool = False  # Until the next Physical damage.
    stabilisation_attempts: Annotated[int, Meta(ge=0, le=MAX_STABILISATION_ATTEMPTS)] = 0

    def __bool__(self) -> bool:
        return self.physical + self.stun + self.matrix > 0

    def get_boxes(self, track: Track) -> int:
        if track is Track.PHYSICAL:
            return self.physical
        return self.stun if track is Track.STUN else self.matrix


class DamageAmount(NamedTuple):
    """A number of boxes to apply to a track."""

    value: int
    track: Track


class PainTolerance(NamedTuple):
    boxes_ignored: int = 0
    wound_step: int = 0  # Added to WOUND_STEP.


def list_track_attributes(sheet: Sheet, track: Track) -> tuple[str, ...]:
    """Return the attributes that size `track`. A grunt's single track uses both Body and Willpower."""
    if track is Track.MATRIX:
        return (load_track_rules(sheet.edition).matrix_attribute,)
    if is_grunt(sheet):
        return tuple(body_track.attribute for body_track in BODY_TRACKS)
    return (track.attribute,)


def compute_track_size(sheet: Sheet, track: Track) -> int | None:
    """Return the base, bonuses and half the highest attribute, rounded up; None if one is missing."""
    ratings = []
    for name in list_track_attributes(sheet, track):
        rating = sheet.find_rating(name)
        if rating is None:
            return None
        ratings.append(rating)
    size = _get_base_boxes(sheet, track) + (max(ratings) + 1) // 2
    if track is Track.PHYSICAL:
        size += sheet.bonuses.physical
    elif track is Track.STUN:
        size += sheet.bonuses.stun
    return max(1, size)


def _get_base_boxes(sheet: Sheet, track: Track) -> int:
    if sheet.is_vehicle and track is Track.PHYSICAL:
        return load_track_rules(sheet.edition).drone_base_boxes
    return BASE_BOXES


def resolve_damage_track(sheet: Sheet, track: Track) -> Track:
    """Return the track that receives damage of type `track`. A grunt's single track is stored as Physical."""
    if track is Track.MATRIX and not sheet.is_technomancer:
        return track
    if is_grunt(sheet):
        return Track.PHYSICAL
    return Track.STUN if track is Track.MATRIX else track


def list_tracks(sheet: Sheet) -> list[Track]:
    if sheet.is_software:
        return [] if sheet.is_host else [Track.MATRIX]
    tracks = [track for track in Track if resolve_damage_track(sheet, track) is track]
    return [
        track
        for track in tracks
        if not (track is Track.STUN and sheet.is_vehicle)
        and (track in BODY_TRACKS or compute_track_size(sheet, track))
    ]


def is_grunt(sheet: Sheet) -> bool:
    return bool(sheet.squad_id) and not sheet.is_vehicle


def is_crashed(sheet: Sheet, damage: DamageTracks) -> bool:
    return bool(damage.matrix) and damage.matrix >= (
        compute_track_size(sheet, Track.MATRIX) or BASE_BOXES + 1
    )


def compute_overflow_size(sheet: Sheet) -> int:
    return 0 if sheet.is_vehicle else max(0, sheet.get_rating(Stat.BODY) + sheet.bonuses.overflow)


def compute_pain_tolerance(sheet: Sheet) -> PainTolerance:
    """Return the effect of High and Low Pain Tolerance. High's rating comes from its name, or its cost."""
    boxes_ignored = 0
    wound_step = 0
    for quality in sheet.qualities:
        name = quality.name.casefold()
        if name.startswith("high pain tolerance"):
            match = re.search(r"[0-9]+", name)
            boxes_ignored = int(match[0]) if match else max(1, quality.cost // PAIN_TOLERANCE_COST)
        elif name.startswith("low pain tolerance"):
            wound_step = -1
    return PainTolerance(boxes_ignored, wound_step)


def compute_wound_modifier(sheet: Sheet, damage: DamageTracks) -> int:
    """Return -1 per 3 full boxes, counted per track and adjusted for pain tolerance and bonuses."""
    if not damage:
        return 0
    tolerance = compute_pain_tolerance(sheet)
    boxes_ignored = tolerance.boxes_ignored + sheet.bonuses.boxes_ignored
    step = max(1, WOUND_STEP + tolerance.wound_step + sheet.bonuses.wound_step)
    box_counts = (
        min(damage.get_boxes(track), compute_track_size(sheet, track) or damage.get_boxes(track))
        for track in BODY_TRACKS
    )
    return -sum(max(0, boxes - boxes_ignored) // step for boxes in box_counts)


def is_conscious(sheet: Sheet, damage: DamageTracks) -> bool:
    """Return False if a body track is full or a machine has crashed. A person's crash does not count."""
    if not damage:
        return True
    if is_crashed(sheet, damage) and (sheet.is_software or sheet.is_vehicle):
        return False
    return all(
        damage.get_boxes(track) < (compute_track_size(sheet, track) or BASE_BOXES + 1)
        for track in BODY_TRACKS
    )


def is_dead(sheet: Sheet, damage: DamageTracks) -> bool:
    size = compute_track_size(sheet, Track.PHYSICAL)
    return size is not None and damage.physical > size + compute_overflow_size(sheet)


def is_bleeding(sheet: Sheet, damage: DamageTracks) -> bool:
    """Return whether the character is in overflow, and takes a box every Body minutes until stabilised."""
    if damage.is_stabilised or sheet.character_type is not CharacterType.LIVING:
        return False
    size = compute_track_size(sheet, Track.PHYSICAL)
    is_in_overflow = size is not None and damage.physical > size and not is_dead(sheet, damage)
    return is_in_overflow and load_track_rules(sheet.edition).overflow_bleeds


def add_boxes(sheet: Sheet, damage: DamageTracks, boxes: int, track: Track) -> DamageTracks:
    """Return `damage` with `boxes` added to `track`. Excess Stun becomes Physical.

    Raise `MissingStatError` if the track's size is unknown and the total exceeds its base boxes.
    """
    if not boxes or sheet.is_host:
        return damage
    is_physical_damage = track is Track.PHYSICAL
    track = resolve_damage_track(sheet, track)
    total = damage.get_boxes(track) + boxes
    size = compute_track_size(sheet, track)
    if size is None:
        if total > _get_base_boxes(sheet, track):
            raise MissingStatError(
                next(name for name in list_track_attributes(sheet, track) if not sheet.has_rating(name))
            )
    elif track is Track.MATRIX or sheet.is_vehicle:
        total = min(total, size)
    elif sheet.squad_id and total >= size:
        # A grunt has no overflow: the attack that fills the track determines whether they die.
        is_fatal = is_dead(sheet, damage) or (is_physical_damage and boxes > sheet.get_rating(Stat.BODY))
        total = size + compute_overflow_size(sheet) + 1 if is_fatal else size
    elif track is Track.PHYSICAL:
        total = min(total, size + compute_overflow_size(sheet) + 1)
        if not is_bleeding(sheet, damage):
            damage = replace(damage, is_stabilised=False, stabilisation_attempts=0)
    elif total > size:
        physical_boxes = (total - size) // load_track_rules(sheet.edition).excess_stun_per_box
        treatments = damage.treatments if damage.stun >= size else ()
        return add_boxes(
            sheet, replace(damage, stun=size, treatments=treatments), physical_boxes, Track.PHYSICAL
        )
    treatments = damage.treatments if track is Track.MATRIX else ()
    return replace(damage, treatments=treatments, **{track.value: total})


def mark_as_drain(before: DamageTracks, after: DamageTracks) -> DamageTracks:
    """Return `after` with the damage added since `before` recorded as drain.

    Ruling: drain does not reset `treatments`, or a magician could heal themselves repeatedly.
    """
    drain_boxes = before.drain_boxes + after.physical - before.physical
    return replace(after, treatments=before.treatments if before else (), drain_boxes=drain_boxes)


def can_treat(damage: DamageTracks, method: HealingMethod, rules: RuleSet) -> bool:
    """Return whether `method` is allowed. If `rules` limit treatment, each works once, none after magic."""
    if method is HealingMethod.REST or not rules.wounds_are_treated_once:
        return True
    return method not in damage.treatments and HealingMethod.MAGIC not in damage.treatments


def heal_boxes(damage: DamageTracks, boxes: int, track: Track, method: HealingMethod) -> DamageTracks:
    treatments = tuple(
        treatment for treatment in HealingMethod if treatment is method or treatment in damage.treatments
    )
    healed = replace(damage, treatments=treatments, **{track.value: max(0, damage.get_boxes(track) - boxes)})
    return replace(healed, drain_boxes=min(healed.drain_boxes, healed.physical))


def revert_healing(sheet: Sheet, damage: DamageTracks, boxes: int) -> DamageTracks:
    """Restore the Physical `boxes` of an interrupted Heal. They are not a new wound and kill no grunt."""
    physical = damage.physical + boxes
    if size := compute_track_size(sheet, Track.PHYSICAL):
        maximum = size if sheet.squad_id else size + compute_overflow_size(sheet) + 1
        physical = min(physical, max(maximum, damage.physical))
    treatments = tuple(method for method in damage.treatments if method is not HealingMethod.MAGIC)
    return replace(damage, physical=physical, treatments=treatments)


def escape_death(sheet: Sheet, damage: DamageTracks) -> DamageTracks:
    """Return `damage` after burning Edge: a dead character is left unconscious with a full Physical track."""
    if not is_dead(sheet, damage):
        return damage
    return replace(damage, physical=compute_track_size(sheet, Track.PHYSICAL))
