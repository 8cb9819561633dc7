"""Views of a power's roll, its description and the Power form."""

from msgspec.structs import replace

from bot.shadowrun.characters.actions.actors import can_cast
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.formatting import format_effect_duration
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.powers import (
    PowerKind,
    format_rule_text,
    get_power_entry,
    list_usable_powers,
)
from bot.shadowrun.characters.rules.sheet import Power
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.views.forms import TargetChoiceView, project_target_choices
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.powers import rules
from bot.shadowrun.powers.actions import holds
from bot.shadowrun.powers.actions.power_rolls import CRITTER_INDEX, PowerRoll, PowerTarget
from bot.table import fights
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Participant, Viewer


class PowerView(View, frozen=True):
    label: str
    kind: PowerKind
    summary: str
    note: str


class PowerTargetView(View, frozen=True):
    name: str
    is_pending: bool
    is_affected: bool
    net_hits: int
    outcome: str  # The state of an affected target, such as `fleeing`.
    duration: str  # Of `outcome`. Empty if it is indefinite or secret.
    result: ResultView | None
    effect: Effect | None  # None unless the viewer sees the target's sheet.


class PowerRollView(View, frozen=True):
    roll: RollReference
    critter_name: str
    power: PowerView | None  # None if the viewer cannot see the critter's sheet.
    result: ResultView | None
    targets: list[PowerTargetView]
    healed_boxes: int | None
    is_pending: bool
    can_escape: bool
    violation: ActionViolation | None
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


class PowerFormView(View, frozen=True):
    critter_name: str
    power_names: list[str]
    targets: list[TargetChoiceView]


def project_power(power: Power, magic: int, table: Table) -> PowerView:
    entry = get_power_entry(power, presets.get_edition(table))
    summary, note = (format_rule_text(text, magic) for text in (entry.summary, entry.note))
    return PowerView(power.label, entry.kind, summary, note)


def project_own_power(power: Power, critter: Participant, table: Table) -> PowerView:
    """Project a power of `critter`, whom the user must control."""
    return project_power(power, get_character_model(table, critter).get_effective_rating(Stat.MAGIC), table)


def project_power_roll(roll: PowerRoll, table: Table, viewer: Viewer) -> PowerRollView:
    return PowerRollView(
        roll=project_roll_reference(roll),
        critter_name=viewer.get_visible_name(roll.critter),
        power=project_power(roll.power, roll.magic, table) if viewer.can_see_sheet(roll.critter) else None,
        result=project_result(roll, CRITTER_INDEX, table, viewer) if roll.subrolls else None,
        targets=[
            _project_target(roll, target, table, viewer)
            for target in roll.targets
            if viewer.can_see_character(target.participant)
        ],
        healed_boxes=roll.healed_boxes,
        is_pending=roll.is_pending,
        can_escape=bool(roll.entry.escape_pool),
        violation=roll.violation,
        edge_offers=project_edge_offers(roll, table, viewer),
        next_actions=project_next_actions(roll, table),
    )


def _project_target(roll: PowerRoll, target: PowerTarget, table: Table, viewer: Viewer) -> PowerTargetView:
    entry, index, net_hits = roll.entry, target.subroll_index, roll.count_net_hits(target)
    outcome = entry.condition or "affected"
    if entry.critical_net_hits:
        outcome = "critical glitch" if net_hits >= entry.critical_net_hits else "glitch"
    effect = target.applied_effect
    if effect and effect.is_paralysis:
        outcome = "paralysed"
    if effect and viewer.is_gm:
        effect = replace(effect, is_duration_secret=False)
    return PowerTargetView(
        name=target.participant.name,
        is_pending=roll.is_target_pending(target),
        is_affected=roll.is_affected(target),
        net_hits=net_hits,
        outcome=outcome,
        duration=format_effect_duration(effect) if effect else "",
        result=None if index is None else project_result(roll, index, table, viewer),
        effect=effect if viewer.can_see_sheet(target.participant) else None,
    )


def project_power_form(critter: Participant, table: Table, viewer: Viewer) -> PowerFormView:
    """Project the form for `critter`, whom the user must control."""
    powers = list_usable_powers(get_character_model(table, critter).sheet)
    names = [*_list_escape_names(table, critter), *(power.name for power in powers)]
    targets = project_target_choices([critter], (), table, viewer, include_all=True)
    return PowerFormView(critter.name, names, targets)


def should_cast_offer_powers(table: Table, critter: Participant) -> bool:
    """Return whether Cast leads to the Power form. An NPC has no Power button, which would reveal powers."""
    sheet = get_character_model(table, critter).sheet
    return critter.is_npc and bool(list_usable_powers(sheet) or holds.find_hold(table, critter))


def has_listed_spells(table: Table, caster: Participant) -> bool:
    sheet = get_character_model(table, caster).sheet
    return can_cast(sheet) and bool(sheet.spells)


def project_power_names(table: Table, character_name: str | None) -> list[str]:
    """Return the powers of the acting character, whom the user must control, usable ones first."""
    critter = fights.get_acting_participant(table, character_name)
    sheet = get_character_model(table, critter).sheet
    labels = (power.label for power in (*list_usable_powers(sheet), *sheet.powers))
    return [*_list_escape_names(table, critter), *dict.fromkeys(labels)]


def _list_escape_names(table: Table, subject: Participant) -> list[str]:
    return [rules.ESCAPE] if holds.find_hold(table, subject) else []
