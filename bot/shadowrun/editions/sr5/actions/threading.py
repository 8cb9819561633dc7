"""Threading a complex form: a Matrix roll that needs no marks, adds no Overwatch and causes fading."""

from typing import Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import build_ambiguous_name_error, build_unknown_name_error, list_matching_names
from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.delays import add_delay_effect
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.parse.complex_forms import find_complex_form_name
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.limits import MAX_SUSTAINED_SPELLS
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import resist_secondary_damage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.editions.sr5.actions import matrix_declaration, matrix_resolution, matrix_state
from bot.shadowrun.editions.sr5.actions.matrix_rolls import ACTOR_INDEX, MatrixRoll, Step, StepType
from bot.shadowrun.editions.sr5.rules import complex_forms
from bot.shadowrun.editions.sr5.rules.complex_forms import (
    MAX_LEVEL_PER_RESONANCE,
    ComplexForm,
    load_complex_forms,
)
from bot.shadowrun.editions.sr5.rules.matrix_actions import TargetUse
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.magic.actions.conjuring_types import build_fading_pool
from bot.shadowrun.matrix.actions.threading import ThreadingOptions, ThreadingRules, get_technomancer_model
from bot.table import characters, fights, rolls
from bot.table.state import Table
from bot.table.visibility import Participant

FADING_INDEX = 1


class ComplexFormRoll(MatrixRoll, frozen=True, kw_only=True, tag="shadowrun.complex_form"):
    level: int
    resonance: int

    @property
    def entry(self) -> ComplexForm:
        return load_complex_forms()[self.action_name]

    def calculate_fading(self) -> DamageAmount:
        hits = self.count_hits(ACTOR_INDEX)
        return complex_forms.calculate_fading(self.entry, self.level, hits, self.resonance)

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.THREADING if subroll_index == ACTOR_INDEX else super().get_role(subroll_index)

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        super().validate_modifiable(table, FADING_INDEX if subroll_index == ACTOR_INDEX else subroll_index)

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        """A change to the threading test's hits can move the fading to the other track."""
        fading = self.find_secondary_resistance(FADING_INDEX)
        if subroll_index != ACTOR_INDEX or not fading:
            return super().apply_result(table, subroll_index)
        fading = replace(fading, amount=self.calculate_fading())
        return replace(self, secondary_resistances=(fading,)).apply_result(table, FADING_INDEX)

    def apply_success(self, table: Table) -> Self:
        form = self.entry
        if form.is_sustained:
            subject = self.target or self.actor
            is_effective = self.level >= form.get_minimum_level(get_character_model(table, subject))
            modifiers = form.compute_modifiers(self.net_hits) if is_effective else {}
            sustained_form = SustainedSpell(self.id, form.name, subject.character_id or 0, modifiers)
            actor = characters.get_by_participant(table, self.actor).participant
            effects.update_sustained_spell(table, actor, None, sustained_form)
        return self


class Sr5ThreadingRules(ThreadingRules):
    def list_form_names(self, sheet: Sheet) -> list[str]:
        """A sheet that lists no form is partial, and may thread any."""
        return [
            name for name in load_complex_forms() if name in sheet.complex_forms or not sheet.complex_forms
        ]

    def thread_form(
        self, table: Table, participant: Participant, options: ThreadingOptions
    ) -> ComplexFormRoll:
        if options.max_hits:
            raise UserError("In fifth edition, the Level limits the hits. Use level instead of hits.")
        model = get_technomancer_model(table, participant)
        matrix_declaration.get_persona_model(table, participant)
        form = self._get_form(model.sheet, options.form_name)
        if form.is_sustained and len(model.state.sustained_spells) >= MAX_SUSTAINED_SPELLS:
            raise UserError(f"A character can sustain {MAX_SUSTAINED_SPELLS} forms at most. Drop one first.")
        resonance = model.get_effective_rating(Stat.RESONANCE)
        level = options.level or resonance
        if level > (max_level := MAX_LEVEL_PER_RESONANCE * resonance):
            raise UserError(f"Level is at most {MAX_LEVEL_PER_RESONANCE} × Resonance, which is {max_level}.")
        roll = ComplexFormRoll(
            action_name=form.name,
            actor=participant,
            target=_resolve_target(table, participant, form, options.target_name),
            level=level,
            resonance=resonance,
            rule_set_name=presets.get_preset_name(table),
        )
        _validate_minimum_level(table, roll)
        return _roll_threading(table, roll, options)

    def _get_form(self, sheet: Sheet, query: str) -> ComplexForm:
        known_names = self.list_form_names(sheet)
        query = find_complex_form_name(query, sheet.edition) or query
        names = list_matching_names(query, known_names) or list_matching_names(query, load_complex_forms())
        if not names:
            hint = f"Try {known_names[0]}."
            raise build_unknown_name_error("complex form", query, [*load_complex_forms()], hint)
        if len(names) > 1:
            raise build_ambiguous_name_error("complex form", names)
        if names[0] not in known_names:
            raise UserError(f"{names[0]} is not on the sheet. /character advance or /character set adds it.")
        return load_complex_forms()[names[0]]


def _resolve_target(
    table: Table, actor: Participant, form: ComplexForm, name: str | None
) -> Participant | None:
    """Return the target called `name`, or None if the form applies to `actor`."""
    if name and form.target_use is TargetUse.NONE:
        raise UserError(f"{form.name} takes no target.")
    target = fights.get_target(table, name).participant if name else None
    if target and target.character_id != actor.character_id:
        matrix_declaration.validate_target(table, actor, form, target)
        return target
    if form.target_use is TargetUse.REQUIRED:
        raise UserError(f"{form.name} needs a target other than {actor.name}.")
    return None


def _validate_minimum_level(table: Table, roll: ComplexFormRoll) -> None:
    """Refuse a Level that is too low, unless the refusal would reveal an NPC's attribute."""
    subject = roll.target or roll.actor
    minimum_level = roll.entry.get_minimum_level(get_character_model(table, subject))
    if roll.level < minimum_level and table.viewer.can_see_sheet(subject):
        raise UserError(
            f"{roll.action_name} needs a Level of at least the attribute. Use level:{minimum_level} or more."
        )


def _roll_threading(table: Table, roll: ComplexFormRoll, options: ThreadingOptions) -> ComplexFormRoll:
    """Roll the threading test and the fading, and then start the Matrix resolution."""
    actor, form = roll.actor, roll.entry
    model = add_delay_effect(table, actor, get_character_model(table, actor))
    noise = matrix_state.get_matrix_state(table, actor).connection.noise if roll.target else 0
    with translate_missing_stat(actor):
        pool = complex_forms.build_threading_pool(model, form, roll.level, noise)
    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier))
    fading_pool = build_fading_pool(actor, model)

    roll = replace(roll, violation=action_tracking.spend_actions(table, actor, [form.action_type]))
    roll_options = rolls.build_default_options(table, *roll.expected_participants, label=form.name)
    roll = roll_subroll(table, rolls.begin_roll(table, roll, roll_options), actor, pool, options.use_edge)
    roll = resist_secondary_damage(
        table, roll, actor, roll.calculate_fading(), fading_pool, SubrollRole.FADING
    )
    if form.is_sustained and not roll.target:  # `start_resolution` schedules no outcome for these.
        roll = roll.with_steps(Step(StepType.OUTCOME, actor))
    return matrix_resolution.start_resolution(table, roll)


STRATEGY = Sr5ThreadingRules()
