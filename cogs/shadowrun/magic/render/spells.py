"""Formats spells, and builds the menu that prompts for a missing tradition."""

from bot.core.formatting import format_count, format_signed
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.magic import Spell, SpellMechanic
from cogs.shadowrun.combat.render.secondary_damage import format_damage_code
from cogs.ui.markdown import join_parts
from cogs.ui.reply import Select

TARGET_HINT = "Several for an area. None for yourself, or for a spell with no target"
TRADITION_LABELS = {
    "Hermetic": "Hermetic: Logic",
    "Shamanic": "Shamanic: Charisma",
    **{name: f"Another that uses {name}" for name in ("Logic", "Charisma", "Intuition")},
}


def format_spell(spell: Spell) -> str:
    """Format the drain code and keywords, such as `(F/2)+2 · direct mana area`."""
    keywords: list[str] = []
    if spell.mechanic is not SpellMechanic.UNRESISTED:
        keywords.append(spell.mechanic)
        if spell.mana:
            keywords.append("mana")
    if spell.stun:
        keywords.append("stun")
    if spell.element:
        keywords.append(spell.element.name.lower())
    keywords += [flag for flag in ("touch", "area", "sustained", "limited") if getattr(spell, flag)]
    drain_modifier = format_signed(spell.drain) if spell.drain else ""
    return join_parts(spell.drain_base.format_code(drain_modifier), " ".join(keywords))


def build_tradition_menu(character_id: int | None) -> Select:
    return Select("Choose a tradition, for drain", ("tradition", character_id), TRADITION_LABELS)


def format_drains(drains: list[DamageAmount]) -> str:
    """Format the possible `drains` of one casting, such as `3S` or `3S or 3P`."""
    return " or ".join(map(format_damage_code, drains))


def format_reagents_note(reagents: int) -> str:
    return f"It uses {format_count(reagents, 'dram')} of reagents."
