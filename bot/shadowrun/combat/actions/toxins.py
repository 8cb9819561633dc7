"""Resisting a toxin, as a step of any roll or as a roll of its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.shadowrun.characters.actions.character_models import find_owner, get_character_model
from bot.shadowrun.characters.actions.environment import list_equipment_names
from bot.shadowrun.characters.rules.pools import Term
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.toxin_protection import compute_protection_terms
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.damage_resolution import DamageRoll, TargetResolution
from bot.shadowrun.combat.actions.resistance import Resistance, SecondaryDamageRoll
from bot.shadowrun.combat.rules import toxins
from bot.shadowrun.combat.rules.attack_profiles import is_toxin_only
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import fight_state
from bot.table import character_groups, characters, rolls
from bot.table.character_groups import SharedRoll
from bot.table.permissions import can_control, is_proxy
from bot.table.rolls import PendingResponse
from bot.table.state import Table
from bot.table.visibility import Participant


class ToxinExposure(SecondaryDamageRoll, frozen=True, kw_only=True, tag="shadowrun.toxin_exposure"):
    toxin: Toxin
    targets: tuple[Participant, ...] = ()
    pending_ids: tuple[int, ...] = ()  # Character ids of the targets that have yet to resist.
    due_turn: int | None = None  # The Combat Turn at whose end the test is due. None outside a fight.

    is_cancellable = True

    @property
    def initiator(self) -> Participant:
        return self.targets[0]

    @property
    def expected_participants(self) -> list[Participant]:
        return list(self.targets)

    @property
    def is_pending(self) -> bool:
        return bool(self.pending_ids)

    def list_pending_targets(self, table: Table) -> list[Participant]:
        """Return the targets that have yet to resist and are still in play."""
        return [
            characters.get_by_participant(table, target).participant
            for target in self.targets
            if target.character_id in self.pending_ids and not characters.is_out_of_play(table, target)
        ]

    def get_pending_responses(self, table: Table) -> list[PendingResponse]:
        return [PendingResponse(target, "resist") for target in self.list_pending_targets(table)]


def find_due_turn(table: Table, toxin: Toxin) -> int | None:
    """Return the Combat Turn at whose end the test against `toxin` is due, or None outside a fight."""
    turn_number = fight_state.find_turn_number(table)
    return turn_number + toxin.speed if turn_number else None


def resolve_immune_targets[R: DamageRoll](table: Table, roll: R) -> R:
    """Return `roll` with the targets resolved that are publicly immune, if it is a cloud of gas."""
    toxin = roll.profile.toxin
    if not (toxin and roll.profile.blast and is_toxin_only(roll.profile)):
        return roll
    for target in roll.targets:
        if _is_publicly_immune(table, target.defender, toxin):
            roll = roll.with_target(replace(target, is_blocked=True, is_toxin_resolved=True))
    return roll


def resist_toxin[R: SecondaryDamageRoll](table: Table, roll: R, participant: Participant, toxin: Toxin) -> R:
    """Add the test of `participant` against `toxin` to `roll`, and apply it. An immune one rolls nothing."""
    terms = _compute_protection(table, participant, toxin)
    if terms is None:
        return roll
    _validate_stats(table, participant, toxin)
    model = get_character_model(table, participant)
    resistance = replace(
        Resistance.build_for_next_subroll(
            roll, table, participant, toxins.get_power_amount(toxin), SubrollRole.TOXIN
        ),
        max_boxes=None if toxin.deals_damage else 0,
        toxin=toxin,
        previous_effects=tuple(filter(None, map(model.find_effect, toxins.EFFECT_SOURCES))),
    )
    roll = replace(roll, secondary_resistances=(*roll.secondary_resistances, resistance))
    return roll_subroll(table, roll, participant, toxins.build_toxin_pool(model, terms))


def deliver_toxin[R: DamageRoll](table: Table, roll: R, target: TargetResolution) -> R:
    """Resist the toxin of the weapon that hit `target`. This finalizes the defender's earlier subrolls."""
    assert roll.profile.toxin
    defender = characters.get_by_participant(table, target.defender).participant
    test_index = len(roll.subrolls)
    toxin = roll.profile.toxin.with_net_hits(roll.get_net_hits(target))
    roll = resist_toxin(table, roll.as_closed(defender.character_id or 0), defender, toxin)
    target = replace(
        target,
        is_blocked=target.resistance is None,
        is_toxin_resolved=True,
        toxin_test_index=test_index if test_index < len(roll.subrolls) else None,
    )
    return roll.with_target(target)


def expose_to_toxin(table: Table, members: Sequence[Participant], toxin: Toxin) -> SharedRoll:
    """Expose `members` to `toxin`. Outside a fight the user's own characters resist at once.

    A hidden member that shares a public card always resists at once, as it can have no button there.
    """
    due_turn = find_due_turn(table, toxin)
    is_public = any(map(table.public_viewer.can_see_character, members))

    def add_target(exposure: ToxinExposure, member: Participant) -> ToxinExposure:
        exposure = replace(exposure, targets=(*exposure.targets, member))
        is_omitted = is_public and not table.public_viewer.can_see_character(member)
        if is_omitted or not (due_turn or is_proxy(table, member)):
            return resist_toxin(table, exposure, member, toxin)
        if _compute_protection(table, member, toxin) is not None:
            _validate_stats(table, member, toxin)
        elif _is_publicly_immune(table, member, toxin):
            return exposure
        return replace(exposure, pending_ids=(*exposure.pending_ids, member.character_id or 0))

    empty_roll = ToxinExposure(toxin=toxin, due_turn=due_turn, rule_set_name=presets.get_preset_name(table))
    return character_groups.roll_for_group(table, members, empty_roll, add_target)


def resist_exposure(table: Table, exposure: ToxinExposure) -> ToxinExposure:
    """Resist for the user's pending targets. A GM gets players' characters only if no other is pending."""
    pending_targets = exposure.list_pending_targets(table)
    controlled_targets = [target for target in pending_targets if can_control(table, target)]
    if not controlled_targets:
        raise UserError("You have no character that has yet to resist that toxin.")
    targets = [target for target in controlled_targets if not is_proxy(table, target)] or controlled_targets
    for target in targets:
        exposure = resist_toxin(table, exposure, target, exposure.toxin)
    pending_ids = tuple(target.character_id or 0 for target in pending_targets if target not in targets)
    return rolls.commit_revision(table, replace(exposure, pending_ids=pending_ids))


def _is_publicly_immune(table: Table, participant: Participant, toxin: Toxin) -> bool:
    """Return whether players know that `participant` is immune.

    An NPC's immunity is secret until its test is due, unless it is a vehicle or a summoned spirit.
    """
    if _compute_protection(table, participant, toxin) is not None:
        return False
    sheet = get_character_model(table, participant).sheet
    is_summoned = sheet.character_type is CharacterType.SPIRIT and find_owner(table, participant) is not None
    return not participant.is_npc or sheet.is_vehicle or is_summoned


def _compute_protection(table: Table, participant: Participant, toxin: Toxin) -> list[Term] | None:
    model = get_character_model(table, participant)
    return compute_protection_terms(model, list_equipment_names(table, participant), toxin)


def _validate_stats(table: Table, participant: Participant, toxin: Toxin) -> None:
    if missing_stats := toxins.list_missing_stats(get_character_model(table, participant), toxin):
        stats_text = format_list(missing_stats, "or") if table.viewer.can_see_sheet(participant) else "stats"
        raise UserError(f"{participant.name}'s sheet has no {stats_text}. Add that with /character set.")
