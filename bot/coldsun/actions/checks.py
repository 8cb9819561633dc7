"""Preparing, rolling and logging a check or an attack."""

from typing import NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from bot.coldsun.actions import sheets
from bot.coldsun.actions.effects import get_effects
from bot.coldsun.formatting import format_evaluation, format_tracks
from bot.coldsun.parse.modifiers import parse_damage, parse_dc_or_defense
from bot.coldsun.rules import checks
from bot.coldsun.rules.checks import DamageAmount, Difficulty, Evaluation, Take
from bot.coldsun.rules.effects import DEFENSE_SCOPE, select_modifiers
from bot.coldsun.rules.modifiers import Modifier, sum_modifiers
from bot.coldsun.rules.sheet import LostPoints
from bot.core.dice import Faces, roll_dice
from bot.core.durations import parse_duration
from bot.core.errors import UserError
from bot.core.formatting import format_signed
from bot.dice import actions as dice
from bot.dice.actions import PlainDiceResult
from bot.dice.rules import can_divide_by_zero
from bot.table import character_access, characters, fights, rolls
from bot.table.characters import CharacterComponent
from bot.table.log import DiceGroup, EntrySummary, LogPayload, Outcome
from bot.table.permissions import can_control, find_proxy
from bot.table.rolls import Roll, RollOptions
from bot.table.state import Table
from bot.table.visibility import Participant, Viewer, Visibility


class CheckOptions(NamedTuple):
    """The unparsed options of a check."""

    dc: str
    modifiers: str = ""
    take: Take | None = None
    is_under_pressure: bool = False
    duration_text: str | None = None
    damage: str = ""
    target: str | None = None
    weapon_name: str = ""  # The weapon that `modifiers` and `damage` came from.


class LastAttack(CharacterComponent, frozen=True, tag="coldsun.last_attack"):
    """A character's last public attack, used as the defaults of the Attack form."""

    target_id: int = field(name="target", default=0)
    modifiers: str = ""
    damage: str = ""
    weapon_name: str = ""

    is_undoable = False


class Check(Roll, frozen=True, tag="coldsun.check"):
    participant: Participant = field(name="who")
    difficulty: Difficulty
    modifiers: tuple[Modifier, ...]
    faces: Faces = ()
    take: Take | None = None
    duration_seconds: float | None = field(name="seconds", default=None)
    damage: PlainDiceResult | None = None
    target: Participant | None = None
    is_dc_secret: bool = field(name="secret", default=False)  # The DC is an NPC's Defense.
    proxy: Participant | None = None  # The GM who rolled for a player.
    damage_split: LostPoints | None = None  # The damage applied to each of the target's tracks.
    defense_modifiers: tuple[Modifier, ...] = ()  # The target's effects, which `difficulty` includes.

    @property
    def participants(self) -> list[Participant]:
        return [participant for participant in (self.participant, self.target, self.proxy) if participant]

    @property
    def modifier(self) -> int:
        return sum_modifiers(self.modifiers)

    @property
    def evaluation(self) -> Evaluation:
        return checks.evaluate_check(self.take or self.faces, self.modifier, self.difficulty.dc)

    @property
    def damage_amount(self) -> DamageAmount | None:
        return checks.calculate_damage(self.evaluation, self.damage.totals[0]) if self.damage else None


class CheckPayload(LogPayload, frozen=True, tag="coldsun.check"):
    modifier: int
    dc: int | None  # None only in a redacted copy.
    evaluation: Evaluation = field(name="verdict")
    take: Take | None = None
    damage_amount: DamageAmount | None = field(name="blow", default=None)
    is_dc_secret: bool = field(name="secret", default=False)
    target: Participant | None = None
    damage_roll: int | None = None  # Before degrees.
    damage_split: LostPoints | None = None

    def redact_for_viewer(self, viewer: Viewer) -> Self:
        """Remove what reveals an NPC's Defense (DC, margin, degrees) or vitality (damage split)."""
        payload = self
        if self.target and not viewer.can_see_sheet(self.target):
            payload = replace(
                payload,
                target=Participant(viewer.get_visible_name(self.target)),
                damage_amount=None,
                damage_split=None,
            )
        if not viewer.can_see_threshold(self.is_dc_secret):
            payload = replace(payload, dc=None, evaluation=redact_margin(self.evaluation), damage_amount=None)
        return payload

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        take_prefix = f"Take {self.take} " if self.take in (Take.TEN, Take.EIGHTEEN) else ""
        dc_text = "Defense" if self.dc is None else f"DC {self.dc}"
        expression = f"{take_prefix}{format_signed(self.modifier)} against {dc_text}"
        if self.target:
            expression += f", at {self.target.name}"
        result = format_evaluation(self.evaluation, self.take, include_details)
        if self.damage_amount:
            result += (
                f" · {self.damage_amount.points} damage{format_tracks(self.damage_amount, self.damage_split)}"
            )
        elif self.damage_roll is not None:
            result += f" · {self.damage_roll} damage before degrees"
        return EntrySummary("check", expression, result, self.dice)


