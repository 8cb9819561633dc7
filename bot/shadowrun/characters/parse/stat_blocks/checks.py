"""Compare a block's derived figures with its attributes, once every entry is applied."""

from msgspec.structs import replace

from bot.core.formatting import format_list
from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.parse.stat_blocks import vocabulary
from bot.shadowrun.characters.parse.stat_blocks.draft import Draft
from bot.shadowrun.characters.parse.stat_blocks.entries import Entry
from bot.shadowrun.characters.rules.damage import BODY_TRACKS, Track, compute_track_size
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.metatypes import CORE_ATTRIBUTES
from bot.shadowrun.characters.rules.sheet import Bonuses, CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat

_MAX_USUAL_ATTRIBUTE = 20
_INITIATIVE_STATS = (Stat.REACTION, Stat.INTUITION)


def check_initiative(draft: Draft) -> None:
    """Warn if a block's Initiative is not Reaction + Intuition. A spirit has its own formula."""
    ratings = draft.sheet.ratings
    if not (draft.is_block and draft.stated_figures >= {Stat.INITIATIVE, *_INITIATIVE_STATS}) or draft.force:
        return
    expected = sum(ratings.get(stat, 0) for stat in _INITIATIVE_STATS)
    if (printed := ratings.get(Stat.INITIATIVE, expected)) != expected:
        draft.warnings.append(
            f"Initiative is {printed}, but Reaction + Intuition is {expected}. I used {printed}."
        )


def adjust_explicit_initiative(draft: Draft, before: Sheet) -> None:
    """Shift an explicit Initiative that the text does not restate by the change in Reaction and Intuition."""
    after = draft.sheet
    initiative = after.ratings.get(Stat.INITIATIVE)
    if initiative is None or draft.force or Stat.INITIATIVE in draft.stated_figures:
        return
    delta = sum(
        after.ratings[stat] - before.ratings[stat]
        for stat in _INITIATIVE_STATS
        if stat in before.ratings and stat in after.ratings
    )
    draft.sheet = after.with_rating(Stat.INITIATIVE, max(1, min(MAX_RATING, initiative + delta)))


def apply_track_sizes(draft: Draft) -> None:
    """Give each track its printed size, and warn if the attributes give another."""
    plain_sheet = replace(draft.sheet, bonuses=Bonuses(), squad_id=0)
    sizes = {track: compute_track_size(plain_sheet, track) for track in BODY_TRACKS}
    for printed_track, printed in draft.track_sizes.items():
        track = printed_track or Track.PHYSICAL
        expected = sizes[track]
        if expected is None:
            draft.notes_by_heading.setdefault("", []).append(f"{track.name.title()} track: {printed}")
            continue
        # A grunt's single track uses the higher of Body and Willpower.
        if not printed_track and printed == max(size or 0 for size in sizes.values()):
            continue
        if printed != expected:
            draft.warnings.append(
                f"The {track.name.title()} track has {printed} boxes, "
                f"but {track.attribute} gives {expected}. I used {printed}."
            )
        draft.update_sheet(bonuses=replace(draft.sheet.bonuses, **{track.name.lower(): printed - expected}))


def check_attributes(draft: Draft, entries: list[Entry]) -> None:
    figures = [entry.figure for entry in entries if entry.figure in CORE_ATTRIBUTES]
    missing_names = [name for name in CORE_ATTRIBUTES if name not in draft.sheet.ratings]
    is_living = draft.sheet.character_type is CharacterType.LIVING
    for name in CORE_ATTRIBUTES:
        rating = draft.sheet.ratings.get(name, 0)
        if draft.is_block and is_living and name in figures and rating > _MAX_USUAL_ATTRIBUTE:
            draft.warnings.append(f"{name} is {rating}, which may be a typing mistake. I used {rating}.")
    if draft.is_pasted and is_living and 0 < len(missing_names) <= len(figures):
        draft.warnings.append(f"The block gives no {format_list(missing_names, 'or')}.")


def check_initiative_ware(draft: Draft, entries: list[Entry]) -> None:
    """Warn about ware that gives passes or Initiative dice if the figures do not include them."""
    ware_keys = tuple(map(to_name_key, vocabulary.INITIATIVE_WARE))
    stat, example = draft.lexicon.initiative_ware_stat, draft.lexicon.initiative_ware_example
    for entry in entries:
        if entry.key.startswith(ware_keys) and draft.sheet.ratings.get(stat, 1) == 1:
            draft.add_warning(entry, f"is only a note. Give its effect too, as in {example}.")
