"""Knockdown against the Physical limit, electricity, catching fire and the effects of called shots."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import (
    BURNING,
    PRONE,
    SHOCKED,
    Effect,
    load_conditions,
)
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.combat.rules import armor
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile, WeaponProfile
from bot.shadowrun.combat.rules.hit_effects import (
    AUTOMATIC_KNOCKDOWN_BOXES,
    Hit,
    HitOutcome,
    HitRules,
    is_knocked_down,
)
from bot.shadowrun.dice.rules.limits import LimitType
from bot.shadowrun.editions.sr5.rules.called_shots import SHAKE_UP_SCORE_CHANGE, CalledShot
from bot.shadowrun.editions.sr5.rules.limits import ATTRIBUTES_BY_LIMIT

SHOCK_SCORE_CHANGE = -5
WEAPON_FIRE_AP = -6  # In the test against catching fire. A spell uses its own AP.


class Sr5HitRules(HitRules):
    effect_sources = (PRONE, SHOCKED, BURNING, CalledShot.DIRTY_TRICK)

    def list_required_stats(self, profile: AttackProfile) -> list[str]:
        is_knock_down = isinstance(profile, WeaponProfile) and profile.called_shot == CalledShot.KNOCK_DOWN
        return [*ATTRIBUTES_BY_LIMIT[LimitType.PHYSICAL]] if is_knock_down else []

    def build_element_pool(self, model: CharacterModel, profile: AttackProfile, net_hits: int) -> Pool | None:
        """Return the pool against catching fire. With no `net_hits`, as for a hazard, there is no test."""
        if profile.element is not Element.FIRE or not net_hits:
            return None
        terms = (
            Term("armour", armor.get_armor_before_ap(model, profile)),
            Term("fire resistance", armor.get_elemental_protection(model, profile)),
            Term("fire AP", WEAPON_FIRE_AP if isinstance(profile, WeaponProfile) else profile.ap),
        )
        return Pool(tuple(term for term in terms if term.dice))

    def get_element_threshold(self, net_hits: int) -> int:
        return net_hits

    def compute_outcome(self, hit: Hit) -> HitOutcome:
        conditions = load_conditions(hit.model.sheet.edition)
        previous_effects = {effect.source: effect for effect in hit.previous_effects}
        is_electric = hit.profile.element is Element.ELECTRICITY and hit.boxes > 0
        effects = []
        if hit.element_test_hits is not None and hit.element_test_hits < hit.net_hits:
            effects.append(previous_effects.get(BURNING, conditions[BURNING]))
        if hit.model.sheet.is_vehicle:
            return HitOutcome(effects, matrix_boxes=hit.boxes // 2 if is_electric else 0)
        called_shot = hit.profile.called_shot if isinstance(hit.profile, WeaponProfile) else ""
        score_change = SHAKE_UP_SCORE_CHANGE if called_shot == CalledShot.SHAKE_UP else 0
        if called_shot == CalledShot.DIRTY_TRICK:
            effects.append(replace(conditions[called_shot], ends_on_action=True))
        is_prone = _check_knockdown(hit)
        if is_prone:
            effects.append(conditions[PRONE])
        if is_electric and SHOCKED in previous_effects:
            effects.append(_extend_duration(previous_effects[SHOCKED]))
        elif is_electric:
            effects.append(replace(conditions[SHOCKED], remaining_turns=1))
            score_change += SHOCK_SCORE_CHANGE
        return HitOutcome(effects, score_change, is_knockdown_unknown=is_prone is None)


def _check_knockdown(hit: Hit) -> bool | None:
    """Return whether `hit` knocks its target down, or None if that depends on an unknown Physical limit."""
    limit = LimitRules.load(hit.model.sheet.edition).compute_limit(hit.model, LimitType.PHYSICAL)
    if not (limit and limit.max_hits):
        if 0 < hit.boxes < AUTOMATIC_KNOCKDOWN_BOXES:
            return None
        return hit.boxes > 0
    if isinstance(hit.profile, WeaponProfile) and hit.profile.called_shot == CalledShot.KNOCK_DOWN:
        return hit.profile.strength + hit.net_hits > limit.max_hits
    return is_knocked_down(hit, limit.max_hits + 1)


def _extend_duration(effect: Effect) -> Effect:
    """Return `effect` lasting one more turn. One with no duration is unchanged."""
    return replace(effect, remaining_turns=effect.remaining_turns + 1) if effect.remaining_turns else effect


STRATEGY = Sr5HitRules()
