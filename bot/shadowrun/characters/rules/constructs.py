"""Generate an IC sheet from its rating, and merge a generated sheet into an existing one."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.powers import add_powers
from bot.shadowrun.characters.rules.programs import DEVICE_STATS, Program
from bot.shadowrun.characters.rules.sheet import BLACK_IC_METATYPE, IC_METATYPE, CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import Stat

MAX_CONSTRUCT_RATING = 20
IC_PROGRAMS = (Program.ANALYZE, Program.ARMOR, Program.ATTACK, Program.STEALTH, Program.TRACK)


def build_ic_sheet(rating: int, is_black: bool) -> Sheet:
    programs = (*IC_PROGRAMS, Program.BLACK_HAMMER) if is_black else IC_PROGRAMS
    return Sheet(
        metatype=BLACK_IC_METATYPE if is_black else IC_METATYPE,
        character_type=CharacterType.SOFTWARE,
        ratings=dict.fromkeys((Stat.PILOT, *DEVICE_STATS), rating),
        programs=dict.fromkeys(programs, rating),
    )


def _build_generated_part(sheet: Sheet) -> Sheet:
    """Return the sheet that the type of `sheet` generates, or an empty one if it has no such type."""
    if sheet.character_type in spirits.RATING_STATS:
        type_name = spirits.get_type_name(sheet)
        return spirits.build_summoned_sheet(sheet.character_type, type_name, 1, sheet.edition)
    if sheet.metatype in (IC_METATYPE, BLACK_IC_METATYPE):
        return build_ic_sheet(1, is_black=sheet.metatype == BLACK_IC_METATYPE)
    return Sheet()


def merge_generated_sheet(sheet: Sheet, generated: Sheet) -> Sheet:
    """Return `sheet` with its generated values replaced by those of `generated`, keeping manual additions."""
    previous = _build_generated_part(sheet)
    merged_fields = {}
    for field_name in ("ratings", "skills", "programs"):
        previous_entries = getattr(previous, field_name)
        generated_entries = getattr(generated, field_name)
        manual_entries = {
            name: value
            for name, value in getattr(sheet, field_name).items()
            if not (previous_entries.get(name) or generated_entries.get(name))
        }
        merged_fields[field_name] = generated_entries | manual_entries
    manual_weapons = [weapon for weapon in sheet.weapons if weapon.is_manual]
    weapons_by_name = {weapon.name.casefold(): weapon for weapon in (*generated.weapons, *manual_weapons)}
    manual_qualities = [
        quality for quality in sheet.qualities if quality not in (*previous.qualities, *generated.qualities)
    ]
    power_names = {power.name for power in sheet.powers}
    merged = replace(
        sheet,
        qualities=(*generated.qualities, *manual_qualities),
        powers=generated.powers,
        metatype=generated.metatype,
        character_type=generated.character_type,
        natural_ratings={},
        weapons=tuple(weapons_by_name.values()),
        **merged_fields,
    )
    # The chosen forms and skills take the new rating. Powers keep their subjects.
    merged = spirits.add_options(merged, set(spirits.list_chosen_options(sheet)) - power_names)
    return add_powers(merged, [power for power in sheet.powers if power not in previous.powers])
