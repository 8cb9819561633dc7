"""Threading: raises a complex form's rating, and is stored as a sustained spell."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error
from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.parse.names import find_program_name
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME, PoolPurpose, PoolSpec, build_pool
from bot.shadowrun.characters.rules.programs import AUTOSOFTS, LIVING_PERSONA, Program
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import resist_secondary_damage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.magic.actions.conjuring_types import build_fading_pool
from bot.shadowrun.magic.rules.casting import build_drain_amount
from bot.shadowrun.matrix import rules
from bot.shadowrun.matrix.actions.threading import (
    TECHNOMANCER_INDEX,
    ThreadingOptions,
    ThreadingRoll,
    ThreadingRules,
    get_technomancer_model,
)
from bot.table import rolls
from bot.table.state import Table
from bot.table.visibility import Participant


class Sr4ThreadingRules(ThreadingRules):
    def list_form_names(self, sheet: Sheet) -> list[str]:
        program_names = dict.fromkeys([*sheet.programs, *Program])
        return [str(name) for name in program_names if name not in (*LIVING_PERSONA, *AUTOSOFTS)]

    def thread_form(self, table: Table, participant: Participant, options: ThreadingOptions) -> ThreadingRoll:
        if options.level or options.target_name:
            raise UserError("Threading raises a form's rating in fourth edition. Leave out level and target.")
        return _roll_threading(table, participant, options)


def _roll_threading(table: Table, participant: Participant, options: ThreadingOptions) -> ThreadingRoll:
    """Thread the complex form, using at most `options.max_hits` hits, and resist the fading.

    Ruling: Edge can only be spent before the threading test, because the fading depends on its hits.
    """
    model = get_technomancer_model(table, participant)
    form = find_program_name(options.form_name, model.sheet)
    if not form or form in LIVING_PERSONA:
        form_names = [program for program in Program if program not in LIVING_PERSONA]
        raise build_unknown_name_error(
            "complex form", options.form_name, form_names, "Try Exploit or Stealth."
        )
    rating = model.sheet.find_rating(form) or 0
    resonance = model.get_effective_rating(Stat.RESONANCE)
    if not rules.cap_threading_hits(1, rating, resonance):
        raise UserError(f"{form} is already at twice Resonance.")

    thread_name = f"{form} thread"
    for sustained_spell in model.state.sustained_spells:
        if sustained_spell.name == thread_name:
            effects.drop_sustained_spell(table, participant, sustained_spell.id)
    with translate_missing_stat(participant):
        # Read the model again, so that the pool has no sustaining penalty for a thread that was just dropped.
        model = get_character_model(table, participant)
        pool = build_pool(model, PoolSpec("Software", attributes=(Stat.RESONANCE,)), PoolPurpose.TEST)
    fading_pool = build_fading_pool(participant, model)

    roll = rolls.begin_roll(
        table,
        ThreadingRoll(rating, rule_set_name=presets.get_preset_name(table)),
        rolls.build_default_options(table, participant, label=form),
    )
    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier))
    roll = roll_subroll(table, roll, participant, pool, options.use_edge).as_closed()
    hits = roll.count_hits(TECHNOMANCER_INDEX)
    if options.max_hits:
        hits = min(hits, options.max_hits)
    used_hits = rules.cap_threading_hits(hits, rating, resonance)
    if used_hits:
        thread = SustainedSpell(roll.id, thread_name, participant.character_id or 0, {form: used_hits})
        roll = replace(roll, sustained_form=thread)
        effects.update_sustained_spell(table, participant, None, thread)
        fading = build_drain_amount(used_hits, rating + used_hits, resonance)
        roll = resist_secondary_damage(table, roll, participant, fading, fading_pool, SubrollRole.FADING)
    return rolls.commit_revision(table, roll)


STRATEGY = Sr4ThreadingRules()
