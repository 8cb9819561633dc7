"""The effects, healing and thresholds of powers."""

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageTracks
from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.powers import PowerDuration, PowerEntry
from bot.shadowrun.characters.rules.skills import Stat

ESCAPE = "Escape"  # Offered with the powers of a character whom a power holds.


def build_power_effect(entry: PowerEntry, magic: int, net_hits: int, target: CharacterModel) -> Effect:
    """Return the effect of `entry` on `target`, who is paralysed if it lowers an attribute to 0."""
    modifiers = {name: max(-MAX_RATING, dice * net_hits) for name, dice in entry.modifiers_per_hit.items()}
    turns = {
        PowerDuration.NET_HITS: net_hits,
        PowerDuration.MAGIC: magic,
        PowerDuration.MAGIC_AND_NET_HITS: magic + net_hits,
    }.get(entry.duration)
    unaffected_target = target.with_effects(removed_sources=[entry.condition])
    if any(
        target.has_rating(name) and unaffected_target.get_effective_rating(name) + modifiers[name] <= 0
        for name in (Stat.AGILITY, Stat.REACTION)
        if name in modifiers
    ):
        modifiers |= {ModifierTarget.NO_DEFENCE: 1, ModifierTarget.NO_ACTIONS: 1}
        turns = turns and turns * entry.paralysis_duration_factor
    return Effect(entry.condition, modifiers, turns)


def select_stronger_effect(previous: Effect | None, current: Effect | None) -> Effect | None:
    """Ruling: a power does not stack with itself. The larger modifiers apply, then the longer duration."""
    return max(
        filter(None, (current, previous)),
        key=lambda effect: (sum(map(abs, effect.modifiers.values())), effect.remaining_turns or 0),
        default=None,
    )


def regenerate_boxes(damage: DamageTracks, box_count: int) -> DamageTracks:
    """Heal `box_count` boxes, Physical first. Physical drain is magical, so it stays."""
    physical_boxes = min(box_count, damage.physical - damage.drain_boxes)
    stun = max(0, damage.stun - (box_count - physical_boxes))
    return replace(damage, physical=damage.physical - physical_boxes, stun=stun)


def compute_threshold(entry: PowerEntry, kilometres: int, is_object: bool) -> int:
    return entry.threshold + entry.threshold_per_kilometre * kilometres + entry.object_threshold * is_object
