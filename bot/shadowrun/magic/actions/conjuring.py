"""Summoning, binding and banishing: an opposed test, followed by drain.

A spirit is a character owned by its conjurer. "Spirit" includes sprites here; see `ConjuringType`.
"""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import format_count
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import (
    MODIFIER_TERM_NAME,
    Pool,
    PoolPurpose,
    Term,
    build_pool,
    build_skill_pool_spec,
)
from bot.shadowrun.characters.rules.sheet import CharacterType, Sheet
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import OpposedActionRoll, resist_secondary_damage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking, combatants
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.magic.actions.conjuring_types import SPIRIT_CONJURING, ConjuringType
from bot.shadowrun.magic.actions.spirit_lookup import (
    get_controlled_spirit,
    index_visible_spirits,
    list_unbound_spirits,
    select_spirit,
)
from bot.shadowrun.magic.rules import conjuring
from bot.shadowrun.magic.rules.conjuring import ConjuringAction
from bot.table import character_lifecycle, characters, pending_rolls, rolls
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant

CONJURER_INDEX = 0
SPIRIT_INDEX = 1


class ConjuringRoll(OpposedActionRoll, frozen=True, tag="shadowrun.conjuring"):
    conjuring_action: ConjuringAction = field(name="deed")
    sheet: Sheet  # The spirit's sheet.
    name: str
    spirit: Participant | None = None  # None until a summoning succeeds.
    was_bound: bool = False
    # The change in services that this roll has already applied.
    services_gained: int = field(name="gained", default=0)
    reagents: int = 0  # The drams that replace Force as the limit.

    @property
    def expected_participants(self) -> list[Participant]:
        return [self.spirit] if self.spirit else []

    def list_introduced_participants(self) -> list[Participant]:
        return self.participants if self.conjuring_action is ConjuringAction.SUMMON else [self.initiator]

    def apply_opposed_result(self, table: Table) -> Self:
        """Apply the change in services beyond `services_gained`. Edge can only increase the net hits."""
        net_hits = self.evaluate_subroll(CONJURER_INDEX).net_hits
        if not net_hits:
            return self
        conjurer = characters.get_by_participant(table, self.initiator).participant
        if self.spirit:
            spirit = characters.get_by_participant(table, self.spirit)
        else:
            spirit = self._create_spirit(table, conjurer)
        model = get_character_model(table, spirit.participant)
        services_gained = conjuring.calculate_service_change(self.conjuring_action, net_hits, self.was_bound)
        services_owed = model.state.services + services_gained - self.services_gained
        is_bound = model.state.is_bound or self.conjuring_action is ConjuringAction.BIND
        roll = replace(self, spirit=spirit.participant, services_gained=services_gained)
        if services_owed <= 0 and self.conjuring_action is ConjuringAction.BANISH:
            character_lifecycle.delete_character_rows(table, spirit)
            return roll.finalize_subrolls(CONJURER_INDEX)
        character_models.save_model(
            table, spirit.participant, model.with_changes(services=services_owed, is_bound=is_bound)
        )
        combatants.add_owned_characters(table, conjurer)
        return roll

    def _create_spirit(self, table: Table, owner: Participant) -> Character:
        """Create the summoned spirit, replacing any unbound spirit of `owner`."""
        for previous_spirit in list_unbound_spirits(table, owner, self.sheet.character_type):
            character_lifecycle.delete_character_rows(table, previous_spirit)
        return create_owned_character(table, owner, self.name, CharacterModel(self.sheet))


def create_owned_character(table: Table, owner: Participant, name: str, model: CharacterModel) -> Character:
    character = character_lifecycle.add_owned_character(table, owner, name)
    character_models.save_model(table, character.participant, model)
    return character


def summon_spirit(
    table: Table,
    conjurer: Participant,
    spirit_type: str,
    force: int,
    modifier: int,
    use_edge: bool,
    reagents: int | None = None,
) -> ConjuringRoll:
    conjurer_sheet = get_character_model(table, conjurer).sheet
    tradition = conjurer_sheet.tradition
    if conjuring.EXCLUDED_SPIRIT_TYPES.get(tradition) == spirit_type:
        raise UserError(f"The {tradition} tradition does not call spirits of {spirit_type}.")
    sheet = spirits.build_summoned_sheet(CharacterType.SPIRIT, spirit_type, force, conjurer_sheet.edition)
    return roll_summoning(
        table, SPIRIT_CONJURING, conjurer, sheet.metatype, sheet, modifier, use_edge, reagents
    )


