"""Changing a character's presence (physical, astral or VR) and jumping into drones."""

from abc import abstractmethod
from typing import ClassVar

from bot.core.errors import UserError
from bot.core.name_matching import list_matching_names
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model, validate_icon_not_crashed
from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat
from bot.shadowrun.characters.rules.character_model import CharacterModel, Presence
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.actions.resistance import OpposedActionRoll
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.matrix.actions import drones
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant


class ModeRules(EditionStrategy):
    module_name = "actions.modes"
    device_stat: ClassVar[Stat]  # The device rating that VR requires.

    @abstractmethod
    def validate_not_locked(self, table: Table, participant: Participant) -> None:
        """Raise `UserError` if an opponent prevents `participant` from changing presence."""

    def roll_exit_test(self, table: Table, participant: Participant) -> OpposedActionRoll | None:
        """Roll the test that a return to the physical world requires, or return None if there is none."""
        return None


def set_presence(
    table: Table, participant: Participant, presence: Presence, drone_name: str | None
) -> CharacterChange:
    """Set the presence of `participant`, and jump into `drone_name` if it is given.

    A technomancer's VR is always hot sim. A rigger who switches between cold and hot sim stays jumped in.
    """
    model = get_character_model(table, participant)
    previous = model.state
    if presence is Presence.COLD and model.sheet.is_technomancer:
        presence = Presence.HOT
    if presence is not Presence.PHYSICAL:
        _validate_presence(participant, get_actor_model(table, participant, "leave their body"), presence)
    if drone_name and presence not in (Presence.COLD, Presence.HOT):
        raise UserError(f"With the drone option, mode must be cold sim or hot sim, not {presence}.")
    if presence is not previous.presence:
        ModeRules.load(model.sheet.edition).validate_not_locked(table, participant)

    drone = _get_or_launch_vehicle(table, participant, drone_name) if drone_name else None
    if drone:
        drone_id = drone.id
    elif {presence, previous.presence} == {Presence.COLD, Presence.HOT}:
        drone_id = previous.drone_id
    else:
        drone_id = 0
    if presence == previous.presence and drone_id == previous.drone_id:
        raise UserError(f"{participant.name}'s mode is already {presence}.")
    if drone and drone_id != previous.drone_id:
        action_tracking.jump_into_vehicle(table, participant, drone.participant)
    jammer_id = previous.jammer_id if presence is previous.presence else 0
    # Launching a drone changes the owner's model, so read it again.
    model = get_character_model(table, participant)
    return character_models.save_model(
        table, participant, model.with_changes(presence=presence, drone_id=drone_id, jammer_id=jammer_id)
    )


def _validate_presence(participant: Participant, model: CharacterModel, presence: Presence) -> None:
    """Raise `UserError` if `participant` cannot enter `presence`, which is astral or a VR mode."""
    if presence is Presence.ASTRAL:
        if not model.sheet.find_rating(Stat.MAGIC):
            raise UserError(
                f"{participant.name} has no Magic, and only a magician or a spirit can go astral."
            )
        required_stats = [Stat.INTUITION]
    else:
        if model.sheet.is_software or model.sheet.is_vehicle:
            raise UserError(f"{participant.name} is a machine, and has no modes.")
        validate_icon_not_crashed(participant, model)
        required_stats = [Stat.INTUITION, ModeRules.load(model.sheet.edition).device_stat, Stat.WILLPOWER]
    with translate_missing_stat(participant):
        for stat in required_stats:
            model.get_base_rating(stat)  # Raises if the stat is missing.


def _get_or_launch_vehicle(table: Table, owner: Participant, query: str) -> Character:
    if list_matching_names(query, drones.get_launched_drones(table, owner)):
        vehicle = drones.get_drone_by_name(table, owner, query)
    else:
        vehicle = drones.launch_drone(table, owner, query)
    get_actor_model(table, vehicle.participant, "be jumped into")
    return vehicle
