"""Views of a fight: its tracker, an initiative roll and the Attack form."""

from bot.coldsun.actions.checks import LastAttack
from bot.coldsun.actions.rounds import RoundFightRow, find_delay_entry, get_fight_row
from bot.coldsun.actions.sheets import get_health
from bot.coldsun.actions.weapons import find_default_weapon_name
from bot.coldsun.formatting import format_effect_name, format_health
from bot.coldsun.rules.rounds import sort_by_initiative
from bot.coldsun.views.sheets import list_modifier_names, list_weapon_names, project_effects
from bot.core.dice import Faces
from bot.core.errors import UserError
from bot.table import fights
from bot.table.characters import Character
from bot.table.fight_row import get_fight_viewer
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class CombatantView(View, frozen=True):
    name: str
    score: int
    health_text: str
    effects_text: str
    is_current: bool
    has_acted: bool
    is_down: bool
    is_hidden: bool  # True only for a GM: other viewers get no view of a hidden combatant.


class FightView(View, frozen=True):
    start_event_id: int
    revision: int
    round: int  # 0 until the fight starts.
    combatants: list[CombatantView]
    current_name: str | None
    is_current_hidden: bool
    can_delay: bool


class FightSummaryView(View, frozen=True):
    round: int


class InitiativeRollView(View, frozen=True):
    faces: Faces
    modifier: int


class AttackFormView(View, frozen=True):
    attacker_name: str
    target_names: list[str]
    modifier_names: list[str]
    default_target_names: list[str]
    default_modifiers: str
    default_damage: str
    weapon_names: list[str]
    default_weapon_name: str | None


def project_fight(row: RoundFightRow, table: Table, viewer: Viewer) -> FightView:
    current = fights.find_current_combatant(table)
    return FightView(
        row.start_event_id,
        row.revision,
        row.round,
        _project_combatants(row, table, viewer),
        current_name=viewer.get_visible_name(current.participant) if current else None,
        is_current_hidden=bool(
            current and not get_fight_viewer(table).can_see_character(current.participant)
        ),
        can_delay=bool(current and find_delay_entry(table, row)),
    )


def project_fight_summary(row: RoundFightRow, table: Table, viewer: Viewer) -> FightSummaryView:
    return FightSummaryView(row.round)


def project_initiative_roll(
    participant: Participant, table: Table, viewer: Viewer
) -> InitiativeRollView | None:
    """Return None if `viewer` may not see the sheet of `participant`."""
    if not viewer.can_see_sheet(participant):
        return None
    entry = get_fight_row(table).find_entry(participant.character_id or 0)
    assert entry
    return InitiativeRollView(entry.rolled_faces[0], entry.modifier)


def project_attack_form(attacker: Character, table: Table) -> AttackFormView:
    """Project the form for the invoking user, who controls `attacker`. Raise `UserError` without a target."""
    last_attack = table.find_row(LastAttack, attacker.id) or LastAttack()
    targets = {
        name: combatant
        for name, combatant in fights.index_visible_combatants(table).items()
        if combatant != attacker and not get_health(table, combatant.participant).is_down
    }
    if not targets:
        raise UserError("Nobody in this fight is in sight and standing. /check can name anyone at the table.")
    # List opponents first: NPCs for a player character, and player characters for an NPC.
    names = sorted(targets, key=lambda name: targets[name].participant.is_npc == attacker.participant.is_npc)
    return AttackFormView(
        attacker.name,
        names,
        list_modifier_names(attacker.participant, table, table.viewer),
        [name for name in names if targets[name].id == last_attack.target_id],
        last_attack.modifiers,
        last_attack.damage,
        list_weapon_names(attacker.participant, table, table.viewer),
        find_default_weapon_name(table, attacker.participant),
    )


def _project_combatants(row: RoundFightRow, table: Table, viewer: Viewer) -> list[CombatantView]:
    combatants = []
    for entry in sort_by_initiative(row.initiative_entries):
        character = table.find_row(Character, entry.character_id)
        if not character or not viewer.can_see_character(participant := character.participant):
            continue
        health = get_health(table, participant)
        combatants.append(
            CombatantView(
                participant.name,
                entry.score,
                format_health(health, is_exact=viewer.can_see_sheet(participant)),
                ", ".join(map(format_effect_name, project_effects(participant, table, viewer))),
                is_current=entry.character_id == row.current_combatant_id,
                has_acted=entry.has_acted,
                is_down=health.is_down,
                is_hidden=participant.is_unseen,
            )
        )
    return combatants
