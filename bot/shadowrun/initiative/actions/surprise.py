"""Surprise: one test for everyone in the fight."""

from collections.abc import Iterable
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import fight_state
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import get_group_leader
from bot.shadowrun.initiative.rules.initiative_rules import InitiativeRules
from bot.shadowrun.initiative.rules.stats import has_physical_initiative
from bot.table import character_search, fights, name_lookup, rolls
from bot.table.characters import Character
from bot.table.permissions import require_gm
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant

AMBUSH_BONUS = Term("ambush", 6)
ALERTED_BONUS = Term("alerted", 3)


class SurpriseTest(PoolRoll, frozen=True, tag="shadowrun.surprise"):
    """A test with one subroll per initiative group: a single combatant or a squad."""

    # `Fight.has_pass_started` at the time of the roll.
    was_pass_started: bool = field(name="begun", default=False)

    @property
    def has_secrets(self) -> bool:
        """Always true, so that the presence of the View button does not reveal a hidden NPC."""
        return True

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.SURPRISE

    def get_threshold(self, subroll_index: int) -> int | None:
        return InitiativeRules.load(self.rule_set.edition).surprise_threshold

    def validate_modifiable(self, table: Table, subroll_index: int) -> None:
        fight = fight_state.find_fight(table)
        subroll = self.subrolls[subroll_index]
        combatant = fight_state.find_combatant(fight, subroll.participant)
        is_current = (
            fight
            and combatant
            and combatant.surprise_hits == subroll.dice_result.hits
            and fight.has_pass_started == self.was_pass_started
        )
        if not is_current:
            raise UserError("It is too late to change that roll: the fight has moved on.")

    def apply_result(self, table: Table, subroll_index: int) -> Self:
        subroll = self.subrolls[subroll_index]
        if self.revisions:  # `roll_surprise_test` saves the initial results in one batch.
            _save_results(table, self, [subroll_index], is_revision=True)
        if subroll.participant.is_npc:
            return self.with_subroll_changes(subroll_index, is_edge_allowed=False)
        return self


def _save_results(
    table: Table, test: SurpriseTest, subroll_indexes: Iterable[int], is_revision: bool
) -> None:
    """Store each subroll's result on its combatant and on the rest of their squad."""
    fight = fight_state.load_fight(table)
    rules = fight_state.get_rules(table)
    updated_by_id: dict[int, Combatant] = {}
    for index in subroll_indexes:
        subroll, evaluation = test.subrolls[index], test.evaluate_subroll(index)
        roller = fight_state.find_combatant(fight, subroll.participant)
        assert roller
        is_ambusher = AMBUSH_BONUS in subroll.pool.terms
        for member in fight.list_squad_members(roller):
            updated_member = replace(member, surprise_hits=evaluation.hits, is_ambusher=is_ambusher)
            updated_by_id[member.id] = rules.apply_surprise(updated_member, evaluation, is_revision)
    combatants = tuple(updated_by_id.get(combatant.id, combatant) for combatant in fight.combatants)
    fight_state.save_fight(table, replace(fight, combatants=combatants))
    if rules.applies_ratings_immediately:
        fight_state.apply_stat_changes(table)


def roll_surprise_test(table: Table, ambusher_names: str, alerted_names: str) -> SurpriseTest:
    require_gm(table, "roll for surprise")
    fight = fight_state.load_fight(table)
    groups = [group for group in fight.initiative_groups if get_group_leader(group).stats.can_act]
    if len(groups) < 2:
        raise UserError("Surprise needs two sides. Everyone joins first, with /init join or /init add.")
    bonus_by_id = dict.fromkeys(_resolve_character_ids(table, alerted_names), ALERTED_BONUS)
    bonus_by_id |= dict.fromkeys(_resolve_character_ids(table, ambusher_names), AMBUSH_BONUS)
    test = SurpriseTest(fight.has_pass_started, rule_set_name=presets.get_preset_name(table))
    test = rolls.begin_roll(table, test, RollOptions())
    for group in groups:
        leader = get_group_leader(group)
        participant = fight_state.get_participant(table, leader)
        bonuses = [bonus_by_id[member.id] for member in group if member.id in bonus_by_id]
        pool = _build_surprise_pool(table, participant, leader, bonuses[:1])
        test = roll_subroll(table, test, participant, pool)
    _save_results(table, test, range(len(test.subrolls)), is_revision=False)
    return rolls.commit_revision(table, test)


def _build_surprise_pool(
    table: Table, participant: Participant, combatant: Combatant, bonuses: list[Term]
) -> Pool:
    """Return Reaction + Intuition, or Initiative if the sheet lacks either or Initiative is not physical."""
    model = get_character_model(table, participant)
    attributes = (Stat.REACTION, Stat.INTUITION)
    if not (has_physical_initiative(model) and set(attributes) <= model.sheet.ratings.keys()):
        pool_spec = PoolSpec(
            modifiers=(Term(Stat.INITIATIVE, combatant.initiative), *bonuses),
            has_explicit_ratings=True,
            modifier_targets=(*attributes, ModifierTarget.SURPRISE),
        )
    else:
        pool_spec = PoolSpec(
            attributes=attributes, modifiers=tuple(bonuses), modifier_targets=(ModifierTarget.SURPRISE,)
        )
    return build_pool(model, pool_spec, PoolPurpose.TEST)


def _resolve_character_ids(table: Table, input_text: str) -> list[int]:
    """Return the ids of the characters that `input_text`, one name or a list of names, refers to."""
    combatants_by_name = fights.index_visible_combatants(table)
    if name_lookup.find_in_index(input_text, combatants_by_name):
        names = [input_text]
    else:
        names = name_lookup.parse_name_list(input_text)
    return [
        character.id for name in names for character in _resolve_characters(table, name, combatants_by_name)
    ]


def _resolve_characters(table: Table, name: str, combatants_by_name: dict[str, Character]) -> list[Character]:
    """Resolve `name` as a combatant, as `players`, `PCs` or `NPCs`, or as a numbered batch, in that order."""
    if named_character := name_lookup.find_in_index(name, combatants_by_name):
        return [named_character]
    category_members = [
        character
        for character in combatants_by_name.values()
        if find_exact_name(name, ("players", "PCs") if character.player_id else ["NPCs"])
    ]
    return (
        category_members
        or character_search.find_batch(table, name)
        or [fights.get_controlled_combatant(table, name)]
    )
