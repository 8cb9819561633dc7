"""Load and save a `CharacterModel`. It is stored as two rows, so that play does not rewrite the sheet."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import make_unique_name
from bot.shadowrun.characters.actions.noise import NoiseRules
from bot.shadowrun.characters.parse.stored_values import validate_stored_sheet, validate_stored_state
from bot.shadowrun.characters.parse.validation import validate_sheet
from bot.shadowrun.characters.rows import InactiveSheetRow
from bot.shadowrun.characters.rules import vehicles
from bot.shadowrun.characters.rules.character_model import EMPTY_MODELS, CharacterModel, CharacterState
from bot.shadowrun.characters.rules.complex_forms import load_complex_form_names
from bot.shadowrun.characters.rules.damage import revert_healing
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.dice.actions.presets import Preset, get_edition
from bot.shadowrun.dice.rules.editions import Edition
from bot.table.characters import Character, CharacterComponent, get_owned_characters, list_characters
from bot.table.games import find_selected_game
from bot.table.rows import DictInterner
from bot.table.state import RowSelection, Table
from bot.table.visibility import Participant

GAME_ID = "shadowrun"
INITIAL_STATE = CharacterState()


class SheetRow(CharacterComponent, frozen=True, tag="shadowrun.sheet"):
    sheet: Sheet

    def copy_for_character(self, source_table: Table, target: Character) -> Self:
        sheet = get_exportable_model(source_table, self.id).sheet
        return replace(self, sheet=sheet, id=target.id, player_id=target.player_id)

    def adapt_library_copy(self, table: Table, name: str) -> None:
        edition = get_edition(table)
        if self.sheet.edition is not edition:
            swap_sheets(table, self, edition)
        inactive_row = table.find_row(InactiveSheetRow, self.id)
        is_empty = _get_stored_model(table, self.id).sheet == EMPTY_MODELS[edition].sheet
        if inactive_row and is_empty and find_selected_game(table) in (None, GAME_ID):
            raise UserError(
                f"{name} in your library is for the {inactive_row.sheet.edition.book_name}, and this table "
                f"plays the {edition.book_name}. A GM changes that with /gm rules."
            )

    def clear_references(self, table: Table, character: Character) -> None:
        owner = table.find_row(Character, character.owner_id or 0)
        if owner and self.sheet.is_vehicle:
            owner_sheet = get_character_model(table, owner.participant).sheet
            set_sheet(table, owner.participant, vehicles.remove_vehicle(owner_sheet, self.sheet.metatype))

    def change_owner(self, table: Table, character: Character, new_owner: Character | None) -> None:
        """Move a vehicle to the sheet of `new_owner`, and replace the previous owner's autosofts."""
        if not self.sheet.is_vehicle:
            return
        disconnect_rigger(table, character.participant)
        sheet = self.sheet
        if previous_owner := find_owner(table, character.participant):
            sheet = vehicles.remove_autosofts(sheet, get_character_model(table, previous_owner).sheet)
        self.clear_references(table, character)
        if new_owner:
            owner_model = get_character_model(table, new_owner.participant)
            sheet = replace(sheet, metatype=make_unique_name(sheet.metatype, owner_model.sheet.vehicles))
            store_vehicle(table, new_owner.participant, sheet)
            sheet = vehicles.add_autosofts(sheet, owner_model.sheet)
        set_sheet(table, character.participant, sheet)

    def validate_import(self, table: Table) -> None:
        if self.sheet.edition is not get_edition(table):
            raise UserError(f"it is for the {self.sheet.edition.book_name}, unlike the campaign's rule set")
        validate_stored_sheet(self.sheet)

    def with_interned_dicts(self, intern_dict: DictInterner) -> Self:
        return replace(self, sheet=replace(self.sheet, skills=intern_dict(self.sheet.skills)))

    def with_updated_identity(self, participant: Participant) -> Self:
        """Return the updated row. A grunt whose player changes leaves the squad."""
        row = super().with_updated_identity(participant)
        return replace(row, sheet=replace(row.sheet, squad_id=0)) if row.player_id != self.player_id else row


