"""`CharacterModel`: a character's sheet combined with the state that changes during play."""

from collections.abc import Collection
from enum import StrEnum
from functools import cached_property
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules import damage as tracks
from bot.shadowrun.characters.rules.damage import DamageTracks
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.magic import SUSTAINING_MODIFIER, SustainedSpell
from bot.shadowrun.characters.rules.programs import Program
from bot.shadowrun.characters.rules.rigging_rules import RiggingRules
from bot.shadowrun.characters.rules.sheet import MissingStatError, Sheet
from bot.shadowrun.characters.rules.skills import TRADITION_PLACEHOLDER, Stat
from bot.shadowrun.characters.rules.weapons import Ammo, GunState
from bot.shadowrun.dice.rules.edge import EdgePool
from bot.shadowrun.dice.rules.editions import Edition

HOT_SIM_DICE = 2
WOUND_TARGETS = (ModifierTarget.DICE, ModifierTarget.SCORE)
ASTRAL_ATTRIBUTES: dict[str, str] = {
    Stat.BODY: Stat.WILLPOWER,
    Stat.AGILITY: Stat.LOGIC,
    Stat.REACTION: Stat.INTUITION,
    Stat.STRENGTH: Stat.CHARISMA,
}


class Presence(StrEnum):
    """Whether a character is in the physical world, in astral space or in VR."""

    PHYSICAL = "physical"
    ASTRAL = "astral"
    COLD = "cold sim"
    HOT = "hot sim"


class Seat(ValueObject, frozen=True):
    """A character's position in a vehicle."""

    vehicle_id: int
    skill: str = ""  # The driver's vehicle skill. Empty for a passenger.
    uses_ar: bool = False


class CharacterState(ValueObject, frozen=True):
    """The values that change during play. A new character has the defaults."""

    damage: DamageTracks = DamageTracks()
    edge_spent: int = 0
    edge_burnt: int = 0
    # True if the Edge pool is full only because its rating was lowered.
    has_edge_deficit: bool = field(name="edge_owed", default=False)
    effects: tuple[Effect, ...] = ()
    guns: dict[str, GunState] = {}  # By weapon name.
    last_weapon_name: str = field(name="weapon", default="")
    presence: Presence = Presence.PHYSICAL
    sustained_spells: tuple[SustainedSpell, ...] = field(name="sustained", default=())
    services: int = 0  # Services that a spirit owes, or tasks that a sprite owes.
    is_bound: bool = field(name="bound", default=False)
    drone_id: int = field(name="drone", default=0)  # Id of the vehicle that they have jumped into, or 0.
    # Id of the character whose black program prevents them from logging off, or 0.
    jammer_id: int = field(name="jammed", default=0)
    # State of each stowed vehicle, by name.
    stowed_vehicles: dict[str, CharacterState] = field(name="stowed", default={})
    seat: Seat | None = None
    # Ids of the latest rolls whose crash test this vehicle has taken, ascending.
    crash_roll_ids: tuple[int, ...] = ()
    is_remote: bool = False  # Whether this vehicle's owner has taken remote control of it.

    def copy_loadout(self) -> CharacterState:
        """Return the state for a copy, which keeps only each gun's ammunition type, on vehicles too."""
        guns = {
            name: GunState(ammo=gun.ammo) for name, gun in self.guns.items() if gun.ammo is not Ammo.REGULAR
        }
        vehicles = {name: state.copy_loadout() for name, state in self.stowed_vehicles.items()}
        return CharacterState(
            guns=guns, stowed_vehicles={name: state for name, state in vehicles.items() if state.guns}
        )


