"""Exporting and importing a whole campaign, generic over the row types."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from bot.core import validation
from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.table import character_lifecycle, claims, confirmations
from bot.table.campaigns import files
from bot.table.character_lifecycle import MAX_CHARACTERS
from bot.table.characters import ActiveCharacter, Character, CharacterComponent
from bot.table.claims import Claim
from bot.table.encounter_rows import Encounter
from bot.table.encounters import MAX_ENCOUNTERS, MAX_ENTRIES
from bot.table.fight_row import FightRow
from bot.table.fights import MAX_COMBATANTS
from bot.table.games import find_selected_game
from bot.table.permissions import require_gm
from bot.table.rows import Row, Rows, get_row_kind, index_rows
from bot.table.state import Table

# A row's id is the id of the event that created it, plus at most a small offset. This is one minute of ids.
_MAX_ID_OFFSET = 60_000 << 22


def is_exported_type(row_type: type[Row]) -> bool:
    return row_type.is_exported and row_type.is_undoable


def export_campaign(table: Table) -> bytes:
    """Return the campaign file of `table`, which is not changed. This is slow, and safe in a thread."""
    require_gm(table, "export the campaign")
    table = _create_isolated_table(table, table.rows)
    if fight := table.find_row(FightRow):
        fight.end_effects(table)
        character_lifecycle.end_fight(table)
    user_ids: dict[int | None, int | None] = {
        claim.placeholder_id: claim.id for claim in table.list_rows(Claim)
    }
    if table.is_dm:  # Every character here is the user's. As NPCs, they stay secret in a server.
        user_ids[table.invocation.user_id] = None
    exported_rows = [row for row in table.list_all_rows() if is_exported_type(type(row))]
    table.rows = index_rows(_replace_players(exported_rows, user_ids))
    player_ids = _index_player_ids(table)
    prepared_rows = (_prepare_row(table, row, player_ids) for row in table.list_all_rows())
    return files.encode_campaign(filter(None, prepared_rows))


def read_campaign(
    table: Table, data: bytes, row_types: Iterable[type[Row]], game_ids: Collection[str]
) -> Table:
    """Return an unsaved copy of `table` with only the validated rows of the file `data`.

    This is slow, and safe in a thread.
    """
    rows = files.decode_campaign(data, filter(is_exported_type, row_types))
    campaign = _create_isolated_table(table, rows)
    with _report_location("its characters and encounters"):
        _validate_collections(campaign)
    if (game_id := find_selected_game(campaign)) is not None:
        with _report_location("its game"):
            validation.validate_choice("game", game_id, game_ids)
    player_ids = _index_player_ids(campaign)
    for row in sorted(campaign.list_all_rows(), key=lambda row: not row.is_setting):  # Others read settings.
        with _report_location(_describe_row(campaign, row)):
            _validate_row(campaign, row, player_ids)
    return campaign


def request_import(table: Table, file_url: str) -> confirmations.Confirmation:
    """Record the prompt. It stores only `file_url`, so the file is downloaded again when confirmed."""
    require_gm(table, "import a campaign")
    return confirmations.create_confirmation(table, payload=file_url)


def build_imported_rows(campaign: Table) -> Rows:
    """Return the rows of `campaign` with a placeholder and a `Claim` for each player except the user."""
    rows = campaign.list_all_rows()
    user_id = campaign.invocation.user_id
    player_ids = {player_id for row in rows for player_id in claims.list_player_ids(row)} - {user_id}
    first_placeholder_id = min([-campaign.invocation.event_id, *player_ids]) - 1
    new_claims = [
        Claim(first_placeholder_id - index, id=player_id)
        for index, player_id in enumerate(sorted(player_ids))
        if not claims.is_placeholder(player_id)
    ]
    new_ids: dict[int | None, int | None] = {claim.id: claim.placeholder_id for claim in new_claims}
    if campaign.is_dm:
        new_ids[None] = user_id
    return index_rows([*_replace_players(rows, new_ids), *new_claims])


def import_campaign(table: Table, confirmation_event_id: int, imported_rows: Rows) -> None:
    """Replace the rows of `table` with `imported_rows`. Only the settings that no file holds are kept."""
    require_gm(table, "import a campaign")
    confirmations.consume_confirmation(table, confirmation_event_id)
    table.is_undoable = True
    kept_rows = index_rows(
        row for row in table.list_all_rows() if row.is_setting and not is_exported_type(type(row))
    )
    table.rows = {kind: {} for kind in table.rows} | kept_rows | imported_rows


def _create_isolated_table(table: Table, rows: Rows) -> Table:
    """Return a copy of `table` with `rows`, which shares no mutable state with the event loop."""
    isolated_table = table.with_rows(rows)
    isolated_table.memo = {}
    return isolated_table


def _replace_players(rows: Iterable[Row], new_ids: Mapping[int | None, int | None]) -> Iterator[Row]:
    for row in rows:
        if isinstance(row, ActiveCharacter):
            yield replace(row, id=new_ids.get(row.id) or row.id)
        else:
            yield claims.replace_player_ids(row, new_ids)


def _index_player_ids(table: Table) -> dict[int, int | None]:
    """Return the `player_id` of each character and each encounter snapshot, by its id."""
    snapshot_ids = (
        entry.snapshot_id
        for encounter in table.list_rows(Encounter)
        for entry in encounter.entries
        if not entry.source_id
    )
    player_ids = {character.id: character.player_id for character in table.list_rows(Character)}
    return dict.fromkeys(snapshot_ids) | player_ids


def _find_character_id(row: Row) -> int | None:
    """Return the id of the character that `row` belongs to, as a component or through `character_id`."""
    return row.id if isinstance(row, CharacterComponent) else getattr(row, "character_id", None)


def _prepare_row(table: Table, row: Row, player_ids: Mapping[int, int | None]) -> Row | None:
    """Return `row` as a file holds it, with its character's player, or None if a file omits it."""
    if (character_id := _find_character_id(row)) is not None:
        if character_id not in player_ids:
            return None
        if hasattr(row, "player_id"):
            row = replace(row, player_id=player_ids[character_id])
    return row.prepare_export(table)


