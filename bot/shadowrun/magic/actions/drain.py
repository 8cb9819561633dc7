"""Drain whose track depends on the caster's hits, which Edge or an amendment can change."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.combat.actions.resistance import Resistance, SecondaryDamageRoll
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.table.state import Table


def update_drain_track[RollT: SecondaryDamageRoll](
    table: Table, roll: RollT, force: int, magic: int
) -> RollT:
    """Move the drain in `roll` to the track that the current hits of subroll 0 give."""
    drain = _find_drain(roll)
    track = _get_drain_track(roll, force, roll.count_hits(0), magic)
    if not drain or drain.amount.track is track:
        return roll
    updated = replace(drain, amount=drain.amount._replace(track=track))
    if updated.get_damage_taken(roll).value:
        updated = updated.apply_damage(roll, table)
    resistances = tuple(updated if other is drain else other for other in roll.secondary_resistances)
    return replace(roll, secondary_resistances=resistances)


def validate_drain_movable(table: Table, roll: SecondaryDamageRoll, force: int, magic: int) -> None:
    """Raise `UserError` if other hits could move marked drain, and the damage tracks have changed since."""
    drain = _find_drain(roll)
    depends_on_hits = _get_drain_track(roll, force, 0, magic) is not _get_drain_track(
        roll, force, magic + 1, magic
    )
    if drain and depends_on_hits and drain.get_damage_taken(roll).value:
        drain.validate_tracks_unchanged(roll, table)


def _find_drain(roll: SecondaryDamageRoll) -> Resistance | None:
    return next((other for other in roll.secondary_resistances if other.role is SubrollRole.DRAIN), None)


def _get_drain_track(roll: SecondaryDamageRoll, force: int, hits: int, magic: int) -> Track:
    return CastingRules.load(roll.rule_set.edition).get_drain_track(force, hits, magic)
