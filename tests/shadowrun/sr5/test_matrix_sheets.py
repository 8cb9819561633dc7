"""The sheets of decks, devices, living personas, hosts and IC."""

import pytest

from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState, Presence
from bot.shadowrun.characters.rules.damage import (
    DamageTracks,
    Track,
    add_boxes,
    compute_track_size,
    list_tracks,
)
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.magic import Focus, FocusKind
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.rules.hosts import MATRIX_ATTRIBUTES, IcType, find_ic_type
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats
from tests.shadowrun.sr5.test_stat_blocks import TABLE, read_block, read_clean_sheet

TECHNOMANCER = "resonance 4, charisma 2, intuition 3, logic 6, willpower 5"


def list_matrix_ratings(sheet: Sheet) -> list[int]:
    return list(map(CharacterModel(sheet).get_effective_rating, (Stat.DEVICE_RATING, *MATRIX_ATTRIBUTES)))


@pytest.mark.parametrize(
    ("text", "expected_ratings", "expected_boxes"),
    [
        ("logic 5, erika mcd-1", [1, 4, 3, 2, 1], 9),
        ("logic 5, Microtronica Azteca 200", [2, 5, 4, 3, 2], 9),
        ("logic 5, atts 8, 7, 6, 5", [5, 8, 7, 6, 5], 11),
        ("logic 5, deck 3 4 5 6", [3, 3, 4, 5, 6], 10),
        ("logic 5, attack 2, sleaze 5, data processing 4, firewall 3", [2, 2, 5, 4, 3], 9),
        (TABLE + "Atts 8 7 6 5", [5, 8, 7, 6, 5], 11),
        (TABLE + "Cyberdeck: Hermes Chariot", [2, 5, 4, 4, 2], 9),
        (TABLE + "Gear: Sony CIY-720 (Atts 4 5 6 7), commlink (Device Rating 6)", [4, 4, 5, 6, 7], 10),
        (TABLE + "Gear: commlink (Device Rating 3), cyberdeck [Atts 9 8 7 6]", [6, 9, 8, 7, 6], 11),
        (TABLE + "Gear: cyberdeck [DR 3, Atts 5 5 5 5]", [3, 5, 5, 5, 5], 10),
        ("device rating 3", [3, 0, 0, 3, 3], 10),
        ("drone, pilot 3, body 4", [3, 0, 0, 3, 3], 10),
        ("agent 3, atts 5 4 3 2", [3, 5, 4, 3, 2], 10),
        ("fault sprite 4", [4, 7, 4, 5, 6], 10),
        ("killer IC 5", [5, 5, 6, 7, 8], 11),
    ],
)
def test_matrix_ratings_and_track(text, expected_ratings, expected_boxes):
    sheet = read_clean_sheet(text)
    assert list_matrix_ratings(sheet) == expected_ratings
    assert compute_track_size(sheet, Track.MATRIX) == expected_boxes


@pytest.mark.parametrize(
    ("text", "expected_ratings"),
    [
        ("host 6", [6, 6, 7, 8, 9]),
        ("host 6, atts 9 8 7 6", [6, 9, 8, 7, 6]),
        ("atts 9 8 7 6, host 6", [6, 9, 8, 7, 6]),
    ],
)
def test_host_has_ratings_and_no_track(text, expected_ratings):
    sheet = read_clean_sheet(text)
    assert (list_matrix_ratings(sheet), list_tracks(sheet)) == (expected_ratings, [])
    assert not add_boxes(sheet, DamageTracks(), 5, Track.MATRIX)


@pytest.mark.parametrize("ic_type", IcType)
def test_ic_initiative_is_rating_plus_data_processing_plus_4d6(ic_type):
    sheet = read_clean_sheet(f"{ic_type} ic 4")
    stats = compute_initiative_stats(CharacterModel(sheet))
    assert (find_ic_type(sheet), stats.initiative, stats.dice_count) == (ic_type, 10, 4)


def test_living_persona_follows_attributes_and_takes_stun():
    sheet = read_clean_sheet(TECHNOMANCER)
    model = CharacterModel(sheet, CharacterState(presence=Presence.HOT))
    assert list_matrix_ratings(sheet) == [4, 2, 3, 6, 5]
    assert LimitRules.load(sheet.edition).compute_limit(model, LimitType.DATA_PROCESSING).max_hits == 6
    assert add_boxes(sheet, DamageTracks(), 3, Track.MATRIX) == DamageTracks(stun=3)
    assert [effect.source for effect in model.effects] == ["hot sim"]


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        ("host 13", "from 1 to 12"),
        ("logic 3, host 6", "another kind of sheet"),
        ("atts 8 7 6", "four numbers"),
        ("cyberdeck 3", "Give its model"),
        ("logic 3, atts 5 5 5 5", "needs a Device Rating"),
        (f"{TECHNOMANCER}, Hermes Chariot", "living persona"),
        ("logic 3, Hermes Chariot, commlink 4", "only a note"),
    ],
)
def test_problem_is_reported(text, expected_text):
    block = read_block(text)
    assert expected_text in " ".join(block.errors + block.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Spellcasting (Combat) focus (Force 2)",
        "Spellcasting focus (Combat, Force 2)",
        "spellcasting focus (Force 2, Combat)",
        "Spell focus (Combat) (Force 2)",
    ],
)
def test_focus_formats(text):
    assert read_clean_sheet(f"{TABLE}Gear: {text}").foci == (Focus(FocusKind.SPELLCASTING, 2, "Combat"),)


def test_complex_forms():
    block = read_block(TABLE + "Complex Forms: Cleaner, Diffusion of [Sleaze], Infusion (Attack), Zap")
    assert block.sheet.complex_forms == ("Cleaner", "Diffusion of Sleaze", "Infusion of Attack")
    assert "“Zap” is not a complex form" in block.warnings[0]
