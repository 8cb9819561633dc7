"""What differs between spirits and sprites, which share the conjuring rules."""

from collections.abc import Callable
from typing import NamedTuple

from bot.shadowrun.characters.actions.pools import translate_missing_stat
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, build_pool
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import ATTRIBUTE_TESTS, FADING, Stat
from bot.shadowrun.checks.actions.log_payloads import SubrollRole
from bot.shadowrun.magic.actions import cast_plans
from bot.shadowrun.magic.formatting import CONJURING_LABELS, ConjuringLabels
from bot.shadowrun.magic.rules import casting
from bot.shadowrun.magic.rules.conjuring import ConjuringAction
from bot.table.visibility import Participant


class ConjuringType(NamedTuple):
    character_type: CharacterType
    attribute: Stat
    skills: dict[ConjuringAction, str]
    verbs: dict[ConjuringAction, str]
    drain_role: SubrollRole
    get_rating: Callable[[CharacterModel], int]  # Returns the conjurer's Magic or Resonance.
    build_drain_pool: Callable[[Participant, CharacterModel], Pool]

    @property
    def labels(self) -> ConjuringLabels:
        return CONJURING_LABELS[self.character_type]


def build_fading_pool(participant: Participant, model: CharacterModel) -> Pool:
    pool_spec = PoolSpec(attributes=ATTRIBUTE_TESTS[FADING], modifier_targets=(FADING,))
    with translate_missing_stat(participant):
        return build_pool(model, pool_spec, PoolPurpose.ENDURANCE)


SPIRIT_CONJURING = ConjuringType(
    character_type=CharacterType.SPIRIT,
    attribute=Stat.MAGIC,
    skills={
        ConjuringAction.SUMMON: "Summoning",
        ConjuringAction.BIND: "Binding",
        ConjuringAction.BANISH: "Banishing",
    },
    verbs={action: action.value for action in ConjuringAction},
    drain_role=SubrollRole.DRAIN,
    get_rating=casting.get_casting_magic,
    build_drain_pool=cast_plans.build_caster_drain_pool,
)
SPRITE_CONJURING = ConjuringType(
    character_type=CharacterType.SPRITE,
    attribute=Stat.RESONANCE,
    skills={
        ConjuringAction.SUMMON: "Compiling",
        ConjuringAction.BIND: "Registering",
        ConjuringAction.BANISH: "Decompiling",
    },
    verbs={
        ConjuringAction.SUMMON: "compile",
        ConjuringAction.BIND: "register",
        ConjuringAction.BANISH: "decompile",
    },
    drain_role=SubrollRole.FADING,
    get_rating=lambda model: model.get_effective_rating(Stat.RESONANCE),
    build_drain_pool=build_fading_pool,
)
CONJURING_TYPES = {
    conjuring_type.character_type: conjuring_type for conjuring_type in (SPIRIT_CONJURING, SPRITE_CONJURING)
}
