"""Character rows, and finding them by name, id or player. Each game defines the components."""

from operator import attrgetter
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core import validation
from bot.core.errors import UserError
from bot.table import claims
from bot.table.permissions import can_control, require_control
from bot.table.rows import Row
from bot.table.state import Table
from bot.table.visibility import Participant


class Character(Row, frozen=True, tag="character"):
    name: str
    player_id: int | None = field(name="player")  # None for an NPC.
    hidden: bool = False
    # Identifies a batch of numbered NPCs, such as `Guard` for Guard 2. It is deleted when the fight ends.
    batch_name: str = field(name="batch", default="")
    # The character that owns this one, such as a spirit's summoner. Deleting the owner deletes both.
    owner_id: int | None = field(name="master", default=None)
    # Whether this NPC has been shown to the players.
    is_introduced: bool = field(name="introduced", default=False)
    # The restricted channels in which it has been shown, while it is not introduced to every player.
    known_channel_ids: tuple[int, ...] = field(name="known_in", default=())
    # A retired character keeps its rows, but cannot act or be targeted, and is left out of groups.
    is_retired: bool = field(name="retired", default=False)

    @property
    def is_secret(self) -> bool:
        return self.hidden or (self.player_id is None and not self.is_introduced)

    @property
    def participant(self) -> Participant:
        is_npc = self.player_id is None
        known_channel_ids = () if self.hidden else self.known_channel_ids
        return Participant(self.name, self.player_id, self.id, is_npc, self.is_secret, known_channel_ids)

    def prepare_export(self, table: Table) -> Self:
        return replace(self, known_channel_ids=())

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.player_id else self

    def validate_import(self, table: Table) -> None:
        validation.validate_name(self.name)
        if self.id <= 0 or self.player_id == 0:
            raise UserError("its id must be positive, and its player must not be 0")
        if self.batch_name:
            raise UserError("it is a temporary NPC of a fight")
        if self.hidden and self.player_id:
            raise UserError("only an NPC can be hidden")
        if self.owner_id is not None:
            owner = table.find_row(Character, self.owner_id)
            if owner is None or owner.player_id != self.player_id:
                raise UserError("its master must be a character in the file with the same player")
            for _ in table.list_rows(Character):
                owner = owner and table.find_row(Character, owner.owner_id or 0)
            if owner:
                raise UserError("its masters form a cycle")


class CharacterComponent(Row, frozen=True, kw_only=True):
    """Game-specific data of a character. It has the character's id, and is deleted with the character."""

    player_id: int | None = field(name="player", default=None)

    @property
    def is_depleted(self) -> bool:
        """Whether the character has lost something, such as Edge, that a new copy would restore."""
        return False

    def copy_for_character(self, source_table: Table, target: Character) -> Self | None:
        """Return a copy for `target` without play state, or None to omit it. `source_table` holds `self`."""
        return None

    def adapt_library_copy(self, table: Table, name: str) -> None:
        """Fit this new copy of the library's sheet `name` to the rules of `table`, or raise `UserError`."""

    def end_activities(self, table: Table, character: Character) -> None:
        """End what `character` maintains, such as sustained spells, before it is retired or deleted."""

    def clear_references(self, table: Table, character: Character) -> None:
        """Clear references to this component, just before its `character` is deleted from `table`."""
        self.end_activities(table, character)

    def change_owner(self, table: Table, character: Character, new_owner: Character | None) -> None:
        """Update `table` before this component's `character` passes to `new_owner`, or to no owner."""

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.player_id else self

    def with_updated_identity(self, participant: Participant) -> Self:
        return replace(self, player_id=participant.player_id) if participant.character_id == self.id else self


class CharacterSelection(Row, frozen=True):
    """A character that a user has selected. The row's id is the user's id."""

    character_id: int = field(name="character")

    def redact_user(self, user_id: int) -> Self | None:
        return None if user_id == self.id else self


class ActiveCharacter(CharacterSelection, frozen=True, tag="seat"):
    """A user's active character."""

    def prepare_export(self, table: Table) -> Self | None:
        character = table.find_row(Character, self.character_id)
        return self if character and character.player_id == self.id and not character.is_retired else None


class SelectedNpc(CharacterSelection, frozen=True, tag="focus"):
    """The NPC that a GM last created or named in a command."""

    is_undoable = False


def list_characters(table: Table) -> list[Character]:
    return sorted(table.list_rows(Character), key=attrgetter("id"))


def get_owned_characters(table: Table, owner: Participant) -> list[Character]:
    return [
        character
        for character in list_characters(table)
        if character.owner_id and character.owner_id == owner.character_id
    ]


def list_components(table: Table, character: Character) -> list[CharacterComponent]:
    rows = (rows_by_id.get(character.id) for rows_by_id in table.rows.values())
    return [row for row in rows if isinstance(row, CharacterComponent)]


def record_npc_selection(table: Table, character: Character) -> Character:
    """Return `character`. If it is an NPC and the user is a GM, record it as their `SelectedNpc`."""
    if character.player_id is None and table.is_gm:
        table.put_row(SelectedNpc(character.id, id=table.invocation.user_id))
    return character


def restore_npc_selection(table: Table, selection: SelectedNpc | None) -> None:
    """Reset the user's `SelectedNpc` to the earlier value `selection`."""
    if selection:
        table.put_row(selection)
    elif current_selection := table.find_row(SelectedNpc, table.invocation.user_id):
        table.delete_row(current_selection)


def find_by_participant(table: Table, participant: Participant) -> Character | None:
    """Return the current row of the character that `participant` refers to, if any."""
    return table.find_row(Character, participant.character_id) if participant.character_id else None


def is_deleted(table: Table, participant: Participant) -> bool:
    return bool(participant.character_id) and not find_by_participant(table, participant)


