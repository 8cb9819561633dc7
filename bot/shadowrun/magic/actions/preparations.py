"""Making and activating alchemical preparations."""

from typing import Self

from msgspec.structs import replace

from bot.core import validation
from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import find_exact_name, list_matching_names
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.pools import (
    MODIFIER_TERM_NAME,
    Pool,
    PoolPurpose,
    Term,
    build_pool,
    build_skill_pool_spec,
)
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import OpposedActionRoll, resist_secondary_damage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.magic.actions import cast_plans
from bot.shadowrun.magic.actions.cast_declaration import SpellRoll, roll_spell
from bot.shadowrun.magic.actions.cast_options import CastOptions, validate_edition_options
from bot.shadowrun.magic.actions.casting import CASTER_INDEX
from bot.shadowrun.magic.actions.drain import update_drain_track, validate_drain_movable
from bot.shadowrun.magic.parse import get_spell_by_name
from bot.shadowrun.magic.rules.casting import get_casting_magic
from bot.shadowrun.magic.rules.casting_rules import CastingRules, DrainFactors
from bot.shadowrun.magic.rules.preparations import ALCHEMY, COMMAND_TRIGGER, Preparation
from bot.table import characters, rolls
from bot.table.characters import CharacterComponent
from bot.table.state import Table
from bot.table.visibility import Participant

ACTIVATE = "activate"  # The value of `CastOptions.trigger` that uses a preparation instead of making one.
MAX_PREPARATIONS = 20
OPPONENT = Participant("Preparation")


class PreparationsRow(CharacterComponent, frozen=True, tag="shadowrun.preparations"):
    """An alchemist's unused preparations, oldest first."""

    preparations: tuple[Preparation, ...] = ()
    roll_id: int = 0  # Makes the row change on every Alchemy test, so that each has an undo record.

    def validate_import(self, table: Table) -> None:
        validation.validate_range("the number of preparations", len(self.preparations), 0, MAX_PREPARATIONS)
        for preparation in self.preparations:
            validation.validate_range("a preparation's id", preparation.id, 1, 2**63)
            validation.validate_range("a preparation's Force", preparation.force, 1, 2 * MAX_RATING)
            validation.validate_range(
                "a preparation's Potency", preparation.potency, 1, validation.MAX_COUNTER
            )
            validation.validate_name(preparation.trigger)


class PreparationRoll(OpposedActionRoll, frozen=True, tag="shadowrun.preparation"):
    preparation: Preparation  # Its `potency` is 0 if the test failed.
    magic: int
    reagents: int = 0
    evicted: Preparation | None = None  # The oldest, if this one exceeded `MAX_PREPARATIONS`.

    def list_introduced_participants(self) -> list[Participant]:
        return []

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        super().validate_modifiable(table, subroll_index)
        if subroll_index != CASTER_INDEX:
            return
        validate_drain_movable(table, self, self.preparation.force, self.magic)
        if self.preparation.potency and self.preparation not in list_preparations(table, self.initiator):
            raise UserError("It is too late to change that roll: the preparation is gone.")

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        if subroll_index == 1:
            return self.apply_opposed_result(table)
        return super().apply_result(table, subroll_index)

    def apply_opposed_result(self, table: Table) -> Self:
        preparation = replace(self.preparation, potency=max(0, self.count_hits(0) - self.count_hits(1)))
        alchemist = characters.get_by_participant(table, self.initiator).participant
        evicted = _replace_preparation(
            table, alchemist, self.id, preparation if preparation.potency else None
        )
        roll = replace(self, preparation=preparation, evicted=evicted or self.evicted)
        return update_drain_track(table, roll, preparation.force, self.magic)


def list_preparations(table: Table, alchemist: Participant) -> tuple[Preparation, ...]:
    row = table.find_row(PreparationsRow, alchemist.character_id or 0)
    return row.preparations if row else ()


def get_preparation(table: Table, alchemist: Participant, preparation_id: int) -> Preparation:
    for preparation in list_preparations(table, alchemist):
        if preparation.id == preparation_id:
            return preparation
    raise UserError("That preparation is gone: it was activated or undone, or it expired.")


def use_trigger(
    table: Table, alchemist: Participant, options: CastOptions, use_edge: bool
) -> PreparationRoll | SpellRoll:
    """Make a preparation with `options.trigger`, or activate the newest one of `options.spell`."""
    edition = presets.get_edition(table)
    validate_edition_options(options, edition)
    names = [*CastingRules.load(edition).drain_by_trigger, ACTIVATE]
    trigger = find_exact_name(options.trigger or "", names)
    if not trigger:
        raise UserError(f"The trigger option must be {format_list(names, 'or')}.")
    if trigger != ACTIVATE:
        return _make_preparation(table, alchemist, options._replace(trigger=trigger), use_edge)
    if use_edge or options.force or options.reagents or options.reckless:
        raise UserError("A preparation has its own Force. Leave out force, edge, reagents and reckless.")
    by_name = {preparation.spell.name: preparation for preparation in list_preparations(table, alchemist)}
    matches = list_matching_names(options.spell, by_name)
    if len(matches) != 1:
        raise UserError(
            f"The spell option must name one of {alchemist.name}'s preparations. "
            f"They have {format_list(by_name or ['none'])}."
        )
    return activate_preparation(table, alchemist, by_name[matches[0]], options)


