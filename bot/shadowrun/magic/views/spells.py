"""Views of spell rolls."""

from bot.shadowrun.characters.rules.catalog import SpellEffect
from bot.shadowrun.characters.rules.magic import Spell, SustainedSpell
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import (
    EdgeOfferView,
    ThresholdView,
    project_edge_offers,
    project_threshold,
)
from bot.shadowrun.combat.rules.attack_profiles import SpellProfile
from bot.shadowrun.combat.views.attacks import SingleAttackView, project_single_attack
from bot.shadowrun.combat.views.healing import HealingView, project_healing
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.shadowrun.combat.views.secondary_damage import SecondaryDamageView, project_secondary_damage
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.actions import counterspelling
from bot.shadowrun.magic.actions.casting import CASTER_INDEX, SpellAttack, UnresistedSpell
from bot.shadowrun.magic.rules import spells
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class DropButtonView(View, frozen=True):
    """Identifies a sustained spell for its Drop button."""

    character_id: int | None
    spell_id: int


class CastingView(View, frozen=True):
    """The parts of a spell roll that belong to the caster's sheet."""

    spell: Spell
    force: int
    rolled_hits: int  # Before the cap at `force`.
    sustained_spell: SustainedSpell | None  # None once it has ended.
    is_dv_assumed: bool
    has_unknown_target_rating: bool  # The spell depends on an attribute that the viewer cannot see.
    edition: Edition
    reagents: int
    is_reckless: bool
    potency: int  # Nonzero if a preparation cast the spell.


class SpellAttackView(View, frozen=True):
    single_attack: SingleAttackView
    casting: CastingView | None
    drain: list[SecondaryDamageView]
    counterspell: ResultView | None
    can_counterspell: bool
    drop: DropButtonView | None


class StatChangesView(View, frozen=True):
    modifiers: dict[str, int]
    is_already_as_fast: bool  # Increase Reflexes changed nothing.


class UnresistedSpellView(View, frozen=True):
    result: ResultView
    casting: CastingView | None
    threshold: ThresholdView | None
    object_resistance: ResultView | None
    healing: HealingView | None
    turns_to_sustain: int
    subject_names: list[str]
    stat_changes: StatChangesView | None
    secondary_damage: list[SecondaryDamageView]
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    drop: DropButtonView | None
    next_actions: NextActionsView


def project_spell_attack(attack: SpellAttack, table: Table, viewer: Viewer) -> SpellAttackView:
    drop = _project_spell_drop(attack, table)
    return SpellAttackView(
        single_attack=project_single_attack(attack, table, viewer),
        casting=_project_casting(attack, viewer, is_sustained=bool(drop)),
        drain=project_secondary_damage(
            attack, table, viewer, [] if attack.casting.potency else attack.secondary_resistances[:1]
        ),
        counterspell=_project_counterspell(attack, table, viewer),
        can_counterspell=_should_offer_counterspell(attack, table),
        drop=drop,
    )


def project_unresisted_spell(roll: UnresistedSpell, table: Table, viewer: Viewer) -> UnresistedSpellView:
    """Project `roll`. NPC subjects are omitted unless `viewer` can see the caster's sheet."""
    is_sheet_visible = viewer.can_see_sheet(roll.initiator)
    drop = _project_spell_drop(roll, table)
    has_ended = roll.casting.sustained_spell and not drop
    return UnresistedSpellView(
        result=project_result(roll, CASTER_INDEX, table, viewer),
        casting=_project_casting(roll, viewer, is_sustained=bool(drop)),
        threshold=project_threshold(roll, CASTER_INDEX, table, viewer) if is_sheet_visible else None,
        object_resistance=project_result(roll, roll.object_index, table, viewer)
        if roll.object_index
        else None,
        healing=project_healing(roll.healing_result, table, viewer) if roll.healing_result else None,
        turns_to_sustain=roll.turns_to_sustain if is_sheet_visible and not has_ended else 0,
        subject_names=[
            viewer.get_visible_name(subject)
            for subject in roll.subjects
            if is_sheet_visible or not subject.is_npc
        ],
        stat_changes=_project_stat_changes(roll, viewer),
        secondary_damage=project_secondary_damage(roll, table, viewer),
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        drop=drop,
        next_actions=project_next_actions(roll, table),
    )


def project_drop_button(participant: Participant, spell: SustainedSpell) -> DropButtonView:
    return DropButtonView(participant.character_id, spell.id)


def _project_spell_drop(roll: SpellAttack | UnresistedSpell, table: Table) -> DropButtonView | None:
    """Return None unless the caster still sustains the spell."""
    sustained_spell = roll.casting.sustained_spell
    if sustained_spell and roll.casting.is_sustained(table, roll.initiator):
        return project_drop_button(roll.initiator, sustained_spell)
    return None


def _project_casting(
    roll: SpellAttack | UnresistedSpell, viewer: Viewer, is_sustained: bool
) -> CastingView | None:
    if not viewer.can_see_sheet(roll.initiator):
        return None
    casting = roll.casting
    can_see_target_sheets = all(map(viewer.can_see_sheet, roll.expected_participants))
    return CastingView(
        spell=casting.spell,
        force=casting.force,
        rolled_hits=roll.subrolls[CASTER_INDEX].dice_result.hits,
        sustained_spell=casting.sustained_spell if is_sustained else None,
        is_dv_assumed=casting.is_dv_assumed,
        has_unknown_target_rating=spells.has_effect(
            casting.spell, SpellEffect.INCREASE_ATTRIBUTE, roll.rule_set.edition
        )
        and not can_see_target_sheets,
        edition=roll.rule_set.edition,
        reagents=casting.reagents,
        is_reckless=casting.is_reckless,
        potency=casting.potency,
    )


def _project_counterspell(attack: SpellAttack, table: Table, viewer: Viewer) -> ResultView | None:
    """Project the Counterspelling test, if there is one. All protected targets share it."""
    for target in attack.targets:
        if target.counterspell_index is not None:
            return project_result(attack, target.counterspell_index, table, viewer)
    return None


def _should_offer_counterspell(attack: SpellAttack, table: Table) -> bool:
    """Return whether a player character can protect a target whose own pool does not already include it.

    It is always true for a protectable NPC target, so that it does not reveal whether NPCs have a magician.
    """
    defenders = [target.defender for target in counterspelling.list_protectable_targets(attack)]
    if not defenders:
        return False
    is_declared = isinstance(attack.profile, SpellProfile) and attack.profile.is_counterspelling_declared
    return any(defender.is_npc for defender in defenders) or any(
        not magician.is_npc and (is_declared or defenders != [magician])
        for magician in counterspelling.list_counterspellers(table, attack)
    )


def _project_stat_changes(roll: UnresistedSpell, viewer: Viewer) -> StatChangesView | None:
    spell = roll.casting.sustained_spell
    if not (spell and spell.subject_id and viewer.can_see_sheet(roll.subjects[0])):
        return None
    if not spells.get_spell_entry(roll.casting.spell, roll.rule_set.edition).effect:
        return None
    is_increase_reflexes = spells.has_effect(
        roll.casting.spell, SpellEffect.INCREASE_REFLEXES, roll.rule_set.edition
    )
    return StatChangesView(spell.modifiers, is_increase_reflexes and not spell.modifiers)
