"""Initiative as a rating plus summed dice, which falls by 10 with each pass."""

from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from bot.core.dice import roll_dice
from bot.shadowrun.characters.rules.character_model import CharacterModel, Presence
from bot.shadowrun.characters.rules.effects import ModifierTarget
from bot.shadowrun.characters.rules.limits import MAX_INITIATIVE_DICE
from bot.shadowrun.characters.rules.sheet import CharacterType
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.dice_results import DiceResult
from bot.shadowrun.dice.rules.dice_rules import EdgeUse
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.dice.rules.evaluation import Evaluation
from bot.shadowrun.initiative.rules.combatant import Combatant, InitiativeStats
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.initiative_rules import AimBonus, InitiativeRules, Interrupt
from bot.shadowrun.initiative.rules.stats import get_sheet_initiative, sum_initiative_modifiers

MACHINE_DICE = 4
SURPRISE_MODIFIER = -10
# Ruling: the rulebook gives both 2 and 3 astral dice. Chummer, and every spirit, has 3.
DICE_BY_PRESENCE = {Presence.ASTRAL: 3, Presence.COLD: 3, Presence.HOT: 4}


class Sr5InitiativeRules(InitiativeRules):
    speed_stat = Stat.INITIATIVE_DICE
    max_speed = MAX_INITIATIVE_DICE
    pass_cost = 10
    interrupt_costs = MappingProxyType({Interrupt.FULL_DEFENCE: 10, Interrupt.INTERCEPT: 5})
    max_attacks_per_phase = 1
    full_defence_label = Interrupt.FULL_DEFENCE
    delay_modifier = -1
    aim_bonuses = (AimBonus.DIE, AimBonus.ACCURACY)
    morale_loss_percentages = ()  # The GM decides morale.
    surprise_threshold = 3
    carried_fields = ("is_surprised", "is_ambusher")
    applies_ratings_immediately = True
    skips_passed_scores = False

    def compute_stats(self, model: CharacterModel, default_initiative: int) -> InitiativeStats:
        controller = model.rigger or model
        initiative, bonus, dice_count = _compute_formula(controller, default_initiative)
        return InitiativeStats(
            initiative,
            score_modifier=model.sum_modifiers(ModifierTarget.SCORE),
            # A rigger who has jumped in acts through the vehicle's entry in the order, and a vehicle
            # under remote control through its operator's. A host acts only through its IC.
            can_act=model.can_act and not (model.state.drone_id or model.operator or model.sheet.is_host),
            edge=controller.sheet.ratings.get(Stat.EDGE, 0),
            reaction=controller.get_effective_rating(Stat.REACTION),
            initiative_bonus=bonus,
            squad_id=model.sheet.squad_id,
            vehicle_id=model.state.drone_id,
            edition=Edition.SR5,
            dice_count=max(1, min(MAX_INITIATIVE_DICE, dice_count)),
            intuition=controller.get_effective_rating(Stat.INTUITION),
        )

    def roll_dice(self, rng: Random, stats: InitiativeStats, edge_rating: int | None) -> DiceResult:
        """Edge spent on the roll is Blitz."""
        if edge_rating is None:
            return DiceResult(roll_dice(rng, stats.dice_count), edition=Edition.SR5)
        return DiceResult(roll_dice(rng, MAX_INITIATIVE_DICE), edge_use=EdgeUse.BEFORE, edition=Edition.SR5)

    def count_missing_dice(self, combatant: Combatant) -> int:
        dice_count = MAX_INITIATIVE_DICE if combatant.dice_result.edge_use else combatant.stats.dice_count
        return dice_count - len(combatant.dice_result.initial_faces) - combatant.dice_count_change

    def count_hits(self, combatant: Combatant) -> None:
        return None

    def has_glitch(self, combatant: Combatant) -> bool:
        return False

    def compute_score(self, combatant: Combatant) -> int:
        stats = combatant.stats
        dice_total = sum(combatant.dice_result.initial_faces) + sum(combatant.dice_changes)
        surprise_modifier = SURPRISE_MODIFIER if combatant.has_failed_surprise else 0
        return (
            stats.initiative + stats.initiative_bonus + dice_total + stats.score_modifier + surprise_modifier
        )

    def count_passes(self, combatant: Combatant) -> int:
        return max(0, -(-combatant.score // self.pass_cost))

    def list_tie_breakers(self, combatant: Combatant) -> tuple[int, ...]:
        return combatant.stats.edge, combatant.stats.reaction, combatant.stats.intuition

    def can_act(self, combatant: Combatant) -> bool:
        return True  # A score of 0 or less leaves no pass, but a delayed action stays valid.

    def can_continue_phase(self, combatant: Combatant, pass_number: int) -> bool:
        """Ruling: a score that falls to 0 costs the current phase only if no action of it was used."""
        if combatant.used_actions or combatant.held_pass_count:
            return True
        return combatant.passes >= pass_number and not combatant.forfeits_next_action

    def keeps_full_defence(self, combatant: Combatant) -> bool:
        return combatant.is_on_full_defence  # It lasts until the turn ends.

    def declare_full_defence(self, fight: Fight, defender: Combatant) -> Fight:
        cost = self.interrupt_costs[Interrupt.FULL_DEFENCE]
        defender = replace(defender, is_on_full_defence=True)
        return fight.with_combatants(defender.with_score_change(Interrupt.FULL_DEFENCE, -cost))

    def plan_first_action(self, fight: Fight, combatant: Combatant) -> tuple[bool, bool]:
        return combatant.goes_first, False  # Seize the Initiative lasts until the turn ends.

    def apply_surprise(self, combatant: Combatant, evaluation: Evaluation, is_revision: bool) -> Combatant:
        has_failed = not evaluation.success
        # A revised failure does not take back a defence that Edge has kept.
        has_kept_defence = is_revision and combatant.has_failed_surprise and not combatant.is_surprised
        return replace(
            combatant,
            has_failed_surprise=has_failed,
            is_surprised=has_failed and not has_kept_defence,
            forfeits_next_action=evaluation.critical_glitch,
        )

    def is_surprised_by(self, combatant: Combatant, opponent: Combatant | None) -> bool:
        return combatant.is_surprised


def _compute_formula(model: CharacterModel, default_initiative: int) -> tuple[int, int, int]:
    """Return the rating, its bonus from effects and the number of dice, for the presence of `model`."""
    sheet = model.sheet
    if model.is_astral_or_vr:
        # Physical enhancements do not apply to a character whose mind has left the body.
        if model.is_astral and sheet.character_type is CharacterType.SPIRIT:
            return 2 * model.get_effective_rating(Stat.MAGIC), 0, DICE_BY_PRESENCE[Presence.ASTRAL]
        attribute = Stat.INTUITION if model.is_astral else Stat.DATA_PROCESSING
        initiative = model.get_effective_rating(attribute) + model.get_effective_rating(Stat.INTUITION)
        return initiative, 0, DICE_BY_PRESENCE[model.state.presence]
    if sheet.is_vehicle or sheet.is_software:
        rating = sheet.ratings.get(Stat.PILOT, sheet.ratings.get(Stat.DEVICE_RATING, 0))
        attribute_rating = model.get_effective_rating(Stat.DATA_PROCESSING) if sheet.is_software else rating
        initiative = sheet.ratings.get(Stat.INITIATIVE, rating + attribute_rating)
        bonus, default_dice_count = model.sum_modifiers(Stat.INITIATIVE), MACHINE_DICE
    else:
        initiative = get_sheet_initiative(sheet, default_initiative)
        bonus, default_dice_count = sum_initiative_modifiers(model), 1
    dice_count = sheet.ratings.get(Stat.INITIATIVE_DICE, default_dice_count)
    return initiative, bonus, dice_count + model.sum_modifiers(Stat.INITIATIVE_DICE)


STRATEGY = Sr5InitiativeRules()
