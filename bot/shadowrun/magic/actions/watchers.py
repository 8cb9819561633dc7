"""Summoning a watcher: an unopposed test, in which each hit is an hour of life and a box of drain."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.character_model import CharacterModel, CharacterState, Presence
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.pools import (
    MODIFIER_TERM_NAME,
    PoolPurpose,
    build_pool,
    build_skill_pool_spec,
)
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions.resistance import SecondaryDamageRoll, resist_secondary_damage
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking, combatants
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.magic.actions.conjuring import CONJURER_INDEX, create_owned_character, get_conjurer_model
from bot.shadowrun.magic.actions.conjuring_types import SPIRIT_CONJURING
from bot.shadowrun.magic.rules.conjuring import ConjuringAction
from bot.table import characters, rolls
from bot.table.state import Table
from bot.table.visibility import Participant


class WatcherRoll(SecondaryDamageRoll, frozen=True, tag="shadowrun.watcher"):
    watcher: Participant | None = None  # None if the test has no hits.

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.ROLL if subroll_index == CONJURER_INDEX else super().get_role(subroll_index)

    def list_introduced_participants(self) -> list[Participant]:
        return [self.initiator, self.watcher] if self.watcher else [self.initiator]


def summon_watcher(table: Table, conjurer: Participant, modifier: int, use_edge: bool) -> WatcherRoll:
    """Roll Summoning + Magic, create the watcher if there is a hit, and resist the drain.

    Ruling: Edge can only be spent before the summoning test, because the drain depends on its hits.
    """
    model = get_conjurer_model(table, SPIRIT_CONJURING, conjurer, ConjuringAction.SUMMON)
    skill = SPIRIT_CONJURING.skills[ConjuringAction.SUMMON]
    with translate_missing_stat(conjurer):
        if _count_watchers(table, conjurer) >= model.effective_sheet.get_rating(Stat.CHARISMA):
            raise UserError(
                f"{conjurer.name} already has as many watchers as Charisma allows. Use /spirit dismiss."
            )
        pool = build_pool(model, build_skill_pool_spec(model.sheet, skill, spirits.WATCHER), PoolPurpose.TEST)
    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, modifier))
    drain_pool = SPIRIT_CONJURING.build_drain_pool(conjurer, model)

    violation = action_tracking.spend_actions(table, conjurer, [ActionType.COMPLEX])
    roll = rolls.begin_roll(
        table,
        WatcherRoll(rule_set_name=presets.get_preset_name(table), violation=violation),
        rolls.build_default_options(table, conjurer, label=skill),
    )
    roll = roll_subroll(table, roll, conjurer, pool, use_edge).as_closed()
    if hits := roll.count_hits(CONJURER_INDEX):
        drain = DamageAmount(hits, Track.STUN)
        roll = resist_secondary_damage(table, roll, conjurer, drain, drain_pool, SubrollRole.DRAIN)
        sheet = spirits.build_summoned_sheet(CharacterType.SPIRIT, spirits.WATCHER, 1, model.sheet.edition)
        watcher_model = CharacterModel(sheet, CharacterState(presence=Presence.ASTRAL))
        watcher = create_owned_character(table, conjurer, spirits.WATCHER, watcher_model)
        roll = replace(roll, watcher=watcher.participant)
        combatants.add_owned_characters(table, conjurer)
    return rolls.commit_revision(table, roll)


def _count_watchers(table: Table, owner: Participant) -> int:
    """Return the number of conscious watchers that `owner` has."""
    models = (
        get_character_model(table, character.participant)
        for character in characters.get_owned_characters(table, owner)
    )
    return sum(spirits.is_watcher(model.sheet) and model.is_conscious for model in models)
