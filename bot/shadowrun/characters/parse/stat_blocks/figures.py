"""Apply attributes and the other labelled figures."""

import re
from math import ceil, floor

from bot.core.errors import UserError
from bot.shadowrun.characters.parse.names import validate_edition_name
from bot.shadowrun.characters.parse.stat_blocks import vehicles
from bot.shadowrun.characters.parse.stat_blocks.armor import apply_total_armor
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft, parse_only_rating, parse_rating
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.parse.stat_blocks.identity import apply_spirit
from bot.shadowrun.characters.parse.stat_blocks.vocabulary import CAREER_KARMA_HEADING, Figure
from bot.shadowrun.characters.rules.damage import BODY_TRACKS, Track
from bot.shadowrun.characters.rules.limits import (
    MAX_EDGE_RATING,
    MAX_ESSENCE,
    MAX_INITIATIVE_DICE,
    MAX_PASSES,
    MAX_RATING,
)
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, Stat
from bot.shadowrun.dice.rules.limits import LimitType

_RATING_RANGES: dict[str, tuple[int, int]] = {
    Stat.PASSES: (1, MAX_PASSES),
    Stat.INITIATIVE_DICE: (1, MAX_INITIATIVE_DICE),
    Stat.EDGE: (0, MAX_EDGE_RATING),
    Stat.INITIATIVE: (1, MAX_RATING),
}
_MAX_BALANCE = 10**9 - 1
_INITIATIVE_PATTERN = re.compile(r"(?i)(?:[0-9][0-9 ()/]*\+)?[0-9 ()/]*d6")
_OTHER_MODE_PATTERN = re.compile(r"(?i)astral|matrix|\bVR\b|sim\b")


def apply_figure(draft: Draft, entry: Entry, figure: str) -> None:
    """Apply `entry`, whose name labels the `Stat` or `Figure` `figure`."""
    match figure:
        case Figure.NOTE if draft.sheet.is_vehicle and entry.key in vehicles.STATS_BY_KEY:
            vehicles.apply_vehicle_rating(draft, entry)
        case Figure.NOTE:
            draft.add_figure_note(entry)
        case Figure.ARMOR:
            apply_total_armor(draft, entry)
        case Figure.ESSENCE:
            _apply_essence(draft, entry)
        case Figure.FORCE:
            apply_spirit(draft, entry, draft.name or "Free")
        case Figure.PROFESSIONAL_RATING:  # Sets a squad's Edge, unless the text also gives Edge.
            rating = parse_only_rating(entry, 0, MAX_EDGE_RATING)
            if Stat.EDGE not in draft.stated_figures:
                draft.sheet = draft.sheet.with_rating(Stat.EDGE, rating)
            draft.sheet = draft.sheet.with_rating(Stat.PROFESSIONAL_RATING, rating)
        case Stat.INITIATIVE | Stat.INITIATIVE_DICE if re.search("(?i)d6", " ".join(entry.numbers)):
            _apply_initiative_and_dice(draft, entry)
            return
        case LimitType.PHYSICAL | LimitType.MENTAL | LimitType.SOCIAL | LimitType.ASTRAL:
            _record_limit(draft, entry, LimitType(figure))
        case Figure.INITIATIVE_AND_PASSES:
            _apply_initiative_and_passes(draft, entry)
        case Figure.TRACKS | Figure.PHYSICAL_TRACK | Figure.STUN_TRACK:
            _record_track_sizes(draft, entry, figure)
        case Figure.KARMA if entry.heading.lower() == CAREER_KARMA_HEADING:
            draft.add_figure_note(entry._replace(text=f"Career {entry.text}"))
        case Figure.KARMA | Figure.NUYEN:
            draft.balances[str(figure)] = parse_rating(" ".join(entry.numbers).strip("¥ "), 0, _MAX_BALANCE)
        case _:
            _apply_stat(draft, entry, figure)
    draft.stated_figures.add(figure)


