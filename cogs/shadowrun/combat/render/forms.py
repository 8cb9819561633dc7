"""The Attack form, its menus, and the form for a defender's missing stats."""

from bot.core.formatting import format_signed
from bot.shadowrun.characters.rules.skills import DODGE, GYMNASTICS, UNARMED, Stat
from bot.shadowrun.combat.views.forms import AttackerChoiceView, AttackFormView, TargetChoiceView
from cogs.shadowrun.combat.render.weapons import format_weapon_summary
from cogs.ui.forms import MAX_FORM_FIELDS, MAX_SELECT_OPTIONS, Form, SelectField, TextField
from cogs.ui.group_cards import format_squad_name
from cogs.ui.markdown import join_parts

MELEE_CHOICE = "melee"
MODIFIER_CHOICES = (0, *range(-1, -9, -1), *range(1, 7))
# Values of the Modifiers menu. Any other value is a pool modifier.
EDGE_CHOICE = "edge"
COVER_PREFIX = "cover:"
CALLED_SHOT_PREFIX = "called:"
COVER_LABELS = {2: "Target in partial cover", 4: "Target in good cover"}
STAT_FIELD_LABELS = {
    Stat.BALLISTIC: "Ballistic armour",
    Stat.IMPACT: "Impact armour",
    Stat.ARMOR: "Armour",
    **{skill: f"{skill} (0 for none)" for skill in (DODGE, GYMNASTICS, UNARMED)},
}


def render_attack_form(form: AttackFormView) -> Form:
    weapons = form.weapon_choices.weapons
    fields: list[TextField | SelectField] = []
    multi_select_hint = ""
    if len(form.attackers) > 1:
        fields.append(_build_attacker_menu(form.attackers))
        multi_select_hint = "Several are shared out in turn"
    elif form.can_hit_multiple_targets:
        multi_select_hint = "Several for a blast, shot or suppression"
    fields.append(build_target_menu(form.targets, multi_select_hint))
    fields += _build_weapon_menus(form) if weapons else _build_manual_weapon_fields(form)
    is_physical = not weapons or not all(weapon.is_program for weapon in weapons)
    if is_physical:
        fields.append(_build_range_menu(form, is_manual_weapon=not weapons))
    fields.append(_build_attack_modifiers_menu(form, is_physical))
    if len(fields) > MAX_FORM_FIELDS:  # A squad's attacker menu can exceed the limit by one.
        fields.remove(_select_field_to_omit(fields, has_weapons=bool(weapons)))
    return Form(f"Attack: {format_squad_name([attacker.name for attacker in form.attackers])}", fields)


def render_missing_stats_form(name: str, required_stats: list[str], optional_stats: list[str]) -> Form:
    fields = [
        TextField(stat, STAT_FIELD_LABELS.get(stat, stat), is_required=stat in required_stats)
        for stat in dict.fromkeys(required_stats + optional_stats)
    ]
    return Form(f"{name}'s numbers", fields[:MAX_FORM_FIELDS])


def build_modifier_menu() -> SelectField:
    choices = {
        str(modifier): format_signed(modifier) if modifier else "None" for modifier in MODIFIER_CHOICES
    }
    return SelectField("modifier", "Modifier", choices, ["0"])


def build_target_menu(
    targets: list[TargetChoiceView], multi_select_hint: str, is_required: bool = True
) -> SelectField:
    """Build a menu of all opponents, followed by as many allies as fit.

    A non-empty `multi_select_hint` allows several targets.
    """
    opponent_count = sum(target.is_opponent for target in targets)
    if opponent_count:
        targets = targets[: max(opponent_count, MAX_SELECT_OPTIONS)]
    default_names = [target.name for target in targets if target.is_previous_target]
    if not multi_select_hint:
        default_names = default_names[:1]
    if not default_names and opponent_count == 1 and is_required:
        default_names = [targets[0].name]
    return SelectField(
        "target",
        "Target",
        {target.name: join_parts(target.name, target.wound_status) for target in targets},
        default_names,
        is_multi_select=bool(multi_select_hint),
        is_required=is_required,
        description=multi_select_hint or None,
    )


