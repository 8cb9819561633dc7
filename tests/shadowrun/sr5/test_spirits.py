import pytest

from bot.shadowrun.characters.parse.stat_blocks.reader import read_stat_block
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState, Presence
from bot.shadowrun.characters.rules.damage import BODY_TRACKS, compute_track_size
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats


def parse_sheet(text):
    return read_stat_block(text, Sheet(edition=Edition.SR5)).sheet


def compute_initiative(sheet, presence=Presence.PHYSICAL):
    stats = compute_initiative_stats(CharacterModel(sheet, CharacterState(presence=presence)))
    return stats.initiative, stats.dice_count


@pytest.mark.parametrize(
    ("text", "expected_ratings", "expected_initiative"),
    [
        ("fire spirit 6", [7, 8, 9, 4, 6, 7, 3], 15),
        ("air spirit 2", [1, 5, 6, 1, 2, 2, 1], 8),
        ("beasts spirit 5", [7, 6, 5, 7, 5, 5, 3], 10),
        ("earth spirit 5", [9, 3, 4, 9, 4, 5, 3], 9),
        ("man spirit 5", [6, 5, 7, 3, 5, 6, 3], 12),
        ("water spirit 5", [5, 6, 7, 5, 5, 5, 3], 12),
    ],
)
def test_spirit_type_sets_ratings(text, expected_ratings, expected_initiative):
    sheet = parse_sheet(text)
    stats = ("Body", "Agility", "Reaction", "Strength", "Logic", "Intuition", "Edge")
    assert [sheet.ratings[stat] for stat in stats] == expected_ratings
    assert compute_initiative(sheet) == (expected_initiative, 2)
    assert sheet.ratings.keys().isdisjoint(sheet.stat_table.excluded_stats)


def test_fire_spirit_tracks_and_astral_initiative():
    sheet = parse_sheet("Spirit of Fire (Force 6)")
    assert [compute_track_size(sheet, track) for track in BODY_TRACKS] == [12, 11]
    assert compute_initiative(sheet, Presence.ASTRAL) == (12, 3)


@pytest.mark.parametrize(
    ("type_name", "expected_ratings", "expected_initiative", "expected_power"),
    [
        ("courier", [4, 7, 5, 6], 9, "Cookie"),
        ("crack", [4, 7, 6, 5], 10, "Suppression"),
        ("data", [3, 4, 8, 5], 12, "Camouflage"),
        ("fault", [7, 4, 5, 6], 9, "Electron Storm"),
        ("machine", [5, 4, 7, 6], 11, "Diagnostics"),
    ],
)
def test_sprite_type_sets_ratings(type_name, expected_ratings, expected_initiative, expected_power):
    sheet = parse_sheet(f"{type_name} sprite 4")
    assert [
        sheet.ratings[stat] for stat in ("Attack", "Sleaze", "Data Processing", "Firewall")
    ] == expected_ratings
    assert compute_initiative(sheet) == (expected_initiative, 4)
    assert (sheet.powers[0].name, sheet.get_skill("Computer").rating) == (expected_power, 4)


async def test_sprite_requires_a_type(sr5_gm):
    assert "Give the sprite's type too" in (await sr5_gm("/character create name:Pip stats:sprite 4")).text


async def test_spirit_and_sprite_join_a_fight(sr5_gm):
    await sr5_gm("/init add name:Blaze stats:fire spirit 6")
    await sr5_gm("/init add name:Pip stats:fault sprite 4")
    assert "15 + 2d6" in await sr5_gm.get_sheet_text("/character show character:Blaze")
    assert "9 + 4d6" in await sr5_gm.get_sheet_text("/character show character:Pip")