class CharacterModel(ValueObject, frozen=True, dict=True, gc=True):
    """The input to the rules. Frequently used derived values are cached."""

    sheet: Sheet = Sheet()
    state: CharacterState = CharacterState()
    rigger: CharacterModel | None = None  # The rigger who has jumped into this vehicle.
    vehicle: CharacterModel | None = None  # The vehicle that this rigger has jumped into.
    driver: CharacterModel | None = None  # This vehicle's driver, if they can act and no rigger is in it.
    occupied_vehicle: CharacterModel | None = None  # The vehicle that `state.seat` refers to.
    operator: CharacterModel | None = None  # Who runs this vehicle by remote control, if they can act.
    noise: int = 0  # On the link from this rigger or operator to their vehicle.

    @property
    def controller(self) -> CharacterModel | None:
        return self.rigger or self.operator

    @property
    def rigging_rules(self) -> RiggingRules:
        return RiggingRules.load(self.sheet.edition)

    @property
    def damage(self) -> DamageTracks:
        return self.state.damage

    @cached_property
    def wound_modifier(self) -> int:
        modifier = tracks.compute_wound_modifier(self.sheet, self.damage)
        if modifier and any(
            ModifierTarget.DOUBLE_WOUNDS in effect.modifiers for effect in self.state.effects
        ):
            return 2 * modifier
        return modifier

    @property
    def wound_targets(self) -> tuple[str, ...]:
        """The modifier targets that `wound_modifier` applies to."""
        return self.rigging_rules.damage_modifier_targets if self.sheet.is_vehicle else WOUND_TARGETS

    @cached_property
    def is_conscious(self) -> bool:
        return tracks.is_conscious(self.sheet, self.damage)

    @property
    def is_dead(self) -> bool:
        return tracks.is_dead(self.sheet, self.damage)

    @property
    def edge(self) -> EdgePool | None:
        rating = self.sheet.ratings.get(Stat.EDGE)
        if rating is None:
            return None
        return EdgePool(rating - self.state.edge_spent, rating, self.state.edge_burnt)

    @cached_property
    def effects(self) -> list[Effect]:
        """All active effects: qualities, ware, powers, temporary effects, foci, sustaining, VR and wounds."""
        sheet = self.sheet
        effects = [
            Effect(quality.name, dict.fromkeys(quality.skills, quality.modifier))
            for quality in sheet.qualities
            if quality.modifier
        ]
        if sheet.bonuses.resistance:
            effects.append(Effect("augmentation", {ModifierTarget.RESISTANCE: sheet.bonuses.resistance}))
        effects += (*sheet.effects, *self.state.effects)
        effects += [focus.effect for focus in sheet.foci]
        if sustained_count := sum([spell.has_sustaining_modifier for spell in self.state.sustained_spells]):
            effects.append(Effect("sustaining", {ModifierTarget.DICE: SUSTAINING_MODIFIER * sustained_count}))
        if controller := self.controller:
            effects += self.rigging_rules.list_inherited_effects(controller)
        elif self.state.presence is Presence.HOT:
            effects += self._hot_sim_effects
        if wounds := self.wound_modifier:
            effects.append(Effect("wounds", dict.fromkeys(self.wound_targets, wounds)))
        return effects

    @property
    def effective_sheet(self) -> Sheet:
        """The sheet with effects applied to its ratings. Track sizes still use the stored `sheet`."""
        targets = {
            target for effect in (*self.sheet.effects, *self.state.effects) for target in effect.modifiers
        }
        ratings = {Stat.HARDENED: 0, Stat.REACH: self.sheet.reach, **self.sheet.ratings}
        modified_ratings = {
            name: max(0, ratings[name] + self.sum_modifiers(name)) for name in targets if name in ratings
        }
        if not modified_ratings:
            return self.sheet
        return replace(self.sheet, ratings=self.sheet.ratings | modified_ratings)

    @property
    def can_act(self) -> bool:
        return self.is_conscious and not self.sum_modifiers(ModifierTarget.NO_ACTIONS)

    @property
    def is_astral(self) -> bool:
        return self.state.presence is Presence.ASTRAL

    @property
    def is_astral_or_vr(self) -> bool:
        return self.state.presence is not Presence.PHYSICAL

    @property
    def is_in_vr(self) -> bool:
        return self.state.presence in (Presence.COLD, Presence.HOT)

    @property
    def is_crashed(self) -> bool:
        return tracks.is_crashed(self.sheet, self.damage)

    @property
    def physical_model(self) -> Self:
        return self.with_changes(presence=Presence.PHYSICAL) if self.is_astral_or_vr else self

    @property
    def _hot_sim_effects(self) -> list[Effect]:
        sheet = self.sheet
        effects = [Effect("hot sim", {ModifierTarget.MATRIX: HOT_SIM_DICE})]
        # A living persona gains 1 Response unless it is already at the Resonance cap.
        if sheet.is_technomancer and sheet.find_rating(Stat.RESPONSE) not in (
            None,
            sheet.find_rating(Stat.RESONANCE),
        ):
            effects.append(Effect("VR", {Stat.RESPONSE: 1}))
        return effects

    def has_rating(self, name: str) -> bool:
        """Return whether the sheet has `name`, or an effect grants it, as threading a complex form does."""
        return self.sheet.has_rating(name) or (
            name in Program.__members__.values() and self.sum_modifiers(name) > 0
        )

    def get_base_rating(self, name: str) -> int:
        """Return the rating `name` before effects. Raise `MissingStatError` unless `has_rating(name)`."""
        rating = self.sheet.find_rating(name)
        if rating is None and not self.has_rating(name):
            raise MissingStatError(name)
        return rating or 0

    def get_effective_rating(self, name: str) -> int:
        """Return the rating `name` with effects applied. A missing rating counts as 0."""
        modifier = self.sum_modifiers(name)
        if self.sheet.is_technomancer and (attribute := self.sheet.stat_table.persona_attributes.get(name)):
            modifier += self.sum_modifiers(attribute)
        return max(0, (self.sheet.find_rating(name) or 0) + modifier)

    def resolve_rating_name(self, name: str) -> str:
        """Return the rating to use for `name`, given the character's tradition and astral presence."""
        if name == TRADITION_PLACEHOLDER:
            return self.sheet.drain_attribute
        return ASTRAL_ATTRIBUTES.get(name, name) if self.is_astral else name

    def sum_modifiers(self, target: str) -> int:
        """Return the total of all effects' modifiers to `target`."""
        return sum([effect.modifiers.get(target, 0) for effect in self.effects])

    def find_effect(self, source: str) -> Effect | None:
        return next((effect for effect in self.state.effects if effect.source == source), None)

    def with_effects(self, *new_effects: Effect, removed_sources: Collection[str] = ()) -> Self:
        """Return a copy where `new_effects` replace effects of the same source or `removed_sources`."""
        removed_sources = {*removed_sources, *(effect.source for effect in new_effects)}
        kept_effects = [effect for effect in self.state.effects if effect.source not in removed_sources]
        return self.with_changes(effects=(*kept_effects, *new_effects))

    def advance_turn(self) -> Self:
        """Return a copy with the durations of effects and spells reduced by one combat turn.

        Fire damage becomes due once more.
        """
        effects = tuple(
            replace(effect, due_count=effect.due_count + 1) if effect.fire_damage else effect
            for effect in self.state.effects
        )
        return self.with_changes(
            effects=_decrement_durations(effects),
            sustained_spells=_decrement_durations(self.state.sustained_spells),
        )

    def with_changes(self, **changes: object) -> Self:
        """Return a copy with `changes` applied to `state`."""
        return replace(self, state=replace(self.state, **changes))

    def with_edge(self, edge: EdgePool) -> Self:
        sheet = self.sheet
        if sheet.ratings.get(Stat.EDGE) != edge.rating:
            sheet = sheet.with_rating(Stat.EDGE, edge.rating)
        return replace(self, sheet=sheet).with_changes(
            edge_spent=edge.rating - edge.remaining, edge_burnt=edge.burnt
        )

    def with_sheet(self, sheet: Sheet) -> Self:
        """Return a copy with `sheet`. Only the first Edge rating comes with a full pool."""
        model = replace(self, sheet=sheet)
        previous_edge = self.edge
        if previous_edge is None:
            return model
        rating = sheet.ratings.get(Stat.EDGE)
        edge = previous_edge if rating is None else previous_edge.with_rating(rating)
        was_depleted = bool(self.state.has_edge_deficit or self.state.edge_spent)
        has_deficit = was_depleted and edge.remaining == edge.rating
        return model.with_edge(edge).with_changes(has_edge_deficit=has_deficit)


def _decrement_durations[T: (Effect, SustainedSpell)](items: tuple[T, ...]) -> tuple[T, ...]:
    """Subtract one turn from each timed item in `items`, and drop those that expire."""
    return tuple(
        replace(item, remaining_turns=item.remaining_turns - 1) if item.remaining_turns else item
        for item in items
        if item.remaining_turns != 1
    )


EMPTY_MODELS = {edition: CharacterModel(Sheet(edition=edition)) for edition in Edition}
