"""The base of all dice-pool tests: subrolls, and how they are rolled and logged."""

from functools import cached_property
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.dice import Faces
from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import edge as edges
from bot.shadowrun.characters.actions.single_use_effects import end_single_use_effects
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.checks.actions.log_payloads import SubrollRole, TestPayload
from bot.shadowrun.dice.rules import dice_results
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.evaluation import Evaluation, evaluate_test
from bot.shadowrun.dice.rules.rulesets import RULE_SETS, RuleSet
from bot.table import rolls
from bot.table.log import DiceGroup
from bot.table.permissions import can_control, find_proxy, is_proxy
from bot.table.rolls import Roll
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility

OUTCOME_KEY_STRIDE = 1000  # Exceeds every outcome key of an unamended roll.
OWN_SUBROLL_INDEX = -1  # In 2.0.0's buttons: the invoking user's latest subroll that allows Edge.


class Amendment(ValueObject, frozen=True):
    dice_delta: int = field(name="dice")
    author: Participant = field(name="by")
    reason: str = ""


class Subroll(ValueObject, frozen=True):
    participant: Participant = field(name="who")
    pool: Pool
    dice_result: DiceResult = field(name="throw")
    is_edge_allowed: bool = field(name="open", default=False)
    proxy: Participant | None = None  # The GM who rolled, or spent Edge, for a player.
    # The pool would reveal a secret, so only a GM sees the dice.
    dice_hidden: bool = field(name="veiled", default=False)
    # A later step depends on the result, or the participant has rolled again.
    is_final: bool = field(name="done", default=False)
    amendments: tuple[Amendment, ...] = ()


class PoolRoll(Roll, frozen=True, kw_only=True):
    """A roll whose `subrolls` are in the order rolled. An Edge button refers to one by its index."""

    rule_set_name: str = field(name="rules")  # The rule set in use when the roll began.
    subrolls: tuple[Subroll, ...] = field(name="sides", default=())

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rule_set_name]

    @property
    def participants(self) -> list[Participant]:
        participants = (
            participant
            for subroll in self.subrolls
            for participant in (
                subroll.participant,
                subroll.proxy,
                *(amendment.author for amendment in subroll.amendments),
            )
        )
        return [*filter(None, participants), *self.expected_participants]

    @property
    def expected_participants(self) -> list[Participant]:
        """The participants that the roll names before they have a subroll."""
        return []

    @property
    def is_interactive(self) -> bool:
        return self.is_pending or any(subroll.is_edge_allowed for subroll in self.subrolls)

    @property
    def is_amendable(self) -> bool:
        return bool(self._unfinalized_keys)

    @cached_property
    def _unfinalized_keys(self) -> set[int | None]:
        """The participant keys of non-final subrolls. Cached: each new subroll checks every roll."""
        return {subroll.participant.key for subroll in self.subrolls if not subroll.is_final}

    def evaluate_subroll(self, subroll_index: int) -> Evaluation:
        """Evaluate the subroll against its threshold. Opposed tests override this to compare subrolls."""
        glitch = self.subrolls[subroll_index].dice_result.glitch
        return evaluate_test(
            self.count_hits(subroll_index), glitch, self.get_threshold(subroll_index), self.rule_set
        )

    def get_role(self, subroll_index: int) -> SubrollRole:
        """Return the purpose of the subroll. Every subclass must implement this."""
        raise NotImplementedError

    def count_hits(self, subroll_index: int) -> int:
        """Return the subroll's hits that count towards the result."""
        return self.subrolls[subroll_index].dice_result.hits

    def get_threshold(self, subroll_index: int) -> int | None:
        """Return the hits that the subroll must reach, or None if players know of no threshold."""
        return None

    def get_required_hits(self, subroll_index: int) -> int | None:
        """Return the hits that the subroll needs to succeed, or None if players cannot know them."""
        return self.get_threshold(subroll_index)

    def find_opponent(self, subroll_index: int) -> Participant | None:
        """Return the attacker that the subroll responds to, if the roll has several attackers."""
        return None

    def get_damage_taken(self, subroll_index: int) -> DamageAmount | None:
        """Return the damage left after the subroll, or None if it does not resist damage."""
        return None

    def list_edge_uses(self, subroll_index: int) -> list[EdgeUse]:
        """Return the uses of Edge that could still improve the subroll's result."""
        available_uses = self.subrolls[subroll_index].dice_result.available_edge_uses
        damage_taken = self.get_damage_taken(subroll_index)
        if damage_taken and not damage_taken.value:
            return [use for use in available_uses if use is EdgeUse.NEGATE]
        return available_uses

    def redact_user(self, user_id: int) -> Self | None:
        subrolls = []
        for subroll in self.subrolls:
            amendments = (
                replace(amendment, reason="") if amendment.author.player_id == user_id else amendment
                for amendment in subroll.amendments
            )
            subrolls.append(replace(subroll, amendments=tuple(amendments)))
        return Roll.redact_user(replace(self, subrolls=tuple(subrolls)), user_id)

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        """Raise `UserError` if later state depends on the subroll's result, so that it cannot change."""

    def is_increase_only(self, subroll_index: int) -> bool:
        """Return whether `apply_result` can increase the subroll's effect but not reverse it."""
        return False

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        """Apply the subroll's effects to `table`, and return the updated roll.

        Called when the dice are rolled, and again whenever Edge or an amendment changes them.
        """
        return self

    def get_outcome_key(self, subroll_index: int) -> int:
        """Return the `outcomes` key of the subroll's current dice. Edge and each amendment change it."""
        subroll = self.subrolls[subroll_index]
        edge_offset = 0 if subroll.dice_result.edge_use is None else 1
        return 2 * subroll_index + edge_offset + OUTCOME_KEY_STRIDE * len(subroll.amendments)

    def as_closed(self, participant_key: int | None = None) -> Self:
        if participant_key and participant_key not in self._unfinalized_keys:
            return self
        subroll_indexes = [
            index
            for index, subroll in enumerate(self.subrolls)
            if not subroll.is_final and participant_key in (None, subroll.participant.key)
        ]
        return self.finalize_subrolls(*subroll_indexes)

    def finalize_subrolls(self, *subroll_indexes: int | None) -> Self:
        """Return a copy in which the subrolls at `subroll_indexes` are final."""
        if not subroll_indexes:
            return self
        subrolls = [
            replace(subroll, is_edge_allowed=False, is_final=True) if index in subroll_indexes else subroll
            for index, subroll in enumerate(self.subrolls)
        ]
        return replace(self, subrolls=tuple(subrolls))

    def with_subroll_changes(self, subroll_index: int, **changes: object) -> Self:
        updated_subroll = replace(self.subrolls[subroll_index], **changes)
        return replace(
            self,
            subrolls=(*self.subrolls[:subroll_index], updated_subroll, *self.subrolls[subroll_index + 1 :]),
        )