def activate_preparation(
    table: Table, alchemist: Participant, preparation: Preparation, options: CastOptions, age_hours: int = 0
) -> SpellRoll:
    """Consume `preparation` and roll its spell. Only a command trigger needs an action of `alchemist`."""
    validate_edition_options(options._replace(trigger=preparation.trigger), presets.get_edition(table))
    is_commanded = preparation.trigger == COMMAND_TRIGGER
    if is_commanded:
        get_actor_model(table, alchemist, "command a preparation")
    potency = preparation.compute_potency(age_hours)
    if not potency:
        raise UserError("That preparation has no Potency left at that age.")
    plan = cast_plans.build_activation_plan(table, alchemist, options, replace(preparation, potency=potency))
    _replace_preparation(table, alchemist, preparation.id, None)
    roll = roll_spell(table, plan, [ActionType.SIMPLE] if is_commanded else [])
    return rolls.commit_revision(table, roll.with_subroll_changes(CASTER_INDEX, is_edge_allowed=False))


def _make_preparation(
    table: Table, alchemist: Participant, options: CastOptions, use_edge: bool
) -> PreparationRoll:
    assert options.trigger
    if options.target or options.reckless or options.threshold or options.against or options.cover:
        raise UserError(
            "Making a preparation takes only spell, force, modifier, edge and reagents. "
            "Choose its target when you activate it."
        )
    model = _get_alchemist_model(table, alchemist)
    rules = CastingRules.load(model.sheet.edition)
    spell, magic = get_spell_by_name(options.spell, model.sheet), get_casting_magic(model)
    force = cast_plans.validate_max_force(options.force or magic, magic)
    with translate_missing_stat(alchemist):
        pool_spec = build_skill_pool_spec(model.sheet, ALCHEMY, spell.category)
        pool = build_pool(
            model, pool_spec._replace(limit=rules.build_limit(force, options.reagents)), PoolPurpose.TEST
        )
    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier))
    drain_pool = cast_plans.build_caster_drain_pool(alchemist, model)

    preparation = Preparation(table.invocation.event_id, spell, force, 0, options.trigger)
    roll = PreparationRoll(
        preparation, magic, options.reagents or 0, rule_set_name=presets.get_preset_name(table)
    )
    roll = rolls.begin_roll(table, roll, rolls.build_default_options(table, alchemist, label=spell.name))
    roll = roll_subroll(table, roll, alchemist, pool, use_edge)
    roll = roll_subroll(table, roll, OPPONENT, Pool((Term("Force", force),)), dice_hidden=alchemist.is_npc)
    factors = DrainFactors(spell, magic, modifier=rules.drain_by_trigger[options.trigger])
    drain = rules.calculate_drain(factors, force, roll.count_hits(CASTER_INDEX))
    return rolls.commit_revision(
        table, resist_secondary_damage(table, roll, alchemist, drain, drain_pool, SubrollRole.DRAIN)
    )


def _get_alchemist_model(table: Table, alchemist: Participant) -> CharacterModel:
    model = get_actor_model(table, alchemist, "make a preparation")
    if not (get_casting_magic(model) and model.sheet.get_skill(ALCHEMY).rating):
        raise UserError(
            f"{alchemist.name} needs Magic and Alchemy to make a preparation. Add them with /character set."
        )
    if model.is_astral_or_vr:
        raise UserError(f"{alchemist.name} is away from the body. Use /mode mode:physical to return.")
    if action_tracking.find_started_combatant(table, alchemist):
        raise UserError(f"A preparation takes minutes to make, and {alchemist.name} is in a fight.")
    return model


def _replace_preparation(
    table: Table, alchemist: Participant, preparation_id: int, updated: Preparation | None
) -> Preparation | None:
    """Replace or remove `preparation_id`. Above `MAX_PREPARATIONS`, evict the oldest and return it."""
    preparations = [other for other in list_preparations(table, alchemist) if other.id != preparation_id]
    if updated:
        preparations.append(updated)
    table.put_row(
        PreparationsRow(
            tuple(preparations[-MAX_PREPARATIONS:]),
            table.invocation.event_id,
            id=alchemist.character_id or 0,
            player_id=alchemist.player_id,
        )
    )
    return preparations[0] if len(preparations) > MAX_PREPARATIONS else None