def compute_essence_lost(essence_text: str) -> int:
    return floor(_compute_exact_essence_lost(essence_text))


def _compute_exact_essence_lost(essence_text: str) -> float:
    return max(0, 6 - float(essence_text.replace(",", ".")))


def _apply_essence(draft: Draft, entry: Entry) -> None:
    essence_text = " ".join(entry.numbers)
    max_essence = MAX_ESSENCE if draft.lexicon.stores_essence else 6
    is_number = re.fullmatch(r"[0-9]{1,2}(?:[.,][0-9]{1,4})?", essence_text)
    essence = float(essence_text.replace(",", ".")) if is_number else 0
    if not is_number or (not draft.is_block and int(essence) > max_essence):
        raise UserError(f"It needs a number from 0 to {max_essence}, such as 4.5.")
    # A spirit's Essence is its Force, and none of it is lost.
    exact_loss = 0 if draft.force else _compute_exact_essence_lost(essence_text)
    essence_lost, magic_lost = floor(exact_loss), ceil(exact_loss)
    draft.sheet = draft.sheet.with_rating(Stat.ESSENCE_LOST, essence_lost)
    if draft.lexicon.stores_essence:
        draft.update_sheet(essence=0 if draft.force or essence == 6 else min(essence, MAX_ESSENCE))
    if magic_lost != essence_lost or Stat.MAGIC_LOST in draft.sheet.ratings:
        draft.sheet = draft.sheet.with_rating(Stat.MAGIC_LOST, magic_lost)
    if entry.brackets:
        draft.add_figure_note(entry)


def _apply_stat(draft: Draft, entry: Entry, stat: str) -> None:
    minimum, maximum = _RATING_RANGES.get(stat, (0, MAX_RATING))
    values = _list_stat_values(draft, entry, stat)
    if not values:
        return
    if len(values) > 2:
        raise UserError("It takes a rating and an augmented rating at most, as in 5 (7).")
    natural = parse_rating(values[0], minimum, maximum)
    augmented = parse_rating(values[-1], minimum, maximum)
    is_init_and_passes = stat == Stat.INITIATIVE and "/" in entry.text and augmented < natural
    if is_init_and_passes and draft.is_block and augmented <= MAX_PASSES:  # As in `Init 7/1`.
        apply_figure(draft, Entry(entry.name, entry.text, (values[-1],)), Stat.PASSES)
        augmented = natural
    sheet = draft.sheet
    if (
        len(values) == 1
        and not draft.is_pasted
        and stat in sheet.natural_ratings
        and stat in ATTRIBUTES.values()
    ):
        augmentation = sheet.ratings.get(stat, 0) - sheet.natural_ratings[stat]  # An edit keeps it.
        augmented = max(minimum, min(maximum, natural + augmentation))
    if stat in draft.stated_figures and sheet.ratings.get(stat) != augmented:
        draft.add_warning(entry, f"gives {stat} a second time. I used the last value.")
    if augmented < natural and "/" in entry.text:
        draft.add_warning(entry, f"was read as {natural} reduced to {augmented}.")
    elif augmented > natural and stat == Stat.EDGE and "/" in entry.text:
        draft.add_warning(entry, f"was read as a rating of {augmented}. /edge set gives the points left.")
    draft.sheet = sheet.with_rating(stat, augmented)
    if natural != augmented:
        draft.update_sheet(natural_ratings={**draft.sheet.natural_ratings, stat: natural})


def _list_stat_values(draft: Draft, entry: Entry, stat: str) -> list[str]:
    """Return the natural value of `entry`, then its augmented value if any. Keep other brackets as a note."""
    values = [value.strip() for value in " ".join(entry.numbers).split("/")]
    if stat == Stat.REACH:
        values[0] = values[0].removeprefix("+")
    if any(map(_OTHER_MODE_PATTERN.search, entry.brackets)):
        draft.add_figure_note(entry)
        # In `Initiative (Astral): 7 (8)`, only the first number is physical.
        if re.search(r"^[^0-9]*[(\[][^0-9]*[)\]]", entry.text):
            if len(values) + len(entry.brackets) == 2:
                return []  # `Initiative (Astral): 8` has no physical value.
            return values[:1]
    for bracket in entry.brackets:
        if bracket.isdecimal():
            values.append(bracket)
        elif not _OTHER_MODE_PATTERN.search(bracket):
            if not draft.is_block:
                raise UserError("Brackets hold the augmented rating, as in 5 (7).")
            draft.add_figure_note(entry)
            draft.add_warning(entry, "has brackets that I did not apply. An augmented rating is 5 (7).")
    return values