class StateRow(CharacterComponent, frozen=True, tag="shadowrun.state"):
    state: CharacterState

    @property
    def is_depleted(self) -> bool:
        state = self.state
        is_hurt = state.damage or any(vehicle.damage for vehicle in state.stowed_vehicles.values())
        return bool(is_hurt or state.edge_spent or state.edge_burnt or state.has_edge_deficit)

    def copy_for_character(self, source_table: Table, target: Character) -> Self | None:
        state = get_exportable_model(source_table, self.id).state
        if state == CharacterState():
            return None
        return replace(self, state=state, id=target.id, player_id=target.player_id)

    def validate_import(self, table: Table) -> None:
        state = self.state
        validate_stored_state(state)
        model = _get_stored_model(table, self.id)
        edge = model.edge
        if edge and edge.remaining < 0:
            raise UserError(f"its spent Edge ({state.edge_spent}) exceeds its rating ({edge.rating})")
        if state.seat and state.seat.skill and state.seat.skill not in model.sheet.skill_table.skills:
            raise UserError("its seat's skill is not an active skill")
        drone = table.find_row(Character, state.drone_id)
        is_vehicle = _get_stored_model(table, state.drone_id).sheet.is_vehicle
        if state.drone_id and not (drone and drone.owner_id == self.id and is_vehicle):
            raise UserError("its drone is not one of its vehicles")

    def repair_references(self, table: Table) -> None:
        spell_modifiers = [spell.modifiers for spell, _ in list_spells_on_subject(table, self.id)]
        if any(
            effect.is_sustained and effect.modifiers not in spell_modifiers for effect in self.state.effects
        ):
            _update_spell_effects(table, {self.id})

    def end_activities(self, table: Table, character: Character) -> None:
        disconnect_rigger(table, character.participant)
        if self.state.sustained_spells:
            model = get_character_model(table, character.participant)
            save_model(table, character.participant, model.with_changes(sustained_spells=()))
        # User data deletion creates no undo record, so the patient's earlier records would revert it.
        if not table.deleted_user_id:
            revert_interrupted_heals(table, self.state.sustained_spells)


class CharacterChange(NamedTuple):
    participant: Participant
    before: CharacterModel
    after: CharacterModel


def get_character_model(table: Table, participant: Participant) -> CharacterModel:
    """Return the model of `participant`, which is empty for a non-character or a deleted character."""
    if not participant.character_id:
        return get_empty_model(table)
    model = _get_stored_model(table, participant.character_id)
    if model.state.seat and (vehicle := find_occupied_vehicle(table, participant)):
        model = replace(model, occupied_vehicle=_get_stored_model(table, vehicle.character_id or 0))
    if model.state.drone_id:
        model = _add_noise(table, participant, model, model.state.drone_id)
        return replace(model, vehicle=_get_stored_model(table, model.state.drone_id))
    if model.sheet.character_type is not CharacterType.VEHICLE:
        return model
    if rigger := find_rigger(table, participant):
        return replace(model, rigger=get_character_model(table, rigger))
    if operator := find_operator(table, participant):
        operator_model = _add_noise(
            table, operator, get_character_model(table, operator), participant.character_id
        )
        return replace(model, operator=operator_model)
    driver = find_driver(table, participant)
    driver_model = get_character_model(table, driver) if driver else None
    if driver_model and driver_model.can_act and not (driver_model.is_astral or driver_model.vehicle):
        return replace(model, driver=driver_model)
    return model


def _add_noise(
    table: Table, controller: Participant, model: CharacterModel, vehicle_id: int
) -> CharacterModel:
    """Return `model` with the noise of its link to a vehicle. An occupant has a direct connection."""
    if model.state.seat and model.state.seat.vehicle_id == vehicle_id:
        return model
    return replace(model, noise=NoiseRules.load(model.sheet.edition).get_noise(table, controller))


def get_empty_model(table: Table) -> CharacterModel:
    return EMPTY_MODELS[get_edition(table)]


def select_model_rows(table: Table) -> RowSelection:
    """Select the rows that `get_character_model` reads, except noise, which only dice pools use."""
    return table.select_rows(Character, SheetRow, StateRow, Preset)


def get_exportable_model(table: Table, character_id: int) -> CharacterModel:
    """Return the model to copy or export: the sheet, including launched vehicles, and the loadout."""
    model = _get_stored_model(table, character_id)
    for owned_character in get_owned_characters(table, Participant("", character_id=character_id)):
        owned_model = _get_stored_model(table, owned_character.id)
        if owned_model.sheet.is_vehicle:
            model = vehicles.stow_vehicle(model, owned_model)
    return CharacterModel(replace(model.sheet, squad_id=0), model.state.copy_loadout())


def _get_stored_model(table: Table, character_id: int) -> CharacterModel:
    sheet_row, state_row = table.find_row(SheetRow, character_id), table.find_row(StateRow, character_id)
    sheet = sheet_row.sheet if sheet_row else get_empty_model(table).sheet
    return table.memoize(character_id, CharacterModel, sheet, state_row.state if state_row else INITIAL_STATE)