def is_retired(table: Table, participant: Participant) -> bool:
    character = find_by_participant(table, participant)
    return character is not None and character.is_retired


def is_out_of_play(table: Table, participant: Participant) -> bool:
    return is_deleted(table, participant) or is_retired(table, participant)


def validate_not_retired(table: Table, participant: Participant) -> None:
    if is_retired(table, participant):
        raise UserError(f"{participant.name} is retired. A GM's /character give brings them back.")


def get_by_participant(table: Table, participant: Participant) -> Character:
    if character := find_by_participant(table, participant):
        return character
    name = table.viewer.get_visible_name(participant)
    raise UserError(f"{name} has been deleted from this table, so this does nothing.")


def get_by_id(table: Table, character_id: int) -> Character:
    """Return the character with a button's `character_id`. Raise `UserError` if it was deleted."""
    return get_by_participant(table, Participant("That character", character_id=character_id))


def require_control_by_id(table: Table, character_id: int) -> Participant:
    return resolve_controlled_participant(table, get_by_id(table, character_id).participant)


def resolve_optional_character(table: Table, participant: Participant) -> Character | None:
    """Return the character of `participant`, or None if it never had one. Raise `UserError` if deleted."""
    return get_by_participant(table, participant) if participant.character_id else None


def require_current_control(table: Table, participant: Participant) -> Participant:
    """Return the current identity of `participant`. Raise `UserError` unless the user may act for it."""
    current = resolve_controlled_participant(table, participant)
    validate_not_retired(table, current)
    return current


def resolve_controlled_participant(table: Table, participant: Participant) -> Participant:
    """Return the current identity of `participant`. Raise `UserError` unless the user controls it."""
    character = resolve_optional_character(table, participant)
    current = claim_character(table, character).participant if character else participant
    if claims.can_claim(table, current):  # An imported extended test that has no character.
        current = table.invocation.participant
    require_control(table, current)
    return current


def claim_character(table: Table, character: Character) -> Character:
    """Return `character`. If it awaits the user's claim, first give it to them, with its owner and theirs."""
    if not claims.can_claim(table, character.participant):
        return character
    user_id = table.invocation.user_id
    if owner := table.find_row(Character, character.owner_id or 0):
        claim_character(table, owner)
    else:
        active_character = find_player_character(table, user_id) or character
        if not active_character.is_retired:
            table.put_row(ActiveCharacter(active_character.id, id=user_id))
            table.delete_row(ActiveCharacter(character.id, id=character.player_id or 0))
        _assign_player(table, character, user_id)
    return get_by_id(table, character.id)


def claim_default_character(table: Table) -> None:
    """Claim the character that was the user's active one, unless they have a character here already."""
    placeholder_id = claims.find_placeholder_id(table)
    if placeholder_id and (character := find_player_character(table, placeholder_id)):
        claim_character(table, character)


def claim_all_characters(table: Table) -> list[Character]:
    unclaimed = [
        character for character in list_characters(table) if claims.can_claim(table, character.participant)
    ]
    if not unclaimed:
        raise UserError("No character here is waiting for you. A GM can use /character give.")
    claim_default_character(table)
    return [claim_character(table, get_by_id(table, character.id)) for character in unclaimed]


def _assign_player(table: Table, character: Character, player_id: int) -> None:
    save_identity_change(table, replace(character, player_id=player_id))
    for owned_character in get_owned_characters(table, character.participant):
        _assign_player(table, owned_character, player_id)


def save_identity_change(table: Table, character: Character) -> Character:
    """Save `character` after a change of name or player, and update the rows that refer to it."""
    participant = table.put_row(character).participant
    for row in table.list_all_rows():
        updated_row = row.with_updated_identity(participant)
        if updated_row is not row:
            table.put_row(updated_row)
    return character


def find_active_character(table: Table) -> Character | None:
    active_character = find_selected_character(table, ActiveCharacter, table.invocation.user_id)
    if active_character and can_control(table, active_character.participant):
        return active_character
    return find_player_character(table, table.invocation.user_id)


def find_player_character(table: Table, user_id: int) -> Character | None:
    """Return the active character of `user_id`, or its owner if it has one.

    If that is not one of the user's own characters, return their newest character that has no owner.
    A placeholder has no active character once its claimant has one.
    """
    claimant_id = claims.find_claimant_id(table, user_id)
    if claimant_id and find_player_character(table, claimant_id):
        return None
    active_character = find_selected_character(table, ActiveCharacter, user_id)
    if active_character and active_character.player_id == user_id:
        return table.find_row(Character, active_character.owner_id or active_character.id)
    candidates = (
        character
        for character in table.list_rows(Character)
        if character.player_id == user_id and not character.owner_id and not character.is_retired
    )
    return max(candidates, key=attrgetter("id"), default=None)


def list_player_characters(table: Table) -> list[Character]:
    """Return every player's active character."""
    player_ids = dict.fromkeys(
        character.player_id for character in list_characters(table) if character.player_id
    )
    active_characters = (find_player_character(table, player_id) for player_id in player_ids)
    return [character for character in active_characters if character]


def get_logged_participant(table: Table, participant: Participant) -> Participant:
    """Return the participant to log a roll under: for a bare user, their active character if any."""
    if participant.character_id or not participant.player_id:
        return participant
    character = find_player_character(table, participant.player_id)
    return character.participant if character else participant


def should_create_npcs(table: Table) -> bool:
    return table.is_gm and not table.is_dm


def find_selected_character(
    table: Table, selection_type: type[CharacterSelection], user_id: int
) -> Character | None:
    selection = table.find_row(selection_type, user_id)
    return table.find_row(Character, selection.character_id) if selection else None
