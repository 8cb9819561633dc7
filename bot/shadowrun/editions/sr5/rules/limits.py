"""The limits that follow from a character's ratings."""

from bot.shadowrun.characters.rules import driving
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.limits import FULL_ESSENCE
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.limits import Limit, LimitType

# Each limit is a third of the sum, rounded up. The Social limit also adds Essence.
ATTRIBUTES_BY_LIMIT = {
    LimitType.PHYSICAL: (Stat.STRENGTH, Stat.STRENGTH, Stat.BODY, Stat.REACTION),
    LimitType.MENTAL: (Stat.LOGIC, Stat.LOGIC, Stat.INTUITION, Stat.WILLPOWER),
    LimitType.SOCIAL: (Stat.CHARISMA, Stat.CHARISMA, Stat.WILLPOWER),
}
STAT_BY_MATRIX_LIMIT = {
    LimitType.ATTACK: Stat.ATTACK,
    LimitType.SLEAZE: Stat.SLEAZE,
    LimitType.DATA_PROCESSING: Stat.DATA_PROCESSING,
    LimitType.FIREWALL: Stat.FIREWALL,
}


class Sr5LimitRules(LimitRules):
    def compute_limit(self, model: CharacterModel, limit_type: LimitType, skill: str = "") -> Limit:
        base_limit = self._compute_base_limit(model, limit_type, skill)
        if base_limit is None:
            return Limit(limit_type, None)
        return Limit(limit_type, max(1, base_limit + model.sum_modifiers(limit_type)))

    def _compute_base_limit(self, model: CharacterModel, limit_type: LimitType, skill: str) -> int | None:
        if limit_type is LimitType.HANDLING:
            vehicle = driving.find_controlled_vehicle(model)
            return driving.find_handling(vehicle) if vehicle else None
        if limit_type is LimitType.SENSOR:
            return (model.occupied_vehicle or model).get_effective_rating(Stat.SENSOR) or None
        if limit_type is LimitType.ACCURACY:
            return _find_accuracy(model, skill)
        if stat := STAT_BY_MATRIX_LIMIT.get(limit_type):
            return model.get_effective_rating(stat) if model.sheet.find_rating(stat) else None
        if limit_type is LimitType.ASTRAL:
            mental = self.compute_limit(model, LimitType.MENTAL).max_hits
            social = self.compute_limit(model, LimitType.SOCIAL).max_hits
            return max(mental, social) if mental and social else None
        attributes = ATTRIBUTES_BY_LIMIT.get(limit_type)
        if not (attributes and all(map(model.sheet.has_rating, attributes))):
            return None
        total = sum(map(model.get_effective_rating, attributes))
        if limit_type is LimitType.SOCIAL:
            total += _get_rounded_essence(model)
        return -(-total // 3)


def _find_accuracy(model: CharacterModel, skill: str) -> int | None:
    """Return the Accuracy of the last used weapon for `skill`, or else the one that all its weapons share."""
    accuracy_by_name = {
        weapon.name: weapon.accuracy
        for weapon in model.sheet.weapons
        if skill and weapon.pool.casefold().startswith(skill.casefold())
    }
    if model.state.last_weapon_name in accuracy_by_name:
        return accuracy_by_name[model.state.last_weapon_name] or None
    accuracies = set(accuracy_by_name.values())
    return (accuracies.pop() or None) if len(accuracies) == 1 else None


def _get_rounded_essence(model: CharacterModel) -> int:
    """Return Essence rounded up. A spirit's is its Force."""
    if model.sheet.character_type is CharacterType.SPIRIT:
        return model.get_effective_rating(Stat.MAGIC)
    return FULL_ESSENCE - model.get_effective_rating(Stat.ESSENCE_LOST)


STRATEGY = Sr5LimitRules()
