"""Derives a character's inputs to the initiative order."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.sheet import MissingStatError, Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.initiative.rules.combatant import InitiativeStats
from bot.shadowrun.initiative.rules.initiative_rules import InitiativeRules


def compute_initiative_stats(model: CharacterModel, default_initiative: int = 0) -> InitiativeStats:
    """Return the initiative stats of `model`, with `default_initiative` if its sheet has no Initiative."""
    return InitiativeRules.load(model.sheet.edition).compute_stats(model, default_initiative)


def get_sheet_initiative(sheet: Sheet, default_initiative: int) -> int:
    try:
        return sheet.initiative
    except MissingStatError:
        return default_initiative


def sum_initiative_modifiers(model: CharacterModel) -> int:
    """Return the total of the effects on physical Initiative."""
    return sum(map(model.sum_modifiers, (Stat.INITIATIVE, Stat.REACTION, Stat.INTUITION)))


def has_physical_initiative(model: CharacterModel) -> bool:
    """Return False for a machine, and for a character in astral space or in VR."""
    return not (model.is_astral_or_vr or model.sheet.is_vehicle or model.sheet.is_software)