def swap_sheets(table: Table, component: CharacterComponent, edition: Edition) -> None:
    """Deactivate the sheet and state of the character of `component`, and activate those of `edition`."""
    row_id, player_id = component.id, component.player_id
    model = _get_stored_model(table, row_id)
    activated = table.find_row(InactiveSheetRow, row_id) or EMPTY_MODELS[edition]
    table.put_row(SheetRow(activated.sheet, id=row_id, player_id=player_id))
    table.put_row(StateRow(activated.state, id=row_id, player_id=player_id))
    sheet, state = replace(model.sheet, squad_id=0), replace(model.state, drone_id=0)
    inactive_row = table.put_row(InactiveSheetRow(sheet, state, id=row_id, player_id=player_id))
    if model == EMPTY_MODELS[sheet.edition]:
        table.delete_row(inactive_row)


def find_owner(table: Table, participant: Participant) -> Participant | None:
    character = table.find_row(Character, participant.character_id or 0)
    owner = table.find_row(Character, character.owner_id) if character and character.owner_id else None
    return owner.participant if owner else None


def find_rigger(table: Table, vehicle: Participant) -> Participant | None:
    owner = find_owner(table, vehicle)
    state_row = table.find_row(StateRow, owner.character_id or 0) if owner else None
    return owner if state_row and state_row.state.drone_id == vehicle.character_id else None


def find_operator(table: Table, vehicle: Participant) -> Participant | None:
    """Return the owner who runs `vehicle` by remote control, unless they are unable to or jumped in."""
    state_row = table.find_row(StateRow, vehicle.character_id or 0)
    owner = find_owner(table, vehicle) if state_row and state_row.state.is_remote else None
    if not owner:
        return None
    model = _get_stored_model(table, owner.character_id or 0)
    is_able = model.can_act and not (model.is_astral or model.is_crashed or model.state.drone_id)
    return owner if is_able and not model.sheet.is_vehicle else None


def can_occupy(occupant: Participant, vehicle: Participant, is_driver: bool) -> bool:
    """Return False if a public pool would show the stats of an NPC vehicle or of an NPC driver."""
    return occupant.is_npc == vehicle.is_npc or (occupant.is_npc and not is_driver)


def find_occupied_vehicle(table: Table, participant: Participant) -> Participant | None:
    """Return the vehicle that `participant` is in. A seat lapses if either has left play or changed sides."""
    occupant = table.find_row(Character, participant.character_id or 0)
    model = _get_stored_model(table, occupant.id) if occupant else None
    if not (occupant and model and (seat := model.state.seat)) or model.sheet.is_vehicle:
        return None
    vehicle = table.find_row(Character, seat.vehicle_id)
    if (
        not vehicle
        or vehicle.is_retired
        or occupant.is_retired
        or not _get_stored_model(table, vehicle.id).sheet.is_vehicle
    ):
        return None
    return (
        vehicle.participant
        if can_occupy(occupant.participant, vehicle.participant, bool(seat.skill))
        else None
    )


def list_occupants(table: Table, vehicle: Participant) -> list[Participant]:
    occupants = (
        table.find_row(Character, row.id)
        for row in sorted(table.list_rows(StateRow), key=lambda row: row.id)
        if row.state.seat and row.state.seat.vehicle_id == vehicle.character_id
    )
    return [
        occupant.participant
        for occupant in occupants
        if occupant and find_occupied_vehicle(table, occupant.participant)
    ]


def find_driver(table: Table, vehicle: Participant) -> Participant | None:
    for occupant in list_occupants(table, vehicle):
        seat = _get_stored_model(table, occupant.character_id or 0).state.seat
        if seat and seat.skill:
            return occupant
    return None


def disconnect_rigger(table: Table, vehicle: Participant) -> None:
    if rigger := find_rigger(table, vehicle):
        save_model(table, rigger, get_character_model(table, rigger).with_changes(drone_id=0))


def store_vehicle(
    table: Table, owner: Participant, sheet: Sheet, state: CharacterState = INITIAL_STATE
) -> None:
    model = vehicles.store_vehicle(get_character_model(table, owner), sheet, state)
    validate_sheet(model.sheet)
    save_model(table, owner, model)


