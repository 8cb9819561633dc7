import pytest
from msgspec.structs import replace

from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.damage import DamageTracks, Track
from bot.shadowrun.characters.rules.sheet import MissingStatError, Quality, Sheet
from bot.shadowrun.editions.sr4.rules.budget import BuildLimit, compute_budget
from tests.shadowrun.stats import parse_stats


def build_sheet(stats, *qualities):
    return replace(parse_stats(stats, Sheet()), qualities=qualities)


SHEET = build_sheet("body 5, willpower 3")


def test_track_size_is_eight_plus_half_attribute_rounded_up():
    assert [damage.compute_track_size(SHEET, track) for track in damage.BODY_TRACKS] == [11, 10]


@pytest.mark.parametrize(
    ("physical", "stun", "expected_modifier"), [(2, 2, 0), (3, 0, -1), (5, 3, -2), (6, 9, -5), (15, 0, -3)]
)
def test_wound_modifier_is_computed_per_track(physical, stun, expected_modifier):
    assert damage.compute_wound_modifier(SHEET, DamageTracks(physical, stun)) == expected_modifier


@pytest.mark.parametrize(
    ("quality", "expected_modifier"),
    [
        (Quality("High Pain Tolerance 2"), -1),
        (Quality("high pain tolerance", cost=10), -1),
        (Quality("Low Pain Tolerance"), -5),
    ],
)
def test_pain_tolerance_changes_wound_modifier(quality, expected_modifier):
    assert (
        damage.compute_wound_modifier(build_sheet("body 5, wil 3", quality), DamageTracks(6, 4))
        == expected_modifier
    )


def test_excess_stun_becomes_physical():
    tracks = damage.add_boxes(SHEET, DamageTracks(1, 8), 5, Track.STUN)
    assert (tracks, damage.is_conscious(SHEET, tracks)) == (DamageTracks(4, 10), False)


def test_exceeding_overflow_is_fatal_and_escape_death_reverts_it():
    assert not damage.is_dead(SHEET, damage.add_boxes(SHEET, DamageTracks(), 16, Track.PHYSICAL))
    fatal_damage = damage.add_boxes(SHEET, DamageTracks(), 40, Track.PHYSICAL)
    assert damage.is_dead(SHEET, fatal_damage)
    assert damage.escape_death(SHEET, fatal_damage) == DamageTracks(11)


def test_track_attribute_is_required_only_above_base_boxes():
    assert damage.add_boxes(Sheet(), DamageTracks(), 8, Track.STUN) == DamageTracks(0, 8)
    with pytest.raises(MissingStatError, match="Willpower"):
        damage.add_boxes(Sheet(), DamageTracks(0, 8), 1, Track.STUN)


def test_budget_lists_cost_by_category():
    stats = (
        "ork, body 6, agility 6 (8), reaction 3, strength 3, charisma 2, intuition 3, logic 1, willpower 3, "
        "edge 3, pistols 5 (revolvers), stealth group 2, palming 3, street gangs 6, street clubs 6, "
        "language Japanese 2, language English native, money 52,000, spells 2, contacts 7"
    )
    budget = compute_budget(build_sheet(stats, Quality("Guts", cost=5), Quality("SINner", True, 10)))
    assert budget.costs_by_category == {
        "Metatype": 20,
        "Attributes": 155,
        "Edge": 20,
        "Active skills": 24,
        "Specialisations": 2,
        "Skill groups": 20,
        "Knowledge and languages": 4,
        "Positive qualities": 5,
        "Negative qualities": -10,
        "Money": 11,
        "Spells": 6,
        "Contacts": 7,
    }
    assert (budget.total, budget.violations) == (264, [])


def test_budget_reports_every_violated_limit():
    stats = (
        "troll, body 10, agility 5, reaction 6, logic 6, pistols 6, blades 5, stealth group 5, money 255000"
    )
    budget = compute_budget(build_sheet(stats, Quality("A", cost=40), Quality("B", True, 36)))
    assert {limit for limit, _ in budget.violations} == set(BuildLimit)
    assert dict(budget.violations)[BuildLimit.ATTRIBUTE_RANGE] == ("Logic",)


@pytest.mark.parametrize(
    ("quality", "stats", "expected_total", "expected_violations"),
    [
        ("Exceptional Attribute: AGI", "agility 7", 75, []),
        ("Exceptional Attribute (Agility)", "agility 6, body 6", 115, []),
        ("exceptional attribute", "body 7", 75, []),
        ("Exceptional Attribute: AGI", "body 7", 75, [BuildLimit.ATTRIBUTE_RANGE]),
        ("Lucky", "edge 8", 75, []),
        ("Lucky", "edge 9", 85, [BuildLimit.ATTRIBUTE_RANGE]),
        ("Aptitude: Pistols", "pistols 7", 32, []),
        ("Aptitude: Blades", "pistols 7", 32, [BuildLimit.SKILL_RATINGS]),
    ],
)
def test_exceptional_attribute_lucky_and_aptitude_each_raise_one_maximum(
    quality, stats, expected_total, expected_violations
):
    budget = compute_budget(build_sheet(stats, Quality(quality)))
    assert (budget.total, [limit for limit, _ in budget.violations]) == (expected_total, expected_violations)
