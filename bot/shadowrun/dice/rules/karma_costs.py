"""A rule set's karma costs and maxima. The rules that use them are in bot/shadowrun/advancement."""

from typing import NamedTuple


class RatingCost(NamedTuple):
    per_rating: int
    first_rating: int | None = None  # The cost of rating 1, if it does not follow the formula.
    base: int = 0

    def compute_step(self, new_rating: int) -> int:
        """Return the cost of raising a rating by 1, to `new_rating`."""
        if new_rating == 1 and self.first_rating is not None:
            return self.first_rating
        return self.base + self.per_rating * new_rating


class KarmaCosts(NamedTuple):
    attribute: RatingCost
    active_skill: RatingCost
    skill_group: RatingCost
    knowledge_skill: RatingCost
    complex_form: RatingCost | None  # None if the edition's complex forms have no rating.
    grade: RatingCost
    specialisation: int
    spell: int
    per_quality_point: int
    max_skill_rating: int  # Also for groups. Aptitude adds 1.
    aptitude_multiplier: int  # For an active skill's rating above `max_skill_rating`.
    # Of an attribute's natural maximum. None if the cap is on the bonus, which advancement does not change.
    augmented_maximum_percent: int | None
    unrated_complex_form: int = 0
    focus_per_force: int | None = None  # None if the bot does not price bonding a focus.
    focus_per_force_by_name: tuple[tuple[str, int], ...] = ()  # The exceptions to `focus_per_force`.


SR4_KARMA_COSTS = KarmaCosts(
    attribute=RatingCost(3),
    active_skill=RatingCost(2, first_rating=4),
    skill_group=RatingCost(5, first_rating=10),
    knowledge_skill=RatingCost(1, first_rating=2),
    complex_form=RatingCost(1, first_rating=2),
    grade=RatingCost(3, base=10),
    specialisation=2,
    spell=5,
    per_quality_point=2,
    max_skill_rating=6,
    aptitude_multiplier=2,
    augmented_maximum_percent=150,
)
SR4A_KARMA_COSTS = SR4_KARMA_COSTS._replace(attribute=RatingCost(5))
SR5_KARMA_COSTS = KarmaCosts(
    attribute=RatingCost(5),
    active_skill=RatingCost(2),
    skill_group=RatingCost(5),
    knowledge_skill=RatingCost(1),
    complex_form=None,
    grade=RatingCost(3, base=10),
    specialisation=7,
    spell=5,
    per_quality_point=2,
    max_skill_rating=12,
    aptitude_multiplier=1,
    augmented_maximum_percent=None,
    unrated_complex_form=4,
    focus_per_force=2,
    focus_per_force_by_name=(("Power focus", 6), ("Weapon focus", 3)),
)
