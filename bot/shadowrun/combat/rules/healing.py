"""Rules for first aid and natural healing."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.core.value import ValueObject
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageTracks, HealingMethod, Track, heal_boxes, is_bleeding
from bot.shadowrun.characters.rules.pools import Pool, PoolPurpose, PoolSpec, Term, build_pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.editions import Edition

FIRST_AID = "First Aid"
FIRST_AID_THRESHOLD = 2  # Each hit above the threshold heals one box.
AWAKENED_PATIENT_MODIFIER = -2
STABILISATION_THRESHOLD = 3
RETRY_MODIFIER = -2  # For each earlier attempt to stabilise.
NIGHT_SECONDS = 8 * 3600
DAY_SECONDS = 24 * 3600


class RestTest(NamedTuple):
    attributes: tuple[str, str]
    interval_seconds: int


REST_TESTS = {
    Track.STUN: RestTest((Stat.BODY, Stat.WILLPOWER), 3600),
    Track.PHYSICAL: RestTest((Stat.BODY, Stat.BODY), DAY_SECONDS),
}


class MedkitUse(StrEnum):
    FULL = "full"
    LIMIT_ONLY = "limit only"
    ABSENT = "absent"


class TreatmentCondition(ValueObject, frozen=True):
    dice: int = 0
    is_location: bool = False  # A treatment has at most one location.
    medkit: MedkitUse = MedkitUse.FULL
    halves_healing: bool = False


class HealingRules(ValueObject, frozen=True):
    conditions: dict[str, TreatmentCondition]
    conditions_hint: str
    # The name of the penalty for a patient who has a rating in the stat.
    patient_terms_by_stat: dict[Stat, str]
    edge_per_night: int
    time_limit_note: str = ""
    medkit_replaces_skill: bool = False  # For a medic with no First Aid.


@cache
def load_healing_rules(edition: Edition) -> HealingRules:
    return msgspec.convert(edition.read_toml("healing"), HealingRules)


def get_substitute_rating(medic: CharacterModel, conditions: Mapping[str, TreatmentCondition]) -> int:
    """Return the medkit's rating if it replaces the First Aid skill that `medic` lacks, or else 0."""
    sheet = medic.sheet
    if sheet.get_skill(FIRST_AID).rating or not load_healing_rules(sheet.edition).medkit_replaces_skill:
        return 0
    is_absent = any(condition.medkit is MedkitUse.ABSENT for condition in conditions.values())
    return 0 if is_absent else sheet.ratings.get(Stat.MEDKIT, 0)


def build_first_aid_pool(
    medic: CharacterModel, patient: CharacterModel, conditions: Mapping[str, TreatmentCondition]
) -> Pool:
    """Return the pool to heal or stabilise `patient`. The medkit adds to its dice and to any limit."""
    medkit_uses = {condition.medkit for condition in conditions.values()}
    medkit_rating = 0 if MedkitUse.ABSENT in medkit_uses else medic.sheet.ratings.get(Stat.MEDKIT, 0)
    terms = (
        Term("medkit", 0 if MedkitUse.LIMIT_ONLY in medkit_uses else medkit_rating),
        *_list_patient_terms(patient),
        *(Term(name, condition.dice) for name, condition in conditions.items()),
    )
    modifiers = tuple(term for term in terms if term.dice)
    pool = build_pool(medic, PoolSpec(FIRST_AID, modifiers=modifiers), PoolPurpose.TEST)
    if get_substitute_rating(medic, conditions):
        pool = replace(
            pool, terms=tuple(term for term in pool.terms if term.name != f"defaulting on {FIRST_AID}")
        )
    if pool.limit and pool.limit.max_hits:
        return replace(pool, limit=pool.limit._replace(max_hits=pool.limit.max_hits + medkit_rating))
    return pool


def _list_patient_terms(patient: CharacterModel) -> list[Term]:
    ratings = patient.sheet.ratings
    terms_by_stat = load_healing_rules(patient.sheet.edition).patient_terms_by_stat
    terms = [
        Term(name, AWAKENED_PATIENT_MODIFIER) for stat, name in terms_by_stat.items() if ratings.get(stat)
    ]
    terms.append(Term("lost Essence", -(ratings.get(Stat.ESSENCE_LOST, 0) // 2)))
    if is_bleeding(patient.sheet, patient.damage):
        terms.append(Term("earlier attempts", RETRY_MODIFIER * patient.damage.stabilisation_attempts))
    return terms


def scale_healed_boxes(boxes: int, is_halved: bool) -> int:
    return (boxes + 1) // 2 if is_halved else boxes


def compute_regained_edge(model: CharacterModel, seconds: float) -> int:
    """Return the Edge that a rest of `seconds` restores. Ruling: a rest begins with its first night."""
    night_count = int((seconds + DAY_SECONDS - NIGHT_SECONDS) // DAY_SECONDS)
    points = night_count * load_healing_rules(model.sheet.edition).edge_per_night
    return min(points, model.state.edge_spent) if model.edge else 0


def build_rest_pool(model: CharacterModel, track: Track) -> Pool:
    """Return the natural healing pool for `track`. Ruling: wound modifiers do not apply."""
    return build_pool(
        model.physical_model, PoolSpec(attributes=REST_TESTS[track].attributes), PoolPurpose.ENDURANCE
    )


def count_treatable_boxes(damage: DamageTracks, healing_method: HealingMethod) -> int:
    """Return the boxes that `healing_method` can heal. Magic heals neither Stun nor drain."""
    if healing_method is HealingMethod.MAGIC:
        return damage.physical - damage.drain_boxes
    return damage.physical + damage.stun


def heal_physical_then_stun(damage: DamageTracks, boxes: int, healing_method: HealingMethod) -> DamageTracks:
    """Return `damage` with `boxes` healed. Ruling: first aid heals Physical before Stun."""
    physical_boxes = min(boxes, damage.physical)
    damage = heal_boxes(damage, physical_boxes, Track.PHYSICAL, healing_method)
    return heal_boxes(damage, boxes - physical_boxes, Track.STUN, healing_method)
