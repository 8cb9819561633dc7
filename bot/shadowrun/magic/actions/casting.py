"""The rolls of a spell, and how their results are applied."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.magic import Spell, SustainedSpell
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.healing import HealingResult
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll
from bot.shadowrun.combat.rules.attack_stages import AttackStage
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_opposed_test
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.magic.actions.drain import update_drain_track, validate_drain_movable
from bot.shadowrun.magic.rules import casting, spells
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.table import characters
from bot.table.characters import CharacterComponent
from bot.table.state import Table
from bot.table.visibility import Participant

CASTER_INDEX = 0


class LastSpell(CharacterComponent, frozen=True, tag="shadowrun.last_spell"):
    """A caster's most recent spell, which supplies the defaults of the Cast form.

    `roll_id` makes the row change on every cast, so every cast has an undo record.
    """

    roll_id: int = field(name="roll", default=0)
    spell_name: str = field(name="spell", default="")
    force: int = 0
    target_ids: tuple[int | None, ...] = field(name="targets", default=())

    is_exported = False


class Casting(ValueObject, frozen=True):
    """The data and behaviour that `SpellAttack` and `UnresistedSpell` share."""

    spell: Spell
    force: int
    drain: DamageAmount
    # True if `force` was used as the DV of the toxin or disease.
    is_dv_assumed: bool = field(name="assumed", default=False)
    sustained_spell: SustainedSpell | None = field(name="held", default=None)
    magic: int = 0  # The caster's. 0 in a roll that format 2 stored.
    reagents: int = 0
    is_reckless: bool = False
    potency: int = 0  # Nonzero if a preparation cast the spell.

    def count_hits(self, roll: PoolRoll, subroll_index: int) -> int:
        """Return the hits of a subroll. The edition may cap the caster's at `force`."""
        subroll = roll.subrolls[subroll_index]
        if subroll_index == CASTER_INDEX:
            return CastingRules.load(roll.rule_set.edition).count_hits(
                subroll.dice_result, subroll.pool.size, self.force
            )
        return subroll.dice_result.hits

    def filter_edge_uses(self, roll: PoolRoll, subroll_index: int, edge_uses: list[EdgeUse]) -> list[EdgeUse]:
        """Remove the reroll once the caster's hits reach the cap, which includes rerolled dice."""
        hit_cap = CastingRules.load(roll.rule_set.edition).get_hit_cap(self.force)
        is_capped = (
            hit_cap
            and subroll_index == CASTER_INDEX
            and roll.subrolls[subroll_index].dice_result.hits >= hit_cap
        )
        return [edge_use for edge_use in edge_uses if not (is_capped and edge_use is EdgeUse.REROLL)]

    def is_sustained(self, table: Table, caster: Participant) -> bool:
        sustained_spells = get_character_model(table, caster).state.sustained_spells
        return self.sustained_spell is not None and any(
            spell.id == self.sustained_spell.id for spell in sustained_spells
        )

    def update_sustained_spell(self, table: Table, roll: PoolRoll, updated: SustainedSpell | None) -> Self:
        """Replace this casting's sustained spell with `updated`, or end it if `updated` is None.

        A new spell takes an available sustaining focus; an existing one keeps its focus.
        """
        if not self.spell.sustained:
            return self
        caster = characters.find_by_participant(table, roll.initiator)
        if not caster:
            return self
        if updated and self.potency:
            updated = replace(updated, is_from_preparation=True)
        elif updated:
            model = get_character_model(table, caster.participant)
            available_focus = casting.find_available_focus(model, self.spell, self.force)
            focus = self.sustained_spell.focus if self.sustained_spell else available_focus
            updated = replace(updated, focus=focus)
        effects.update_sustained_spell(table, caster.participant, self.sustained_spell, updated)
        return replace(self, sustained_spell=updated)


class SpellAttack(Attack, frozen=True, kw_only=True, tag="shadowrun.spell_attack"):
    """A spell that its targets resist."""

    casting: Casting

    def count_hits(self, subroll_index: int) -> int:
        return self.casting.count_hits(self, subroll_index)

    def list_edge_uses(self, subroll_index: int) -> list[EdgeUse]:
        return self.casting.filter_edge_uses(self, subroll_index, super().list_edge_uses(subroll_index))

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        super().validate_modifiable(table, subroll_index)
        if subroll_index == CASTER_INDEX:
            validate_drain_movable(table, self, self.casting.force, self.casting.magic)

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        roll = super().apply_result(table, subroll_index)
        if subroll_index == CASTER_INDEX:
            roll = update_drain_track(table, roll, self.casting.force, self.casting.magic)
        sustained_spell = roll._build_sustained_spell()
        return replace(roll, casting=roll.casting.update_sustained_spell(table, roll, sustained_spell))

    def _build_sustained_spell(self) -> SustainedSpell | None:
        """Return None if every target resisted. A single target gets the modifiers once they have rolled."""
        affected_targets = [
            target
            for target in self.targets
            if self.get_net_hits(target) and self.get_stage(target) is not AttackStage.MISSED
        ]
        if not affected_targets:
            return None
        spell, target = self.casting.spell, affected_targets[0]
        modifiers = spells.scale_modifiers(spell, self.get_net_hits(target), self.rule_set.edition)
        if modifiers and len(self.targets) == 1 and target.is_damage_resolved:
            return SustainedSpell(self.id, spell.name, target.defender.character_id or 0, modifiers)
        return SustainedSpell(self.id, spell.name)


