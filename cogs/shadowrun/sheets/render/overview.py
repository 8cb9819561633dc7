"""The first lines of a sheet: its type, Initiative, armour, attributes, limits and tracks."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.characters.rules.skills import ATTRIBUTES, REPUTATION_STATS, Stat
from bot.shadowrun.magic.formatting import CONJURING_LABELS
from bot.shadowrun.sheets.rules import compute_inherent_limits
from cogs.shadowrun.characters.render import (
    format_initiative_and_passes,
    format_track_lines,
)
from cogs.shadowrun.magic.render.conjuring import format_services_owed
from cogs.ui.markdown import escape_markdown, join_parts

OVERVIEW_STATS = (
    Stat.PROFESSIONAL_RATING,
    Stat.HARDENED,
    Stat.NONCONDUCTIVITY,
    Stat.FIRE_RESISTANCE,
    Stat.REACH,
    Stat.IMMUNITY,
    Stat.CASTING_MAGIC,
    Stat.INITIATE_GRADE,
    Stat.SUBMERSION_GRADE,
    Stat.ESSENCE_LOST,
    Stat.MEDKIT,
    Stat.CONTROL_RIG,
    *REPUTATION_STATS,
)


def format_overview_lines(model: CharacterModel) -> list[str]:
    sheet = model.effective_sheet
    attributes = (
        f"{abbreviation} {format_rating(sheet, name)}"
        for abbreviation, name in ATTRIBUTES.items()
        if name in sheet.ratings and name != Stat.EDGE
    )
    machine_stats = (Stat.PILOT, Stat.SENSOR, *sheet.stat_table.device_stats)
    machine_ratings = (
        f"{name} {model.get_effective_rating(name)}" for name in machine_stats if sheet.has_rating(name)
    )
    lines = [
        _format_summary_line(model, sheet),
        join_parts(*attributes),
        _format_limits(model),
        join_parts(*machine_ratings, *(f"{name} {value}" for name, value in sheet.vehicle_ratings.items())),
    ]
    if sheet.is_technomancer and sheet.stat_table.persona_attributes:
        lines.append("Living persona: Matrix damage is Stun.")
    return [*filter(None, lines), *format_track_lines(model, includes_matrix=_can_hack(sheet))]


def _can_hack(sheet: Sheet) -> bool:
    """Return whether `sheet` is a person with a cyberdeck or a living persona that has Sleaze."""
    return sheet.character_type is CharacterType.LIVING and bool(sheet.find_rating(Stat.SLEAZE))


def _format_overview_stat(sheet: Sheet, name: str) -> str:
    rating = sheet.ratings.get(name, 0)
    # A later edit of Essence Lost leaves `essence` stale.
    if name == Stat.ESSENCE_LOST and sheet.essence and int(6 - sheet.essence) == rating:
        return f"Essence {sheet.essence:g}"
    return f"{name} {rating}" if rating else ""


def _format_limits(model: CharacterModel) -> str:
    limits = compute_inherent_limits(model)
    texts = (f"{limit_type.name.title()} {max_hits}" for limit_type, max_hits in limits.items())
    return f"Limits: {join_parts(*texts)}" if limits else ""


def _format_summary_line(model: CharacterModel, sheet: Sheet) -> str:
    """Format the type, Edge, initiative, armour and `OVERVIEW_STATS`. `sheet` is the effective sheet."""
    parts: list[object] = [
        "Vehicle" if sheet.is_vehicle else escape_markdown(sheet.metatype),
        escape_markdown(sheet.tradition),
    ]
    if sheet.character_type in CONJURING_LABELS:
        parts.append(format_services_owed(sheet.character_type, model.state))
    if model.is_astral_or_vr:
        parts.append(model.state.presence)
    elif _can_hack(sheet):
        parts.append("AR")
    parts += [model.edge, not sheet.is_host and format_initiative_and_passes(model)]
    if any(map(sheet.has_rating, sheet.armor_stats)):
        parts.append("Armour " + "/".join(str(sheet.ratings.get(stat, "?")) for stat in sheet.armor_stats))
    parts += (_format_overview_stat(sheet, name) for name in OVERVIEW_STATS)
    return join_parts(*parts)


def format_rating(sheet: Sheet, name: str) -> str:
    if name in sheet.natural_ratings:
        return f"{sheet.natural_ratings[name]} ({sheet.ratings[name]})"
    return str(sheet.ratings[name])
