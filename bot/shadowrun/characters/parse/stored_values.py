"""Checks of a campaign file's sheets and states, for the limits that decoding does not enforce."""

from bot.core import validation
from bot.core.errors import UserError
from bot.shadowrun.characters.parse.names import SPENDING_CATEGORIES, get_stats_by_alias
from bot.shadowrun.characters.rules.character_model import CharacterState
from bot.shadowrun.characters.rules.limits import (
    MAX_AMMO_ROUNDS,
    MAX_EDGE_RATING,
    MAX_EFFECTS,
    MAX_INITIATIVE_DICE,
    MAX_PASSES,
    MAX_RATING,
    MAX_SHEET_ENTRIES,
    MAX_SUSTAINED_SPELLS,
)
from bot.shadowrun.characters.rules.magic import TRADITIONS
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat

_MAX_AUTOMATIC_EFFECTS = 10  # Conditions such as prone, which apply even at `MAX_EFFECTS`.


def validate_stored_sheet(sheet: Sheet) -> None:
    """Raise `UserError` if `sheet` has a name or a value that its own edition does not allow."""
    stat_names = set(get_stats_by_alias(sheet.edition).values())
    validation.validate_range("passes", sheet.passes, 1, MAX_PASSES)
    initiative_dice = sheet.ratings.get(Stat.INITIATIVE_DICE, 1)
    validation.validate_range("Initiative dice", initiative_dice, 1, MAX_INITIATIVE_DICE)
    validation.validate_range("Edge", sheet.ratings.get(Stat.EDGE, 0), 0, MAX_EDGE_RATING)
    for name in (
        *sheet.ratings,
        *sheet.natural_ratings,
        *(skill.attribute for skill in sheet.skills.values()),
    ):
        validation.validate_choice("stat", name, stat_names)
    for name in sheet.skill_groups:
        validation.validate_choice("skill group", name, sheet.skill_table.groups)
    for name in sheet.spending:
        validation.validate_choice("spending category", name, SPENDING_CATEGORIES.values())
    if sheet.tradition:
        validation.validate_choice("tradition", sheet.tradition, TRADITIONS)
    for vehicle in sheet.vehicles.values():
        if vehicle.vehicles or not vehicle.is_vehicle:
            raise UserError("a stowed vehicle must be a vehicle, and stow no others")
        if vehicle.edition is not sheet.edition:
            raise UserError("a stowed vehicle must have its owner's edition")
        validate_stored_sheet(vehicle)


def validate_stored_state(state: CharacterState) -> None:
    damage = state.damage
    validation.validate_counters(
        physical_damage=damage.physical,
        stun_damage=damage.stun,
        matrix_damage=damage.matrix,
        drain_damage=damage.drain_boxes,
        spent_edge=state.edge_spent,
        burnt_edge=state.edge_burnt,
        services=state.services,
    )
    for label, entries in (("guns", state.guns), ("stowed vehicles", state.stowed_vehicles)):
        validation.validate_range(f"the number of {label}", len(entries), 0, MAX_SHEET_ENTRIES)
    for name in (state.last_weapon_name, *state.guns, *state.stowed_vehicles):
        validation.validate_length("a name", name)
    for gun in state.guns.values():
        validation.validate_range("spent rounds", gun.spent_rounds, 0, MAX_AMMO_ROUNDS)
    effect_count = sum(not (effect.is_sustained or effect.intruder_id) for effect in state.effects)
    validation.validate_range("the number of effects", effect_count, 0, MAX_EFFECTS + _MAX_AUTOMATIC_EFFECTS)
    validation.validate_range("the number of spells", len(state.sustained_spells), 0, MAX_SUSTAINED_SPELLS)
    for effect in state.effects:
        validation.validate_counters(turns=effect.remaining_turns or 0)
    for spell in state.sustained_spells:
        validation.validate_length("a spell's name", spell.name)
        validation.validate_counters(turns=spell.remaining_turns or 0, healed_boxes=spell.healed_boxes)
        validation.validate_range("the number of changes", len(spell.modifiers), 0, MAX_SHEET_ENTRIES)
        for target, modifier in spell.modifiers.items():
            validation.validate_length("a spell's target", target)
            validation.validate_range(f"the change to {target}", modifier, -MAX_RATING, MAX_RATING)
    for vehicle_state in state.stowed_vehicles.values():
        if vehicle_state.stowed_vehicles:
            raise UserError("a stowed vehicle stows no others")
        validate_stored_state(vehicle_state)
