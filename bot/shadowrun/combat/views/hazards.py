"""The view of damage that has no attacker."""

from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions.hazards import Hazard
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
)
from bot.shadowrun.combat.views.damage import DamageView, project_damage
from bot.shadowrun.combat.views.defenders import DefenderView, project_defender
from bot.shadowrun.combat.views.secondary_damage import FeedbackView, project_feedback
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class HazardTargetView(View, frozen=True):
    defender: DefenderView
    damage: DamageView | None


class HazardView(View, frozen=True):
    profile: AttackProfile
    targets: list[HazardTargetView]
    feedback: FeedbackView
    edge_offers: list[EdgeOfferView]


def project_hazard(hazard: Hazard, table: Table, viewer: Viewer) -> HazardView:
    targets = [
        HazardTargetView(
            project_defender(hazard, target, table, viewer), project_damage(hazard, target, table, viewer)
        )
        for target in hazard.targets
    ]
    return HazardView(
        hazard.profile,
        targets,
        project_feedback(hazard, table, viewer),
        project_edge_offers(hazard, table, viewer),
    )
