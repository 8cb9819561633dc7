"""Formatting of weapon stats, and the Reload button."""

from bot.core.formatting import format_count, format_list, format_signed
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.toxins import Toxin
from bot.shadowrun.characters.rules.weapons import Ammo, DamageCode, FireMode, Weapon
from bot.shadowrun.combat.formatting import hash_weapon_name
from bot.shadowrun.combat.rules import ammunition
from bot.shadowrun.combat.rules.attack_profiles import (
    AttackProfile,
    ProgramProfile,
    is_toxin_only,
)
from bot.shadowrun.combat.rules.fire_modes import Shot, load_fire_modes
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.initiative.rules.combatant import ActionType
from cogs.ui.markdown import escape_markdown, join_parts
from cogs.ui.reply import Button, ButtonStyle

AMMO_NAMES = {Ammo.APDS: "APDS", Ammo.EX_EXPLOSIVE: "EX-explosive", Ammo.STICK_N_SHOCK: "Stick-n-Shock"}


def build_reload_button(
    character_id: int | None, weapon_name: str, style: ButtonStyle = ButtonStyle.SECONDARY
) -> Button:
    return Button("Reload", ("reload", character_id, hash_weapon_name(weapon_name)), style)


def format_weapon_stats(weapon: Weapon, model: CharacterModel | None = None) -> str:
    """Format the stats of `weapon`. With its owner's `model`, include the loaded rounds."""
    if weapon.is_program and weapon.damage:
        return f"program {weapon.damage.value}"
    if model:
        rounds_text = _format_loaded_rounds(weapon, model)
    else:
        rounds_text = format_count(weapon.rounds, "round") if weapon.rounds else ""
    return join_parts(
        _format_weapon_damage(weapon) or "damage varies",
        format_ap(weapon.ap, weapon.halves_armor),
        weapon.accuracy and f"Accuracy {weapon.accuracy}",
        f"{weapon.pool} {format_signed(weapon.bonus)}" if weapon.bonus else weapon.pool,
        weapon.melee and "melee",
        weapon.reach and f"reach {format_signed(weapon.reach)}",
        "/".join(weapon.modes),
        weapon.rc and f"RC {weapon.rc}",
        rounds_text,
    )


def format_weapon_summary(weapon: Weapon, model: CharacterModel) -> str:
    """Format `weapon`, with the damage and AP of its loaded rounds, for a select menu option."""
    if weapon.is_program:
        return format_weapon_stats(weapon)
    ammo = ammunition.get_gun_state(model, weapon).ammo
    loaded_weapon = ammunition.apply_ammo(weapon, ammo, model.sheet.edition)
    return join_parts(
        _format_weapon_damage(loaded_weapon),
        format_ap(loaded_weapon.ap, loaded_weapon.halves_armor),
        _format_loaded_rounds(weapon, model),
        "/".join(weapon.modes),
    )


def format_attack_profile(profile: AttackProfile) -> str:
    if isinstance(profile, ProgramProfile):
        return f"rating {profile.damage_value}"
    blast = profile.blast
    tags = _format_damage_tags(profile.element, blast.falloff if blast else 0, blast.radius if blast else 0)
    if is_toxin_only(profile):
        return _format_toxin(profile.toxin) + tags
    return join_parts(
        f"{profile.damage_value}{profile.track[0].upper()}{tags}",
        format_ap(profile.ap, profile.halves_armor),
        _format_toxin(profile.toxin),
    )


def format_shot(shot: Shot, edition: Edition) -> str:
    """Format `shot`, as in "Short burst · 29/32 APDS"."""
    spec = load_fire_modes(edition)[shot.fire_mode]
    parts = []
    if shot.fire_mode is not FireMode.SINGLE:
        parts.append(spec.label)
    if shot.rounds_fired < spec.round_count:
        parts.append(f"only {format_count(shot.rounds_fired, 'round')}")
    is_burst = shot.fire_mode not in (FireMode.SINGLE, FireMode.SUPPRESS)
    if is_burst and not shot.is_recoil_known:
        parts.append("recoil not counted")
    return join_parts(*parts, format_ammo_status(shot.rounds_remaining, shot.capacity, shot.ammo))


def format_reload_lines(
    weapon: Weapon, ammo: Ammo, actions: list[ActionType], loaded_count: int, spare_count: int | None
) -> list[str]:
    actions_text = format_list(
        format_count(actions.count(action), f"{action.title()} Action") for action in dict.fromkeys(actions)
    )
    rounds_text = format_ammo_status(loaded_count, weapon.rounds, ammo) or "regular rounds"
    spare_text = "" if spare_count is None else f"{spare_count:,} spare"
    return [join_parts(escape_markdown(weapon.name), rounds_text, spare_text), f"It takes {actions_text}."]


def format_ammo_status(remaining_rounds: int, capacity: int, ammo: Ammo) -> str:
    ammo_name = "" if ammo is Ammo.REGULAR else AMMO_NAMES.get(ammo, ammo)
    return f"{remaining_rounds}/{capacity} {ammo_name or 'rounds'}" if capacity else ammo_name


def format_ap(ap: int, halves_armor: bool) -> str:
    parts = ["−half"] if halves_armor else []
    if ap:
        parts.append(format_signed(ap))
    return f"AP {' '.join(parts)}" if parts else ""


def _format_loaded_rounds(weapon: Weapon, model: CharacterModel) -> str:
    remaining_rounds = ammunition.count_remaining_rounds(model, weapon)
    return format_ammo_status(remaining_rounds, weapon.rounds, ammunition.get_gun_state(model, weapon).ammo)


def _format_toxin(toxin: Toxin | None) -> str:
    return f"{toxin.name}, Power {toxin.power}" if toxin else ""


def _format_weapon_damage(weapon: Weapon) -> str:
    code_text = _format_damage_code(weapon.damage) if weapon.damage and not weapon.is_toxin_only else ""
    return join_parts(code_text, _format_toxin(weapon.toxin))


def _format_damage_code(code: DamageCode) -> str:
    value_text = str(code.value)
    if code.strength_divisor:
        strength_text = "STR" if code.strength_divisor == 1 else f"STR/{code.strength_divisor}"
        bonus_text = format_signed(code.value) if code.value else ""
        value_text = f"({strength_text}{bonus_text})"
    tags = _format_damage_tags(code.element, code.falloff, code.radius)
    if code.magical:
        tags += " (magic)"
    return f"{value_text}{'S' if code.stun else 'P'}{tags}"


def _format_damage_tags(element: str | None, falloff: int, radius: int) -> str:
    tags = f"({element})" if element else ""
    if falloff:
        tags += f" (−{falloff}/m)"
    elif radius:
        tags += f" ({radius} m radius)"
    return tags