class UnresistedSpell(SecondaryDamageRoll, frozen=True, tag="shadowrun.spell"):
    """A spell that no character resists."""

    casting: Casting
    subjects: tuple[Participant, ...] = ()
    threshold: int | None = None
    healing_result: HealingResult | None = field(name="mending", default=None)
    object_index: int | None = None  # The subroll of an object that resists.

    @property
    def expected_participants(self) -> list[Participant]:
        return list(self.subjects)

    @property
    def turns_to_sustain(self) -> int:
        """Combat Turns until a Heal spell is permanent; 0 if no boxes were healed."""
        healed_boxes = self.healing_result.healed_boxes if self.healing_result else 0
        if not healed_boxes:
            return 0
        unused_hits = self.count_hits(CASTER_INDEX) - healed_boxes
        rules = CastingRules.load(self.rule_set.edition)
        return max(
            0, rules.count_turns_to_permanence(self.casting.force, self.casting.drain.value) - unused_hits
        )

    @property
    def object_hits(self) -> int | None:
        """None if no object resists, or it has not rolled yet."""
        if self.object_index is None or self.object_index >= len(self.subrolls):
            return None
        return self.count_hits(self.object_index)

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        if subroll_index != CASTER_INDEX or self.object_hits is None:
            return super().evaluate_subroll(subroll_index)
        glitch = self.subrolls[CASTER_INDEX].dice_result.glitch
        return evaluate_opposed_test(
            self.count_hits(CASTER_INDEX), glitch, self.object_hits, self.rule_set, loses_ties=True
        )

    def count_hits(self, subroll_index: int) -> int:
        return self.casting.count_hits(self, subroll_index)

    def list_edge_uses(self, subroll_index: int) -> list[EdgeUse]:
        return self.casting.filter_edge_uses(self, subroll_index, super().list_edge_uses(subroll_index))

    def get_role(self, subroll_index: int) -> SubrollRole:
        if subroll_index == self.object_index:
            return SubrollRole.SPELL_RESISTANCE
        return SubrollRole.SPELL if subroll_index == CASTER_INDEX else super().get_role(subroll_index)

    def is_increase_only(self, subroll_index: int) -> bool:
        has_healed = bool(self.healing_result and self.healing_result.healed_boxes)
        return subroll_index == CASTER_INDEX and has_healed

    def get_threshold(self, subroll_index: int) -> int | None:
        return self.threshold if subroll_index == CASTER_INDEX else None

    def list_introduced_participants(self) -> list[Participant]:
        """Return the caster, unless every subject is an NPC: such a spell counts as preparation."""
        return [] if all(subject.is_npc for subject in self.subjects) else [self.initiator]

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        super().validate_modifiable(table, subroll_index)
        if subroll_index == CASTER_INDEX:
            validate_drain_movable(table, self, self.casting.force, self.casting.magic)
        is_temporary = subroll_index == CASTER_INDEX and self.healing_result and self.casting.sustained_spell
        if is_temporary and not self.casting.is_sustained(table, self.initiator):
            raise UserError("It is too late to change that roll: the spell has ended.")

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        if subroll_index in (CASTER_INDEX, self.object_index):
            roll = update_drain_track(table, self, self.casting.force, self.casting.magic)
            roll = roll._apply_spell_effect(table)
        else:
            roll = super().apply_result(table, subroll_index)
        # Outside a fight, Heal is permanent as soon as the caster has resisted drain and is still conscious.
        is_permanent = (
            roll.healing_result
            and (roll.secondary_resistances or roll.casting.potency)
            and not action_tracking.find_started_combatant(table, roll.initiator)
        )
        if is_permanent and roll.casting.is_sustained(table, roll.initiator):
            return replace(roll, casting=roll.casting.update_sustained_spell(table, roll, None))
        return roll

    def _apply_spell_effect(self, table: Table) -> Self:
        """Update the healing and the sustained spell to match the caster's current hits."""
        roll = self
        if self.healing_result:
            healing_result = self.healing_result.heal_up_to(table, self.count_hits(CASTER_INDEX))
            roll = replace(self, healing_result=healing_result)
        sustained_spell = roll._build_sustained_spell(table)
        return replace(roll, casting=roll.casting.update_sustained_spell(table, roll, sustained_spell))

    def _build_sustained_spell(self, table: Table) -> SustainedSpell | None:
        if self.evaluate_subroll(CASTER_INDEX).failure:
            return None
        spell = self.casting.spell
        sustained_spell = SustainedSpell(self.id, spell.name)
        if self.healing_result:
            if not self.turns_to_sustain:
                return None
            return replace(
                sustained_spell,
                subject_id=self.healing_result.patient.character_id or 0,
                remaining_turns=self.turns_to_sustain,
                healed_boxes=self.healing_result.healed_boxes,
            )
        if not spells.has_subject(spell, self.rule_set.edition):
            return sustained_spell
        subject = characters.get_by_participant(table, self.subjects[0])
        modifiers = CastingRules.load(self.rule_set.edition).calculate_stat_changes(
            spell,
            self.casting.force,
            self.count_hits(CASTER_INDEX),
            get_character_model(table, subject.participant).sheet,
        )
        return replace(sustained_spell, subject_id=subject.id, modifiers=modifiers)
