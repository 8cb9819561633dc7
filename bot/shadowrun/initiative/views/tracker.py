"""Views of the initiative tracker."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.shadowrun.characters.actions.character_models import get_character_model, select_model_rows
from bot.shadowrun.characters.actions.environment import list_conditions
from bot.shadowrun.characters.formatting import format_effect_names
from bot.shadowrun.characters.rules.effects import PRONE
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.powers import is_held, list_usable_powers
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.views import EffectListView, project_ended_effects
from bot.shadowrun.initiative.actions import fight_state
from bot.shadowrun.initiative.actions.fight_state import ShadowrunFightRow
from bot.shadowrun.initiative.rules.combatant import ActionType, Combatant, count_aim_actions
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.views.order import (
    CharacterSnapshot,
    InitiativeGroupView,
    build_snapshots,
    get_group_names,
    is_morale_broken,
    project_order,
)
from bot.table import fights
from bot.table.characters import Character
from bot.table.fight_row import get_fight_viewer
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import HIDDEN_CHARACTER_NAME, Participant, Viewer


class FightProgressView(View, frozen=True):
    has_started: bool
    turn_number: int
    pass_number: int


class PhaseView(View, frozen=True):
    """The current action phase."""

    names: tuple[str, ...]
    remaining_actions: dict[ActionType, int] | None = None  # None for a squad or a hidden actor.
    # For a squad: the members who act in this phase, and those of them who have used an action.
    actor_count: int = 0
    acted_count: int = 0
    can_attack: bool = True


class SustainedSpellView(View, frozen=True):
    spell: SustainedSpell
    subject_name: str  # Empty if the subject is the caster, or there is none.


class ActorControlsView(View, frozen=True, kw_only=True):
    """What the buttons of the current actor offer. All NPCs get the defaults, which reveal no stats."""

    is_actor_visible: bool
    can_attack: bool
    can_delay: bool
    remaining_actions: dict[ActionType, int] | None
    character_id: int | None = None
    aim_action_count: int = 0  # 0 if Take Aim is not offered.
    can_cast: bool = True
    can_stand_up: bool | None = False  # None if the actor has the action, and their effects are secret.
    can_use_power: bool = False
    can_use_matrix: bool = False
    reloadable_weapon_name: str = ""
    sustained_spells: tuple[SustainedSpellView, ...] = ()


class FightView(View, frozen=True):
    start_event_id: int
    revision: int
    progress: FightProgressView
    ended_effects: list[EffectListView]
    order: Iterable[InitiativeGroupView]  # Lazy and single-use, as some callers do not read it.
    phase: PhaseView | None  # None if nobody is acting.
    # Buttons appear only on the public tracker, so these two are always projected for the public viewer.
    actor_controls: ActorControlsView | None
    has_held_action: bool
    environment_names: list[str]


def project_fight_progress(row: ShadowrunFightRow, table: Table, viewer: Viewer) -> FightProgressView:
    return FightProgressView(row.fight.has_started, row.fight.turn_number, row.fight.pass_number)


def project_fight(row: ShadowrunFightRow, table: Table, viewer: Viewer) -> FightView:
    fight = fight_state.load_fight(table)
    snapshots = table.memoize(0, build_snapshots, select_model_rows(table), row.combatant_ids)
    visible_snapshots = {
        combatant_id: snapshot
        for combatant_id, snapshot in snapshots.items()
        if viewer.can_see_character(snapshot.participant)
    }
    actors = fight.current_combatants
    audience = get_fight_viewer(table)
    holders = [snapshots[combatant.id].participant for combatant in fight.holding_combatants]
    return FightView(
        start_event_id=row.start_event_id,
        revision=row.revision,
        progress=project_fight_progress(row, table, viewer),
        ended_effects=project_ended_effects(row.ended_effects, table, viewer),
        order=project_order(fight, visible_snapshots, table, viewer),
        phase=_project_phase(fight, actors, visible_snapshots) if actors else None,
        actor_controls=_project_controls(actors, snapshots, table, audience) if actors else None,
        has_held_action=any(map(audience.can_see_character, holders)),
        environment_names=[condition.name for condition in list_conditions(table)],
    )


def has_gm_only_details(table: Table) -> bool:
    """Return whether the invoking user is a GM, and an NPC in the fight is hidden, has effects or flees."""
    if not table.is_gm:
        return False
    fight = fight_state.load_fight(table)
    snapshots = build_snapshots(select_model_rows(table), tuple(member.id for member in fight.combatants))
    if any(
        is_morale_broken(group, [snapshots[member.id] for member in group])
        for group in fight.initiative_groups
    ):
        return True
    return any(
        character.participant.is_unseen
        or format_effect_names(get_character_model(table, character.participant))
        for character in fights.index_visible_combatants(table).values()
        if character.player_id is None
    )


def _project_phase(
    fight: Fight, actors: list[Combatant], visible_snapshots: dict[int, CharacterSnapshot]
) -> PhaseView:
    visible_actors = [actor for actor in actors if actor.id in visible_snapshots]
    if not visible_actors:
        return PhaseView((HIDDEN_CHARACTER_NAME,))
    actor = visible_actors[0]
    squad = [member for member in fight.list_squad_members(actor) if member.id in visible_snapshots]
    acted_count = sum(1 for member in visible_actors if member.used_actions)
    names = get_group_names(squad, visible_snapshots)
    return PhaseView(
        names, _count_remaining_actions(actor), len(visible_actors), acted_count, actor.can_attack
    )


def _project_controls(
    actors: list[Combatant], snapshots: dict[int, CharacterSnapshot], table: Table, viewer: Viewer
) -> ActorControlsView:
    visible_actors = [actor for actor in actors if viewer.can_see_character(snapshots[actor.id].participant)]
    actors = visible_actors or actors
    snapshot = snapshots[actors[0].id]
    has_simple_action = any(actor.count_remaining_actions(ActionType.SIMPLE) for actor in actors)
    controls = ActorControlsView(
        is_actor_visible=bool(visible_actors),
        can_attack=not visible_actors or any(actor.can_attack for actor in actors),
        can_delay=has_simple_action,
        remaining_actions=_count_remaining_actions(actors[0]) if visible_actors else None,
        aim_action_count=count_aim_actions(actors) if visible_actors else 0,
    )
    participant = snapshot.participant
    if not viewer.can_see_sheet(participant):
        # An NPC's button depends only on the players' sheets.
        players = (other.participant for other in snapshots.values() if not other.participant.is_npc)
        return replace(
            controls,
            can_use_matrix=any(_is_hacker(table, player) for player in players),
            can_stand_up=None if has_simple_action or not visible_actors else False,
        )
    model = get_character_model(table, participant)
    spells = model.state.sustained_spells
    return replace(
        controls,
        character_id=participant.character_id,
        can_cast=snapshot.can_cast,
        can_stand_up=has_simple_action and bool(model.find_effect(PRONE)),
        can_use_matrix=_is_hacker(table, participant),
        can_use_power=bool(list_usable_powers(model.sheet)) or is_held(model.sheet, model.state.effects),
        aim_action_count=controls.aim_action_count if snapshot.has_ranged_weapon else 0,
        reloadable_weapon_name=snapshot.reloadable_weapon_name,
        sustained_spells=tuple(_project_spell(spell, participant, table, viewer) for spell in spells),
    )


def _is_hacker(table: Table, participant: Participant) -> bool:
    return get_character_model(table, participant).sheet.has_rating(Stat.SLEAZE)


def _project_spell(
    spell: SustainedSpell, caster: Participant, table: Table, viewer: Viewer
) -> SustainedSpellView:
    subject = table.find_row(Character, spell.subject_id) if spell.subject_id != caster.character_id else None
    return SustainedSpellView(spell, viewer.get_visible_name(subject.participant) if subject else "")


def _count_remaining_actions(actor: Combatant) -> dict[ActionType, int] | None:
    """Return None for a squad member, as the tracker does not list a squad's actions."""
    if actor.stats.squad_id:
        return None
    return {action: actor.count_remaining_actions(action) for action in ActionType}
