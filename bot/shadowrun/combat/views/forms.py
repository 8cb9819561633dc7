"""Views for the Attack form and weapon autocomplete. Their viewer is the user who controls the attacker."""

from collections.abc import Container

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.ranges import RangeBand
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.rules.weapons import FireMode, Weapon
from bot.shadowrun.characters.views import format_wound_status, project_condition
from bot.shadowrun.combat.actions import attack_form, last_attack, weapon_selection, weapon_state
from bot.shadowrun.combat.actions.called_shots import CalledShotActions
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.combat.rules import cybercombat
from bot.shadowrun.combat.rules.attack_rules import AttackRules
from bot.shadowrun.combat.rules.fire_modes import load_fire_modes
from bot.shadowrun.dice.actions import presets
from bot.table import fights
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class AttackerChoiceView(View, frozen=True):
    character_id: int | None
    name: str
    wound_status: str
    is_default: bool


class TargetChoiceView(View, frozen=True):
    name: str
    wound_status: str
    is_opponent: bool
    is_previous_target: bool


class WeaponChoicesView(View, frozen=True):
    model: CharacterModel
    weapons: list[Weapon]


class AttackFormView(View, frozen=True):
    attackers: list[AttackerChoiceView]
    targets: list[TargetChoiceView]
    weapon_choices: WeaponChoicesView
    can_hit_multiple_targets: bool
    fire_mode_labels: dict[FireMode, str]
    default_fire_mode: FireMode | None
    range_modifiers: dict[RangeBand, int]
    called_shot_hints: dict[str, str]
    can_spend_edge: bool
    previous_attack_options: AttackOptions
    previous_weapon_options: WeaponOptions


def project_attack_form(attackers: list[Participant], table: Table, viewer: Viewer) -> AttackFormView:
    model = get_character_model(table, attackers[0])
    previous_attack = last_attack.get_last_attack(table, attackers)
    weapons = weapon_selection.list_available_weapons(model)
    fire_modes = attack_form.list_selectable_fire_modes(model, weapons)
    default_attackers = attack_form.list_default_attackers(table, attackers)
    return AttackFormView(
        attackers=[
            AttackerChoiceView(
                attacker.character_id,
                attacker.name,
                project_condition(attacker, table, viewer).wound_status,
                attacker in default_attackers,
            )
            for attacker in attackers
        ],
        targets=project_target_choices(attackers, dict(previous_attack.targets), table, viewer),
        weapon_choices=WeaponChoicesView(model, weapons),
        can_hit_multiple_targets=any(
            attack_form.can_hit_multiple_targets(model, weapon) for weapon in weapons
        ),
        fire_mode_labels={mode: load_fire_modes(model.sheet.edition)[mode].label for mode in fire_modes},
        default_fire_mode=weapon_state.get_default_fire_mode(model, weapons[0]) if fire_modes else None,
        range_modifiers={
            band: presets.get_rule_set(table).range_modifiers[band]
            for band in AttackRules.load(model.sheet.edition).range_bands
        },
        called_shot_hints=get_called_shot_hints(table),
        can_spend_edge=len(attackers) == 1 and model.sheet.has_rating(Stat.EDGE),
        previous_attack_options=previous_attack.attack_options,
        previous_weapon_options=previous_attack.weapon_options,
    )


def project_target_choices(
    attackers: list[Participant],
    previous_target_ids: Container[int | None],
    table: Table,
    viewer: Viewer,
    include_all: bool = False,
) -> list[TargetChoiceView]:
    """Project the targets, opponents first. `include_all` adds `attackers` and unconscious combatants."""
    return [
        TargetChoiceView(
            name,
            format_wound_status(model, is_exact=viewer.can_see_sheet(participant)),
            is_opponent,
            participant.character_id in previous_target_ids,
        )
        for name, participant, model, is_opponent in attack_form.list_target_candidates(
            table, attackers, include_all
        )
    ]


def project_weapon_choices(table: Table, character_name: str | None) -> WeaponChoicesView:
    """Project the weapons and attack programs of the acting character, whom the user must control."""
    model = get_character_model(table, fights.get_acting_participant(table, character_name))
    return WeaponChoicesView(model, [*model.sheet.weapons, *cybercombat.list_attack_programs(model)])


def get_called_shot_hints(table: Table) -> dict[str, str]:
    return CalledShotActions.load(presets.get_edition(table)).hints_by_value
