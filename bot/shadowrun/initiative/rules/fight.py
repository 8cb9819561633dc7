"""The state of a fight."""

from operator import attrgetter
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.initiative.rules.combatant import Combatant


class Fight(ValueObject, frozen=True):
    combatants: tuple[Combatant, ...] = ()  # In the order of joining.
    has_started: bool = field(name="started", default=False)
    turn_number: int = field(name="turn", default=1)
    pass_number: int = 1
    # Someone has acted or delayed in this pass.
    has_pass_started: bool = field(name="under_way", default=False)
    # The acting combatant is last, preceded by those whom a held action interrupted.
    acting_id_stack: tuple[int, ...] = field(name="stack", default=())

    def find_by_id(self, combatant_id: int) -> Combatant | None:
        for combatant in self.combatants:
            if combatant.id == combatant_id:
                return combatant
        return None

    @property
    def acting_combatant(self) -> Combatant | None:
        return self.find_by_id(self.acting_id_stack[-1]) if self.acting_id_stack else None

    @property
    def initiative_order(self) -> list[Combatant]:
        """The combatants still in the fight, in acting order. A full tie goes to the first to join."""
        return sorted(
            [combatant for combatant in self.combatants if not combatant.has_left],
            key=attrgetter("sort_key"),
            reverse=True,
        )

    @property
    def current_combatants(self) -> list[Combatant]:
        """The combatants who act in the current action phase: one, or members of a squad."""
        actor = self.acting_combatant
        if not actor:
            return []
        return [
            member
            for member in self.list_squad_members(actor)
            if member.can_act
            and (member is actor or member.held_pass_count or self.has_pending_phase(member))
        ]

    @property
    def initiative_groups(self) -> list[list[Combatant]]:
        """`initiative_order` as groups: a single combatant, or a squad at the position of its leader."""
        order = self.initiative_order
        squads_by_id: dict[int, list[Combatant]] = {}
        for combatant in order:
            if combatant.stats.squad_id:
                squads_by_id.setdefault(combatant.stats.squad_id, []).append(combatant)
        squads_by_leader_id = {get_group_leader(squad).id: squad for squad in squads_by_id.values()}
        return [
            squads_by_leader_id.get(combatant.id, [combatant])
            for combatant in order
            if not combatant.stats.squad_id or combatant.id in squads_by_leader_id
        ]

    def list_squad_members(self, combatant: Combatant) -> list[Combatant]:
        """Return the squad of `combatant`, or `[combatant]` if they are not in one."""
        squad_id = combatant.stats.squad_id
        return (
            [member for member in self.combatants if member.stats.squad_id == squad_id]
            if squad_id
            else [combatant]
        )

    @property
    def initiative_rollers(self) -> list[Combatant]:
        """The combatants who rolled their own Initiative dice, rather than a squad's or a rigger's."""
        dice_by_vehicle_id = {
            combatant.stats.vehicle_id: combatant.dice_result for combatant in self.combatants
        }
        first_members = (
            combatant for combatant in self.combatants if self.list_squad_members(combatant)[0] is combatant
        )
        return [
            combatant
            for combatant in first_members
            if dice_by_vehicle_id.get(combatant.id) != combatant.dice_result
        ]

    @property
    def holding_combatants(self) -> list[Combatant]:
        return [
            combatant
            for combatant in self.combatants
            if combatant.held_pass_count and self.is_holding_action(combatant)
        ]

    def has_pending_phase(self, combatant: Combatant) -> bool:
        return not combatant.has_finished_pass and combatant.passes >= self.pass_number and combatant.can_act

    def can_continue_phase(self, actor: Combatant) -> bool:
        return actor.can_act and actor.rules.can_continue_phase(actor, self.pass_number)

    def has_phase_left(self, combatant: Combatant) -> bool:
        """Return whether `combatant` has an action phase in this turn that has not begun."""
        is_in_progress = self.has_pass_started and combatant in self.current_combatants
        has_later_pass = combatant.passes > self.pass_number
        return has_later_pass or (self.has_pending_phase(combatant) and not is_in_progress)

    def get_delay_modifier(self, combatant: Combatant) -> int:
        """Return the pool modifier for an action of `combatant`; 0 unless it would be a delayed action."""
        is_delayed = combatant.is_using_held_action or self.is_holding_action(combatant)
        return combatant.rules.delay_modifier if is_delayed and not combatant.interrupt_attack_count else 0

    def is_holding_action(self, combatant: Combatant) -> bool:
        has_held_action = combatant.held_pass_count > 0 and combatant.can_act
        return has_held_action and not any(
            member.id in self.acting_id_stack for member in self.list_squad_members(combatant)
        )

    def with_combatants(self, *updated_combatants: Combatant) -> Self:
        """Return a copy with `updated_combatants`. The first one's shared fields go to its whole squad."""
        updated_by_id = {combatant.id: combatant for combatant in updated_combatants}
        combatants = [updated_by_id.get(combatant.id, combatant) for combatant in self.combatants]
        if updated_combatants and (squad_id := updated_combatants[0].stats.squad_id):
            shared_fields = updated_combatants[0].squad_shared_fields
            combatants = [
                replace(combatant, **shared_fields) if combatant.stats.squad_id == squad_id else combatant
                for combatant in combatants
            ]
        return replace(self, combatants=tuple(combatants))


def get_group_leader(group: list[Combatant]) -> Combatant:
    """Return the first of the sorted `group` who can act, else the first conscious one, else the last."""
    for member in group:
        if member.can_act:
            return member
    return next((member for member in group if member.stats.can_act), group[-1])
