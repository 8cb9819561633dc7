"""Views of the initiative order: one per combatant or squad that the viewer can see."""

from collections.abc import Iterator
from enum import StrEnum, auto

from bot.core.value import ValueObject
from bot.shadowrun.characters.actions.actors import can_cast
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.formatting import format_effect_names
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.views import format_wound_status
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import Fight, get_group_leader
from bot.table.characters import Character
from bot.table.state import RowSelection, Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer

MAX_SURPRISE_NAMES = 3


class PhaseStatus(StrEnum):
    ACTING = auto()
    INTERRUPTED = auto()
    HOLDING = auto()
    PENDING = auto()
    DONE = auto()


class CharacterSnapshot(ValueObject, frozen=True):
    """The character data that the tracker is projected from. It includes secrets."""

    participant: Participant

    exact_status: str
    approximate_status: str  # The wound status that players see for an NPC.
    effect_names: list[str]
    can_cast: bool
    has_ranged_weapon: bool
    is_conscious: bool
    professional_rating: int | None
    reloadable_weapon_name: str  # The last weapon used, if it has spent rounds.


class SurpriseView(View, frozen=True):
    """The visible groups that have surprised a group."""

    opponent_count: int
    opponent_names: tuple[tuple[str, ...], ...]  # By group. Empty above `MAX_SURPRISE_NAMES` groups.


class InitiativeGroupView(View, frozen=True, cache_hash=True):
    """A combatant or a squad. It is hashable, so that its rendered line can be cached."""

    names: tuple[str, ...]
    score: int
    passes: int | None  # None if it is secret, or follows from the score.
    score_changes: tuple[tuple[str, int], ...]  # (source, amount)
    delay_modifier: int
    is_surprised: bool  # By everyone, unlike `surprise`.
    phase_status: PhaseStatus
    wound_statuses: tuple[str, ...]  # By member.
    effect_names: tuple[str, ...]
    can_act: bool
    is_holding: bool
    aim_count: int
    is_morale_broken: bool  # False if the sheet is secret.
    goes_first: bool
    goes_first_next_pass: bool
    full_defence_count: int
    full_defence_label: str
    is_glitch: bool
    is_critical_glitch: bool
    surprise: SurpriseView | None
    is_hidden_from_players: bool


def build_snapshots(selection: RowSelection, character_ids: tuple[int, ...]) -> dict[int, CharacterSnapshot]:
    table = selection.table
    snapshots = {}
    for character_id in character_ids:
        if character := table.find_row(Character, character_id):
            model = get_character_model(table, participant := character.participant)
            snapshots[character_id] = table.memoize(character_id, _build_snapshot, participant, model)
    return snapshots


def _build_snapshot(participant: Participant, model: CharacterModel) -> CharacterSnapshot:
    gun = model.state.guns.get(model.state.last_weapon_name)
    return CharacterSnapshot(
        participant=participant,
        exact_status=format_wound_status(model, is_exact=True),
        approximate_status=format_wound_status(model, is_exact=False),
        effect_names=format_effect_names(model),
        can_cast=can_cast(model.sheet),
        has_ranged_weapon=not model.is_astral_or_vr
        and any(not weapon.melee for weapon in model.sheet.weapons),
        is_conscious=model.is_conscious,
        professional_rating=model.get_effective_rating(Stat.PROFESSIONAL_RATING)
        if Stat.PROFESSIONAL_RATING in model.sheet.ratings
        else None,
        reloadable_weapon_name=model.state.last_weapon_name if gun and gun.spent_rounds else "",
    )


def get_group_names(group: list[Combatant], snapshots: dict[int, CharacterSnapshot]) -> tuple[str, ...]:
    member_ids = sorted([member.id for member in group])
    return tuple([snapshots[member_id].participant.name for member_id in member_ids])


def is_morale_broken(group: list[Combatant], snapshots: list[CharacterSnapshot]) -> bool:
    """Return whether `group` is a squad whose losses exceed what its Professional Rating tolerates."""
    ratings = [snapshot.professional_rating for snapshot in snapshots if snapshot.is_conscious]
    percentages = group[0].rules.morale_loss_percentages
    rating = max((rating for rating in ratings if rating is not None), default=len(percentages))
    loss_count = len(snapshots) - len(ratings)
    return rating < len(percentages) and 100 * loss_count > percentages[max(0, rating)] * len(snapshots)


