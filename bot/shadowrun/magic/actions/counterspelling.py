"""Counterspelling for other characters: one test, shared by the spell's unresolved targets."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import COUNTERSPELLING
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import defence
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules.attack_profiles import (
    DefenderTest,
    DirectSpellProfile,
    SpellProfile,
)
from bot.shadowrun.combat.rules.attack_stages import PENDING_STAGES, AttackStage
from bot.shadowrun.combat.rules.defence import add_counterspelling
from bot.shadowrun.initiative.actions import action_tracking, fight_state, interrupts
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.table import characters, fights
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.visibility import Participant


def list_protectable_targets(attack: Attack) -> list[TargetResolution]:
    """Return the targets that Counterspelling can still protect. Ruling: one magician counters a spell."""
    if any(target.counterspell_index is not None for target in attack.targets):
        return []
    must_precede_defence = (
        isinstance(attack.profile, SpellProfile)
        and attack.profile.counterspell_test is DefenderTest.DEFENCE
        and not isinstance(attack.profile, DirectSpellProfile)
    )
    protectable_stages = (AttackStage.DEFEND,) if must_precede_defence else PENDING_STAGES
    return [target for target in attack.targets if attack.get_stage(target) in protectable_stages]


def list_counterspellers(table: Table, attack: Attack) -> list[Participant]:
    """Return the characters who can counter `attack`, highest Counterspelling rating first.

    During a fight, only combatants and the spell's targets qualify.
    """
    combatant_ids = fights.list_combatant_ids(table)
    present_ids = {*combatant_ids, *(target.defender.character_id for target in attack.targets)}
    ratings: dict[Participant, int] = {}
    for character in characters.list_characters(table):
        if character.is_retired or (combatant_ids and character.id not in present_ids):
            continue
        participant = character.participant
        if participant.character_id == attack.initiator.character_id:
            continue
        model = get_character_model(table, participant)
        rating = model.sheet.get_skill(COUNTERSPELLING).rating
        if rating and model.can_act:
            ratings[participant] = rating
    return sorted(ratings, key=ratings.__getitem__, reverse=True)


class SpellDefence(NamedTuple):
    """What a magician can spend against one spell, in an edition where Counterspelling is a pool."""

    remaining_dice: int
    score_cost: int  # Of declaring it as an interrupt. 0 outside a fight, or once declared in this turn.
    has_free_action: bool


def find_spell_defence(table: Table, attack: Attack) -> SpellDefence | None:
    """Return the pool of the user's magician, or None if the edition always rolls the whole skill."""
    score_cost = CastingRules.load(attack.rule_set.edition).spell_defence_cost
    if score_cost is None:
        return None
    magician = _select_counterspeller(table, attack)
    remaining_dice = _count_remaining_dice(table, attack, magician)
    if remaining_dice <= 0:
        raise UserError(f"{magician.name} has no Counterspelling dice left in this turn.")
    combatant = action_tracking.find_started_combatant(table, magician)
    if not combatant or combatant.spell_defence_dice:
        return SpellDefence(remaining_dice, 0, has_free_action=False)
    return SpellDefence(remaining_dice, score_cost, combatant.count_remaining_actions(ActionType.FREE) > 0)


def roll_counterspelling(
    table: Table, attack: Attack, dice_count: int = 0, is_interrupt: bool = False
) -> Attack:
    """Roll Counterspelling for the targets on the magician's side: player characters, or NPCs.

    If no target is on that side, the magician protects all of them. `dice_count` and `is_interrupt` apply
    only to a `SpellDefence`.
    """
    magician = _select_counterspeller(table, attack)
    if spell_defence := find_spell_defence(table, attack):
        _spend_spell_defence(table, magician, spell_defence, dice_count, is_interrupt)
        pool = Pool((Term("spell defence", dice_count),))
    else:
        pool = _build_skill_pool(table, attack, magician, PoolPurpose.TEST)
    targets = list_protectable_targets(attack)
    allied_targets = [target for target in targets if target.defender.is_npc == magician.is_npc]
    for target in allied_targets or targets:
        attack = attack.with_target(replace(target, counterspell_index=len(attack.subrolls)))
    return defence.advance_attack(table, roll_subroll(table, attack, magician, pool))


def _build_skill_pool(table: Table, attack: Attack, magician: Participant, purpose: PoolPurpose) -> Pool:
    model = get_character_model(table, magician)
    return build_pool(model, add_counterspelling(PoolSpec(), model, attack.profile), purpose)


def _count_remaining_dice(table: Table, attack: Attack, magician: Participant) -> int:
    """Ruling: wounds and sustaining do not reduce the pool, as the target's own test includes theirs."""
    combatant = action_tracking.find_started_combatant(table, magician)
    spent_dice = combatant.spell_defence_dice if combatant else 0
    return _build_skill_pool(table, attack, magician, PoolPurpose.ENDURANCE).size - spent_dice


def _spend_spell_defence(
    table: Table, magician: Participant, spell_defence: SpellDefence, dice_count: int, is_interrupt: bool
) -> None:
    if not 1 <= dice_count <= spell_defence.remaining_dice:
        raise UserError(f"Choose 1 to {spell_defence.remaining_dice} dice. Press Counterspell again.")
    uses_free_action = spell_defence.has_free_action and not is_interrupt
    if spell_defence.score_cost and not uses_free_action:
        interrupts.pay_score(table, magician, spell_defence.score_cost, "Spell defence")
    if combatant := action_tracking.find_started_combatant(table, magician):
        combatant = replace(combatant, spell_defence_dice=combatant.spell_defence_dice + dice_count)
        if uses_free_action and not combatant.has_finished_pass:
            combatant = replace(combatant, used_actions=(*combatant.used_actions, ActionType.FREE))
        fight_state.save_fight(table, fight_state.get_stored_fight(table).with_combatants(combatant))


def _select_counterspeller(table: Table, attack: Attack) -> Participant:
    """Return the best unsurprised magician that the user controls. Other players' characters rank last."""
    targets = list_protectable_targets(attack)
    if not targets:
        raise UserError("It is too late: that spell has been countered, or its targets have answered it.")
    target_npc_flags = {target.defender.is_npc for target in targets}
    controlled = [
        magician for magician in list_counterspellers(table, attack) if can_control(table, magician)
    ]
    allies = [magician for magician in controlled if magician.is_npc in target_npc_flags or not table.is_gm]
    if not allies:
        raise UserError(
            "Nobody that you run can counter it. That takes a conscious friend of the target, "
            "with Counterspelling, who is in the fight."
        )
    unsurprised = [ally for ally in allies if not action_tracking.is_surprised(table, ally, attack.initiator)]
    if not unsurprised:
        raise UserError(f"{allies[0].name} is surprised, and cannot counter it.")
    return min(
        unsurprised,
        key=lambda ally: (
            ally.player_id not in (None, table.invocation.user_id),
            _count_remaining_dice(table, attack, ally) <= 0,
        ),
    )
