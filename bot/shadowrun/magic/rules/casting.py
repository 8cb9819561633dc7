"""The spellcasting rules that the editions share."""

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.magic import Focus, FocusKind, Spell
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import ATTRIBUTE_TESTS, DRAIN, Stat
from bot.shadowrun.combat.rules.attack_profiles import DefenderTest, DirectSpellProfile, SpellProfile
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.rules.spells import get_resisting_attribute


def get_casting_magic(model: CharacterModel) -> int:
    """Return Casting Magic (a mystic adept's share) if it is set, or else Magic, or 0."""
    ratings = model.effective_sheet.ratings
    return ratings.get(Stat.CASTING_MAGIC, ratings.get(Stat.MAGIC, 0))


def build_drain_amount(value: int, force: int, rating: int) -> DamageAmount:
    """Return `value` boxes: Physical if `force` exceeds `rating` (Magic or Resonance), or else Stun."""
    return DamageAmount(value, Track.PHYSICAL if force > rating else Track.STUN)


def build_drain_pool(model: CharacterModel, is_npc: bool) -> Pool:
    """Return the drain pool. Ruling: an NPC that lacks its tradition's attribute uses Willpower twice."""
    pool_spec = PoolSpec(attributes=ATTRIBUTE_TESTS[DRAIN], modifier_targets=(DRAIN,))
    attribute = model.sheet.drain_attribute
    if is_npc and attribute not in model.sheet.ratings:
        term = Term(f"Willpower for {attribute}", model.sheet.get_rating(Stat.WILLPOWER))
        pool_spec = pool_spec._replace(attributes=(Stat.WILLPOWER,), modifiers=(term,))
    return build_pool(model, pool_spec, PoolPurpose.ENDURANCE)


def build_direct_profile(
    spell: Spell, damage_value: int, is_astral: bool, edition: Edition
) -> DirectSpellProfile:
    return DirectSpellProfile(
        damage_value,
        Track.STUN if spell.stun else Track.PHYSICAL,
        ignores_armor=True,
        magical=True,
        astral=is_astral,
        counterspell_test=DefenderTest.DEFENCE,
        category=spell.category,
        resistance_attribute=get_resisting_attribute(spell, edition),
        is_non_damaging=not spell.deals_damage,
        is_physical=not spell.mana,
    )


def build_indirect_profile(
    spell: Spell, force: int, is_astral: bool, counterspell_test: DefenderTest
) -> SpellProfile:
    return SpellProfile(
        force,
        Track.STUN if spell.stun else Track.PHYSICAL,
        element=spell.element,
        is_close_range=spell.touch or None,
        is_area=spell.area,
        magical=True,
        astral=is_astral,
        counterspell_test=counterspell_test,
        category=spell.category,
    )


def find_available_focus(model: CharacterModel, spell: Spell, force: int) -> Focus | None:
    """Return the unused sustaining focus of lowest Force that can sustain `spell` at `force`."""
    unused_foci = [focus for focus in model.sheet.foci if focus.kind is FocusKind.SUSTAINING]
    for sustained_spell in model.state.sustained_spells:
        if sustained_spell.focus in unused_foci:
            unused_foci.remove(sustained_spell.focus)
    eligible_foci = (
        focus for focus in unused_foci if focus.force >= force and focus.subject in ("", spell.category)
    )
    return min(eligible_foci, key=lambda focus: focus.force, default=None)