def _apply_initiative_and_passes(draft: Draft, entry: Entry) -> None:
    value_pattern = r"([0-9]+)(?: ?\(([0-9]+)\))?"
    match = re.fullmatch(rf"[^0-9]+{value_pattern} ?[/,] ?{value_pattern}", entry.text)
    if not match:
        raise UserError("Write Initiative and passes like 9/2 or 8 (9)/1 (2).")
    for stat, natural, augmented in (
        (Stat.INITIATIVE, *match.group(1, 2)),
        (Stat.PASSES, *match.group(3, 4)),
    ):
        apply_figure(draft, entry._replace(numbers=(natural,), brackets=(augmented or natural,)), stat)


def _apply_initiative_and_dice(draft: Draft, entry: Entry) -> None:
    """Apply `9 + 2d6`, `8 (9) + 2d6`, `8 + 1d6 (9 + 2d6)` or `2d6`, at the augmented values."""
    validate_edition_name(Stat.INITIATIVE_DICE, draft.sheet.edition)
    brackets = entry.brackets
    if any(map(_OTHER_MODE_PATTERN.search, brackets)):
        draft.add_figure_note(entry)
        if not any(re.search("[0-9]", text) for text in brackets):  # `Initiative (Astral): 8 + 2d6`.
            return
        brackets = ()  # In `Initiative (Astral): 7 + 1d6 (8 + 2d6)`, only the first value is physical.
    if len(entry.numbers) > 1 or not all(map(_INITIATIVE_PATTERN.fullmatch, (*entry.numbers, *brackets))):
        raise UserError("Write Initiative like 9 + 2d6 or 8 (9) + 2d6.")
    values: dict[str, str] = {}
    for text in (*entry.numbers, *brackets):
        score_text, _, dice_text = text[:-2].rpartition("+")
        if score_text:
            values[Stat.INITIATIVE] = re.findall("[0-9]+", score_text)[-1]
        values[Stat.INITIATIVE_DICE] = re.findall("[0-9]+", f"1 {dice_text}")[-1]
    for stat, value in values.items():
        apply_figure(draft, Entry(entry.name, f"{stat} {value}", (value,)), stat)


def _record_limit(draft: Draft, entry: Entry, limit_type: LimitType) -> None:
    values = _list_stat_values(draft, entry, limit_type)
    if not 0 < len(values) <= 2:
        raise UserError("It takes a limit and an augmented limit at most, as in 5 (6).")
    draft.stated_limits[limit_type] = parse_rating(values[-1], 1)


def _record_track_sizes(draft: Draft, entry: Entry, figure: str) -> None:
    sizes = [parse_rating(size, 1) for size in re.findall(r"[-0-9.]+", " ".join(entry.numbers))]
    if len(sizes) == 2 and figure == Figure.TRACKS:
        draft.track_sizes.update(zip(BODY_TRACKS, sizes, strict=True))
    elif len(sizes) == 1:
        tracks: dict[str, Track] = {Figure.PHYSICAL_TRACK: Track.PHYSICAL, Figure.STUN_TRACK: Track.STUN}
        augmented_size = next(filter(str.isdecimal, entry.brackets), None)
        draft.track_sizes[tracks.get(figure)] = (
            parse_rating(augmented_size, 1) if augmented_size else sizes[0]
        )
    else:
        raise UserError("Write track sizes like CM 10 or CM 11/10.")
