"""The first aid and rest cards, and the formatting of healing."""

from collections.abc import Sequence

from bot.core.durations import format_duration
from bot.core.formatting import format_count, format_signed
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import HealingMethod, Track
from bot.shadowrun.characters.views import ConditionView
from bot.shadowrun.checks.formatting import format_glitch
from bot.shadowrun.combat.rules.healing import FIRST_AID_THRESHOLD, RETRY_MODIFIER
from bot.shadowrun.combat.views.healing import (
    FirstAidView,
    HealingView,
    RestIntervalView,
    RestView,
    StabilisationView,
    TreatmentView,
)
from cogs.shadowrun.characters.render import format_track_lines, format_track_summary
from cogs.shadowrun.checks.render.pool_tests import format_result_lines
from cogs.shadowrun.checks.render.subrolls import (
    MAX_BRIEF_FACES,
    build_edge_button_rows,
    format_dice_result_lines,
    format_pool,
    get_evaluation_colour,
)
from cogs.shadowrun.combat.render.next_actions import build_next_action_buttons, format_violation_lines
from cogs.ui.cards import Card
from cogs.ui.group_cards import format_group_title, format_member_sentence
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Colour


def render_first_aid(first_aid: FirstAidView) -> Card:
    healed_boxes = first_aid.healing.healed_boxes
    halving_text = ", halved for full armour" if first_aid.is_halved else ""
    rating_source = "medkit" if first_aid.is_medkit_substitute else "skill"
    sentences = [
        f"A box for each hit past {FIRST_AID_THRESHOLD}, up to the {rating_source}'s rating{halving_text}."
    ]
    if healed_boxes:
        sentences.append(f"It takes {format_count(healed_boxes, 'turn')}.")
    if first_aid.time_limit_note:
        sentences.append(first_aid.time_limit_note)
    title = format_healing_title(first_aid.healing)
    return _render_treatment(
        first_aid.treatment, first_aid.healing.patient, title, " ".join(sentences), healed_boxes > 0
    )


def render_stabilisation(stabilisation: StabilisationView) -> Card:
    name = escape_markdown(stabilisation.patient.name, 100)
    if stabilisation.is_successful:
        title, rule_text = f"{name} is stabilised", "The bleeding stops. `/treat` can now heal them."
    else:
        title, rule_text = (
            f"{name} is still bleeding",
            f"Each new attempt is a further {format_signed(RETRY_MODIFIER)}.",
        )
    return _render_treatment(
        stabilisation.treatment, stabilisation.patient, title, rule_text, stabilisation.is_successful
    )


def _render_treatment(
    treatment: TreatmentView, patient: ConditionView, title: str, rule_text: str, is_successful: bool
) -> Card:
    evaluation = treatment.result.evaluation
    lines = format_result_lines(treatment.result, "first aid")
    if treatment.result.subroll.is_sheet_visible:
        lines.append(rule_text)
    lines += ["", *format_patient_lines(patient), *format_violation_lines(treatment.violation)]
    if treatment.conditions_hint:
        lines.append(f"*{treatment.conditions_hint}*")
    return Card(
        join_parts(title, format_glitch(evaluation)),
        lines,
        get_evaluation_colour(evaluation._replace(success=is_successful, failure=not is_successful)),
        modification_buttons=build_edge_button_rows(treatment.edge_offers),
        next_action_buttons=build_next_action_buttons(treatment.next_actions),
    )


def render_rest(rests: list[RestView]) -> Card:
    is_worse = any(interval.added_boxes for rest in rests for interval in rest.intervals)
    colour = Colour.DAMAGE if is_worse else Colour.SUCCESS
    if len(rests) > 1:
        title = format_group_title([rest.condition.name for rest in rests], "rest")
        return Card(title, list(map(_format_rest_line, rests)), colour)
    (rest,) = rests
    name = escape_markdown(rest.condition.name, 100)
    model, intervals = rest.condition.model, rest.intervals
    if model is None:
        return Card(f"{name} rests", [])
    lines = _format_rest_interval_lines(intervals)
    if rest.has_reached_roll_limit and model.damage:
        lines.append(f"That is {len(intervals)} rolls, the most in one go. Rest again for more.")
    return Card(f"{name} {_format_rest_total(rest)}", [*lines, "", *format_track_lines(model)], colour)


def _format_rest_line(rest: RestView) -> str:
    model = rest.condition.model
    if model is None:
        return format_member_sentence(rest.condition.name, "rests")
    added_boxes = sum(interval.added_boxes for interval in rest.intervals)
    return format_member_sentence(
        rest.condition.name,
        _format_rest_total(rest),
        *dict.fromkeys(format_glitch(interval.evaluation) for interval in rest.intervals),
        added_boxes and f"{added_boxes} worse",
        format_track_summary(model),
        rest.has_reached_roll_limit and model.damage and f"stopped at {len(rest.intervals)} rolls",
    )


def _format_rest_total(rest: RestView) -> str:
    phrases = []
    if intervals := rest.intervals:
        boxes_text = format_count(sum(interval.healed_boxes for interval in intervals), "box", "boxes")
        phrases.append(
            f"heals {boxes_text} in {format_duration(sum(interval.seconds for interval in intervals))}"
        )
    if rest.regained_edge:
        phrases.append(f"regains {rest.regained_edge} Edge")
    return " and ".join(phrases)


def format_healing_title(healing: HealingView) -> str:
    boxes_text = format_count(healing.healed_boxes, "box", "boxes") if healing.healed_boxes else "nothing"
    return f"{escape_markdown(healing.patient.name, 100)} heals {boxes_text}"


def format_patient_lines(patient: ConditionView) -> list[str]:
    if patient.model is None:
        return [f"{format_bold(patient.name)} is {patient.wound_status or 'unhurt'}."]
    return [format_bold(patient.name), *format_track_lines(patient.model)]


def format_healed_boxes(
    previous: CharacterModel, current: CharacterModel, track: Track, healing_method: HealingMethod
) -> str:
    """Format the result of /heal as a predicate. The default method, rest, is not named."""
    healed_boxes = sum(map(previous.damage.get_boxes, Track)) - sum(map(current.damage.get_boxes, Track))
    amount_text = f"{healed_boxes} {track.title()}"
    if current.sheet.is_vehicle or track is Track.MATRIX:
        return f"has {amount_text} damage repaired"
    text = f"heals {amount_text}"
    if healing_method is not HealingMethod.REST:
        text += f" by {healing_method}"
    return f"was dead, and now {text}" if previous.is_dead and not current.is_dead else text


def _format_rest_interval_lines(intervals: Sequence[RestIntervalView]) -> list[str]:
    """Format one line per interval, preceded by its pool whenever the pool changes."""
    lines = []
    previous_pool = None
    for interval in intervals:
        if interval.dice.pool != previous_pool:
            lines.append(f"**{interval.track.title()}** · {format_pool(interval.dice.pool)}")
            previous_pool = interval.dice.pool
        lines.append(
            join_parts(
                f"{format_duration(interval.seconds)}: heals {interval.healed_boxes}",
                format_glitch(interval.evaluation),
                interval.added_boxes and f"{interval.added_boxes} worse",
                *format_dice_result_lines(interval.dice.result, MAX_BRIEF_FACES),
            )
        )
    return lines
