"""Views of a sheet for the invoking user, and the suggestions that are derived from one."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import resolve_pool
from bot.shadowrun.characters.parse.pools import validate_unambiguous_pool
from bot.shadowrun.characters.rows import InactiveSheetRow, ShadowrunLedger
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.checks.parse import split_threshold
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.sheets.actions.entries import CONTACT_SUFFIX, get_removable_entries
from bot.shadowrun.sheets.rules import calculate_skill_pools
from bot.table import character_access, characters, records
from bot.table.ledger.views import LedgerView, project_ledger
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant


class SheetView(View, frozen=True):
    character_id: int
    name: str
    model: CharacterModel
    ledger: LedgerView


class SheetSummaryView(View, frozen=True):
    sheet: SheetView
    skill_pools: dict[str, int]
    owned_names: list[str]  # Omits hidden characters, as the summary may be public.
    other_edition: Edition | None  # Set if the character also has a sheet for that edition.


class PoolNamesView(View, frozen=True):
    """The names on a sheet that a pool expression may use."""

    skills: list[str]  # The trained skills, each followed by its specialisation.
    equipment: list[str]  # Programs and device stats.


def project_sheet(participant: Participant, table: Table) -> SheetView:
    """Raise `UserError` if the invoking user may not see the sheet of `participant`."""
    character = characters.get_by_participant(table, participant)
    character_access.require_sheet_access(table, character)
    model = get_character_model(table, participant)
    return SheetView(character.id, character.name, model, project_ledger(character, table, ShadowrunLedger))


def project_sheet_summary(participant: Participant, table: Table) -> SheetSummaryView:
    sheet = project_sheet(participant, table)
    skill_pools = table.memoize(sheet.character_id, calculate_skill_pools, sheet.model, False)
    owned_names = [
        character.name
        for character in characters.get_owned_characters(table, participant)
        if table.public_viewer.can_see_character(character.participant)
    ]
    inactive_row = table.find_row(InactiveSheetRow, sheet.character_id)
    return SheetSummaryView(
        sheet, skill_pools, owned_names, inactive_row.sheet.edition if inactive_row else None
    )


def list_removable_entry_names(table: Table, character_name: str | None) -> list[str]:
    participant = character_access.get_editable_character(table, character_name).participant
    names = get_removable_entries(get_character_model(table, participant).sheet)
    return [*names, *(name + CONTACT_SUFFIX for name in records.list_contact_names(table, participant))]


def project_pool_names(participant: Participant, table: Table) -> PoolNamesView:
    sheet = get_character_model(table, _get_readable_participant(participant, table)).sheet
    skills = []
    for name in sheet.trained_skills:
        skills.append(name)
        if specialisation := sheet.get_skill(name).specialisation:
            skills.append(f"{name} ({specialisation})")
    return PoolNamesView(skills, [*sheet.programs, *filter(sheet.has_rating, sheet.stat_table.device_stats)])


def project_pool_size(expression: str, participant: Participant, table: Table) -> int | None:
    """Return the number of dice that `participant` rolls for `expression`, or None if it is invalid."""
    participant = _get_readable_participant(participant, table)
    sheet = get_character_model(table, participant).sheet
    try:
        pool_expression, _ = split_threshold(validate_unambiguous_pool(expression), sheet)
        return resolve_pool(table, participant, pool_expression).size
    except UserError:
        return None


def _get_readable_participant(participant: Participant, table: Table) -> Participant:
    """Return `participant` if the invoking user may see their sheet, or else that user, who has none."""
    return participant if table.viewer.can_see_sheet(participant) else table.invocation.participant
