"""Validates cast options and builds the `CastPlan` that /cast and /odds cast share. Rolls no dice."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.actors import can_cast, get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.magic import DrainBase, Spell, SpellMechanic
from bot.shadowrun.characters.rules.pools import (
    MODIFIER_TERM_NAME,
    Pool,
    PoolPurpose,
    Term,
    build_pool,
    build_skill_pool_spec,
)
from bot.shadowrun.characters.rules.sheet import CharacterType, MissingStatError, Sheet
from bot.shadowrun.characters.rules.skills import SPELLCASTING, Stat
from bot.shadowrun.combat.actions import targeting
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules.attack_profiles import AttackProfile
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.actions.cast_options import (
    CastOptions,
    resolve_spell_targets,
    validate_edition_options,
    validate_object_options,
)
from bot.shadowrun.magic.parse import get_spell_by_name
from bot.shadowrun.magic.rules import casting, spells
from bot.shadowrun.magic.rules.casting_rules import CastingRules, DrainFactors
from bot.shadowrun.magic.rules.preparations import Preparation
from bot.table.state import Table
from bot.table.visibility import Participant


class MissingTraditionError(UserError):
    """Raised when the drain pool of `participant` cannot be built until they choose a tradition."""

    def __init__(self, participant: Participant) -> None:
        super().__init__(
            f"Drain depends on {participant.name}'s tradition. Choose it once, and then try again."
        )
        self.participant = participant


class CastPlan(NamedTuple):
    participant: Participant
    spell: Spell
    force: int
    force_range: range  # Every valid Force.
    targets: list[TargetResolution]
    profile: AttackProfile | None  # None unless the targets resist.
    threshold: int | None
    pool: Pool
    drain_pool: Pool
    drain_factors: DrainFactors
    edition: Edition
    options: CastOptions
    is_pool_secret: bool  # The pool has a term for an NPC's Essence, or would have one.
    preparation: Preparation | None = None  # If set, it casts the spell instead of `participant`.

    @property
    def magic(self) -> int:
        return self.drain_factors.magic

    @property
    def is_dv_assumed(self) -> bool:
        """Ruling: a DV that is secret or not given is assumed to equal the Force."""
        return self.drain_factors.base is None and not self.spell.drain_base.is_force

    def list_possible_drains(self, force: int) -> list[DamageAmount]:
        factors = self.drain_factors._replace(base=force) if self.is_dv_assumed else self.drain_factors
        return CastingRules.load(self.edition).list_possible_drains(factors, force, self.options.reagents)


def is_tradition_missing(sheet: Sheet) -> bool:
    try:
        return not sheet.drain_attribute
    except MissingStatError:
        return True


def build_caster_drain_pool(caster: Participant, model: CharacterModel) -> Pool:
    if is_tradition_missing(model.sheet):
        raise MissingTraditionError(caster)
    with translate_missing_stat(caster):
        return casting.build_drain_pool(model, is_npc=caster.is_npc)


def get_caster_model(table: Table, caster: Participant) -> CharacterModel:
    """Return the model of `caster`, or raise `UserError` if they cannot cast."""
    model = get_actor_model(table, caster, "cast")
    if model.is_in_vr:
        raise UserError(f"{caster.name} is in VR, and cannot cast. Use /mode mode:physical to leave VR.")
    if not casting.get_casting_magic(model):
        raise UserError(
            f"{caster.name} has no Magic, and cannot cast. A magician adds it with /character set."
        )
    if not can_cast(model.sheet):
        is_spirit = model.sheet.character_type is CharacterType.SPIRIT
        hint = "Name the caster with the character option." if is_spirit else "Add it with /character set."
        raise UserError(f"{caster.name} has no Spellcasting, and cannot cast. {hint}")
    return model


def build_cast_plan(
    table: Table, caster: Participant, options: CastOptions, default_to_max_force: bool = False
) -> CastPlan:
    """Validate `options` and return the plan.

    Force defaults to Magic. Callers that compare every Force pass `default_to_max_force`, so that they are
    not rejected because Magic is below the spell's minimum Force.
    """
    validate_edition_options(options, presets.get_edition(table))
    model = get_caster_model(table, caster)
    rules = CastingRules.load(model.sheet.edition)
    spell = get_spell_by_name(options.spell, model.sheet)
    magic = casting.get_casting_magic(model)
    if model.is_astral and not spell.mana:
        raise UserError(
            f"{caster.name} is astral, where only mana spells work. Use /mode mode:physical to return."
        )
    force = validate_max_force(options.force or (2 * magic if default_to_max_force else magic), magic)
    with translate_missing_stat(caster):
        pool_spec = build_skill_pool_spec(model.sheet, SPELLCASTING, spell.category)
        pool = build_pool(model, pool_spec, PoolPurpose.TEST)
    factors = DrainFactors(spell, magic, modifier=rules.reckless_drain if options.reckless else 0)
    plan = _build_plan_for_pool(table, caster, options, factors, force, pool, model.is_astral)
    drain_pool = build_caster_drain_pool(caster, model)
    if spell.limited:
        drain_pool = drain_pool.with_term("fetish", rules.fetish_drain_dice)
    return plan._replace(drain_pool=drain_pool)


def build_activation_plan(
    table: Table, caster: Participant, options: CastOptions, preparation: Preparation
) -> CastPlan:
    """Return the plan for `preparation`, which rolls Force + Potency and causes no drain."""
    pool = Pool((Term("Force", preparation.force), Term("Potency", preparation.potency)))
    factors = DrainFactors(preparation.spell, preparation.force)
    plan = _build_plan_for_pool(table, caster, options, factors, preparation.force, pool, is_astral=False)
    return plan._replace(preparation=preparation)


def validate_max_force(force: int, magic: int) -> int:
    if force > 2 * magic:
        raise UserError(f"Force is at most {2 * magic}: twice the Magic that they cast with.")
    return force


def _build_plan_for_pool(
    table: Table,
    caster: Participant,
    options: CastOptions,
    factors: DrainFactors,
    force: int,
    pool: Pool,
    is_astral: bool,
) -> CastPlan:
    """Apply the targets and `options` to `pool`. The plan's `drain_pool` is empty."""
    rule_set = presets.get_rule_set(table)
    spell, edition = factors.spell, rule_set.edition
    rules, entry = CastingRules.load(edition), spells.get_spell_entry(spell, edition)
    targets = resolve_spell_targets(table, caster, spell, options.target)
    validate_object_options(table, spell, targets, options)
    subject = targets[0].defender if targets else caster
    subject_model = get_character_model(table, subject)
    min_force = _validate_min_force(table, spell, subject, force)

    pool = replace(pool, limit=rules.build_limit(force, options.reagents))
    has_essence_term = entry.essence and bool(targets)
    if has_essence_term:
        # Validate before subtracting lost Essence, so that the error cannot reveal it.
        validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier))
        pool = pool.with_term("lost Essence", -subject_model.sheet.ratings.get(Stat.ESSENCE_LOST, 0))
    profile = None
    if targets and spell.mechanic is not SpellMechanic.UNRESISTED:
        profile = rules.build_profile(spell, force, is_astral, rule_set)
        pool, targets = targeting.apply_cover_and_surprise(
            table, caster, profile, pool, targets, options.cover
        )
    else:
        pool = pool.with_term("cover", -options.cover)
    area_threshold = rules.area_threshold if spells.is_indirect_area(spell) else None
    can_see_sheet = table.public_viewer.can_see_sheet
    is_damage_secret = can_see_sheet(caster) and not can_see_sheet(subject)
    return CastPlan(
        caster,
        spell,
        force,
        force_range=range(min_force, 2 * factors.magic + 1),
        targets=targets,
        profile=profile,
        threshold=options.threshold or entry.threshold or area_threshold,
        pool=validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier)),
        drain_pool=Pool(()),
        drain_factors=factors._replace(
            base=_get_drain_base(subject_model, spell, options.dv, is_damage_secret)
        ),
        edition=edition,
        options=options,
        is_pool_secret=has_essence_term and subject.is_npc,
    )


