"""The dice of one test, and the effects of Edge on them."""

from random import Random

from msgspec import field
from msgspec.structs import replace

from bot.core.dice import Faces, RandomSource, ReplaySource, roll_dice
from bot.core.value import ValueObject
from bot.shadowrun.dice.rules.dice_rules import DiceRules, EdgeUse, Glitch
from bot.shadowrun.dice.rules.editions import DEFAULT_EDITION, Edition

DICE_PER_BOUGHT_HIT = 4
LIMIT_REMOVING_EDGE_USES = (EdgeUse.BEFORE, EdgeUse.DICE, EdgeUse.LONG_SHOT)


def count_hits(faces: Faces) -> int:
    return faces.count(5) + faces.count(6)


def get_glitch_faces(rushed: bool) -> Faces:
    return (1, 2) if rushed else (1,)


def apply_limit(hits: int, limit: int | None, edge_use: EdgeUse | None) -> int:
    """Return the `hits` that count under `limit`, which a use of Edge that adds dice removes."""
    return hits if limit is None or edge_use in LIMIT_REMOVING_EDGE_USES else min(hits, limit)


class DiceResult(ValueObject, frozen=True):
    """All faces rolled for one test."""

    initial_faces: Faces = field(name="first", default=())
    # Rerolled misses, Edge dice and exploded sixes.
    additional_faces: Faces = field(name="later", default=())
    edge_use: EdgeUse | None = field(name="edge", default=None)
    bought_hits: int | None = field(name="bought", default=None)
    rushed: bool = False
    removed_dice: tuple[Faces, ...] = field(name="spare", default=())  # Dice removed by an amendment.
    limit: int | None = None
    edition: Edition = DEFAULT_EDITION

    @property
    def rules(self) -> DiceRules:
        return DiceRules.load(self.edition)

    @property
    def rolled_hits(self) -> int:
        """All hits, including those above the limit."""
        if self.bought_hits is not None:
            return self.bought_hits
        return count_hits(self.initial_faces + self.additional_faces)

    @property
    def hits(self) -> int:
        """The hits that count."""
        return apply_limit(self.rolled_hits, self.limit, self.edge_use)

    @property
    def dropped_hits(self) -> int:
        """The hits above the limit."""
        return 0 if self.limit is None else self.rolled_hits - self.hits

    @property
    def glitch(self) -> Glitch:
        """Ruling: only `initial_faces` determine a glitch. `additional_faces` only add hits."""
        faces, rules = self.initial_faces, self.rules
        if sum(map(faces.count, get_glitch_faces(self.rushed))) < rules.compute_min_glitch_ones(len(faces)):
            return Glitch.NONE
        return rules.resolve_glitch(self.edge_use, count_hits(faces))

    @property
    def is_glitch(self) -> bool:
        """To evaluate a test, use `glitch`, which also says whether Edge has fixed its severity."""
        return self.glitch is not Glitch.NONE

    @property
    def can_use_edge(self) -> bool:
        """A test allows one point of Edge, or none if its hits were bought."""
        return self.edge_use is None and self.bought_hits is None

    @property
    def available_edge_uses(self) -> list[EdgeUse]:
        """The uses of Edge that are still legal for this result."""
        if not self.can_use_edge:
            return []
        if not self.initial_faces:
            return [EdgeUse.LONG_SHOT]
        can_gain_hits = self.hits < apply_limit(len(self.initial_faces), self.limit, EdgeUse.REROLL)
        uses = [EdgeUse.REROLL, EdgeUse.DICE] if can_gain_hits else [EdgeUse.DICE]
        return [*uses, EdgeUse.NEGATE] if self.is_glitch else uses


def plan_edge_before_roll(pool: int, edge_rating: int, edition: Edition) -> tuple[EdgeUse, int]:
    """Return the use that applies when Edge is spent before rolling `pool`, and the number of dice."""
    if pool <= 0 and DiceRules.load(edition).has_long_shot:
        return EdgeUse.LONG_SHOT, edge_rating
    return EdgeUse.BEFORE, max(0, pool + edge_rating)


def roll_pool_dice(
    rng: Random,
    pool: int,
    edge: int | None = None,
    *,
    rushed: bool = False,
    limit: int | None = None,
    edition: Edition = DEFAULT_EDITION,
) -> DiceResult:
    """Roll `pool` dice. `edge` is the Edge rating if Edge is spent before the roll."""
    if edge is None:
        return DiceResult(roll_dice(rng, pool), rushed=rushed, limit=limit, edition=edition)
    edge_use, dice_count = plan_edge_before_roll(pool, edge, edition)
    initial_faces = roll_dice(rng, dice_count)
    additional_faces = _explode_sixes(rng, initial_faces) if edge_use is EdgeUse.BEFORE else ()
    return DiceResult(initial_faces, additional_faces, edge_use, rushed=rushed, limit=limit, edition=edition)


