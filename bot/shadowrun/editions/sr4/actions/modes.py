"""A black program jams a connection open, and leaving VR then takes a test."""

from typing import Self

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import (
    get_character_model,
)
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, Term
from bot.shadowrun.characters.rules.programs import BLACK_PROGRAMS
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import feedback_damage
from bot.shadowrun.combat.actions.resistance import OpposedActionRoll
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.matrix.actions.modes import ModeRules
from bot.table import characters, rolls
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant

HACKER_INDEX = 0
JAMMER_INDEX = 1


class JackOutRoll(OpposedActionRoll, frozen=True, tag="shadowrun.jack_out"):
    def apply_opposed_result(self, table: Table) -> Self:
        hacker = characters.get_by_participant(table, self.initiator).participant
        if not (self.evaluate_subroll(HACKER_INDEX).success and get_character_model(table, hacker).is_in_vr):
            return self
        dumpshock = feedback_damage.build_dumpshock(table, hacker)
        return feedback_damage.resist_feedback_damage(table, self, dumpshock)


def find_jammer(table: Table, participant: Participant) -> Participant | None:
    """Return the attacker whose black program hit `participant`, if it still prevents logging off."""
    model = get_character_model(table, participant)
    if not (model.is_in_vr and model.is_conscious):
        return None
    jammer = table.find_row(Character, model.state.jammer_id)
    if not jammer:
        return None
    jammer_model = get_character_model(table, jammer.participant)
    return jammer.participant if jammer_model.is_conscious and not jammer_model.is_crashed else None


def roll_jack_out(table: Table, hacker: Participant, jammer: Participant) -> JackOutRoll:
    jammer_model = get_character_model(table, jammer)
    jammer_pool = Pool(
        (
            Term("its rating", max(map(jammer_model.get_effective_rating, BLACK_PROGRAMS))),
            Term(Stat.RESPONSE, jammer_model.get_effective_rating(Stat.RESPONSE)),
        )
    )
    roll = JackOutRoll(
        violation=action_tracking.spend_actions(table, hacker, [ActionType.COMPLEX]),
        rule_set_name=presets.get_preset_name(table),
    )
    roll = rolls.begin_roll(
        table, roll, rolls.build_default_options(table, hacker, jammer, label="Jacking out")
    )
    pool = cybercombat.build_biofeedback_filter_pool(get_character_model(table, hacker), PoolPurpose.TEST)
    roll = roll_subroll(table, roll, hacker, pool)
    roll = roll_subroll(table, roll, jammer, jammer_pool).finalize_subrolls(JAMMER_INDEX)
    return rolls.commit_revision(table, roll.apply_opposed_result(table))


class Sr4ModeRules(ModeRules):
    device_stat = Stat.RESPONSE

    def validate_not_locked(self, table: Table, participant: Participant) -> None:
        if find_jammer(table, participant):
            raise UserError(
                f"Black IC has jammed {participant.name}'s connection open. "
                "/mode mode:physical tries to jack out."
            )

    def roll_exit_test(self, table: Table, participant: Participant) -> JackOutRoll | None:
        jammer = find_jammer(table, participant)
        return roll_jack_out(table, participant, jammer) if jammer else None


STRATEGY = Sr4ModeRules()
