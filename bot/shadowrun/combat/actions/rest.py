"""Natural healing, and the Edge that a night's rest restores."""

from collections.abc import Sequence
from functools import partial

from msgspec import field
from msgspec.structs import replace

from bot.core.dice import roll_dice
from bot.core.durations import format_duration, parse_duration
from bot.core.errors import UserError
from bot.core.value import ValueObject
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat, validate_pool_size
from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.damage import DamageAmount, HealingMethod, Track
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME
from bot.shadowrun.checks.actions.log_payloads import GlitchLossPayload, SubrollRole
from bot.shadowrun.checks.actions.pool_rolls import PoolRoll, roll_subroll
from bot.shadowrun.combat.actions import damage_tracks
from bot.shadowrun.combat.rules import healing
from bot.shadowrun.combat.rules.healing import REST_TESTS
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.table import character_groups, rolls
from bot.table.character_groups import SharedRoll
from bot.table.log import DiceGroup
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_REST_ROLLS = 30


class RestInterval(ValueObject, frozen=True):
    """The period of rest that one subroll covers."""

    track: Track
    seconds: int
    healed_boxes: int = field(name="healed")
    added_boxes: int = field(name="worse", default=0)  # From a critical glitch.


class EdgeGain(ValueObject, frozen=True):
    participant: Participant
    points: int


class RestRoll(PoolRoll, frozen=True, tag="shadowrun.rest"):
    intervals: tuple[RestInterval, ...] = field(name="stretches", default=())
    edge_gains: tuple[EdgeGain, ...] = ()

    suppresses_blind_stub = True

    @property
    def expected_participants(self) -> list[Participant]:
        return [gain.participant for gain in self.edge_gains]

    def get_role(self, subroll_index: int) -> SubrollRole:
        return SubrollRole.REST


def roll_rest(table: Table, members: Sequence[Participant], duration_text: str, modifier: int) -> SharedRoll:
    seconds = parse_duration(
        duration_text, "time", dict.fromkeys(("night", "overnight"), healing.NIGHT_SECONDS)
    )
    empty_roll = RestRoll(rule_set_name=presets.get_preset_name(table))
    return character_groups.roll_for_group(
        table, members, empty_roll, partial(_add_member, table, seconds, modifier)
    )


def _add_member(
    table: Table, seconds: float, modifier: int, roll: RestRoll, participant: Participant
) -> RestRoll:
    """Return `roll` with the rest of `participant`. Raise `UserError` if it would change nothing."""
    _validate_can_rest(table, participant)
    updated_roll = _add_rest_intervals(table, seconds, modifier, roll, participant)
    updated_roll = _restore_edge(table, seconds, updated_roll, participant)
    if updated_roll is not roll:
        return updated_roll
    tracks = get_character_model(table, participant).damage
    if not healing.count_treatable_boxes(tracks, HealingMethod.REST):
        raise UserError(f"{participant.name} has no damage to heal.")
    track = Track.STUN if tracks.stun else Track.PHYSICAL
    interval_text = format_duration(REST_TESTS[track].interval_seconds)
    raise UserError(f"{track.title()} damage takes {interval_text} of rest for each roll.")


def _validate_can_rest(table: Table, participant: Participant) -> None:
    if action_tracking.find_started_combatant(table, participant):
        raise UserError(f"{participant.name} is in a fight. Rest comes after /init end.")
    damage_tracks.validate_not_machine(table, participant)
    damage_tracks.validate_treatable(table, participant, HealingMethod.REST)
    model = get_character_model(table, participant)
    if damage.is_bleeding(model.sheet, model.damage):
        raise UserError(f"{participant.name} is bleeding. Stabilise them with /treat first.")


def _restore_edge(table: Table, seconds: float, roll: RestRoll, participant: Participant) -> RestRoll:
    """Restore Edge, once for a whole squad. Earlier rolls close, so that it cannot be spent on them.

    As everywhere, only a GM adds points at a table that has one.
    """
    model = get_character_model(table, participant)
    points = healing.compute_regained_edge(model, seconds)
    if not points or model.is_dead or (table.has_gm and not table.is_gm):
        return roll
    squad_ids = {member.character_id for member in character_models.list_squad_members(table, participant)}
    if any(gain.participant.character_id in squad_ids for gain in roll.edge_gains):
        return roll
    rolls.close_rolls(table, participant.character_id or 0)
    model = model.with_changes(edge_spent=model.state.edge_spent - points)
    character_models.save_model(table, participant, model)
    return replace(roll, edge_gains=(*roll.edge_gains, EdgeGain(participant, points)))


def _add_rest_intervals(
    table: Table, remaining_seconds: float, modifier: int, roll: RestRoll, participant: Participant
) -> RestRoll:
    """Heal Stun and then Physical, until no time or damage remains or `MAX_REST_ROLLS` is reached."""
    for _ in range(MAX_REST_ROLLS):
        model = get_character_model(table, participant)
        if not healing.count_treatable_boxes(model.damage, HealingMethod.REST) or model.is_dead:
            break
        track = Track.STUN if model.damage.stun else Track.PHYSICAL
        interval_seconds = REST_TESTS[track].interval_seconds
        if remaining_seconds < interval_seconds:
            break
        with translate_missing_stat(participant):
            pool = validate_pool_size(
                healing.build_rest_pool(model, track).with_term(MODIFIER_TERM_NAME, modifier)
            )
        roll = roll_subroll(table, roll, participant, pool).as_closed()
        interval = _apply_rest_interval(table, roll, track, remaining_seconds)
        roll = replace(roll, intervals=(*roll.intervals, interval))
        remaining_seconds -= interval.seconds
    return roll


def _apply_rest_interval(
    table: Table, roll: RestRoll, track: Track, remaining_seconds: float
) -> RestInterval:
    """Apply the last subroll of `roll` to `track`.

    A glitch doubles the interval, and nothing is healed if that exceeds `remaining_seconds`. A critical
    glitch adds 1d3 boxes.
    """
    participant = roll.subrolls[-1].participant
    evaluation = roll.evaluate_subroll(len(roll.subrolls) - 1)
    model = get_character_model(table, participant)
    seconds = REST_TESTS[track].interval_seconds
    if evaluation.glitch:
        seconds *= 2
    healed_boxes = min(evaluation.hits, model.damage.get_boxes(track)) if seconds <= remaining_seconds else 0
    tracks = damage.heal_boxes(model.damage, healed_boxes, track, HealingMethod.REST)
    character_models.save_model(table, participant, model.with_changes(damage=tracks))
    added_boxes = 0
    if evaluation.critical_glitch:
        faces = roll_dice(table.rng, 1, 3)
        added_boxes = faces[0]
        rolls.log_dice(table, roll, GlitchLossPayload(participant, (DiceGroup(3, faces),)))
        damage_tracks.apply_damage(table, participant, DamageAmount(added_boxes, track))
    return RestInterval(track, int(min(seconds, remaining_seconds)), healed_boxes, added_boxes)