def save_model(table: Table, participant: Participant, model: CharacterModel) -> CharacterChange:
    """Store `model`, and propagate the change to squad members and to the subjects of sustained spells.

    An unconscious character drops all spells. A rigger who is unconscious or out of VR jumps out.
    """
    assert participant.character_id
    before = get_character_model(table, participant)
    interrupted_spells = () if model.is_conscious else model.state.sustained_spells
    if interrupted_spells:
        model = model.with_changes(sustained_spells=())
    if model.state.drone_id and not (model.is_conscious and model.is_in_vr):
        model = model.with_changes(drone_id=0)
    if model.sheet is not before.sheet:
        table.put_row(SheetRow(model.sheet, id=participant.character_id, player_id=participant.player_id))
    table.put_row(StateRow(model.state, id=participant.character_id, player_id=participant.player_id))
    if model.sheet.squad_id and (model.sheet, model.edge) != (before.sheet, before.edge):
        _sync_squad_members(table, participant, model)
    if model.state.sustained_spells != before.state.sustained_spells:
        spells = (*before.state.sustained_spells, *model.state.sustained_spells)
        _update_spell_effects(table, {spell.subject_id for spell in spells})
        revert_interrupted_heals(table, interrupted_spells)
        model = get_character_model(table, participant)
    return CharacterChange(participant, before, model)


def _sync_squad_members(table: Table, participant: Participant, model: CharacterModel) -> None:
    """Copy the sheet and Edge state of `model` to every member of the squad of `participant`."""
    for member in list_squad_members(table, participant):
        member_model = get_character_model(table, member).with_changes(
            edge_spent=model.state.edge_spent,
            edge_burnt=model.state.edge_burnt,
            has_edge_deficit=model.state.has_edge_deficit,
        )
        table.put_row(StateRow(member_model.state, id=member.character_id or 0, player_id=member.player_id))
        table.put_row(SheetRow(model.sheet, id=member.character_id or 0, player_id=member.player_id))


def list_spells_on_subject(table: Table, subject_id: int) -> list[tuple[SustainedSpell, bool]]:
    """Return `(spell, is_npc_caster)` for each sustained spell that modifies `subject_id`.

    Of spells with the same name, only the one with the largest absolute sum of modifiers is returned.
    """
    entries = [
        (spell, row.player_id is None)
        for row in table.list_rows(StateRow)
        for spell in row.state.sustained_spells
    ]
    entries.sort(key=lambda entry: abs(sum(entry[0].modifiers.values())))
    strongest_by_name = {
        spell.name: (spell, is_npc_caster)
        for spell, is_npc_caster in entries
        if spell.subject_id == subject_id and (spell.modifiers or spell.condition)
    }
    return list(strongest_by_name.values())


def revert_interrupted_heals(table: Table, interrupted_spells: Iterable[SustainedSpell]) -> None:
    """Restore the damage that each Heal in `interrupted_spells` had removed."""
    for spell in interrupted_spells:
        patient = table.find_row(Character, spell.subject_id) if spell.healed_boxes else None
        if patient:
            model = get_character_model(table, patient.participant)
            damage = revert_healing(model.sheet, model.damage, spell.healed_boxes)
            save_model(table, patient.participant, model.with_changes(damage=damage))


def _update_spell_effects(table: Table, subject_ids: set[int]) -> None:
    """Rebuild the sustained effects on `subject_ids`. An NPC's spell on a player character is unnamed."""
    for subject_id in subject_ids:
        subject = table.find_row(Character, subject_id)
        if not subject:
            continue
        model = get_character_model(table, subject.participant)
        form_names = load_complex_form_names(model.sheet.edition)
        numbers = count(1)
        current_effects = []
        for spell, is_npc_caster in list_spells_on_subject(table, subject_id):
            source = spell.condition or spell.name
            if is_npc_caster and subject.player_id and not spell.condition:
                source = f"unknown {'complex form' if spell.name in form_names else 'spell'} {next(numbers)}"
            current_effects.append(Effect(source, spell.modifiers, is_sustained=True))
        previous_sources = [effect.source for effect in model.state.effects if effect.is_sustained]
        save_model(
            table, subject.participant, model.with_effects(*current_effects, removed_sources=previous_sources)
        )


def list_squad_members(table: Table, participant: Participant) -> list[Participant]:
    """Return the squad of `participant`, or only `participant` if they are not in a squad."""
    squad_id = get_character_model(table, participant).sheet.squad_id
    if not squad_id:
        return [participant]
    member_ids = {row.id for row in table.list_rows(SheetRow) if row.sheet.squad_id == squad_id}
    return [character.participant for character in list_characters(table) if character.id in member_ids]


def set_sheet(table: Table, participant: Participant, sheet: Sheet) -> CharacterChange:
    """Validate and save `sheet`, discarding the state of weapons and vehicles that it no longer lists."""
    model = get_character_model(table, participant).with_sheet(validate_sheet(sheet))
    guns = model.state.guns
    kept_guns = {weapon.name: guns[weapon.name] for weapon in sheet.weapons if weapon.name in guns}
    kept_vehicles = {
        name: state for name, state in model.state.stowed_vehicles.items() if name in sheet.vehicles
    }
    return save_model(table, participant, model.with_changes(guns=kept_guns, stowed_vehicles=kept_vehicles))
