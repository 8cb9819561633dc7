"""First aid, and the result of any treatment."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model, get_empty_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.parse.name_lists import parse_name_list
from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.damage import HealingMethod
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import damage_tracks, stabilisation
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.combat.actions.stabilisation import StabilisationRoll
from bot.shadowrun.combat.rules import healing
from bot.shadowrun.combat.rules.healing import FIRST_AID, TreatmentCondition
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table import rolls
from bot.table.state import Table
from bot.table.visibility import Participant


class HealingResult(ValueObject, frozen=True):
    """One treatment of one patient. Edge can increase `healed_boxes` but never decrease it."""

    patient: Participant
    healing_method: HealingMethod = field(name="care")
    max_boxes: int = field(name="most")
    healed_boxes: int = field(name="healed", default=0)

    @classmethod
    def from_patient(
        cls, table: Table, patient: Participant, healing_method: HealingMethod, max_boxes: int
    ) -> Self:
        damage_tracks.validate_not_machine(table, patient)
        treatable_boxes = healing.count_treatable_boxes(
            get_character_model(table, patient).damage, healing_method
        )
        if not treatable_boxes:
            hint = " Magic heals neither Stun nor drain." if healing_method is HealingMethod.MAGIC else ""
            raise UserError(f"{patient.name} has no damage that {healing_method} can heal.{hint}")
        damage_tracks.validate_treatable(table, patient, healing_method)
        return cls(patient, healing_method, min(max_boxes, treatable_boxes))

    def heal_up_to(self, table: Table, boxes: int) -> Self:
        """Heal the patient until this treatment totals `boxes`, limited to `max_boxes`."""
        patient = stabilisation.get_living_patient(table, self.patient)
        model = get_character_model(table, patient)
        remaining_boxes = min(boxes, self.max_boxes) - self.healed_boxes
        treatable_boxes = healing.count_treatable_boxes(model.damage, self.healing_method)
        additional_boxes = max(0, min(remaining_boxes, treatable_boxes))
        tracks = healing.heal_physical_then_stun(model.damage, additional_boxes, self.healing_method)
        character_models.save_model(table, patient, model.with_changes(damage=tracks))
        return replace(self, healed_boxes=self.healed_boxes + additional_boxes)


class FirstAidRoll(SecondaryDamageRoll, frozen=True, tag="shadowrun.treatment"):
    healing_result: HealingResult = field(name="mending")
    is_halved: bool = False
    is_medkit_substitute: bool = False  # The medkit's rating replaces the skill's.
    has_conditions: bool = False

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.healing_result.patient]

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.FIRST_AID

    def get_threshold(self, subroll_index: int) -> int:
        return healing.FIRST_AID_THRESHOLD

    def is_increase_only(self, subroll_index: int) -> bool:
        return self.healing_result.healed_boxes > 0

    def list_edge_uses(self, subroll_index: int) -> list[EdgeUse]:
        is_complete = self.healing_result.healed_boxes == self.healing_result.max_boxes
        return [
            use for use in super().list_edge_uses(subroll_index) if use is EdgeUse.NEGATE or not is_complete
        ]

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        boxes = self.count_hits(subroll_index) - healing.FIRST_AID_THRESHOLD
        result = self.healing_result.heal_up_to(table, healing.scale_healed_boxes(boxes, self.is_halved))
        roll = replace(self, healing_result=result)
        if result.healed_boxes == result.max_boxes and not roll.evaluate_subroll(subroll_index).glitch:
            return roll.with_subroll_changes(subroll_index, is_edge_allowed=False)
        return roll


def roll_first_aid(
    table: Table,
    medic: Participant,
    patient: Participant,
    modifier: int,
    use_edge: bool,
    conditions_text: str | None = None,
) -> FirstAidRoll | StabilisationRoll:
    """Roll to stabilise `patient` if they are bleeding, and otherwise to heal them."""
    medic_model = get_actor_model(table, medic, "give first aid")
    if medic_model.is_astral_or_vr:
        raise UserError(
            f"{medic.name} is away from their body, and cannot give first aid. Use /mode mode:physical first."
        )
    conditions = _parse_conditions(table, conditions_text)
    patient_model = get_character_model(table, patient)
    roll: FirstAidRoll | StabilisationRoll
    if damage.is_bleeding(patient_model.sheet, patient_model.damage):
        stabilisation.record_attempt(table, patient)
        roll = StabilisationRoll(patient, rule_set_name=presets.get_preset_name(table))
    else:
        roll = _build_first_aid_roll(table, medic, patient, conditions)
    with translate_missing_stat(medic):
        # Validate the size without the patient's penalties, which an error would reveal.
        base_pool = healing.build_first_aid_pool(medic_model, get_empty_model(table), conditions)
        validate_pool_size(base_pool.with_term(MODIFIER_TERM_NAME, modifier))
        pool = healing.build_first_aid_pool(medic_model, patient_model, conditions)
        pool = pool.with_term(MODIFIER_TERM_NAME, modifier)
    pool = replace(pool, terms=(*pool.terms, *action_tracking.list_delay_terms(table, medic)))
    violation = action_tracking.spend_actions(table, medic, [ActionType.COMPLEX])
    roll = replace(roll, violation=violation, has_conditions=bool(conditions))
    roll = rolls.begin_roll(table, roll, rolls.build_default_options(table, medic, patient))
    roll = roll_subroll(table, roll, medic, pool, use_edge, dice_hidden=patient.is_npc)
    return rolls.commit_revision(table, roll)


def _build_first_aid_roll(
    table: Table, medic: Participant, patient: Participant, conditions: dict[str, TreatmentCondition]
) -> FirstAidRoll:
    model = get_character_model(table, medic)
    substitute_rating = healing.get_substitute_rating(model, conditions)
    skill_rating = substitute_rating or model.sheet.get_skill(FIRST_AID).rating
    if not skill_rating:
        raise UserError(
            f"First aid heals up to the skill's rating, and {medic.name} has none. "
            "Add it with /character set."
        )
    is_halved = any(condition.halves_healing for condition in conditions.values())
    max_boxes = healing.scale_healed_boxes(skill_rating, is_halved)
    result = HealingResult.from_patient(table, patient, HealingMethod.FIRST_AID, max_boxes)
    return FirstAidRoll(
        result, is_halved, bool(substitute_rating), rule_set_name=presets.get_preset_name(table)
    )


def _parse_conditions(table: Table, text: str | None) -> dict[str, TreatmentCondition]:
    known_conditions = healing.load_healing_rules(presets.get_edition(table)).conditions
    names = parse_name_list(text, "condition", known_conditions) if text else ()
    locations = [name for name in names if known_conditions[name].is_location]
    if len(locations) > 1:
        raise UserError(f"Only one of {format_list(locations)} applies. Keep the worst.")
    return {name: known_conditions[name] for name in names}
