"""A character's last attack, which supplies the Attack form's defaults and the Fire again arguments."""

from enum import Enum, auto

from msgspec import field

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.combat.rules.attack_profiles import (
    ProgramProfile,
)
from bot.table import characters
from bot.table.characters import Character, CharacterComponent
from bot.table.state import Table
from bot.table.visibility import Participant


class LastAttack(CharacterComponent, frozen=True, tag="shadowrun.last_attack"):
    attack_id: int = field(name="attack", default=0)
    targets: tuple[tuple[int, int], ...] = ()  # (character id, metres from the blast) pairs.
    attack_options: AttackOptions = field(name="aim", default=AttackOptions())
    weapon_options: WeaponOptions = field(name="arms", default=WeaponOptions())

    is_undoable = False


class FollowUpAction(Enum):
    RELOAD = auto()
    REPEAT = auto()


def save_last_attack(
    table: Table,
    attack_id: int,
    attackers: list[Participant],
    targets: list[TargetResolution],
    attack_options: AttackOptions,
    weapon_options: WeaponOptions,
) -> None:
    target_pairs = tuple((target.defender.character_id or 0, target.distance) for target in targets)
    for attacker in attackers:
        if attacker.character_id:
            table.put_row(
                LastAttack(
                    attack_id,
                    target_pairs,
                    attack_options,
                    weapon_options,
                    id=attacker.character_id,
                    player_id=attacker.player_id,
                )
            )


def get_last_attack(table: Table, attackers: list[Participant]) -> LastAttack:
    rows = (table.find_row(LastAttack, participant.character_id or 0) for participant in attackers)
    return max(filter(None, rows), key=lambda row: row.attack_id, default=LastAttack())


def list_conscious_targets(table: Table, last_attack: LastAttack) -> list[TargetResolution]:
    """Return the targets of `last_attack` that still exist and are conscious."""
    targets = []
    for character_id, distance in last_attack.targets:
        character = table.find_row(Character, character_id)
        if character and get_character_model(table, character.participant).is_conscious:
            targets.append(TargetResolution(character.participant, distance))
    return targets


def find_follow_up_action(table: Table, attack: Attack) -> FollowUpAction | None:
    """Return the action to offer after `attack`, if it is its attacker's latest and is ranged.

    For an NPC, the result ignores remaining rounds and rate of fire, which it would otherwise reveal.
    """
    attacker = attack.initiator
    last_attack = get_last_attack(table, [attacker])
    if (
        last_attack.attack_id != attack.id
        or attack.profile.melee
        or isinstance(attack.profile, ProgramProfile)
    ):
        return None
    if attack.shot.capacity and not attack.shot.rounds_remaining and not attacker.is_npc:
        return FollowUpAction.RELOAD
    if (attack.shot.is_repeatable or attacker.is_npc) and list_conscious_targets(table, last_attack):
        return FollowUpAction.REPEAT
    return None


def get_repeat_arguments(
    table: Table, attack_id: int
) -> tuple[list[Participant], list[TargetResolution], AttackOptions, WeaponOptions]:
    """Return the `declare_attack` arguments that repeat `attack_id`.

    Only the latest attack can be repeated, so a double click fires once.
    """
    rows = sorted(
        (row for row in table.list_rows(LastAttack) if row.attack_id == attack_id), key=lambda row: row.id
    )
    if not rows:
        raise UserError("That attack was undone, or another has followed it. Use the newest card, or Attack.")
    attackers = [characters.require_control_by_id(table, row.id) for row in rows]
    attackers = [
        attacker for attacker in attackers if get_character_model(table, attacker).can_act
    ] or attackers
    targets = [
        target
        for target in list_conscious_targets(table, rows[0])
        if table.viewer.can_see_character(target.defender)
    ]
    if not targets:
        raise UserError("That target is down, gone or out of sight. Use Attack to choose another.")
    if len(rows) > 1:
        targets = targets[: len(attackers)]
    return attackers, targets, rows[0].attack_options, rows[0].weapon_options
