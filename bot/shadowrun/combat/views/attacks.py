"""Views of attacks."""

from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.characters.views import ConditionView, project_condition
from bot.shadowrun.checks.rules.violations import ActionViolation
from bot.shadowrun.checks.views.pool_tests import ResultView, project_result
from bot.shadowrun.checks.views.subrolls import EdgeOfferView, project_edge_offers
from bot.shadowrun.combat.actions import defence_options
from bot.shadowrun.combat.actions.attacks import ATTACKER_INDEX, Attack
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    DirectSpellProfile,
    ProgramProfile,
    WeaponProfile,
    can_deal_damage,
    is_armor_bypassed,
    is_toxin_only,
)
from bot.shadowrun.combat.rules.attack_stages import AttackStage
from bot.shadowrun.combat.rules.defence import DefenceOption, DefenceOptionSpec, DefenceRules
from bot.shadowrun.combat.rules.fire_modes import Shot
from bot.shadowrun.combat.views.damage import (
    DamageView,
    PublicStateView,
    project_damage,
    project_public_state,
)
from bot.shadowrun.combat.views.defenders import DefenderView, project_defender
from bot.shadowrun.combat.views.next_actions import NextActionsView, project_next_actions
from bot.shadowrun.combat.views.powers import AttackPowersView, project_attack_powers
from bot.shadowrun.combat.views.secondary_damage import FeedbackView, project_feedback
from bot.shadowrun.dice.rules.editions import Edition
from bot.table import characters
from bot.table.state import Table
from bot.table.views import RollReference, View, project_roll_reference
from bot.table.visibility import Viewer


class WeaponView(View, frozen=True):
    label: str
    profile: AttackProfile
    shot: Shot


class ScatterView(View, frozen=True):
    metres: int
    metres_per_hit: int
    direction: int
    threshold: int  # If nonzero, `metres` is what remains after the attacker's hits.


class AttackTraitsView(View, frozen=True):
    """The public part of an `AttackProfile`."""

    scatter: ScatterView | None  # None unless the attack is a blast.
    is_grenade: bool
    is_matrix: bool
    is_melee: bool
    is_suppressive: bool
    is_astral: bool
    is_fire: bool
    is_direct_spell: bool
    is_non_damaging: bool
    toxin_speed: int | None  # None if the attack has no toxin.
    toxin_due_turn: int | None
    bypasses_armor: bool
    called_shot: str


class AttackView(View, frozen=True):
    """The parts that a single attacker's and a squad's attacks share."""

    roll: RollReference
    edition: Edition
    weapon: WeaponView | None
    traits: AttackTraitsView
    cover: int
    target_count: int
    suppression_hits: int
    violation: ActionViolation | None
    pending_stages: set[AttackStage]
    defence_options: dict[DefenceOption, DefenceOptionSpec]
    has_hit_any_target: bool
    feedback: FeedbackView
    powers: AttackPowersView
    edge_offers: list[EdgeOfferView]
    next_actions: NextActionsView


class TargetView(View, frozen=True):
    defender: DefenderView
    stage: AttackStage
    is_deleted: bool
    is_graze: bool
    is_safe_from_suppression: bool
    distance: int  # From a blast's aim point.
    blast_distance: int | None  # From the detonation.
    net_hits: int
    has_toxin_details: bool  # `AttackView.feedback` has the only outcome, which is a toxin test.
    is_brief: bool  # One of several targets, whose sheet is not visible.
    public_state: PublicStateView | None  # Set only if `is_brief`.
    damage: DamageView | None  # Set only for a hit, and unless `is_brief`.


class SingleAttackView(View, frozen=True):
    attack: AttackView
    attacker: ResultView
    targets: list[TargetView]


class GruntAttackView(View, frozen=True):
    attacker: ResultView
    defender: DefenderView
    stage: AttackStage
    is_graze: bool
    damage_value: int | None  # None unless the attack beat a defence test.


class SquadTargetView(View, frozen=True):
    """A squad's attacks against one defender."""

    attacks: list[GruntAttackView]
    condition: ConditionView | None  # None until an attack hits, or if the defender was deleted.
    effect_sources: set[str]


class SquadAttackView(View, frozen=True):
    attack: AttackView
    targets: list[SquadTargetView]


def project_attack(attack: Attack, table: Table, viewer: Viewer) -> SingleAttackView | SquadAttackView:
    if len(attack.attacker_indexes) == 1:
        return project_single_attack(attack, table, viewer)
    targets_by_defender_id: dict[int | None, list[TargetResolution]] = {}
    for target in attack.targets:
        targets_by_defender_id.setdefault(target.defender.character_id, []).append(target)
    return SquadAttackView(
        _project_shared_parts(attack, table, viewer),
        [
            _project_squad_target(attack, targets, table, viewer)
            for targets in targets_by_defender_id.values()
        ],
    )


def project_single_attack(attack: Attack, table: Table, viewer: Viewer) -> SingleAttackView:
    return SingleAttackView(
        _project_shared_parts(attack, table, viewer),
        project_result(attack, ATTACKER_INDEX, table, viewer),
        [_project_target(attack, target, table, viewer) for target in attack.targets],
    )