def roll_summoning(
    table: Table,
    conjuring_type: ConjuringType,
    conjurer: Participant,
    name: str,
    sheet: Sheet,
    modifier: int,
    use_edge: bool,
    reagents: int | None = None,
) -> ConjuringRoll:
    model = get_conjurer_model(table, conjuring_type, conjurer, ConjuringAction.SUMMON)
    rules = conjuring.get_conjuring_rules(sheet)
    if reagents and not rules.allows_reagents:
        raise UserError(f"Summoning has no limit in {sheet.edition.book_name}, so leave out reagents.")
    max_force = 2 * conjuring_type.get_rating(model)
    if sheet.get_rating(conjuring_type.attribute) > max_force:
        raise UserError(
            f"{rules.rating_label} is at most twice {conjuring_type.attribute}, which is {max_force}."
        )
    _validate_unbound_spirits_replaceable(table, conjuring_type, conjurer)
    roll = ConjuringRoll(
        ConjuringAction.SUMMON,
        sheet,
        name,
        reagents=reagents or 0,
        rule_set_name=presets.get_preset_name(table),
    )
    return _roll_conjuring(table, conjuring_type, conjurer, roll, modifier, use_edge)


def roll_binding(
    table: Table, conjuring_type: ConjuringType, name: str | None, modifier: int, use_edge: bool
) -> ConjuringRoll:
    spirit = get_controlled_spirit(table, conjuring_type, name)
    if spirits.is_watcher(
        get_actor_model(table, spirit.participant, f"be {conjuring_type.labels.bound}").sheet
    ):
        raise UserError(f"{spirit.name} is a watcher, which cannot be bound.")
    owner = table.find_row(Character, spirit.owner_id or 0)
    if not owner:
        verb = conjuring_type.verbs[ConjuringAction.BIND]
        raise UserError(f"{spirit.name} serves nobody, so nobody can {verb} it.")
    roll = _build_roll_against_spirit(table, ConjuringAction.BIND, spirit)
    model = get_conjurer_model(table, conjuring_type, owner.participant, ConjuringAction.BIND)
    bound_count = sum(
        get_character_model(table, character.participant).state.is_bound
        for character in characters.get_owned_characters(table, owner.participant)
    )
    attribute = conjuring.get_conjuring_rules(roll.sheet).bound_count_attribute
    with translate_missing_stat(owner.participant):
        if not roll.was_bound and bound_count >= model.effective_sheet.get_rating(attribute):
            raise UserError(
                f"{owner.name} already has as many {conjuring_type.labels.bound} "
                f"{conjuring_type.character_type}s as {attribute} allows."
            )
    return _roll_conjuring(table, conjuring_type, owner.participant, roll, modifier, use_edge)


def roll_banishing(
    table: Table,
    conjuring_type: ConjuringType,
    conjurer: Participant,
    name: str | None,
    modifier: int,
    use_edge: bool,
) -> ConjuringRoll:
    get_conjurer_model(table, conjuring_type, conjurer, ConjuringAction.BANISH)
    visible_spirits = list(index_visible_spirits(table, conjuring_type).values())
    other_spirits = [spirit for spirit in visible_spirits if spirit.owner_id != conjurer.character_id]
    spirit = select_spirit(table, conjuring_type, name, other_spirits or visible_spirits)
    roll = _build_roll_against_spirit(table, ConjuringAction.BANISH, spirit)
    return _roll_conjuring(table, conjuring_type, conjurer, roll, modifier, use_edge)


def _validate_unbound_spirits_replaceable(
    table: Table, conjuring_type: ConjuringType, owner: Participant
) -> None:
    """Raise `UserError` if an unbound spirit has a pending roll, or is conscious and owes services."""
    character_type = conjuring_type.character_type
    for spirit in list_unbound_spirits(table, owner, character_type):
        pending_rolls.require_no_pending_roll(table, spirit)
        model = get_character_model(table, spirit.participant)
        if model.is_conscious and model.state.services:
            services_text = format_count(model.state.services, conjuring_type.labels.service)
            raise UserError(
                f"{owner.name} can have one un{conjuring_type.labels.bound} {character_type}, and "
                f"{spirit.name} still owes {services_text}. "
                f"Use /{character_type} dismiss or {conjuring_type.verbs[ConjuringAction.BIND]}."
            )


