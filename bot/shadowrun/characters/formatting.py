"""Plain-text labels for a character's effects."""

from collections import Counter

from bot.core.formatting import format_count, format_list, format_signed
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import TURNS_PER_MINUTE, Effect, ModifierTarget
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.passive_powers import can_regenerate


def format_effect_name(effect: Effect) -> str:
    if effect.due_count:
        return f"{effect.source} ({effect.fire_damage}P due)"
    labels = ("paralysed" if effect.is_paralysis else "", format_effect_duration(effect))
    details = ", ".join(filter(None, labels))
    return f"{effect.source} ({details})" if details else effect.source


def format_effect_duration(effect: Effect) -> str:
    """Return an empty string if the duration is indefinite or secret."""
    if effect.is_duration_secret or not effect.remaining_turns:
        return ""
    if effect.remaining_turns > 5 * TURNS_PER_MINUTE:
        return f"{round(effect.remaining_turns / TURNS_PER_MINUTE)} minutes"
    return format_count(effect.remaining_turns, "turn")


def format_effect_names(model: CharacterModel) -> list[str]:
    """Return labels for the presence, rigging state, temporary effects and sustained spells of `model`."""
    state = model.state
    names = []
    if model.is_astral_or_vr:
        names.append(str(state.presence))
    if state.drone_id or model.rigger:
        names.append("jumped in")
    if model.operator:
        names.append("by remote")
    # A spell that the character sustains on themselves is listed only as sustained.
    own_spells = [(spell.name, spell.modifiers) for spell in state.sustained_spells]
    names += [
        format_effect_name(effect)
        for effect in state.effects
        if not (effect.is_sustained and (effect.source, effect.modifiers) in own_spells)
    ]
    for label, count in Counter(map(format_sustained_spell, state.sustained_spells)).items():
        names.append(f"sustaining {label} ×{count}" if count > 1 else f"sustaining {label}")
    if (model.damage.physical or model.damage.stun) and can_regenerate(model.sheet):
        names.append("Regeneration (/power as each turn ends)")
    return names


def format_wound_modifier(model: CharacterModel, label: str = "wounds") -> str:
    """Return text such as `wounds −1`. If damage lowers only stats, their names replace `label`."""
    if ModifierTarget.DICE not in model.wound_targets:
        label = format_list(model.wound_targets)
    return f"{label} {format_signed(model.wound_modifier)}"


def format_sustained_spell(spell: SustainedSpell) -> str:
    details = []
    if spell.focus:
        details.append("by a focus")
    if spell.is_from_preparation:
        details.append("by a preparation")
    if spell.remaining_turns:
        details.append(format_count(spell.remaining_turns, "turn"))
    return f"{spell.name} ({', '.join(details)})" if details else spell.name
