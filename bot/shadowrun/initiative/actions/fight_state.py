"""Loading, saving and querying a Shadowrun fight."""

from collections.abc import Iterable, Sequence

from msgspec import field
from msgspec.structs import replace

from bot.core.dice import Faces
from bot.core.formatting import format_count
from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.actions.character_models import get_character_model, select_model_rows
from bot.shadowrun.characters.actions.delays import DelayFightRow
from bot.shadowrun.characters.actions.effects import EndedEffect
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.checks.actions.log_payloads import HitsPayload
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import Combatant, InitiativeStats
from bot.shadowrun.initiative.rules.dice_changes import roll_dice_changes
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.initiative_rules import InitiativeRules
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats
from bot.table import fights, rolls
from bot.table.characters import Character
from bot.table.log import DiceGroup, EntrySummary, LuckSample, Outcome, list_face_sum_samples
from bot.table.state import RowSelection, Table
from bot.table.visibility import Participant


class ShadowrunFightRow(DelayFightRow, frozen=True, tag="shadowrun.fight"):
    fight: Fight
    # Effects that expired at the start of this action phase.
    ended_effects: tuple[EndedEffect, ...] = field(name="ended", default=())

    def remove_combatant(self, table: Table, character: Character) -> None:
        fight = load_fight(table)
        if combatant := fight.find_by_id(character.id):
            save_fight(table, initiative.remove_combatant(fight, combatant, table.rng))

    def get_delay_modifier(self, participant: Participant) -> int:
        combatant = find_combatant(self.fight, participant)
        modifier = self.fight.get_delay_modifier(combatant) if combatant else 0
        return modifier if modifier and combatant in self.fight.current_combatants else 0

    def end_effects(self, table: Table) -> None:
        effects.end_combat_effects(table)

    def skip_incapacitated_combatant(self, table: Table) -> None:
        combatants = self.fight.combatants
        if combatants and combatants[0].rules.applies_ratings_immediately and apply_stat_changes(table):
            return
        stored_combatant = self.fight.find_by_id(self.current_combatant_id or 0)
        if not stored_combatant:
            return
        refreshed = _refresh_combatants(table, [stored_combatant])  # Empty if the character was deleted.
        can_act = bool(refreshed) and refreshed[0].can_act
        actor = self.fight.acting_combatant
        if not can_act or (actor and not self.fight.can_continue_phase(actor)):
            save_fight(table, initiative.select_next_combatant(load_fight(table), table.rng))


class InitiativePayload(HitsPayload, frozen=True, tag="shadowrun.initiative"):
    hits: int | None  # None if the dice are summed. `pool_size` is then their number.
    score: int
    is_edge_dice: bool = field(name="edge", default=False)  # Edge dice added after the roll.
    is_subtracted: bool = False  # The dice were lost after the roll.

    is_automatic = True

    @property
    def expression(self) -> str:
        return f"{self.pool_size}d6" if self.hits is None else super().expression

    def list_luck_samples(self) -> Iterable[LuckSample]:
        return list_face_sum_samples(self.dice) if self.hits is None else super().list_luck_samples()

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        # Showing both the score and the hits would reveal an NPC's Initiative.
        result = (
            f"{format_count(self.hits, 'hit')} · score {self.score}"
            if include_details and self.hits is not None
            else f"Score {self.score}"
        )
        if self.is_subtracted and include_details:
            result = f"Dice lost: −{sum(self.dice[0].faces)} · score {self.score}"
        return EntrySummary(
            "Edge: initiative dice" if self.is_edge_dice and include_details else "initiative",
            self.expression,
            result,
            self.dice,
        )


def get_rules(table: Table) -> InitiativeRules:
    return InitiativeRules.load(presets.get_edition(table))


def get_stored_fight(table: Table) -> Fight:
    fight_row = fights.get_fight_row(table)
    assert isinstance(fight_row, ShadowrunFightRow)
    return fight_row.fight


def list_ended_effects(table: Table) -> tuple[EndedEffect, ...]:
    fight_row = table.find_row(ShadowrunFightRow)
    return fight_row.ended_effects if fight_row else ()


def find_fight(table: Table) -> Fight | None:
    return load_fight(table) if table.find_row(ShadowrunFightRow) else None


def find_turn_number(table: Table) -> int | None:
    """Return the current Combat Turn, or None unless a fight has started."""
    fight = find_fight(table)
    return fight.turn_number if fight and fight.has_started else None


def load_fight(table: Table) -> Fight:
    """Return the fight with up-to-date combatant stats, so that wounds change the order immediately."""
    fight = get_stored_fight(table)
    acting_id_stack = tuple(
        [character_id for character_id in fight.acting_id_stack if table.find_row(Character, character_id)]
    )
    return replace(
        fight, combatants=_refresh_combatants(table, fight.combatants), acting_id_stack=acting_id_stack
    )


