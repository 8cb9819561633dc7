"""The view of an exposure to a toxin."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.characters.views import format_wound_status
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions.toxins import ToxinExposure
from bot.shadowrun.combat.views.secondary_damage import SecondaryDamageView, project_secondary_damage
from bot.table import characters
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Participant, Viewer


class ExposedTargetView(View, frozen=True):
    name: str
    is_pending: bool = False
    is_deleted: bool = False
    result: ResultView | None = None  # None if the target is pending or immune.
    damage_taken: DamageAmount | None = None
    effect_sources: tuple[str, ...] = ()
    wound_status: str = ""
    details: SecondaryDamageView | None = None  # None if the viewer cannot see the sheet.


class ToxinExposureView(View, frozen=True):
    roll: RollReference
    toxin: Toxin
    due_turn: int | None
    targets: list[ExposedTargetView]
    edge_offers: list[EdgeOfferView]


def project_toxin_exposure(exposure: ToxinExposure, table: Table, viewer: Viewer) -> ToxinExposureView:
    return ToxinExposureView(
        project_roll_reference(exposure),
        exposure.toxin,
        exposure.due_turn,
        [_project_target(exposure, target, table, viewer) for target in exposure.targets],
        project_edge_offers(exposure, table, viewer),
    )


def _project_target(
    exposure: ToxinExposure, target: Participant, table: Table, viewer: Viewer
) -> ExposedTargetView:
    name = viewer.get_visible_name(target)
    if characters.is_out_of_play(table, target):
        return ExposedTargetView(name, is_deleted=True)
    for resistance in exposure.secondary_resistances:
        index = resistance.subroll_index
        if exposure.subrolls[index].participant.character_id == target.character_id:
            return ExposedTargetView(
                name,
                result=project_result(exposure, index, table, viewer),
                damage_taken=exposure.get_damage_taken(index),
                effect_sources=tuple(effect.source for effect in resistance.applied_effects),
                wound_status=format_wound_status(get_character_model(table, target), is_exact=False),
                details=next(iter(project_secondary_damage(exposure, table, viewer, [resistance])), None),
            )
    return ExposedTargetView(name, is_pending=target.character_id in exposure.pending_ids)
