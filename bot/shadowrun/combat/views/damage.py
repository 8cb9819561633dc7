"""Views of the damage to one defender: armour, effects and what players see of an NPC."""

from msgspec.structs import replace

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.programs import BLACK_PROGRAMS
from bot.shadowrun.characters.views import format_wound_status
from bot.shadowrun.combat.actions.damage_previews import find_armor_comparison
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.rules import armor
from bot.shadowrun.combat.rules.armor import BlockReason
from bot.shadowrun.combat.rules.attack_profiles import (
    DefenderTest,
    DirectSpellProfile,
    ProgramProfile,
    can_deal_damage,
    is_toxin_only,
)
from bot.shadowrun.combat.views.defenders import find_toxin_resistance
from bot.shadowrun.combat.views.secondary_damage import get_model_after_subroll
from bot.table import characters
from bot.table.fight_row import FightRow
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class PublicStateView(View, frozen=True):
    """What players see of an NPC that was hit."""

    name: str
    wound_status: str
    effect_sources: list[str]


class BlockView(View, frozen=True):
    reason: BlockReason | None = None
    armor: int | None = None


class ArmorView(View, frozen=True):
    """The track that damage goes to, and the armour that decided it."""

    track: Track
    is_bypassed: bool = False
    stat: str = ""
    rating: int | None = None  # None if the damage is not compared with armour.


class HitEffectsView(View, frozen=True):
    model: CharacterModel
    effects: tuple[Effect, ...]
    sustained_before: tuple[SustainedSpell, ...]
    is_jammed: bool
    needs_manual_removal: bool  # An effect has a duration, but there is no fight to count its turns.
    score_change: int
    matrix_boxes: int
    is_knockdown_unknown: bool


class DamageView(View, frozen=True):
    value: int | None  # None for an attack that has only effects.
    counterspell_hits: int = 0
    burst_bonus: int = 0
    automatic_hits: int = 0
    block: BlockView | None = None
    armor: ArmorView | None = None
    hit_effects: HitEffectsView | None = None
    public_state: PublicStateView | None = None


def project_damage(
    roll: DamageRoll, target: TargetResolution, table: Table, viewer: Viewer
) -> DamageView | None:
    """Return None for a direct spell that has dealt no damage to `target`."""
    profile = roll.profile
    if isinstance(profile, DirectSpellProfile):
        has_taken_effect = target.is_damage_resolved and (
            roll.get_net_hits(target) or target.object_resistance
        )
        if not can_deal_damage(profile) or not has_taken_effect:
            return None
    if is_toxin_only(profile) and viewer.can_see_sheet(target.defender):
        return None  # `project_feedback` has the toxin test.
    value = roll.get_damage_value(target)
    if not can_deal_damage(profile):
        damage = DamageView(None)
    elif target.is_blocked or _will_vehicle_block(roll, target, table, viewer):
        damage = DamageView(value, block=_project_block(roll, target, table, viewer))
        if not (target.score_change or target.applied_effects):
            return damage
    else:
        damage = DamageView(
            value, roll.get_counterspell_hits(target, DefenderTest.RESISTANCE), profile.burst_bonus
        )
    defender = characters.find_by_participant(table, target.defender)
    if defender is None:
        return damage
    if not viewer.can_see_sheet(defender.participant):
        return replace(
            damage, public_state=project_public_state(roll, defender.participant, target, table, viewer)
        )
    return replace(
        damage,
        automatic_hits=target.automatic_hits,
        armor=_project_armor(roll, target, table),
        hit_effects=_project_hit_effects(roll, target, table) if target.is_damage_resolved else None,
    )


def project_public_state(
    roll: DamageRoll, defender: Participant, target: TargetResolution, table: Table, viewer: Viewer
) -> PublicStateView | None:
    """Return None until the damage to `target` is resolved."""
    if not target.is_damage_resolved:
        return None
    model = get_character_model(table, defender)
    toxin_test = find_toxin_resistance(roll, target)
    effects = (*target.applied_effects, *(toxin_test.applied_effects if toxin_test else ()))
    return PublicStateView(
        viewer.get_visible_name(defender),
        format_wound_status(model, is_exact=False),
        [effect.source for effect in effects] if model.is_conscious else [],
    )


def _will_vehicle_block(roll: DamageRoll, target: TargetResolution, table: Table, viewer: Viewer) -> bool:
    """Return whether `viewer` can tell that unresisted damage will do nothing to a vehicle."""
    if target.is_damage_resolved or not viewer.can_see_sheet(target.defender):
        return False
    model = get_character_model(table, target.defender)
    return model.sheet.is_vehicle and armor.is_damage_blocked(
        model, roll.profile, roll.get_damage_value(target)
    )


def _project_block(roll: DamageRoll, target: TargetResolution, table: Table, viewer: Viewer) -> BlockView:
    if not viewer.can_see_sheet(target.defender):
        return BlockView()
    model = get_character_model(table, target.defender)
    rating = target.armor if target.is_damage_resolved else armor.get_modified_armor(model, roll.profile)
    return BlockView(armor.get_block_reason(model, roll.profile), rating)


def _project_armor(roll: DamageRoll, target: TargetResolution, table: Table) -> ArmorView | None:
    """Return None if the defender's armour, and so the track, is unknown."""
    profile = roll.profile
    if isinstance(profile, DirectSpellProfile | ProgramProfile) or profile.astral:
        return ArmorView(profile.track)
    comparison = find_armor_comparison(table, roll, target)
    if comparison is None:
        return None
    if profile.ignores_armor:
        return ArmorView(comparison.track, is_bypassed=True)
    return ArmorView(
        comparison.track,
        stat=armor.get_armor_stat(get_character_model(table, target.defender), profile),
        rating=comparison.armor,
    )


def _project_hit_effects(roll: DamageRoll, target: TargetResolution, table: Table) -> HitEffectsView:
    model = get_character_model(table, target.defender)
    if target.resistance:
        model = get_model_after_subroll(roll, target.resistance.subroll_index, table)
    has_duration = any(effect.remaining_turns for effect in target.applied_effects)
    return HitEffectsView(
        model=model,
        effects=target.applied_effects,
        sustained_before=target.resistance.sustained_before if target.resistance else (),
        is_jammed=bool(
            isinstance(roll.profile, ProgramProfile)
            and roll.profile.program in BLACK_PROGRAMS
            and model.state.jammer_id
            and model.is_conscious
        ),
        needs_manual_removal=has_duration and not table.find_row(FightRow),
        score_change=target.score_change,
        matrix_boxes=target.matrix_boxes,
        is_knockdown_unknown=target.is_knockdown_unknown,
    )