def _refresh_combatants(table: Table, combatants: Sequence[Combatant]) -> tuple[Combatant, ...]:
    """Return `combatants` with up-to-date stats, omitting deleted characters."""
    default_initiatives = {combatant.id: combatant.initiative for combatant in combatants}
    stats_by_id = table.memoize(
        len(combatants), _compute_stats_by_id, select_model_rows(table), default_initiatives
    )
    refreshed = []
    for combatant in combatants:
        if combatant.id not in stats_by_id:
            continue
        stats, next_turn_stats = stats_by_id[combatant.id]
        if stats == combatant.stats and next_turn_stats == combatant.next_turn_stats:
            refreshed.append(combatant)
        else:
            refreshed.append(replace(combatant, stats=stats, next_turn_stats=next_turn_stats))
    return tuple(refreshed)


def _compute_stats_by_id(
    selection: RowSelection, default_initiatives: dict[int, int]
) -> dict[int, tuple[InitiativeStats, InitiativeStats | None]]:
    table = selection.table
    stats_by_id = {}
    for character_id, default in default_initiatives.items():
        if character := table.find_row(Character, character_id):
            model = get_character_model(table, character.participant)
            stats_by_id[character_id] = table.memoize(character_id, _compute_stats_by_turn, model, default)
    return stats_by_id


def _compute_stats_by_turn(
    model: CharacterModel, default_initiative: int
) -> tuple[InitiativeStats, InitiativeStats | None]:
    """Return the stats for this turn and the next. The second is None if no effect could expire."""
    stats = compute_initiative_stats(model, default_initiative)
    if not model.state.effects:
        return stats, None
    return stats, compute_initiative_stats(model.advance_turn(), default_initiative)


def apply_dice_changes(table: Table, fight: Fight, *, edge: bool = False) -> Fight:
    """Roll and log the Initiative dice that combatants have gained or lost since they rolled."""
    for combatant, faces in roll_dice_changes(fight, table.rng):
        previous = fight.find_by_id(combatant.id)
        is_subtracted = previous is not None and combatant.score < previous.score
        fight = fight.with_combatants(combatant)
        if faces:
            log_initiative_roll(table, fight, combatant, faces, edge=edge, is_subtracted=is_subtracted)
    return fight


def apply_stat_changes(table: Table) -> bool:
    """Update the dice and the acting combatant for the current stats. Return whether either changed."""
    fight = load_fight(table)
    updated_fight = apply_dice_changes(table, fight)
    if fight.acting_id_stack:
        updated_fight = initiative.update_order(updated_fight, table.rng)
    if updated_fight == fight:
        return False
    save_fight(table, updated_fight)
    return True


def save_fight(table: Table, fight: Fight) -> Fight:
    """Store `fight`. If a new turn has begun, advance effect durations and log its Initiative rolls."""
    previous = get_stored_fight(table) if table.find_row(ShadowrunFightRow) else fight
    is_new_turn = fight.turn_number != previous.turn_number
    is_new_phase = (
        is_new_turn
        or fight.pass_number != previous.pass_number
        or fight.acting_id_stack != previous.acting_id_stack
    )
    ended_effects = () if is_new_phase else list_ended_effects(table)
    if is_new_turn:
        ended_effects = effects.advance_effect_durations(table)
        for combatant in fight.initiative_rollers:
            log_initiative_roll(table, fight, combatant, combatant.dice_result.initial_faces)
    combatant_ids = tuple([combatant.id for combatant in fight.combatants if not combatant.has_left])
    # In a squad, prefer the first member who has not used an action.
    current = min(
        fight.current_combatants, key=lambda member: bool(member.used_actions), default=fight.acting_combatant
    )
    fight_row = ShadowrunFightRow(
        fight,
        ended_effects,
        combatant_ids=combatant_ids,
        current_combatant_id=current.id if current else None,
    )
    fights.save_fight_row(table, fight_row, is_new_phase=is_new_phase)
    return fight


def log_initiative_roll(
    table: Table,
    fight: Fight,
    combatant: Combatant,
    faces: Faces,
    *,
    edge: bool = False,
    is_subtracted: bool = False,
) -> None:
    hits = combatant.rules.count_hits(combatant)
    payload = InitiativePayload(
        get_participant(table, combatant),
        (DiceGroup(6, faces),),
        pool_size=len(faces) if hits is None else combatant.effective_initiative,
        hits=hits,
        score=combatant.get_pass_score(fight.pass_number),
        is_edge_dice=edge,
        is_subtracted=is_subtracted,
    )
    rolls.log_dice(table, None, payload)


def get_participant(table: Table, combatant: Combatant) -> Participant:
    character = table.find_row(Character, combatant.id)
    assert character
    return character.participant


def find_combatant(fight: Fight | None, participant: Participant) -> Combatant | None:
    combatant = fight.find_by_id(participant.character_id) if fight and participant.character_id else None
    return combatant if combatant and not combatant.has_left else None
