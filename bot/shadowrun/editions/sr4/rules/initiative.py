"""Initiative as a rating plus hits, with the number of passes on the sheet."""

from random import Random
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from bot.shadowrun.characters.rules.character_model import CharacterModel, Presence
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.limits import MAX_PASSES
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.dice_results import DiceResult, roll_pool_dice
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.initiative.rules.combatant import Combatant, InitiativeStats
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus, InitiativeRules
from bot.shadowrun.initiative.rules.order import update_combatant
from bot.shadowrun.initiative.rules.stats import get_sheet_initiative, sum_initiative_modifiers

ASTRAL_PASSES = 3
COLD_SIM_PASSES = 2
HOT_SIM_PASSES = 3
MACHINE_PASSES = 3


class InitiativeOverride(NamedTuple):
    initiative: int
    passes: int


class Sr4InitiativeRules(InitiativeRules):
    speed_stat = Stat.PASSES
    max_speed = MAX_PASSES
    pass_cost = 0
    interrupt_costs = MappingProxyType({})
    max_attacks_per_phase = None
    full_defence_label = "full defence"
    delay_modifier = 0
    aim_bonuses = (AimBonus.DIE,)
    morale_loss_percentages = (0, 25, 25, 50, 50)
    surprise_threshold = None
    carried_fields = ("goes_first_next_pass", "is_on_full_defence")
    applies_ratings_immediately = False
    skips_passed_scores = True

    def compute_stats(self, model: CharacterModel, default_initiative: int) -> InitiativeStats:
        sheet = model.sheet
        rating = get_sheet_initiative(sheet, default_initiative)
        edge = sheet.ratings.get(Stat.EDGE, 0)
        reaction = sheet.ratings.get(Stat.REACTION, 0)
        if override := _find_override(model):
            # Physical enhancements do not apply to a character whose mind has left the body.
            has_bonuses = sheet.is_vehicle or sheet.is_software
            return InitiativeStats(
                *override,
                score_modifier=model.sum_modifiers(ModifierTarget.SCORE),
                # A rigger who has jumped in acts through the vehicle's entry in the order.
                can_act=model.can_act and not model.state.drone_id,
                edge=edge,
                reaction=reaction,
                initiative_bonus=model.sum_modifiers(Stat.INITIATIVE) if has_bonuses else 0,
                pass_bonus=model.sum_modifiers(Stat.PASSES) if has_bonuses else 0,
                squad_id=sheet.squad_id,
                vehicle_id=model.state.drone_id,
            )
        if not (model.state.effects or sheet.effects):
            return InitiativeStats(
                initiative=rating,
                passes=sheet.passes,
                score_modifier=model.wound_modifier,
                can_act=model.is_conscious,
                edge=edge,
                reaction=reaction,
                squad_id=sheet.squad_id,
            )
        return InitiativeStats(
            initiative=rating,
            passes=sheet.passes,
            score_modifier=model.sum_modifiers(ModifierTarget.SCORE),
            can_act=model.can_act,
            edge=edge,
            reaction=reaction,
            initiative_bonus=sum_initiative_modifiers(model),
            pass_bonus=model.sum_modifiers(Stat.PASSES),
            squad_id=sheet.squad_id,
        )

    def roll_dice(self, rng: Random, stats: InitiativeStats, edge_rating: int | None) -> DiceResult:
        """Wound modifiers reduce the score, not the pool."""
        return roll_pool_dice(rng, stats.initiative + stats.initiative_bonus, edge_rating)

    def count_missing_dice(self, combatant: Combatant) -> int:
        return 0

    def count_hits(self, combatant: Combatant) -> int:
        return combatant.dice_result.hits

    def has_glitch(self, combatant: Combatant) -> bool:
        return combatant.dice_result.is_glitch

    def compute_score(self, combatant: Combatant) -> int:
        return combatant.effective_initiative + combatant.dice_result.hits + combatant.stats.score_modifier

    def count_passes(self, combatant: Combatant) -> int:
        passes = combatant.base_passes + combatant.stats.pass_bonus
        if combatant.has_critical_glitch:
            passes -= 1
        passes = max(1, min(MAX_PASSES, passes))
        return min(MAX_PASSES, passes + combatant.extra_passes)

    def list_tie_breakers(self, combatant: Combatant) -> tuple[int, ...]:
        stats = combatant.stats
        return not combatant.has_glitch, stats.edge, combatant.effective_initiative, stats.reaction

    def can_act(self, combatant: Combatant) -> bool:
        return combatant.score > 0

    def can_continue_phase(self, combatant: Combatant, pass_number: int) -> bool:
        """Full defence consumes a phase with no used actions."""
        return bool(combatant.used_actions) or not combatant.forfeits_next_action

    def keeps_full_defence(self, combatant: Combatant) -> bool:
        """Acting ends full defence, unless its cost is still to be paid."""
        return combatant.forfeits_next_action

    def declare_full_defence(self, fight: Fight, defender: Combatant) -> Fight:
        """The cost is the held action of `defender`, or else their next action."""
        if fight.is_holding_action(defender):
            return fight.with_combatants(
                replace(defender, held_pass_count=0, has_finished_pass=True, is_on_full_defence=True)
            )
        return fight.with_combatants(replace(defender, forfeits_next_action=True, is_on_full_defence=True))

    def plan_first_action(self, fight: Fight, combatant: Combatant) -> tuple[bool, bool]:
        goes_first = combatant.goes_first_next_pass and any(
            member.passes >= fight.pass_number and member.can_act and not member.forfeits_next_action
            for member in fight.list_squad_members(combatant)
        )
        return goes_first, combatant.goes_first_next_pass and not goes_first

    def apply_surprise(self, combatant: Combatant, evaluation: Evaluation, is_revision: bool) -> Combatant:
        return combatant  # `surprise_hits` is the whole result.

    def is_surprised_by(self, combatant: Combatant, opponent: Combatant | None) -> bool:
        if combatant.surprise_hits is None or opponent is None or opponent.surprise_hits is None:
            return False
        return opponent.surprise_hits > combatant.surprise_hits


