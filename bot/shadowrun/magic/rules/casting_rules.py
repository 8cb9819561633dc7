"""The interface for the spellcasting rules that differ by edition."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from bot.shadowrun.characters.rules.catalog import SpellEffect
from bot.shadowrun.characters.rules.damage import DamageAmount, Track
from bot.shadowrun.characters.rules.magic import Spell, SpellMechanic
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.combat.rules.attack_profiles import SpellProfile
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.dice.rules.limits import Limit
from bot.shadowrun.dice.rules.rulesets import RuleSet
from bot.shadowrun.magic.rules import spells
from bot.shadowrun.magic.rules.odds import ForceOdds, OddsRequest


class DrainFactors(NamedTuple):
    """The inputs to a spell's drain, other than the Force and the hits."""

    spell: Spell
    magic: int
    base: int | None = None  # The damage or DV that replaces the Force term of the drain code.
    modifier: int = 0  # From reckless casting or a preparation's trigger.


class CastingRules(EditionStrategy):
    module_name = "rules.casting"

    option_names: ClassVar[frozenset[str]]  # The fields of `CastOptions` that only this edition accepts.
    threshold_mechanics: ClassVar[tuple[SpellMechanic, ...]]  # The spells that accept a threshold.
    object_option_name: ClassVar[str]  # The field of `CastOptions` that describes an object's resistance.
    object_dice: ClassVar[Mapping[str, int]]  # Object resistance pools, by type of object.
    area_threshold: ClassVar[int | None]  # Of an indirect area spell. None if its targets defend.
    fetish_drain_dice: ClassVar[int]
    reckless_drain: ClassVar[int]
    drain_by_trigger: ClassVar[Mapping[str, int]]
    # The score that declaring spell defence costs. None if Counterspelling is not a pool for the turn.
    spell_defence_cost: ClassVar[int | None]
    permanence_label: ClassVar[str]  # The number of turns after which a permanent spell needs no sustaining.

    @abstractmethod
    def build_limit(self, force: int, reagents: int | None) -> Limit | None:
        """Return the limit of the caster's pool, or None if the edition has no limits."""

    @abstractmethod
    def get_hit_cap(self, force: int) -> int | None:
        """Return the cap that `count_hits` applies, or None if the pool's limit is the only cap."""

    @abstractmethod
    def count_hits(self, dice_result: DiceResult, pool_size: int, force: int) -> int:
        """Return the caster's hits that count."""

    @abstractmethod
    def calculate_drain(self, factors: DrainFactors, force: int, hits: int) -> DamageAmount:
        """Return the drain to resist. `hits` can change its track, but not its value."""

    @abstractmethod
    def get_drain_track(self, force: int, hits: int, magic: int) -> Track:
        """Return the track of `calculate_drain`."""

    @abstractmethod
    def build_profile(self, spell: Spell, force: int, is_astral: bool, rule_set: RuleSet) -> SpellProfile:
        """Return the attack profile of a `spell` that its targets resist."""

    @abstractmethod
    def calculate_reflex_modifiers(self, hits: int, subject: Sheet) -> dict[str, int]:
        """Return the modifiers of Increase Reflexes, by stat."""

    @abstractmethod
    def get_max_attribute_bonus(self, attribute: str, subject: Sheet) -> int:
        """Return the highest bonus that a spell can add to `attribute`."""

    @abstractmethod
    def count_turns_to_permanence(self, force: int, drain_value: int) -> int:
        """Return the Combat Turns for which a permanent spell is sustained, before unused hits."""

    @abstractmethod
    def calculate_odds(self, request: OddsRequest) -> list[ForceOdds]:
        """Return the odds at each Force in `request.drains_by_force`."""

    def list_possible_drains(
        self, factors: DrainFactors, force: int, reagents: int | None = None
    ) -> list[DamageAmount]:
        """Return the distinct drains of a casting without Edge, Stun first."""
        return list(
            dict.fromkeys(self.calculate_drain(factors, force, hits) for hits in (0, reagents or force))
        )

    def calculate_stat_changes(self, spell: Spell, force: int, hits: int, subject: Sheet) -> dict[str, int]:
        """Return the positive modifiers that `spell` gives `subject`, by stat."""
        modifiers = spells.scale_modifiers(spell, hits, subject.edition)
        entry = spells.get_spell_entry(spell, subject.edition)
        attribute = entry.attribute
        if entry.effect is SpellEffect.INCREASE_REFLEXES:
            modifiers = self.calculate_reflex_modifiers(hits, subject)
        elif (
            attribute and subject.has_rating(attribute) and force >= spells.get_minimum_force(spell, subject)
        ):
            modifiers = {attribute: min(hits, self.get_max_attribute_bonus(attribute, subject))}
        return {stat: modifier for stat, modifier in modifiers.items() if modifier > 0}