def _project_shared_parts(attack: Attack, table: Table, viewer: Viewer) -> AttackView:
    profile = attack.profile
    is_sheet_visible = viewer.can_see_sheet(attack.initiator)
    return AttackView(
        roll=project_roll_reference(attack),
        edition=attack.rule_set.edition,
        weapon=WeaponView(attack.label, profile, attack.shot) if is_sheet_visible else None,
        traits=_project_traits(attack),
        cover=attack.targets[0].cover,
        target_count=len(attack.targets),
        suppression_hits=attack.count_hits(ATTACKER_INDEX) if profile.is_suppressive else 0,
        violation=attack.violation,
        pending_stages={stage for _, stage in attack.pending_stages},
        defence_options=_project_defence_options(attack, table, viewer),
        has_hit_any_target=attack.has_hit_any_target,
        feedback=project_feedback(attack, table, viewer),
        powers=project_attack_powers(attack, table, viewer),
        edge_offers=project_edge_offers(attack, table, viewer),
        next_actions=project_next_actions(attack, table),
    )


def _project_defence_options(
    attack: Attack, table: Table, viewer: Viewer
) -> dict[DefenceOption, DefenceOptionSpec]:
    """Return the options of the targets that have yet to defend. A hidden sheet never removes one."""
    rules = DefenceRules.load(attack.rule_set.edition)
    targets = [
        target
        for target in attack.targets
        if attack.get_stage(target) is AttackStage.DEFEND and not target.is_surprised
    ]

    def is_offered(target: TargetResolution, option: DefenceOption) -> bool:
        if not (rules.hides_unusable_options and viewer.can_see_sheet(target.defender)):
            return True
        return defence_options.is_option_usable(table, attack, target, option)

    return {
        option: rules.option_specs[option]
        for option in rules.list_options(attack.profile)
        if any(is_offered(target, option) for target in targets)
    }


def _project_scatter(attack: Attack) -> ScatterView | None:
    blast = attack.profile.blast
    if not blast:
        return None
    metres = blast.get_scatter_distance(attack.count_hits(ATTACKER_INDEX) if blast.threshold else 0)
    return ScatterView(metres, blast.metres_per_hit, blast.direction, blast.threshold)


def _project_traits(attack: Attack) -> AttackTraitsView:
    profile = attack.profile
    blast = profile.blast
    return AttackTraitsView(
        scatter=_project_scatter(attack),
        is_grenade=bool(blast and not blast.is_rocket and isinstance(profile, WeaponProfile)),
        is_matrix=isinstance(profile, ProgramProfile),
        is_melee=profile.melee,
        is_suppressive=profile.is_suppressive,
        is_astral=profile.astral,
        is_fire=profile.element is Element.FIRE,
        is_direct_spell=isinstance(profile, DirectSpellProfile),
        toxin_speed=profile.toxin.speed if profile.toxin else None,
        toxin_due_turn=attack.toxin_due_turn,
        is_non_damaging=not can_deal_damage(profile),
        bypasses_armor=is_armor_bypassed(profile),
        called_shot=profile.called_shot if isinstance(profile, WeaponProfile) else "",
    )


def _project_target(attack: Attack, target: TargetResolution, table: Table, viewer: Viewer) -> TargetView:
    stage = attack.get_stage(target)
    is_hit = stage in (AttackStage.RESIST, AttackStage.DEALT)
    is_brief = len(attack.targets) > 1 and not viewer.can_see_sheet(target.defender)
    return TargetView(
        defender=project_defender(attack, target, table, viewer),
        stage=stage,
        is_graze=attack.is_graze(target),
        is_deleted=target.is_deleted,
        is_safe_from_suppression=target.is_safe_from_suppression,
        distance=target.distance,
        blast_distance=attack.get_blast_distance(target) if attack.profile.blast else None,
        net_hits=attack.get_net_hits(target),
        has_toxin_details=is_toxin_only(attack.profile)
        and target.toxin_test_index is not None
        and viewer.can_see_sheet(target.defender),
        is_brief=is_brief,
        public_state=project_public_state(attack, target.defender, target, table, viewer)
        if is_brief
        else None,
        damage=project_damage(attack, target, table, viewer) if is_hit and not is_brief else None,
    )


def _project_squad_target(
    attack: Attack, targets: list[TargetResolution], table: Table, viewer: Viewer
) -> SquadTargetView:
    """Project `targets`, which share one defender."""
    attacks = [_project_grunt_attack(attack, target, table, viewer) for target in targets]
    defender = characters.find_by_participant(table, targets[0].defender)
    if not (defender and any(target.is_damage_resolved for target in targets)):
        return SquadTargetView(attacks, None, set())
    condition = project_condition(defender.participant, table, viewer)
    if condition.model is None:
        return SquadTargetView(attacks, condition, set())
    sources = {effect.source for target in targets for effect in target.applied_effects}
    return SquadTargetView(attacks, condition, sources)


def _project_grunt_attack(
    attack: Attack, target: TargetResolution, table: Table, viewer: Viewer
) -> GruntAttackView:
    stage = attack.get_stage(target)
    is_hit = target.defence_index is not None and stage is not AttackStage.MISSED
    return GruntAttackView(
        project_result(attack, target.attacker_index, table, viewer),
        project_defender(attack, target, table, viewer),
        stage,
        attack.is_graze(target),
        attack.get_total_damage_value(target) if is_hit and can_deal_damage(attack.profile) else None,
    )