def grant_first_action(fight: Fight, combatant: Combatant, rng: Random) -> Fight:
    """Make `combatant` act first. Ruling: once a pass has started, this applies to their next pass."""
    if (
        not fight.has_pass_started
        and fight.has_pending_phase(combatant)
        and not (combatant.goes_first or combatant.forfeits_next_action)
    ):
        return update_combatant(fight, replace(combatant, goes_first=True), rng)
    return fight.with_combatants(replace(combatant, goes_first_next_pass=True))


def _find_override(model: CharacterModel) -> InitiativeOverride | None:
    """Return Initiative and passes in astral space, in VR or for a machine, or else None."""
    if model.is_astral:
        return InitiativeOverride(2 * model.get_effective_rating(Stat.INTUITION), ASTRAL_PASSES)
    if model.rigger:
        return _find_override(model.rigger)
    sheet = model.sheet
    if model.is_in_vr:
        intuition = model.get_effective_rating(Stat.INTUITION)
        response = intuition if sheet.is_technomancer else model.get_effective_rating(Stat.RESPONSE)
        if model.state.presence is Presence.HOT:
            return InitiativeOverride(response + intuition + 1, HOT_SIM_PASSES)
        return InitiativeOverride(response + intuition, COLD_SIM_PASSES)
    if sheet.is_vehicle or sheet.is_software:
        pilot = sheet.ratings.get(Stat.PILOT, model.get_effective_rating(Stat.SYSTEM))
        initiative = sheet.ratings.get(Stat.INITIATIVE, pilot + model.get_effective_rating(Stat.RESPONSE))
        return InitiativeOverride(initiative, sheet.ratings.get(Stat.PASSES, MACHINE_PASSES))
    return None


STRATEGY = Sr4InitiativeRules()
