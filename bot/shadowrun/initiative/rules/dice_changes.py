"""Rolls the Initiative dice that are gained or lost during a turn."""

from random import Random

from msgspec.structs import replace

from bot.core.dice import Faces, roll_dice
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import Fight


def roll_dice_changes(fight: Fight, rng: Random) -> list[tuple[Combatant, Faces]]:
    """Roll the dice that combatants have gained or lost. Return those combatants, and the new faces.

    Members of a squad with the same change share one roll, whose faces are returned with the first.
    """
    faces_by_key: dict[tuple[int, int], Faces] = {}
    results = []
    for combatant in fight.combatants:
        if not combatant.has_left and (change := combatant.rules.count_missing_dice(combatant)):
            key = (combatant.stats.squad_id or combatant.id, change)
            new_faces = () if key in faces_by_key else roll_dice(rng, abs(change))
            signed_faces = (face if change > 0 else -face for face in faces_by_key.setdefault(key, new_faces))
            results.append(
                (replace(combatant, dice_changes=(*combatant.dice_changes, *signed_faces)), new_faces)
            )
    return results
