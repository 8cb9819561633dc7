"""Rigging in which a controller rolls their own skills and attributes, under the limits of the vehicle."""

from bot.shadowrun.characters.rules import vehicle_skills
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.pools import PoolSpec, Term
from bot.shadowrun.characters.rules.programs import MATRIX_SKILLS, Program
from bot.shadowrun.characters.rules.rigging_rules import RiggingRules, list_inherited_modifiers
from bot.shadowrun.characters.rules.skills import DODGE, Stat
from bot.shadowrun.characters.rules.vehicle_skills import GUN_SKILLS, GUNNERY, PERCEPTION
from bot.shadowrun.combat.rules.cybercombat import get_feedback_track
from bot.shadowrun.dice.rules.limits import Limit, LimitType

SNEAKING = "Sneaking"
# Ruling: the rulebook gives both Agility and Logic for Gunnery. Any other skill keeps its linked attribute.
ATTRIBUTE_BY_SKILL = {GUNNERY: Stat.LOGIC, SNEAKING: Stat.INTUITION}
LIMIT_BY_SKILL = {PERCEPTION: LimitType.SENSOR, SNEAKING: LimitType.HANDLING}
VEHICLE_LIMIT_TYPES = (LimitType.ACCURACY, LimitType.HANDLING, LimitType.SENSOR)


class Sr5RiggingRules(RiggingRules):
    has_remote_mode = True
    damage_modifier_targets = (Stat.HANDLING,)

    def list_inherited_effects(self, controller: CharacterModel) -> list[Effect]:
        return [
            part for effect in controller.effects for part in list_inherited_modifiers(controller, effect)
        ]

    def substitute_skill(self, vehicle: CharacterModel, pool_spec: PoolSpec) -> PoolSpec:
        skill = pool_spec.skill or vehicle_skills.find_autosoft_skill(pool_spec.attributes)
        if skill is None or skill in (*MATRIX_SKILLS, DODGE):
            return pool_spec
        pool_spec = pool_spec._replace(limit_type=pool_spec.limit_type or LIMIT_BY_SKILL.get(skill))
        if controller := vehicle.controller:
            skill = GUNNERY if skill in GUN_SKILLS else skill
            attribute = build_attribute_term(controller, _get_attribute(controller, skill))
            return pool_spec._replace(
                skill=skill,
                attributes=(attribute.name,),
                attribute_override=attribute.dice,
                modifiers=(*_list_link_terms(vehicle, controller), *pool_spec.modifiers),
            )
        if skill == SNEAKING:
            autosofts: list[str] = [Program.STEALTH] if vehicle.has_rating(Program.STEALTH) else []
        else:
            autosofts = vehicle_skills.select_autosofts(vehicle, skill)
        return pool_spec._replace(skill=None, attributes=(Stat.PILOT, *autosofts))

    def is_rolled_by_vehicle(self, pool_spec: PoolSpec) -> bool:
        return pool_spec.skill == SNEAKING or vehicle_skills.is_vehicle_skill(pool_spec.skill or "")

    def adjust_limit(self, vehicle: CharacterModel, limit: Limit | None) -> Limit | None:
        if limit is None or limit.max_hits is None or limit.type not in VEHICLE_LIMIT_TYPES:
            return limit
        if vehicle.operator:
            data_processing = vehicle.operator.get_effective_rating(Stat.DATA_PROCESSING)
            if 0 < data_processing < limit.max_hits:
                return Limit(LimitType.DATA_PROCESSING, data_processing)
        return Limit(limit.type, limit.max_hits + _get_control_rig_rating(vehicle))

    def compute_threshold_reduction(self, vehicle: CharacterModel) -> int:
        return _get_control_rig_rating(vehicle)

    def find_biofeedback_track(self, rigger: CharacterModel) -> Track | None:
        return get_feedback_track(rigger)


def build_attribute_term(controller: CharacterModel, name: str) -> Term:
    """Return the effective attribute `name` of `controller`, or a term of 0 that says it is missing."""
    if not controller.has_rating(name):
        return Term(f"{name} (not on the sheet)", 0)
    return Term(name, controller.get_effective_rating(name))


def _get_attribute(controller: CharacterModel, skill: str) -> str:
    return ATTRIBUTE_BY_SKILL.get(skill) or controller.sheet.get_skill(skill).attribute


def _get_control_rig_rating(vehicle: CharacterModel) -> int:
    return vehicle.rigger.get_effective_rating(Stat.CONTROL_RIG) if vehicle.rigger else 0


def _list_link_terms(vehicle: CharacterModel, controller: CharacterModel) -> list[Term]:
    """Return the terms for the control rig, hot sim and noise. Ruling: none of them applies to defence."""
    terms = (
        Term("control rig", _get_control_rig_rating(vehicle)),
        *(
            Term(effect.source, effect.modifiers.get(ModifierTarget.MATRIX, 0))
            for effect in controller.effects
        ),
        Term("noise", -controller.noise),
    )
    return [term for term in terms if term.dice]


STRATEGY = Sr5RiggingRules()
