"""The skills that a vehicle rolls, and the autosofts that replace them."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.ranges import CLOSE_COMBAT_SKILLS
from bot.shadowrun.characters.rules.skills import DODGE

GUNNERY, PERCEPTION = "Gunnery", "Perception"
GUN_SKILLS = {"Automatics", "Longarms", "Pistols", GUNNERY, "Heavy Weapons", "Exotic Ranged Weapon"}
SKILL_BY_AUTOSOFT: dict[str, str] = {
    Program.TARGETING: GUNNERY,
    Program.CLEARSIGHT: PERCEPTION,
    Program.DEFENSE: DODGE,
}


def is_vehicle_skill(skill: str) -> bool:
    """Return whether a jumped-in rigger always rolls `skill` through the vehicle."""
    return skill in (PERCEPTION, GUNNERY) or skill.startswith("Pilot ")


def find_autosoft_skill(ratings: tuple[str, ...]) -> str | None:
    """Return the skill that the first autosoft in `ratings` replaces, or None."""
    return next((SKILL_BY_AUTOSOFT[name] for name in ratings if name in SKILL_BY_AUTOSOFT), None)


def select_autosofts(vehicle: CharacterModel, skill: str) -> list[str]:
    """Return the best autosoft for `skill` in a list, which is empty if `vehicle` has none.

    Targeting for one weapon skill does not apply to another. Ruling: with no autosoft, Pilot or Sensor is
    rolled alone.
    """
    if skill != GUNNERY and skill in (*GUN_SKILLS, *CLOSE_COMBAT_SKILLS):
        candidates = [
            name for name in vehicle.sheet.programs if name in (Program.TARGETING, f"Targeting {skill}")
        ]
        return sorted(candidates, key=vehicle.get_base_rating)[-1:]
    autosoft = next(
        (name for name in SKILL_BY_AUTOSOFT if SKILL_BY_AUTOSOFT[name] == skill), Program.MANEUVER
    )
    return [autosoft] if vehicle.has_rating(autosoft) else []