def perform_check(table: Table, check_options: CheckOptions, options: RollOptions) -> Check:
    """Validate, roll and log a check, and apply any damage to its target."""
    participant = sheets.resolve_roller(
        table, options.character, check_options.modifiers, is_attack=bool(check_options.target)
    )
    check = rolls.begin_roll(table, prepare_check(table, participant, check_options), options)
    damage_expression = parse_damage(check_options.damage) if check_options.damage else None
    if check.target:
        _validate_attack(table, check, check.target, deals_damage=bool(damage_expression))
    # Against a secret DC, no error may depend on the outcome: it would reveal the DC without a logged roll.
    if check.is_dc_secret and damage_expression and can_divide_by_zero(damage_expression.tree):
        raise UserError("Damage against an NPC can be divided only by a plain number, as in 2d6/2.")
    modifier = check.modifier
    dc = check.difficulty.dc
    if check.is_dc_secret or not checks.is_automatic_failure(modifier, dc):
        _validate_take(check_options.take, check_options.is_under_pressure, modifier, dc)

    check = roll_check_dice(table, check)
    if damage_expression and check.evaluation.is_success:
        check = replace(check, damage=dice.roll_expression(table, check_options.damage, damage_expression))
    if check.target and check.damage_amount:
        check = replace(check, damage_split=sheets.apply_damage(table, check.target, check.damage_amount))
    if check.target and participant.character_id and check.visibility is Visibility.EVERYONE:
        last_attack = LastAttack(
            check.target.character_id or 0,
            check_options.modifiers,
            check_options.damage,
            check_options.weapon_name,
        )
        table.put_row(replace(last_attack, id=participant.character_id, player_id=participant.player_id))
    record_check(table, check, check)
    return rolls.commit_revision(table, check)


def prepare_check(table: Table, participant: Participant, check_options: CheckOptions) -> Check:
    """Resolve `check_options` into a `Check` without rolling any dice."""
    target = fights.get_target(table, check_options.target).participant if check_options.target else None
    difficulty, uses_defense = parse_dc_or_defense(check_options.dc)
    is_secret = False
    defense_modifiers: tuple[Modifier, ...] = ()
    if uses_defense:
        if not target:
            raise UserError("Say whose Defense that is, with target.")
        defense = sheets.get_sheet(table, target).defense
        if defense is None:
            message = f"{target.name} has no Defense yet. /character set adds it, or give a number as the dc."
            raise character_access.build_sheet_error(table, target, message)
        defense_modifiers = select_modifiers(get_effects(table, target), DEFENSE_SCOPE)
        difficulty = replace(difficulty, base=defense + sum_modifiers(defense_modifiers))
        is_secret = target.is_npc
    is_attack = bool(target or check_options.damage)
    modifiers = sheets.resolve_modifiers(table, participant, check_options.modifiers, is_attack)
    if is_secret and check_options.take is Take.AUTO:
        raise UserError(
            "An NPC's Defense is secret, so there is no automatic success against it. Roll instead."
        )
    return Check(
        participant,
        difficulty,
        modifiers,
        take=check_options.take,
        duration_seconds=_calculate_duration_seconds(check_options.duration_text, check_options.take),
        target=target,
        is_dc_secret=is_secret,
        proxy=find_proxy(table, participant),
        defense_modifiers=defense_modifiers,
    )


def roll_check_dice(table: Table, check: Check) -> Check:
    """Return `check` with its dice rolled, unless it is a `Take` or an automatic failure."""
    if check.take or checks.is_automatic_failure(check.modifier, check.difficulty.dc):
        return check
    return replace(check, faces=roll_dice(table.rng, checks.CHECK_DICE_COUNT))


def record_check(table: Table, roll: Roll, check: Check) -> None:
    dice_groups = (DiceGroup(6, check.faces), *(check.damage.dice if check.damage else ()))
    participant = characters.get_logged_participant(table, check.participant)
    payload = CheckPayload(
        participant,
        dice_groups,
        check.modifier,
        check.difficulty.dc,
        check.evaluation,
        check.take,
        check.damage_amount,
        check.is_dc_secret,
        target=check.target,
        damage_roll=check.damage.totals[0] if check.damage else None,
        damage_split=check.damage_split,
    )
    rolls.log_dice(table, roll, payload)


def redact_margin(evaluation: Evaluation) -> Evaluation:
    """Remove the margin of success or failure, which would reveal a secret DC."""
    return evaluation._replace(degrees=0, is_negative_threshold=False)


def _validate_attack(table: Table, check: Check, target: Participant, deals_damage: bool) -> None:
    if target == check.participant:
        raise UserError(
            f"{target.name} cannot be both attacker and target. Name the attacker in the character option."
        )
    if sheets.get_health(table, check.participant).is_down:
        raise UserError(f"{check.participant.name} is down, and cannot attack.")
    if deals_damage:
        sheets.get_damageable_health(table, target)
    if (
        (deals_damage or check.is_dc_secret)
        and check.visibility is Visibility.ME
        and not can_control(table, target)
    ):
        raise UserError(
            f"An attack on {target.name} cannot be for your eyes alone. Use visibility gm instead."
        )


def _calculate_duration_seconds(duration_text: str | None, take: Take | None) -> float | None:
    seconds = (
        parse_duration(duration_text, "time", {"round": checks.ROUND_SECONDS}) if duration_text else None
    )
    if take is Take.EIGHTEEN:
        return (seconds or checks.ROUND_SECONDS) * checks.TAKE_18_TIME_MULTIPLIER
    return seconds


def _validate_take(take: Take | None, is_under_pressure: bool, modifier: int, dc: int) -> None:
    if take is Take.AUTO and not checks.is_automatic_success(modifier, dc):
        raise UserError(
            f"Automatic success needs modifiers that reach DC {dc}, not {format_signed(modifier)}. "
            "Roll instead."
        )
    if is_under_pressure and take in (Take.TEN, Take.EIGHTEEN):
        raise UserError(
            f"You cannot take {take} under pressure: threat or distraction rules it out. Roll instead."
        )