def roll_subroll[RollT: PoolRoll](
    table: Table,
    roll: RollT,
    participant: Participant,
    pool: Pool,
    edge: bool = False,
    *,
    rushed: bool = False,
    dice_hidden: bool = False,
) -> RollT:
    """Roll `pool` and append it to `roll`. `edge` spends a point first; `dice_hidden` sets `dice_hidden`."""
    edition = roll.rule_set.edition
    edge_rating = spend_edge_on_pool(table, participant, pool, edition) if edge else None
    dice_result = dice_results.roll_pool_dice(
        table.rng, pool.size, edge_rating, rushed=rushed, limit=pool.max_hits, edition=edition
    )
    return add_subroll(table, roll, participant, pool, dice_result, dice_hidden)


def spend_edge_on_pool(table: Table, participant: Participant, pool: Pool, edition: Edition) -> int:
    """Spend a point and return the Edge rating. Raise `UserError` if `pool` would still have no dice."""
    edge_rating = edges.spend_point_for_dice(table, participant)
    _, dice_count = dice_results.plan_edge_before_roll(pool.size, edge_rating, edition)
    if not dice_count:
        raise UserError("That pool has no dice even with the Edge rating added, so no Edge was spent.")
    return edge_rating


def add_subroll[RollT: PoolRoll](
    table: Table,
    roll: RollT,
    participant: Participant,
    pool: Pool,
    dice_result: DiceResult,
    dice_hidden: bool = False,
) -> RollT:
    """Append a subroll with `dice_result` to `roll`, apply its result and log it."""
    # Earlier rolls stay open if an opponent rolls this pool, or if a proxy rolls it in secret.
    if (
        participant.key
        and can_control(table, participant)
        and (roll.visibility is Visibility.EVERYONE or not is_proxy(table, participant))
    ):
        rolls.close_rolls(table, participant.key)
    if participant.character_id:
        end_single_use_effects(table, participant, pool)
    is_edge_allowed = dice_result.can_use_edge and should_offer_edge(table, participant)
    proxy = find_proxy(table, participant)
    subroll = Subroll(
        participant, pool, dice_result, is_edge_allowed, proxy, dice_hidden, is_final=not participant.key
    )
    subroll_index = len(roll.subrolls)
    roll = replace(roll, subrolls=(*roll.subrolls, subroll)).apply_result(table, subroll_index)
    log_subroll(table, roll, subroll_index, dice_result.initial_faces + dice_result.additional_faces)
    return roll


def should_offer_edge(table: Table, participant: Participant) -> bool:
    """Return whether to show Edge buttons. An NPC with no points left has them too, to hide that fact."""
    edge = edges.find_usable_edge(table, participant)
    return bool(edge and (edge.rating if participant.is_npc else edge.remaining))


def log_subroll(
    table: Table, roll: PoolRoll, subroll_index: int, faces: Faces, **payload_fields: object
) -> None:
    """Log the newly rolled `faces` of a subroll. `payload_fields` sets further fields of `TestPayload`."""
    subroll = roll.subrolls[subroll_index]
    payload = TestPayload(
        subroll.participant,
        (DiceGroup(6, faces),),
        subroll.pool.size,
        roll.get_role(subroll_index),
        roll.evaluate_subroll(subroll_index),
        damage_taken=roll.get_damage_taken(subroll_index),
        edition=subroll.dice_result.edition,
        dropped_hits=subroll.dice_result.dropped_hits,
    )
    if payload_fields:
        payload = replace(payload, **payload_fields)
    rolls.log_dice(table, roll, payload, roll.get_outcome_key(subroll_index), subroll.dice_hidden)