def buy_hits(pool: int, limit: int | None = None, edition: Edition = DEFAULT_EDITION) -> DiceResult:
    return DiceResult(bought_hits=max(0, pool) // DICE_PER_BOUGHT_HIT, limit=limit, edition=edition)


def apply_edge_use(
    rng: Random, dice_result: DiceResult, edge_use: EdgeUse, edge_rating: int, pool: int = 0
) -> DiceResult:
    """Apply `edge_use`, which must be in `dice_result.available_edge_uses`.

    `pool` matters only if no dice were rolled, when it may be negative.
    """
    additional_faces: Faces = ()
    match edge_use:
        case EdgeUse.LONG_SHOT:
            rushed, limit, edition = dice_result.rushed, dice_result.limit, dice_result.edition
            return roll_pool_dice(rng, pool, edge_rating, rushed=rushed, limit=limit, edition=edition)
        case EdgeUse.REROLL:
            additional_faces = roll_dice(rng, len(dice_result.initial_faces) - dice_result.rolled_hits)
        case EdgeUse.DICE:
            additional_faces = roll_dice(rng, edge_rating)
            additional_faces += _explode_sixes(rng, additional_faces)
    return replace(dice_result, additional_faces=additional_faces, edge_use=edge_use)


def count_edge_hits(dice_result: DiceResult, pool: int) -> int:
    """Count the hits on the dice that Edge added to `pool`. An exploded six counts as the same die."""
    if dice_result.edge_use in (None, EdgeUse.DICE):
        return count_hits(dice_result.additional_faces)
    return sum(map(count_hits, _group_faces_by_die(dice_result)[max(0, pool) :]))


def resize_dice_result(
    rng: Random, dice_result: DiceResult, pool: int, change: int
) -> tuple[DiceResult, Faces]:
    """Return `dice_result` resized from `pool` to `pool + change` dice, and the newly rolled faces.

    Shrinking moves the pool's last dice to `removed_dice`. Growing restores those before rolling new dice, so
    resizing never acts as a reroll.
    """
    if dice_result.bought_hits is not None:
        return buy_hits(pool + change, dice_result.limit, dice_result.edition), ()
    original_dice = _group_faces_by_die(dice_result)
    previous_size, new_size = max(0, pool), max(0, pool + change)
    pool_dice = [*original_dice[:previous_size], *dice_result.removed_dice]
    new_faces = roll_dice(rng, new_size - len(pool_dice))
    pool_dice += [(face,) for face in new_faces]
    kept_dice, rerolled_faces = _reroll_for_edge(pool_dice[:new_size], dice_result.edge_use, rng)
    dice = kept_dice + original_dice[previous_size:]  # Edge dice follow the pool's dice.
    if dice_result.edge_use is EdgeUse.DICE:
        additional_faces = dice_result.additional_faces
    else:
        additional_faces = _flatten_rerolled_faces(dice)
    resized_result = replace(
        dice_result,
        initial_faces=tuple(die[0] for die in dice),
        additional_faces=additional_faces,
        removed_dice=tuple(pool_dice[new_size:]),
    )
    return resized_result, new_faces + rerolled_faces


def _flatten_rerolled_faces(dice: list[Faces]) -> Faces:
    """Return the faces after each die's first, in roll order: all second faces, then all third faces."""
    max_face_count = max(map(len, dice), default=0)
    return tuple(die[index] for index in range(1, max_face_count) for die in dice if index < len(die))


def _group_faces_by_die(dice_result: DiceResult) -> list[Faces]:
    """Return one tuple per initial die: its first face, followed by its rerolls."""
    initial_dice: list[Faces] = [(face,) for face in dice_result.initial_faces]
    dice, _ = _reroll_for_edge(initial_dice, dice_result.edge_use, ReplaySource(dice_result.additional_faces))
    return dice


def _reroll_for_edge(
    dice: list[Faces], edge_use: EdgeUse | None, rng: RandomSource
) -> tuple[list[Faces], Faces]:
    """Reroll the `dice` that `edge_use` applies to. Return the extended dice and the new faces."""

    def needs_reroll(die: Faces) -> bool:
        if edge_use is EdgeUse.BEFORE:
            return die[-1] == 6
        return edge_use is EdgeUse.REROLL and len(die) == 1 and not count_hits(die)

    new_faces: Faces = ()
    while faces := roll_dice(rng, sum(map(needs_reroll, dice))):
        new_faces += faces
        face_iterator = iter(faces)
        dice = [(*die, next(face_iterator)) if needs_reroll(die) else die for die in dice]
    return dice, new_faces


def _explode_sixes(rng: Random, faces: Faces) -> Faces:
    """Roll another die for each six, without limit (the Rule of Six). Return the new faces."""
    additional_faces: Faces = ()
    while faces := roll_dice(rng, faces.count(6)):
        additional_faces += faces
    return additional_faces
