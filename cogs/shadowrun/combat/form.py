"""The Attack form and the Fire again button."""

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.parse.pools import validate_unambiguous_pool
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.weapons import FireMode
from bot.shadowrun.combat.actions import (
    attack_declaration,
    attack_form,
    last_attack,
    targeting,
)
from bot.shadowrun.combat.actions.targeting import AttackOptions
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.combat.parse import split_damage_and_ap
from bot.shadowrun.combat.views.forms import project_attack_form
from bot.shadowrun.initiative.actions import turns
from bot.table import fights
from cogs.shadowrun.combat.reload_prompt import run_with_reload_prompt
from cogs.shadowrun.combat.render.forms import (
    CALLED_SHOT_PREFIX,
    COVER_PREFIX,
    EDGE_CHOICE,
    MELEE_CHOICE,
    render_attack_form,
)
from cogs.ui import roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.operations import Response


@button("aim", "/attack")
def open_attack_form(context: ButtonContext, revision: int) -> Response:
    table = context.table
    fights.validate_tracker_button(table, revision=revision)
    participants = turns.list_current_participants(table)
    form_values = context.form_values
    if form_values is None:
        return render_attack_form(project_attack_form(participants, table, table.viewer))
    attackers = participants
    if "who" in form_values:
        selected_ids = form_values["who"].split("\n")
        attackers = [attacker for attacker in participants if str(attacker.character_id) in selected_ids]
    if not attackers:
        raise UserError("None of those can attack now. Press Attack again.")
    targets = targeting.parse_targets(table, form_values["target"])
    options = _parse_form_options(get_character_model(table, participants[0]), form_values)
    use_edge = EDGE_CHOICE in form_values.get("modifier", "").splitlines()
    return run_with_reload_prompt(
        lambda: roll_replies.render_public_reply(
            table, attack_declaration.declare_attack(table, attackers, targets, *options, use_edge)
        )
    )


@button("again", "/attack")
def repeat_attack(context: ButtonContext, attack_id: int) -> Response:
    table = context.table
    return run_with_reload_prompt(
        lambda: roll_replies.render_public_reply(
            table,
            attack_declaration.declare_attack(table, *last_attack.get_repeat_arguments(table, attack_id)),
        )
    )


def _parse_modifiers_menu(values: list[str]) -> AttackOptions:
    """Return the cover, the called shot and the sum of the pool modifiers in `values`."""
    cover = _find_prefixed_value(values, COVER_PREFIX, "kind of cover")
    called_shot = _find_prefixed_value(values, CALLED_SHOT_PREFIX, "called shot")
    modifier = sum(int(value) for value in values if value.removeprefix("-").isdecimal())
    return AttackOptions(modifier, int(cover or 0), called_shot=called_shot)


def _find_prefixed_value(values: list[str], prefix: str, description: str) -> str | None:
    """Return the one of `values` that has `prefix`, without it. Raise `UserError` if several have it."""
    matches = [value.removeprefix(prefix) for value in values if value.startswith(prefix)]
    if len(matches) > 1:
        raise UserError(f"Choose one {description}, not {len(matches)}. Press Attack again.")
    return matches[0] if matches else None


def _parse_form_options(
    model: CharacterModel, form_values: dict[str, str]
) -> tuple[AttackOptions, WeaponOptions]:
    attack_options = _parse_modifiers_menu(form_values.get("modifier", "").splitlines())._replace(
        fire_mode=FireMode(form_values["fire"]) if "fire" in form_values else None,
        range=form_values.get("range") or None,
    )
    if "pool" not in form_values:
        return attack_form.reconcile_selected_weapon(model, attack_options, form_values.get("weapon") or None)
    damage, ap = split_damage_and_ap(form_values["damage"])
    weapon_options = WeaponOptions(
        pool=validate_unambiguous_pool(form_values["pool"]),
        damage=damage or None,
        ap=ap,
        melee=True if attack_options.range == MELEE_CHOICE else None,
    )
    return attack_form.reconcile_manual_weapon(model, attack_options, weapon_options)
