"""Casting a spell: the action, the caster's test, any scatter or object resistance, and drain."""

from msgspec.structs import replace

from bot.core.dice import roll_dice
from bot.core.errors import UserError
from bot.shadowrun.characters.rules.catalog import SpellEffect
from bot.shadowrun.characters.rules.damage import HealingMethod
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.magic import SpellMechanic
from bot.shadowrun.characters.rules.pools import Pool, Term
from bot.shadowrun.checks.actions.log_payloads import ScatterPayload, SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import targeting
from bot.shadowrun.combat.actions.attack_declaration import NO_OUTCOME_KEY
from bot.shadowrun.combat.actions.healing import HealingResult
from bot.shadowrun.combat.actions.resistance import resist_secondary_damage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.magic.actions.cast_options import CastOptions
from bot.shadowrun.magic.actions.cast_plans import CastPlan, build_cast_plan
from bot.shadowrun.magic.actions.casting import CASTER_INDEX, Casting, LastSpell, SpellAttack, UnresistedSpell
from bot.shadowrun.magic.rules import spells
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.table import rolls
from bot.table.log import DiceGroup
from bot.table.state import Table
from bot.table.visibility import Participant

OBJECT = Participant("Object")
SCATTER_DICE = DIRECTION_DICE = 2

type SpellRoll = SpellAttack | UnresistedSpell


def cast_spell(table: Table, caster: Participant, options: CastOptions, use_edge: bool = False) -> SpellRoll:
    plan = build_cast_plan(table, caster, options)
    roll = roll_spell(table, plan, [ActionType.SIMPLE if options.reckless else ActionType.COMPLEX], use_edge)
    target_ids = tuple(target.defender.character_id for target in plan.targets)
    table.put_row(
        LastSpell(
            roll.id,
            plan.spell.name,
            plan.force,
            target_ids,
            id=caster.character_id or 0,
            player_id=caster.player_id,
        )
    )
    track = CastingRules.load(plan.edition).get_drain_track(
        plan.force, roll.count_hits(CASTER_INDEX), plan.magic
    )
    drain = roll.casting.drain._replace(track=track)
    return rolls.commit_revision(
        table, resist_secondary_damage(table, roll, caster, drain, plan.drain_pool, SubrollRole.DRAIN)
    )


def roll_spell(table: Table, plan: CastPlan, actions: list[ActionType], use_edge: bool = False) -> SpellRoll:
    """Spend `actions`, and return the uncommitted roll of `plan`, without drain."""
    if plan.spell.deals_damage and not (plan.targets or plan.threshold or plan.options.against):
        is_direct = plan.spell.mechanic is SpellMechanic.DIRECT
        option_name = CastingRules.load(plan.edition).object_option_name if is_direct else "threshold"
        raise UserError(f"{plan.spell.name} needs the target option, or {option_name} for an object.")
    roll = _begin_spell_roll(table, plan, actions)
    roll = roll_subroll(table, roll, plan.participant, plan.pool, use_edge, dice_hidden=plan.is_pool_secret)
    if isinstance(roll, SpellAttack):
        return _roll_scatter(table, roll)
    if not plan.options.against:
        return roll
    object_pool = Pool((Term("object resistance", plan.options.against),))
    return roll_subroll(table, replace(roll, object_index=len(roll.subrolls)), OBJECT, object_pool)


def _roll_scatter(table: Table, attack: SpellAttack) -> SpellAttack:
    blast = attack.profile.blast
    if not blast:
        return attack
    faces, direction_faces = roll_dice(table.rng, SCATTER_DICE), roll_dice(table.rng, DIRECTION_DICE)
    dice_groups = DiceGroup(6, faces), DiceGroup(6, direction_faces)
    rolls.log_dice(table, attack, ScatterPayload(attack.initiator, dice_groups), NO_OUTCOME_KEY)
    blast = replace(
        blast, scatter_faces=faces, direction=sum(direction_faces), direction_faces=direction_faces
    )
    return replace(attack, profile=replace(attack.profile, blast=blast))


def _begin_spell_roll(table: Table, plan: CastPlan, actions: list[ActionType]) -> SpellRoll:
    """Spend `actions` and begin a roll that has no subrolls yet."""
    caster = plan.participant
    rule_set_name = presets.get_preset_name(table)
    spell_casting = Casting(
        plan.spell,
        plan.force,
        plan.list_possible_drains(plan.force)[0],
        plan.is_dv_assumed,
        magic=plan.magic,
        reagents=plan.options.reagents or 0,
        is_reckless=plan.options.reckless,
        potency=plan.preparation.potency if plan.preparation else 0,
    )
    violation = action_tracking.spend_actions(table, caster, actions) if actions else None
    subjects = tuple(target.defender for target in plan.targets)
    roll_options = rolls.build_default_options(table, caster, *subjects, label=plan.spell.name)
    if plan.profile:
        if actions:
            violation = targeting.find_surprise_violation(table, caster, plan.targets) or violation
        attack = SpellAttack(
            casting=spell_casting,
            profile=plan.profile,
            targets=tuple(plan.targets),
            violation=violation,
            rule_set_name=rule_set_name,
        )
        return rolls.begin_roll(table, attack, roll_options)
    healing_result = None
    if spells.has_effect(plan.spell, SpellEffect.HEAL, plan.edition):
        max_boxes = CastingRules.load(plan.edition).get_hit_cap(plan.force) or MAX_RATING
        healing_result = HealingResult.from_patient(table, subjects[0], HealingMethod.MAGIC, max_boxes)
    roll = UnresistedSpell(
        spell_casting,
        subjects,
        plan.threshold,
        healing_result,
        violation=violation,
        rule_set_name=rule_set_name,
    )
    return rolls.begin_roll(table, roll, roll_options)
