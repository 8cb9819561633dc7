"""Apply a vehicle's Handling, Speed and track size."""

import re

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft, parse_rating
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.rules.limits import MAX_RATING, MAX_SPEED
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.track_rules import load_track_rules

MAX_DRONE_BODY = 6  # The largest in the catalogues.
STATS_BY_KEY = {"handling": Stat.HANDLING, "speed": Stat.SPEED}


def apply_vehicle_rating(draft: Draft, entry: Entry) -> None:
    """Apply Handling or Speed. Of an on-road and off-road pair, apply the first and keep a note."""
    stat = STATS_BY_KEY[entry.key]
    match = re.fullmatch(r"([+-]?) ?([0-9][0-9,]*)(.*)", " ".join(entry.numbers))
    if not match or (stat is Stat.SPEED and match[1] == "-"):
        raise UserError("Write it like handling -1, speed 90.")
    value = parse_rating(match[2], 0, MAX_SPEED if stat is Stat.SPEED else MAX_RATING)
    draft.sheet = draft.sheet.with_rating(stat, -value if match[1] == "-" else value)
    if match[3] or entry.brackets:
        draft.add_figure_note(entry)


def apply_vehicle_track(draft: Draft, entries: list[Entry], previous: Sheet) -> None:
    """Size a vehicle's track by its `drone` or `vehicle` keyword. Without one, guess from Body and warn."""
    sheet = draft.sheet
    rules = load_track_rules(sheet.edition)
    if not sheet.is_vehicle or rules.drone_base_boxes == rules.vehicle_base_boxes or draft.track_sizes:
        return
    keywords = {entry.text.lower() for entry in entries}
    if keywords & {"drone", "vehicle"}:
        is_drone = "drone" in keywords
    elif draft.is_catalog_vehicle or previous.has_rating(Stat.BODY) or not sheet.has_rating(Stat.BODY):
        return
    else:
        is_drone = sheet.get_rating(Stat.BODY) <= MAX_DRONE_BODY
        assumed, alternative = ("drone", "vehicle") if is_drone else ("vehicle", "drone")
        draft.warnings.append(
            f"From its Body, I gave it a {assumed}'s damage track. Add the word {alternative} if it is one."
        )
    physical = rules.build_vehicle_bonuses(is_drone).physical
    draft.update_sheet(bonuses=replace(sheet.bonuses, physical=physical))
