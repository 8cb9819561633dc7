"""Data types for traditions, spells and foci. The rules that use them are in bot/shadowrun/magic."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import field

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.rules.limits import Modifier, Name, Rating
from bot.shadowrun.characters.rules.skills import COUNTERSPELLING, Stat, load_skill_table
from bot.shadowrun.characters.rules.weapons import Element
from bot.shadowrun.dice.rules.editions import Edition

SUSTAINING_MODIFIER = -2  # Dice per sustained spell.

# The attribute that each tradition adds to Willpower against drain.
TRADITIONS = {
    "Hermetic": Stat.LOGIC,
    "Shamanic": Stat.CHARISMA,
    **dict.fromkeys(("Chaos Magic", "Gardnerian Wicca", "Hindu", "Islamic"), Stat.LOGIC),
    **dict.fromkeys(("Qabbalistic", "Wuxing", "Zoroastrian", "Logic"), Stat.LOGIC),
    **dict.fromkeys(("Aboriginal", "Aztec", "Black Magic", "Christian Theurgy", "Norse"), Stat.CHARISMA),
    **dict.fromkeys(("Path of the Wheel", "Shinto", "Voodoo", "Charisma"), Stat.CHARISMA),
    **dict.fromkeys(("Buddhist", "Druidic", "Egyptian", "Goddess Wicca", "Insect"), Stat.INTUITION),
    **dict.fromkeys(("Poisoner", "Psionic", "Rastafarian", "Witchcraft", "Intuition"), Stat.INTUITION),
}


class SpellCategory(StrEnum):
    COMBAT = "Combat"
    DETECTION = "Detection"
    HEALTH = "Health"
    ILLUSION = "Illusion"
    MANIPULATION = "Manipulation"


class SpellMechanic(StrEnum):
    """How a spell is resolved against its targets."""

    UNRESISTED = "unresisted"
    RESISTED = "resisted"
    DIRECT = "direct"
    INDIRECT = "indirect"


class DrainBase(StrEnum):
    """The first term of a drain code."""

    FORCE = "F/2"
    FULL_FORCE = "F"
    DAMAGE = "Damage Value"
    OVERFLOW = "Overflow damage"
    TOXIN = "Toxin DV"
    DISEASE = "Disease DV"

    @property
    def is_force(self) -> bool:
        return self in (DrainBase.FORCE, DrainBase.FULL_FORCE)

    def format_code(self, modifier_text: str) -> str:
        """Return a drain code such as `(F/2)+1` or `F-3`."""
        return f"{self}{modifier_text}" if self is DrainBase.FULL_FORCE else f"({self}){modifier_text}"


class Spell(ValueObject, frozen=True):
    name: Name
    drain: Modifier = 0
    category: SpellCategory | None = None
    mechanic: SpellMechanic = field(name="working", default=SpellMechanic.UNRESISTED)
    drain_base: DrainBase = field(name="base", default=DrainBase.FORCE)
    mana: bool = False
    stun: bool = False
    elemental: bool = False
    element: Element | None = None
    touch: bool = False
    area: bool = False
    sustained: bool = False
    limited: bool = False  # Cast with a fetish.
    # True if entered manually, False if imported, None if format 2 did not record it.
    is_manual: bool | None = field(name="typed", default=None)

    @property
    def deals_damage(self) -> bool:
        return self.mechanic in (SpellMechanic.DIRECT, SpellMechanic.INDIRECT)


class FocusKind(StrEnum):
    POWER = "Power"
    SUSTAINING = "Sustaining"
    # Each of these adds to the skill of its name.
    SPELLCASTING = "Spellcasting"
    COUNTERSPELLING = "Counterspelling"
    SUMMONING = "Summoning"
    BINDING = "Binding"
    BANISHING = "Banishing"


# The skills of every edition. A modifier to a skill that a sheet's edition lacks is never used.
_POWER_FOCUS_SKILLS = [
    skill
    for edition in Edition
    for skill, entry in load_skill_table(edition).skills.items()
    if entry.attribute == Stat.MAGIC and skill != COUNTERSPELLING
]


class Focus(ValueObject, frozen=True):
    kind: FocusKind
    force: Rating
    subject: Name = ""  # A spell category or a spirit type. Empty if the focus applies to all.

    @property
    def name(self) -> str:
        return format_qualified_skill(f"{self.kind} focus", self.subject)

    @property
    def effect(self) -> Effect:
        skills = (
            _POWER_FOCUS_SKILLS
            if self.kind is FocusKind.POWER
            else [format_qualified_skill(self.kind, self.subject)]
        )
        return Effect(f"{self.kind.lower()} focus", dict.fromkeys(skills, self.force))


class SustainedSpell(ValueObject, frozen=True):
    id: int  # Id of the roll that created it.
    name: str
    subject_id: int = field(name="subject", default=0)  # Id of the character that it affects.
    modifiers: dict[str, int] = field(name="changes", default={})
    focus: Focus | None = None  # The focus that sustains it instead of the caster.
    # Turns until it becomes permanent, including the current one.
    remaining_turns: int | None = field(name="turns", default=None)
    healed_boxes: int = 0  # Damage restored to the subject if the spell ends before it is permanent.
    # Set only for a critter power, which has no sustaining modifier: the name of its effect on the subject.
    condition: str = ""
    net_hits: int = 0  # Of the attack that began a hold. They add to the damage that it continues to deal.
    is_from_preparation: bool = False  # An alchemical preparation sustains it instead of the caster.

    @property
    def has_sustaining_modifier(self) -> bool:
        return self.focus is None and not (self.condition or self.is_from_preparation)


def format_qualified_skill(skill: str, subject: str | None) -> str:
    """Return the modifier target for `skill` restricted to `subject`, a spell category or spirit type."""
    return f"{skill} ({subject})" if subject else skill


def list_weaker_focus_effects(foci: Iterable[Focus], targets: tuple[str, ...]) -> list[Effect]:
    """Return the effects of the `foci` that modify any of `targets`, except that of the highest Force."""
    effects = (focus.effect for focus in sorted(foci, key=lambda focus: -focus.force))
    return [effect for effect in effects if not effect.modifiers.keys().isdisjoint(targets)][1:]
