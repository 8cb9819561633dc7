"""The toxin resistance pool, and the effects of the Power that is left after it."""

from collections.abc import Iterable

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.effects import TURNS_PER_MINUTE, Effect, ModifierTarget
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.toxins import Toxin, ToxinEffect
from bot.shadowrun.combat.rules.settings import load_combat_settings

DISORIENTATION = Effect("disorientation", {ModifierTarget.DICE: -2}, 10 * TURNS_PER_MINUTE)
NAUSEA = Effect("nausea", {ModifierTarget.DOUBLE_WOUNDS: 1}, 10 * TURNS_PER_MINUTE)
NAUSEA_INCAPACITATION = Effect("incapacitated by nausea", {ModifierTarget.NO_ACTIONS: 1}, 3)
PARTIAL_PARALYSIS = Effect("partial paralysis", {ModifierTarget.DICE: -2}, 60 * TURNS_PER_MINUTE)
PARALYSIS = Effect(
    "paralysis", {ModifierTarget.NO_ACTIONS: 1, ModifierTarget.NO_DEFENCE: 1}, 60 * TURNS_PER_MINUTE
)
EFFECT_SOURCES = tuple(
    effect.source for effect in (DISORIENTATION, NAUSEA, NAUSEA_INCAPACITATION, PARTIAL_PARALYSIS, PARALYSIS)
)
# The attribute that the remaining Power is compared with.
_ATTRIBUTE_BY_EFFECT = {ToxinEffect.NAUSEA: Stat.WILLPOWER, ToxinEffect.PARALYSIS: Stat.REACTION}


def get_power_amount(toxin: Toxin) -> DamageAmount:
    return DamageAmount(toxin.power, Track.PHYSICAL if ToxinEffect.PHYSICAL in toxin.effects else Track.STUN)


def list_missing_stats(model: CharacterModel, toxin: Toxin) -> list[str]:
    """Return the attributes that resisting `toxin` needs and the sheet lacks."""
    names = [
        *load_combat_settings(model.sheet.edition).toxin_attributes,
        *(name for effect, name in _ATTRIBUTE_BY_EFFECT.items() if effect in toxin.effects),
    ]
    if toxin.deals_damage:
        names.append(get_power_amount(toxin).track.attribute)
    return [name for name in dict.fromkeys(names) if not model.sheet.has_rating(name)]


def build_toxin_pool(model: CharacterModel, protection_terms: Iterable[Term]) -> Pool:
    attributes = load_combat_settings(model.sheet.edition).toxin_attributes
    pool_spec = PoolSpec(attributes=attributes, modifiers=tuple(protection_terms))
    return build_pool(model.physical_model, pool_spec, PoolPurpose.ENDURANCE)


def list_toxin_effects(model: CharacterModel, toxin: Toxin, remaining_power: int) -> list[Effect]:
    if not remaining_power:
        return []
    effects = []
    if ToxinEffect.DISORIENTATION in toxin.effects:
        effects.append(DISORIENTATION)
    if ToxinEffect.NAUSEA in toxin.effects:
        effects.append(NAUSEA)
        if remaining_power > model.get_effective_rating(Stat.WILLPOWER):
            effects.append(NAUSEA_INCAPACITATION)
    if ToxinEffect.PARALYSIS in toxin.effects:
        is_paralysed = remaining_power > model.get_effective_rating(Stat.REACTION)
        effects.append(PARALYSIS if is_paralysed else PARTIAL_PARALYSIS)
    return effects