def _validate_min_force(table: Table, spell: Spell, subject: Participant, force: int) -> int:
    """Return the lowest valid Force. Raise `UserError` if `force` is below it."""
    # The minimum is not enforced if the viewer cannot see the subject's sheet, because the error would reveal
    # the rating. A spell below the minimum then has no effect.
    min_force = 1
    if table.viewer.can_see_sheet(subject):
        with translate_missing_stat(subject):
            min_force = spells.get_minimum_force(spell, get_character_model(table, subject).sheet)
    if force < min_force:
        raise UserError(
            f"{spell.name} needs a Force of at least the subject's present rating, which is {min_force}."
        )
    return min_force


def _get_drain_base(
    subject: CharacterModel, spell: Spell, dv: int | None, is_damage_secret: bool
) -> int | None:
    """Return the value that replaces F/2 in the drain code of `spell`, or None.

    Ruling: the damage value for Heal is all of the patient's Physical boxes. If `is_damage_secret`, the
    drain would reveal them, so the value is `dv`, as for a toxin.
    """
    if is_damage_secret and not spell.drain_base.is_force:
        return dv
    physical_boxes = subject.damage.physical
    if dv is not None and spell.drain_base not in (DrainBase.TOXIN, DrainBase.DISEASE):
        raise UserError(f"{spell.name}'s drain does not depend on a toxin or a disease. Leave out dv.")
    if spell.drain_base is DrainBase.OVERFLOW:
        track_size = damage.compute_track_size(subject.sheet, Track.PHYSICAL)
        return max(0, physical_boxes - track_size) if track_size else 0
    return physical_boxes if spell.drain_base is DrainBase.DAMAGE else dv
