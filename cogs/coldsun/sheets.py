"""/character, /damage, /heal and /rest at a Cold Sun table."""

from collections.abc import Sequence
from typing import Annotated

from discord import app_commands

from bot.coldsun.actions import sheets
from bot.coldsun.actions.sheets import get_health
from bot.coldsun.actions.weapons import list_weapon_warnings
from bot.coldsun.parse.stats import MAX_POINTS
from bot.coldsun.rows import ColdSunLedger
from bot.coldsun.rules.checks import ROUND_SECONDS, DamageAmount
from bot.coldsun.rules.sheet import Sheet
from bot.coldsun.views.sheets import list_entry_names, project_effects, project_health
from bot.core.durations import format_duration, parse_duration
from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name
from bot.table import (
    character_access,
    character_groups,
    character_lifecycle,
    character_search,
    characters,
    records,
)
from bot.table.ledger.views import project_ledger
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.coldsun.options import StatsOption
from cogs.coldsun.render.sheets import (
    format_character_line,
    format_damage_lines,
    format_health_line,
    format_sheet_lines,
)
from cogs.table.records import build_records_buttons, render_removed_contact
from cogs.table.render.ledger import format_balance_lines
from cogs.ui.character_replies import (
    apply_sheet_visibility,
    format_hidden_status,
    render_character_list,
    render_group_change,
    render_sheet_edit,
)
from cogs.ui.games import variant
from cogs.ui.group_cards import ChangeText
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.markdown import escape_markdown, format_italic
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    AutocompleteChoiceOption,
    IntegerOption,
    NameOption,
    Suggestion,
    TextOption,
    ViewedCharacterOption,
    build_example_suggester,
    filter_matching_names,
)
from cogs.ui.reply import Reply

PointsOption = Annotated[int, IntegerOption("How many points", 1, MAX_POINTS)]
TrackOption = Annotated[str, AutocompleteChoiceOption("Which points", ("vitality", "wounds"))]


def _suggest_entry_names(table: Table, query: str, other_options: app_commands.Namespace) -> list[Suggestion]:
    participant = character_access.get_editable_character(table, other_options.character).participant
    names = dict.fromkeys(
        [*list_entry_names(participant, table, table.viewer), *records.list_contact_names(table, participant)]
    )
    return [(name, name) for name in filter_matching_names(query, names)]


@variant("character create")
def create_character(
    table: Table, name: Annotated[str, NameOption("The character's name")], stats: StatsOption = ""
) -> Reply:
    """Create a character, or add a Cold Sun sheet to the user's existing character called `name`."""
    existing = character_search.find_by_name(table, name)
    if (
        existing
        and existing.player_id == table.invocation.user_id
        and not sheets.has_sheet(table, existing.participant)
    ):
        character = character_lifecycle.activate_character(table, existing)
    else:
        character = character_lifecycle.create_character(table, name)
    participant = character.participant
    sheets.set_stats(table, participant, stats)
    return _render_sheet_change(table, participant, "created")


@variant("character set")
def set_stats(table: Table, stats: StatsOption, character: ActingCharacterOption | None = None) -> Reply:
    participant = character_lifecycle.ensure_stats_target(table, character).participant
    sheets.set_stats(table, participant, stats)
    return _render_sheet_change(table, participant, "updated")


@variant("character remove")
def remove_entry(
    table: Table,
    name: Annotated[str, TextOption("What to take off", _suggest_entry_names)],
    character: ActingCharacterOption | None = None,
) -> Reply:
    participant = character_access.get_editable_character(table, character).participant
    if not find_exact_name(name, list_entry_names(participant, table, table.viewer)) and (
        contact_name := records.remove_contact(table, participant, name)
    ):
        return render_removed_contact(table, participant, contact_name)
    sheets.remove_entry(table, participant, name)
    return _render_sheet_change(table, participant, "updated")


@variant("character show")
def show_sheet(table: Table, character: ViewedCharacterOption | None = None) -> Reply:
    participant = character_access.get_readable_character(table, character).participant
    reply = Reply(escape_markdown(participant.name, 200), build_sheet_lines(table, participant))
    reply.buttons = [build_records_buttons(table, participant)]
    return apply_sheet_visibility(table, participant, reply)


@variant("character list")
def list_characters(table: Table) -> Response:
    def format_line(participant: Participant) -> str:
        character = project_health(participant, table, table.viewer)
        return format_character_line(character, format_hidden_status(table, participant))

    return render_character_list(
        table, "Characters", format_line, "No player has one yet. Use `/character create`."
    )


@variant("damage")
def apply_damage(
    table: Table,
    boxes: PointsOption,
    track: TrackOption = "vitality",
    character: CharacterGroupOption | None = None,
) -> Response:
    amount = DamageAmount(boxes, is_wound_damage=track == "wounds")

    def damage_member(member: Participant) -> ChangeText:
        split = sheets.apply_damage(table, member, amount)
        health = get_health(table, member)
        lines = format_damage_lines(amount, split, health)
        return ChangeText(f"takes {boxes}", lines, format_health_line(health), is_predicate=True)

    members = character_groups.resolve_group(table, character)
    return [*render_group_change(table, character_groups.apply_to_group(table, members, damage_member))]


@variant("heal")
def heal_damage(
    table: Table,
    boxes: PointsOption,
    track: TrackOption | None = None,
    character: CharacterGroupOption | None = None,
) -> Response:
    members = character_groups.resolve_group(table, character)
    return _heal_group(table, members, boxes, None if track is None else track == "wounds")


@variant("rest")
def rest_characters(
    table: Table,
    time: Annotated[str, TextOption("How long", build_example_suggester("1 hour", "8 hours", "1 day"))],
    boxes: PointsOption | None = None,
    character: CharacterGroupOption | None = None,
) -> Response:
    members = sheets.resolve_resting_group(table, character)
    seconds = parse_duration(time, "time", {"round": ROUND_SECONDS})
    if boxes is None:
        raise UserError("Say how many points this rest restores, as in boxes:5.")
    return _heal_group(table, members, boxes, None, [f"After {format_duration(seconds)} of rest."])


def _heal_group(
    table: Table,
    members: list[Participant],
    points: int,
    is_wound_track: bool | None,
    notes: Sequence[str] = (),
) -> Response:
    def heal_member(member: Participant) -> ChangeText:
        healed_points = sheets.heal_points(table, member, points, is_wound_track)
        health_text = format_health_line(get_health(table, member))
        return ChangeText(f"heals {healed_points}", [health_text], health_text, notes, is_predicate=True)

    return [*render_group_change(table, character_groups.apply_to_group(table, members, heal_member))]


def format_weapon_warning_lines(sheet: Sheet) -> list[str]:
    return [
        format_italic(escape_markdown(warning, 600)) for warning in list_weapon_warnings(sheet, sheet.weapons)
    ]


def build_sheet_lines(table: Table, participant: Participant) -> list[str]:
    """Return the sheet, effects and balance of `participant`, whose sheet the user may read."""
    effects = project_effects(participant, table, table.viewer)
    ledger = project_ledger(characters.get_by_participant(table, participant), table, ColdSunLedger)
    health = get_health(table, participant)
    warning_lines = format_weapon_warning_lines(health.sheet)
    return [*format_sheet_lines(health, effects), *warning_lines, *format_balance_lines(ledger)]


def _render_sheet_change(table: Table, participant: Participant, title: str) -> Reply:
    lines = build_sheet_lines(table, participant)
    return render_sheet_edit(table, participant, title, lines)
