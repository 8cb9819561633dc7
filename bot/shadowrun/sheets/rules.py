"""The dice pools of the skills on a sheet, and its limits."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limit_rules import LimitRules
from bot.shadowrun.characters.rules.pools import PoolPurpose, PoolSpec, UntrainedSkillError, build_pool
from bot.shadowrun.characters.rules.sheet import MissingStatError, Sheet, Skill
from bot.shadowrun.dice.rules.editions import EditionStrategy
from bot.shadowrun.dice.rules.limits import LimitType


def compute_inherent_limits(model: CharacterModel) -> dict[LimitType, int]:
    """Return the Physical, Mental and Social limits, omitting any that the edition or the sheet lacks."""
    rules = LimitRules.load(model.sheet.edition)
    limit_types = (LimitType.PHYSICAL, LimitType.MENTAL, LimitType.SOCIAL)
    limits = {limit_type: rules.compute_limit(model, limit_type) for limit_type in limit_types}
    return {limit_type: limit.max_hits for limit_type, limit in limits.items() if limit and limit.max_hits}


def calculate_skill_pools(
    model: CharacterModel, is_knowledge: bool, start: int = 0, end: int | None = None
) -> dict[str, int]:
    """Return the pool size of each trained skill from index `start` to `end`, omitting unrollable ones."""
    return {
        name: pool_size
        for name, _, pool_size in islice(iter_skill_pools(model, is_knowledge), start, end)
        if pool_size is not None
    }


def iter_skill_pools(model: CharacterModel, is_knowledge: bool) -> Iterator[tuple[str, Skill, int | None]]:
    for name in model.sheet.trained_skills:
        skill = model.sheet.get_skill(name)
        if skill.is_knowledge == is_knowledge:
            try:
                yield name, skill, build_pool(model, PoolSpec(name), PoolPurpose.TEST).size
            except MissingStatError, UntrainedSkillError:
                yield name, skill, None


class SheetMenu(NamedTuple):
    route_name: str  # Its handler receives the character's id.
    placeholder: str
    options: dict[str, str]  # Labels by value.


class SheetMenuRules(EditionStrategy):
    module_name = "rules.sheet_menus"

    @abstractmethod
    def list_menus(self, sheet: Sheet) -> list[SheetMenu]:
        """Return the edition's own menus for the summary of `sheet`."""