def _build_attack_modifiers_menu(form: AttackFormView, is_physical: bool) -> SelectField:
    """Build one menu of cover, Edge, called shots and pool modifiers, as a form has only five fields.

    The previous attack's cover and modifier are the defaults. Edge and a called shot never are.
    """
    previous = form.previous_attack_options
    choices = {}
    if is_physical:
        for cover in filter(None, (*COVER_LABELS, previous.cover)):
            choices[f"{COVER_PREFIX}{cover}"] = COVER_LABELS.get(cover, f"Cover {cover}")
    if form.can_spend_edge:
        choices[EDGE_CHOICE] = "Spend Edge before the roll"
    if is_physical:
        for value, hint in form.called_shot_hints.items():
            choices[f"{CALLED_SHOT_PREFIX}{value}"] = f"Called shot: {value} · {hint}"
    for modifier in filter(None, (*MODIFIER_CHOICES, previous.modifier)):
        choices[str(modifier)] = f"{format_signed(modifier)} {'die' if abs(modifier) == 1 else 'dice'}"
    return SelectField(
        "modifier",
        "Modifiers",
        choices,
        [f"{COVER_PREFIX}{previous.cover}", str(previous.modifier)],
        is_multi_select=True,
        is_required=False,
        description="Choose all that apply",
    )


def _select_field_to_omit(
    fields: list[TextField | SelectField], has_weapons: bool
) -> TextField | SelectField:
    """Return a weapon menu with one choice, else the range menu, or for a manual weapon the modifier menu."""
    for field in fields:
        if isinstance(field, SelectField) and field.name == "weapon" and len(field.choices) == 1:
            return field
    return fields[-2] if has_weapons else fields[-1]


def _build_attacker_menu(attackers: list[AttackerChoiceView]) -> SelectField:
    choices = {
        str(attacker.character_id): join_parts(attacker.name, attacker.wound_status) for attacker in attackers
    }
    default_ids = [str(attacker.character_id) for attacker in attackers if attacker.is_default]
    return SelectField("who", "Who attacks", choices, default_ids, is_multi_select=True)


def _build_weapon_menus(form: AttackFormView) -> list[TextField | SelectField]:
    """Build the weapon and fire mode menus, with defaults for the first weapon.

    A form cannot update after a selection, so it lists the fire modes of all weapons.
    """
    model, weapons = form.weapon_choices.model, form.weapon_choices.weapons
    weapon_choices = {
        weapon.name: join_parts(weapon.name, format_weapon_summary(weapon, model)) for weapon in weapons
    }
    fields: list[TextField | SelectField] = [
        SelectField("weapon", "Weapon", weapon_choices, [weapons[0].name])
    ]
    if form.default_fire_mode:
        mode_choices = {fire_mode.value: label for fire_mode, label in form.fire_mode_labels.items()}
        fields.append(SelectField("fire", "Fire mode", mode_choices, [form.default_fire_mode]))
    return fields


def _build_manual_weapon_fields(form: AttackFormView) -> list[TextField | SelectField]:
    previous_options = form.previous_weapon_options
    damage = " AP ".join(filter(None, (previous_options.damage, previous_options.ap)))
    return [
        TextField(
            "pool", "Dice pool", "9, pistols, or unarmed combat", default_value=previous_options.pool or ""
        ),
        TextField("damage", "Damage and AP", "5P -1", is_required=False, default_value=damage),
    ]


def _build_range_menu(form: AttackFormView, is_manual_weapon: bool) -> SelectField:
    choices = {MELEE_CHOICE: "Melee"} if is_manual_weapon else {}
    for band, modifier in form.range_modifiers.items():
        choices[band.label] = join_parts(band.label.capitalize(), modifier and format_signed(modifier))
    default_range = form.previous_attack_options.range or ""
    if is_manual_weapon and form.previous_weapon_options.melee:
        default_range = MELEE_CHOICE
    if default_range:
        choices.setdefault(default_range, default_range)
    return SelectField("range", "Range", choices, [default_range], is_required=False)
