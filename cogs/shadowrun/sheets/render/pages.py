"""The summary and the pages of /character show."""

from collections.abc import Iterable
from itertools import islice

from bot.core.formatting import format_list, truncate_list
from bot.shadowrun.characters.formatting import format_effect_names
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.sheets.rules import SheetMenuRules, calculate_skill_pools
from bot.shadowrun.sheets.views import SheetSummaryView, SheetView
from cogs.shadowrun.combat.render.weapons import format_weapon_stats
from cogs.shadowrun.sheets.render.overview import format_overview_lines
from cogs.shadowrun.sheets.render.sections import (
    KNOWLEDGE_SECTION,
    SECTION_FORMATTERS,
    SKILLS_SECTION,
)
from cogs.table.render.ledger import format_balance_lines
from cogs.ui.forms import MAX_SELECT_OPTIONS
from cogs.ui.markdown import escape_markdown, join_parts
from cogs.ui.message import can_fit_in_embed
from cogs.ui.reply import Button, Reply, Select

SUMMARY_SECTION = "In play"
MAX_DETAILED_WEAPONS = 3
MAX_LISTED_NAMES = 6


def render_sheet_summary(summary: SheetSummaryView, sections: list[str]) -> Reply:
    """Render `summary`, with a menu of the `sections` from `list_sections`."""
    model = summary.sheet.model
    sheet = model.sheet
    skill_pools = _sort_by_rating(summary.skill_pools)
    programs = [f"{name} {rating}" for name, rating in _sort_by_rating(sheet.programs)]
    lines = [
        *format_overview_lines(model),
        *_format_truncated_list("Status", format_effect_names(model)),
        *_format_truncated_list("Dice", [f"{name} {pool_size}" for name, pool_size in skill_pools]),
        *_format_truncated_list(
            "Forms" if sheet.is_technomancer else "Programs", [*programs, *sheet.complex_forms]
        ),
        *_format_truncated_list("With", summary.owned_names),
        *_format_truncated_list("Spells", [spell.name for spell in sheet.spells]),
        *_format_truncated_list("Powers", [power.label for power in sheet.powers]),
        *(
            f"**{escape_markdown(weapon.name, 60)}** {escape_markdown(format_weapon_stats(weapon, model))}"
            for weapon in sheet.weapons[:MAX_DETAILED_WEAPONS]
        ),
        *_format_truncated_list(
            "Also armed with", [weapon.name for weapon in sheet.weapons[MAX_DETAILED_WEAPONS:]]
        ),
        *format_balance_lines(summary.sheet.ledger),
    ]
    if summary.other_edition:
        lines.append(f"*A separate sheet is kept for the {summary.other_edition.book_name}.*")
    menus = _build_menus(summary.sheet.character_id, sections, dict(skill_pools[:MAX_SELECT_OPTIONS]))
    for menu in SheetMenuRules.load(sheet.edition).list_menus(sheet):
        menus.append([Select(menu.placeholder, (menu.route_name, summary.sheet.character_id), menu.options)])
    return Reply(escape_markdown(summary.sheet.name, 200), lines, buttons=menus)


def render_sheet_page(sheet: SheetView, sections: list[str], section: str, start: int) -> Reply | None:
    """Render `section` from entry index `start`, or return None if it has no such entry."""
    if section not in SECTION_FORMATTERS:
        return None
    # Read one extra entry to detect whether there is another page.
    entries = list(islice(SECTION_FORMATTERS[section](sheet.model), start, start + MAX_SELECT_OPTIONS + 1))
    if not entries:
        return None
    lines = entries[:MAX_SELECT_OPTIONS]
    while not can_fit_in_embed(lines):
        lines.pop()
    end = start + len(lines)
    skill_pools = {}
    if section in (SKILLS_SECTION, KNOWLEDGE_SECTION):
        skill_pools = calculate_skill_pools(sheet.model, section == KNOWLEDGE_SECTION, start, end)
    paging_row: list[Button | Select] = []
    if len(entries) > len(lines):
        paging_row.append(Button("More", ("sheet", sheet.character_id, section, end)))
    return Reply(
        join_parts(escape_markdown(sheet.name, 200), section),
        lines,
        buttons=[paging_row, *_build_menus(sheet.character_id, sections, skill_pools)],
    )


def list_sections(model: CharacterModel) -> list[str]:
    """Return the names of the sections in which `model` has an entry."""
    return [name for name, format_section in SECTION_FORMATTERS.items() if any(format_section(model))]


def _build_menus(
    character_id: int, sections: list[str], skill_pools: dict[str, int]
) -> list[list[Button | Select]]:
    page_options = {name: name for name in (SUMMARY_SECTION, *sections)}
    skill_options = {name: f"{name} · {pool_size}" for name, pool_size in skill_pools.items()}
    return [
        [Select("Roll a skill", ("skill", character_id), skill_options)] if skill_options else [],
        [Select("More of the sheet", ("sheet", character_id), page_options)] if sections else [],
    ]


def _sort_by_rating(ratings: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(ratings.items(), key=lambda item: -item[1])


def _format_truncated_list(heading: str, names: list[str]) -> Iterable[str]:
    display_names = (escape_markdown(name, 60) for name in truncate_list(names, MAX_LISTED_NAMES))
    return [f"**{heading}** {format_list(display_names)}"] if names else []
