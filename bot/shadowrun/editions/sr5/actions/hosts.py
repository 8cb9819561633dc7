"""A host launches IC: one a turn, up to its rating, and no two of a type."""

from contextlib import suppress

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.editions.sr5.actions import matrix_state
from bot.shadowrun.editions.sr5.rules.hosts import IcType, build_ic_sheet, find_ic_type
from bot.shadowrun.initiative.actions import combatants, fight_state
from bot.shadowrun.magic.actions.conjuring import create_owned_character
from bot.table import character_access, character_lifecycle, characters, fights
from bot.table.characters import Character, CharacterComponent
from bot.table.permissions import require_gm
from bot.table.state import Table
from bot.table.visibility import Participant


class IcLaunch(CharacterComponent, frozen=True, tag="shadowrun.ic_launch"):
    """The combat turn in which this IC was launched. It is deleted with the IC when the fight ends."""

    is_exported = False

    turn_number: int


def list_hosts(table: Table) -> list[Participant]:
    participants = (row.participant for row in characters.list_characters(table) if not row.is_retired)
    return [host for host in participants if get_character_model(table, host).sheet.is_host]


def resolve_host(table: Table, name: str | None) -> Participant:
    """Return the host `name`. The default is the only host, or else the only one that has been entered."""
    require_gm(table, "launch IC")
    if name:
        return character_access.get_editable_character(table, name).participant
    hosts = list_hosts(table)
    if not hosts:
        raise UserError("There is no host. /character create with stats:host 6 makes one.")
    candidates = [host for host in hosts if matrix_state.list_intruders(table, host)] or hosts
    if len(candidates) > 1:
        raise UserError("There are several hosts. Choose one with the host option.")
    return candidates[0]


def launch_ic(table: Table, host: Participant, ic_type: IcType | None) -> Participant:
    """Launch `ic_type`, or else the first type that is not running, as the GM."""
    require_gm(table, "launch IC")
    characters.validate_not_retired(table, host)
    if not get_character_model(table, host).sheet.is_host:
        raise UserError(f"{host.name} is not a host. /character create with stats:host 6 makes one.")
    return _add_ic(table, host, _choose_type(table, host, [ic_type] if ic_type else list(IcType)))


def launch_ic_at_convergence(table: Table, host: Participant) -> Participant | None:
    """Launch the first type that attacks, or return None if `host` cannot launch IC now."""
    # A player's action cannot introduce a namesake of a secret NPC, so those types are skipped.
    secret_names = [character.name for character in table.list_rows(Character) if character.is_secret]
    candidates: list[IcType] = [
        ic_type
        for ic_type in IcType
        if ic_type is not IcType.PATROL and not find_exact_name(ic_type.metatype, secret_names)
    ]
    with suppress(UserError):
        ic_type = _choose_type(table, host, candidates)
        # `_add_ic` must not fail after it has changed the table.
        fights.validate_can_join(table, Character(ic_type.metatype, None))
        return _add_ic(table, host, ic_type)
    return None


def _index_ic(table: Table, host: Participant) -> dict[IcType, Character]:
    return {
        ic_type: character
        for character in characters.get_owned_characters(table, host)
        if (ic_type := find_ic_type(get_character_model(table, character.participant).sheet))
    }


def _choose_type(table: Table, host: Participant, candidates: list[IcType]) -> IcType:
    """Return the first of `candidates` that `host` may launch, or raise `UserError` with the cause.

    Ruling: before a fight starts, a host may launch several, which stand for IC that is already running.
    """
    ic_by_type = _index_ic(table, host)
    running_types = [
        ic_type
        for ic_type, ic in ic_by_type.items()
        if not get_character_model(table, ic.participant).is_crashed
    ]
    free_types = [ic_type for ic_type in candidates if ic_type not in running_types]
    if not free_types:
        raise UserError(f"{host.name} already runs {format_list(candidates)} IC, and no two may be alike.")
    if len(running_types) >= get_character_model(table, host).sheet.ratings.get(Stat.DEVICE_RATING, 0):
        raise UserError(f"{host.name} already runs as many IC as its rating.")
    launches = (table.find_row(IcLaunch, ic.id) for ic in ic_by_type.values())
    if fight_state.find_turn_number(table) in [launch.turn_number for launch in launches if launch]:
        raise UserError(f"{host.name} has already launched IC this turn.")
    return free_types[0]


def _add_ic(table: Table, host: Participant, ic_type: IcType) -> Participant:
    """Add IC to the fight, replacing a crashed one of `ic_type`."""
    if crashed_ic := _index_ic(table, host).get(ic_type):
        character_lifecycle.delete_character_rows(table, crashed_ic)
    turn_number = fight_state.find_turn_number(table)
    sheet = build_ic_sheet(ic_type, get_character_model(table, host).sheet)
    ic = create_owned_character(table, host, ic_type.metatype, CharacterModel(sheet))
    ic = table.put_row(replace(ic, batch_name=ic.name))
    if turn_number:
        table.put_row(IcLaunch(turn_number, id=ic.id, player_id=ic.player_id))
    combatants.add_combatant(table, ic, edge=False)
    return characters.get_by_id(table, ic.id).participant
