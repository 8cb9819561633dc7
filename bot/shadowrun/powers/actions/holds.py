"""Escaping from Binding or Engulf, and the damage that Engulf continues to deal."""

from typing import Self

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import sustained_powers
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import resolve_pool, validate_pool_size
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME
from bot.shadowrun.characters.rules.powers import PowerEntry, find_power_entry
from bot.shadowrun.characters.rules.weapons import Weapon
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.combat.actions import damage_resistance, toxins
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.actions.hazards import Hazard
from bot.shadowrun.combat.actions.resistance import OpposedActionRoll
from bot.shadowrun.combat.rules.attack_profiles import build_weapon_profile
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.table import characters, rolls
from bot.table.permissions import can_control
from bot.table.rolls import RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant


class EscapeRoll(OpposedActionRoll, frozen=True, kw_only=True, tag="shadowrun.escape"):
    power_name: str

    def apply_opposed_result(self, table: Table) -> Self:
        if self.evaluate_subroll(0).success:
            critter = self.subrolls[1].participant
            sustained_powers.set_sustained_power(table, critter, self.power_name, self.initiator, None)
        return self


def find_hold(table: Table, subject: Participant) -> tuple[Participant, PowerEntry] | None:
    """Return the first critter that holds `subject`, and its power."""
    for critter, spell in sustained_powers.list_powers_on_subject(table, subject):
        entry = find_power_entry(spell.name, presets.get_edition(table))
        if entry and entry.escape_pool:
            return critter, entry
    return None


def get_held_target(table: Table, participants: list[Participant]) -> Participant:
    """Return the first of `participants` who is held, and whom the user controls."""
    for participant in participants:
        character = characters.find_by_participant(table, participant)
        if character and can_control(table, character.participant) and find_hold(table, participant):
            return character.participant
    raise UserError("That power holds nobody that you run.")


def roll_escape(table: Table, subject: Participant, modifier: int = 0, use_edge: bool = False) -> EscapeRoll:
    """Spend a Complex Action of `subject` on an opposed test, which they must win to end the hold."""
    get_actor_model(table, subject, "escape")
    hold = find_hold(table, subject)
    if not hold:
        raise UserError(f"No power holds {subject.name}.")
    critter, entry = hold
    pool = resolve_pool(table, subject, entry.opposing_pool).with_term(MODIFIER_TERM_NAME, modifier)
    roll = EscapeRoll(
        power_name=entry.name,
        violation=action_tracking.spend_actions(table, subject, [ActionType.COMPLEX]),
        rule_set_name=presets.get_preset_name(table),
    )
    roll = rolls.begin_roll(table, roll, rolls.build_default_options(table, subject, critter, label="escape"))
    roll = roll_subroll(table, roll, subject, validate_pool_size(pool), use_edge)
    roll = roll_subroll(table, roll, critter, resolve_pool(table, critter, entry.escape_pool))
    return rolls.commit_revision(table, roll.finalize_subrolls(1).apply_opposed_result(table))


def damage_held_target(
    table: Table, critter: Participant, weapon: Weapon, subject: Participant, hold: SustainedSpell
) -> rolls.Roll:
    """Have `subject` resist the damage value of the hit that began `hold`, with no attack or defence test."""
    violation = action_tracking.spend_actions(table, critter, [ActionType.COMPLEX])
    if toxin := weapon.toxin:
        toxin = toxin.with_net_hits(hold.net_hits)
        return toxins.expose_to_toxin(table, [subject], toxin).stored_roll
    profile = build_weapon_profile(weapon, get_character_model(table, critter))
    target = TargetResolution(subject)
    hazard = Hazard(
        profile=replace(profile, damage_value=profile.damage_value + hold.net_hits),
        targets=(target,),
        violation=violation,
        rule_set_name=presets.get_preset_name(table),
    )
    hazard = damage_resistance.resist_damage(table, rolls.begin_roll(table, hazard, RollOptions()), target)
    return rolls.commit_revision(table, hazard)