def _validate_row(campaign: Table, row: Row, player_ids: Mapping[int, int | None]) -> None:
    max_id = campaign.invocation.event_id + _MAX_ID_OFFSET
    if any(abs(row_id) > max_id for row_id in (row.id, *claims.list_player_ids(row))):
        raise UserError("it has an id that Discord has not issued yet")
    if row.is_setting and row.id:
        raise UserError("a setting has no id")
    row.validate_import(campaign)
    if _prepare_row(campaign, row, player_ids) != row:
        raise UserError("it is out of date, or does not match any character and player in the file")


def _validate_collections(campaign: Table) -> None:
    all_characters, encounters = campaign.list_rows(Character), campaign.list_rows(Encounter)
    validation.validate_range("the number of characters", len(all_characters), 0, MAX_CHARACTERS)
    validation.validate_range("the number of encounters", len(encounters), 0, MAX_ENCOUNTERS)
    for is_secret in (False, True):  # A player may take a secret NPC's name.
        validation.validate_unique_names(
            character.name for character in all_characters if character.is_secret == is_secret
        )
    validation.validate_unique_names(encounter.name for encounter in encounters)
    for encounter in encounters:
        validation.validate_range("the number of entries", len(encounter.entries), 1, MAX_ENTRIES)
        validation.validate_range("the number of NPCs", encounter.npc_count, 1, MAX_COMBATANTS)
    snapshot_ids = [entry.snapshot_id for encounter in encounters for entry in encounter.entries]
    if len(set(snapshot_ids)) < len(snapshot_ids):
        raise UserError("two encounter entries have the same snapshot_id")


def _describe_row(campaign: Table, row: Row) -> str:
    character = campaign.find_row(Character, _find_character_id(row) or 0)
    owner_name = character.name if character else getattr(row, "name", f"id {row.id}")
    return f"the {get_row_kind(type(row))} row of {truncate_text(owner_name, 40)}"


@contextmanager
def _report_location(location: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        cause = str(error).removesuffix(".")
        raise UserError(f"That campaign file is invalid, in {location}: {cause}.") from None
