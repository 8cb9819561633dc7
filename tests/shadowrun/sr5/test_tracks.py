import pytest
from msgspec.structs import replace

from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.damage import DamageTracks, Track
from bot.shadowrun.characters.rules.sheet import CharacterType, MissingStatError, Sheet
from bot.shadowrun.characters.rules.track_rules import load_track_rules
from bot.shadowrun.dice.rules.editions import Edition

RUNNER = Sheet(ratings={"Body": 4, "Willpower": 1}, edition=Edition.SR5)
GRUNT = Sheet(ratings={"Body": 5, "Willpower": 3}, squad_id=1, edition=Edition.SR5)
DRONE = Sheet(ratings={"Body": 4, "Pilot": 3}, character_type=CharacterType.VEHICLE, edition=Edition.SR5)


@pytest.mark.parametrize(("stun", "expected_physical"), [(9, 0), (10, 0), (11, 1), (12, 1), (13, 2)])
def test_two_excess_stun_boxes_make_one_physical(stun, expected_physical):
    tracks = damage.add_boxes(RUNNER, DamageTracks(), stun, Track.STUN)
    assert (tracks.stun, tracks.physical) == (9, expected_physical)


@pytest.mark.parametrize(
    ("boxes", "is_bleeding", "is_dead"),
    [(10, False, False), (11, True, False), (14, True, False), (15, False, True)],
)
def test_overflow_bleeds_until_it_exceeds_body(boxes, is_bleeding, is_dead):
    tracks = damage.add_boxes(RUNNER, DamageTracks(), boxes, Track.PHYSICAL)
    assert (damage.is_bleeding(RUNNER, tracks), damage.is_dead(RUNNER, tracks)) == (is_bleeding, is_dead)


def test_fourth_edition_does_not_bleed():
    assert not damage.is_bleeding(replace(RUNNER, edition=Edition.SR4), DamageTracks(12))


def test_new_damage_ends_stabilisation_and_bleeding_keeps_attempt_count():
    tracks = damage.add_boxes(RUNNER, DamageTracks(11, is_stabilised=True), 1, Track.PHYSICAL)
    assert damage.is_bleeding(RUNNER, tracks)
    tracks = damage.add_boxes(RUNNER, replace(tracks, stabilisation_attempts=2), 1, Track.PHYSICAL)
    assert tracks.stabilisation_attempts == 2


def test_grunt_has_one_track_and_no_overflow():
    assert damage.list_tracks(GRUNT) == [Track.PHYSICAL]
    assert damage.compute_track_size(GRUNT, Track.PHYSICAL) == 11
    tracks = damage.add_boxes(GRUNT, DamageTracks(), 14, Track.STUN)
    assert tracks.physical == 11 and not damage.is_conscious(GRUNT, tracks)
    assert not damage.is_bleeding(GRUNT, tracks)


@pytest.mark.parametrize(("is_drone", "expected_size"), [(True, 8), (False, 14)])
def test_vehicle_track_size(is_drone, expected_size):
    sheet = replace(DRONE, bonuses=load_track_rules(Edition.SR5).build_vehicle_bonuses(is_drone))
    assert damage.compute_track_size(sheet, Track.PHYSICAL) == expected_size


def test_drone_without_body_requires_it_above_six_boxes():
    with pytest.raises(MissingStatError, match="Body"):
        damage.add_boxes(replace(DRONE, ratings={"Pilot": 3}), DamageTracks(), 7, Track.PHYSICAL)


def test_matrix_track_uses_device_rating_or_pilot_and_has_no_wound_modifier():
    decker = RUNNER.with_rating("Device Rating", 5)
    assert damage.compute_track_size(decker, Track.MATRIX) == 11
    assert damage.compute_track_size(DRONE, Track.MATRIX) == 10
    tracks = damage.add_boxes(decker, DamageTracks(), 20, Track.MATRIX)
    assert tracks.matrix == 11 and damage.is_crashed(decker, tracks)
    assert damage.compute_wound_modifier(decker, tracks) == 0