def get_conjurer_model(
    table: Table, conjuring_type: ConjuringType, conjurer: Participant, action: ConjuringAction
) -> CharacterModel:
    """Return the model of `conjurer`, or raise `UserError` if they cannot perform `action`."""
    verb = conjuring_type.verbs[action]
    model = get_actor_model(table, conjurer, verb)
    if not conjuring_type.get_rating(model):
        raise UserError(
            f"{conjurer.name} has no {conjuring_type.attribute}, "
            f"and cannot {verb} {conjuring_type.character_type}s."
        )
    return model


def _build_roll_against_spirit(table: Table, action: ConjuringAction, spirit: Character) -> ConjuringRoll:
    model = get_character_model(table, spirit.participant)
    return ConjuringRoll(
        action,
        model.sheet,
        spirit.name,
        spirit.participant,
        model.state.is_bound,
        rule_set_name=presets.get_preset_name(table),
    )


def _build_spirit_pool(table: Table, conjuring_type: ConjuringType, roll: ConjuringRoll, force: int) -> Pool:
    """Return the spirit's pool. Against banishing, a bound spirit adds its owner's Magic or Resonance."""
    pool = Pool((Term("", conjuring.count_spirit_dice(roll.conjuring_action, force)),))
    if roll.conjuring_action is ConjuringAction.BANISH and roll.was_bound and roll.spirit:
        owner = table.find_row(Character, characters.get_by_participant(table, roll.spirit).owner_id or 0)
        owner_rating = (
            conjuring_type.get_rating(get_character_model(table, owner.participant)) if owner else 0
        )
        pool = pool.with_term(f"its master's {conjuring_type.attribute}", owner_rating)
    return pool


def _roll_conjuring(
    table: Table,
    conjuring_type: ConjuringType,
    conjurer: Participant,
    roll: ConjuringRoll,
    modifier: int,
    use_edge: bool,
) -> ConjuringRoll:
    """Roll for the conjurer, the spirit and drain, in that order, and then apply the result."""
    model = get_character_model(table, conjurer)
    force = roll.sheet.get_rating(conjuring_type.attribute)
    skill = conjuring_type.skills[roll.conjuring_action]
    with translate_missing_stat(conjurer):
        pool_spec = build_skill_pool_spec(model.sheet, skill, spirits.get_type_name(roll.sheet))
        pool = conjuring.apply_rating_limit(
            build_pool(model, pool_spec, PoolPurpose.TEST), force, roll.reagents
        )
    drain_pool = conjuring_type.build_drain_pool(conjurer, model)
    spirit_pool = _build_spirit_pool(table, conjuring_type, roll, force)

    # A spirit that is being summoned has no participant yet, so the conjurer's is used.
    spirit = roll.spirit or conjurer
    if roll.conjuring_action is ConjuringAction.BIND:
        violation = None
        roll_options = rolls.build_default_options(table, conjurer, conjurer, label=skill)
    else:
        violation = action_tracking.spend_actions(table, conjurer, [ActionType.COMPLEX])
        roll_options = rolls.build_default_options(table, conjurer, spirit, label=skill)
    roll = rolls.begin_roll(table, replace(roll, violation=violation), roll_options)

    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, modifier))
    reveals_npc_rating = spirit.is_npc and conjuring.has_rating_limit(pool)
    roll = roll_subroll(table, roll, conjurer, pool, use_edge, dice_hidden=reveals_npc_rating)
    opponent = Participant(f"The {conjuring_type.character_type}", is_npc=spirit.is_npc)
    roll = roll_subroll(table, roll, opponent, spirit_pool)
    drain = conjuring.calculate_conjuring_drain(
        roll.count_hits(SPIRIT_INDEX), force, conjuring_type.get_rating(model)
    )
    roll = resist_secondary_damage(table, roll, conjurer, drain, drain_pool, conjuring_type.drain_role)
    return rolls.commit_revision(table, roll.apply_opposed_result(table))