def project_order(
    fight: Fight, visible_snapshots: dict[int, CharacterSnapshot], table: Table, viewer: Viewer
) -> Iterator[InitiativeGroupView]:
    """Yield a view per group in `visible_snapshots`. Views are memoized, as few change between actions."""
    groups = fight.initiative_groups
    if len(visible_snapshots) < len(fight.combatants):
        visible_groups = ([member for member in group if member.id in visible_snapshots] for group in groups)
        groups = [group for group in visible_groups if group]
    acting_statuses = _get_acting_statuses(fight)
    holder_ids = {combatant.id for combatant in fight.holding_combatants}
    surprises = _project_surprises(groups, visible_snapshots)
    # Where a pass leaves scores unchanged, a constant keeps the memoized views valid.
    pass_number = fight.pass_number if groups and groups[0][0].rules.pass_cost else 1
    for group in groups:
        first_id = group[0].id
        snapshots = [visible_snapshots[member.id] for member in group]
        is_holding = bool(holder_ids) and any(member.id in holder_ids for member in group)
        if first_id in acting_statuses:
            status = acting_statuses[first_id]
        elif is_holding:
            status = PhaseStatus.HOLDING
        elif any(map(fight.has_pending_phase, group)):
            status = PhaseStatus.PENDING
        else:
            status = PhaseStatus.DONE
        can_see_sheet = viewer.can_see_sheet(snapshots[0].participant)
        yield table.memoize(
            (first_id, can_see_sheet),
            _project_group,
            group,
            snapshots,
            can_see_sheet,
            status,
            is_holding,
            surprises.get(first_id),
            pass_number,
        )


def _project_group(
    group: list[Combatant],
    snapshots: list[CharacterSnapshot],
    can_see_sheet: bool,
    phase_status: PhaseStatus,
    is_holding: bool,
    surprise: SurpriseView | None,
    pass_number: int,
) -> InitiativeGroupView:
    leader = get_group_leader(group)
    rules = leader.rules
    is_acting = phase_status in (PhaseStatus.ACTING, PhaseStatus.INTERRUPTED)
    snapshots = sorted(snapshots, key=lambda snapshot: snapshot.participant.character_id or 0)
    if can_see_sheet and len(snapshots) == 1:
        wound_statuses = [snapshots[0].exact_status]
    else:
        wound_statuses = [snapshot.approximate_status for snapshot in snapshots]
    effect_names = dict.fromkeys(name for snapshot in snapshots for name in snapshot.effect_names)
    return InitiativeGroupView(
        names=tuple([snapshot.participant.name for snapshot in snapshots]),
        score=leader.get_pass_score(pass_number),
        passes=leader.passes if can_see_sheet and not rules.pass_cost else None,
        score_changes=tuple(leader.score_changes.items()) if can_see_sheet else (),
        delay_modifier=rules.delay_modifier if leader.is_using_held_action else 0,
        is_surprised=leader.is_surprised and not is_acting,
        full_defence_label=rules.full_defence_label,
        phase_status=phase_status,
        wound_statuses=tuple(wound_statuses),
        effect_names=tuple(effect_names) if can_see_sheet else (),
        can_act=leader.can_act,
        is_holding=is_holding,
        aim_count=max(len(member.aim_bonuses) for member in group),
        is_morale_broken=can_see_sheet and is_morale_broken(group, snapshots),
        goes_first=leader.goes_first,
        goes_first_next_pass=leader.goes_first_next_pass,
        full_defence_count=sum(member.is_on_full_defence and member.can_act for member in group),
        is_glitch=leader.has_glitch,
        is_critical_glitch=leader.has_critical_glitch,
        surprise=surprise,
        is_hidden_from_players=snapshots[0].participant.is_unseen,
    )


def _get_acting_statuses(fight: Fight) -> dict[int, PhaseStatus]:
    """Return statuses by id for the acting and interrupted combatants, and for their squads."""
    actors = filter(None, map(fight.find_by_id, fight.acting_id_stack))
    return {
        member.id: PhaseStatus.ACTING if actor.id == fight.acting_id_stack[-1] else PhaseStatus.INTERRUPTED
        for actor in actors
        for member in fight.list_squad_members(actor)
    }


def _project_surprises(
    groups: list[list[Combatant]], snapshots: dict[int, CharacterSnapshot]
) -> dict[int, SurpriseView | None]:
    """Return the result of each group that rolled for surprise, by the id of its first member."""
    rolled_groups = []
    for group in groups:
        leader = get_group_leader(group)
        if leader.surprise_hits is not None and not leader.is_surprised:
            rolled_groups.append((group, leader))
    # Groups with the same result are surprised by the same opponents, so they share a view.
    leaders_by_result = {(leader.surprise_hits, leader.is_ambusher): leader for _, leader in rolled_groups}
    views_by_result = {}
    for result, combatant in leaders_by_result.items():
        if opponents := [group for group, leader in rolled_groups if combatant.is_surprised_by(leader)]:
            named_groups = opponents if len(opponents) <= MAX_SURPRISE_NAMES else []
            names = tuple(get_group_names(group, snapshots) for group in named_groups)
            views_by_result[result] = SurpriseView(len(opponents), names)
    return {
        group[0].id: views_by_result.get((leader.surprise_hits, leader.is_ambusher))
        for group, leader in rolled_groups
    }
