"""Rigging in which a jumped-in rigger rolls skills with the Response or Sensor of the vehicle."""

from bot.shadowrun.characters.rules import vehicle_skills
from bot.shadowrun.characters.rules.character_model import WOUND_TARGETS, CharacterModel, Presence
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.pools import PoolSpec
from bot.shadowrun.characters.rules.programs import MATRIX_SKILLS, Program
from bot.shadowrun.characters.rules.rigging_rules import RiggingRules, list_inherited_modifiers
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.vehicle_skills import GUN_SKILLS, GUNNERY, PERCEPTION
from bot.shadowrun.dice.rules.limits import Limit

CONTROL_RIG_DICE = 2


class Sr4RiggingRules(RiggingRules):
    has_remote_mode = False
    damage_modifier_targets = WOUND_TARGETS

    def list_inherited_effects(self, controller: CharacterModel) -> list[Effect]:
        effects = []
        if controller.sheet.find_rating(Stat.CONTROL_RIG):
            effects.append(Effect("control rig", {ModifierTarget.DICE: CONTROL_RIG_DICE}))
        for effect in controller.effects:
            if ModifierTarget.MATRIX in effect.modifiers:
                effects.append(
                    Effect(effect.source, {ModifierTarget.DICE: effect.modifiers[ModifierTarget.MATRIX]})
                )
            else:
                effects += list_inherited_modifiers(controller, effect)
        return effects

    def substitute_skill(self, vehicle: CharacterModel, pool_spec: PoolSpec) -> PoolSpec:
        skill = pool_spec.skill
        if vehicle.rigger and not skill:
            skill = vehicle_skills.find_autosoft_skill(pool_spec.attributes)
        if skill is None or skill in MATRIX_SKILLS or Program.COMMAND in pool_spec.attributes:
            return pool_spec
        if vehicle.rigger:
            rating = Stat.SENSOR if skill in (*GUN_SKILLS, PERCEPTION) else Stat.RESPONSE
            return pool_spec._replace(skill=GUNNERY if skill in GUN_SKILLS else skill, attributes=(rating,))
        rating = Stat.SENSOR if skill == PERCEPTION else Stat.PILOT
        return pool_spec._replace(
            skill=None, attributes=(rating, *vehicle_skills.select_autosofts(vehicle, skill))
        )

    def is_rolled_by_vehicle(self, pool_spec: PoolSpec) -> bool:
        return not pool_spec.attributes and vehicle_skills.is_vehicle_skill(pool_spec.skill or "")

    def adjust_limit(self, vehicle: CharacterModel, limit: Limit | None) -> Limit | None:
        return limit

    def compute_threshold_reduction(self, vehicle: CharacterModel) -> int:
        return int((vehicle.rigger or vehicle.driver or vehicle).is_in_vr)

    def find_biofeedback_track(self, rigger: CharacterModel) -> Track | None:
        return Track.STUN if rigger.state.presence is Presence.HOT else None


STRATEGY = Sr4RiggingRules()
