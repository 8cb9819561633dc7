"""A Cold Sun fight: joining, initiative order, turns and rounds."""

from msgspec import field
from msgspec.structs import replace

from bot.coldsun.actions import effects, sheets
from bot.coldsun.actions.sheets import get_health, get_sheet
from bot.coldsun.rules import rounds
from bot.coldsun.rules.checks import CHECK_DICE_COUNT
from bot.coldsun.rules.effects import INITIATIVE_SCOPE, select_modifiers
from bot.coldsun.rules.modifiers import sum_modifiers
from bot.coldsun.rules.rounds import InitiativeEntry
from bot.core.dice import roll_dice
from bot.core.errors import UserError
from bot.core.formatting import format_signed
from bot.table import character_access, character_lifecycle, characters, fights, rolls
from bot.table.characters import Character
from bot.table.fight_row import FightRow, get_fight_channel_id, get_fight_viewer
from bot.table.introductions import introduce_character
from bot.table.log import DiceGroup, EntrySummary, LogPayload, Outcome
from bot.table.npc_batches import BatchOptions, create_npc_batch
from bot.table.npc_support import NpcSupport, load_ready_stats
from bot.table.permissions import require_control, require_gm, require_gm_if_any
from bot.table.state import Table
from bot.table.visibility import Participant


class RoundFightRow(FightRow, frozen=True, tag="coldsun.fight"):
    initiative_entries: tuple[InitiativeEntry, ...] = field(name="places", default=())  # In join order.
    round: int = 0  # 0 until the fight starts.

    def find_entry(self, character_id: int) -> InitiativeEntry | None:
        return next((entry for entry in self.initiative_entries if entry.character_id == character_id), None)

    def remove_combatant(self, table: Table, character: Character) -> None:
        fight = _update_entry(self, character.id, has_left=True)
        if self.current_combatant_id == character.id:
            fight = _select_next_combatant(table, fight)
        _save_fight_row(table, fight)

    def end_effects(self, table: Table) -> None:
        if self.round:
            effects.end_timed_effects(table)

    def skip_incapacitated_combatant(self, table: Table) -> None:
        current_id = self.current_combatant_id
        if current_id and current_id not in _get_eligible_ids(table, self):
            _save_fight_row(table, _select_next_combatant(table, self))


class InitiativePayload(LogPayload, frozen=True, tag="coldsun.initiative"):
    modifier: int
    score: int
    is_tiebreaker: bool = field(name="tie", default=False)

    is_automatic = True

    def build_summary(self, outcome: Outcome | None, include_details: bool) -> EntrySummary:
        return EntrySummary(
            "initiative",
            format_signed(self.modifier),
            "A tie" if self.is_tiebreaker else f"Score {self.score}",
            self.dice,
        )


def get_fight_row(table: Table) -> RoundFightRow:
    fight = fights.get_fight_row(table)
    assert isinstance(fight, RoundFightRow)
    return fight


def join_fight(table: Table, name: str | None, modifier: int | None) -> tuple[Participant, bool]:
    """Add a character to the fight. Return its participant and whether it rolled initiative."""
    character = character_lifecycle.ensure_acting_character(table, name)
    has_rolled = _add_combatant(table, character, modifier)
    return characters.get_by_participant(table, character.participant).participant, has_rolled


def add_npcs(
    table: Table, name: str, modifier: int | None, stats: str, batch: BatchOptions
) -> tuple[list[Participant], str]:
    """Add NPCs to the fight. Return them, and the `stats` of the ready NPC if one was used."""
    has_own_stats = bool(stats) or modifier is not None
    npcs, _, _, ready_stats = create_npc_batch(table, NPC_SUPPORT, name, batch, has_own_stats=has_own_stats)
    for character in npcs:
        sheets.set_stats(table, character.participant, stats)
        _add_combatant(table, character, modifier)
    return [characters.get_by_id(table, npc.id).participant for npc in npcs], ready_stats


def _validate_batch(table: Table, template: Participant, npc_count: int, is_squad: bool) -> None:
    if is_squad:
        raise UserError(f"Cold Sun has no squads, so {template.name} cannot be one.")
    if not sheets.has_sheet(table, template):
        raise UserError(f"{template.name} has no Cold Sun sheet. /character set makes one.")


def _add_batch_to_fight(table: Table, npcs: list[Character], is_squad: bool) -> None:
    for npc in npcs:
        _add_combatant(table, npc, None)


NPC_SUPPORT = NpcSupport(
    lambda table: load_ready_stats("bot.coldsun"), sheets.set_stats, _validate_batch, _add_batch_to_fight
)


def start_fight(table: Table) -> None:
    """Begin round 1, or create an empty fight for characters to join if none exists."""
    require_gm_if_any(table, "start a fight")
    fight = table.find_row(RoundFightRow)
    if not fight:
        _save_fight_row(table, RoundFightRow())
    elif fight.round:
        raise UserError("This fight has already started. /init next moves it on, and /init end ends it.")
    elif not fight.combatant_ids:
        raise UserError("Nobody has joined yet. Use /init join, or /init add for NPCs.")
    else:
        _save_fight_row(table, _select_next_combatant(table, replace(fight, round=1)))


def advance_turn(table: Table) -> None:
    fight = get_fight_row(table)
    if not fight.round:
        start_fight(table)
        return
    fights.require_turn(table)
    fight = _update_entry(fight, fight.current_combatant_id or 0, has_acted=True)
    _save_fight_row(table, _select_next_combatant(table, fight))


def delay_turn(table: Table) -> Participant:
    """Move the current combatant below the next one, and return it."""
    fight = get_fight_row(table)
    combatant = fights.find_current_combatant(table)
    if not combatant:
        raise UserError("Nobody is acting. /init next moves the fight on.")
    require_control(table, combatant.participant)
    entry, next_entry = fight.find_entry(combatant.id), find_delay_entry(table, fight)
    if not (entry and next_entry):
        raise UserError("Nobody in sight is left to act in this round. Act now, or press Next.")
    fight = _update_entry(fight, combatant.id, correction=rounds.delay_entry(entry, next_entry).correction)
    _save_fight_row(table, _select_next_combatant(table, _resolve_and_record_ties(table, fight)))
    return combatant.participant


def find_delay_entry(table: Table, fight: RoundFightRow) -> InitiativeEntry | None:
    """Return the entry that a delay would yield to. Hidden ones are skipped, as their scores are secret."""
    visible_ids = {
        character_id
        for character_id in _get_eligible_ids(table, fight) - {fight.current_combatant_id}
        if get_fight_viewer(table).can_see_character(characters.get_by_id(table, character_id).participant)
    }
    return rounds.find_next_entry(fight.initiative_entries, visible_ids)


def end_fight(table: Table) -> int:
    require_gm_if_any(table, "end a fight")
    fight = get_fight_row(table)
    character_lifecycle.end_fight(table)
    fight.end_effects(table)
    return fight.round


def adjust_combatant(table: Table, name: str, score: int | None, hidden: bool | None) -> Character:
    require_gm(table, "correct the initiative order")
    if score is None and hidden is None:
        raise UserError("Give the score option, the hidden option or both.")
    if score is None:
        character = character_access.get_actor(table, name)
    else:
        character = fights.get_controlled_combatant(table, name)
        fight = get_fight_row(table)
        if entry := fight.find_entry(character.id):
            fight = _update_entry(fight, character.id, correction=entry.correction + score - entry.score)
            _save_fight_row(table, _resolve_and_record_ties(table, fight))
    return character_lifecycle.set_hidden(table, character, hidden)


def _add_combatant(table: Table, character: Character, modifier: int | None) -> bool:
    """Add `character` to the fight, and return whether it rolled: a returning character keeps its roll.

    On a first join, `modifier` is saved to a sheet that has no initiative modifier.
    """
    fights.validate_can_join(table, character)
    introduce_character(table, character, get_fight_channel_id(table))
    fight = table.find_row(RoundFightRow) or RoundFightRow()
    if fight.find_entry(character.id):
        fight = _update_entry(fight, character.id, has_left=False)
        _save_fight_row(table, _skip_missed_turn(fight, character.id))
        return False
    sheet = get_sheet(table, character.participant)
    if modifier is None:
        modifier = sheet.initiative or 0
    elif sheet.initiative is None:
        sheets.save_sheet(table, character.participant, replace(sheet, initiative=modifier))
    modifier += sum_modifiers(
        select_modifiers(effects.get_effects(table, character.participant), INITIATIVE_SCOPE)
    )
    entry = InitiativeEntry(character.id, modifier, (roll_dice(table.rng, CHECK_DICE_COUNT),))
    _record_initiative_roll(table, entry, 0)
    fight = replace(fight, initiative_entries=(*fight.initiative_entries, entry))
    fight = _resolve_and_record_ties(table, fight)
    _save_fight_row(table, _skip_missed_turn(fight, character.id))
    return True


def _skip_missed_turn(fight: RoundFightRow, character_id: int) -> RoundFightRow:
    """Mark `character_id` as having acted if it ranks above the current combatant."""
    ordered_ids = [entry.character_id for entry in rounds.sort_by_initiative(fight.initiative_entries)]
    later_ids = ordered_ids[ordered_ids.index(character_id) + 1 :]
    if fight.current_combatant_id in later_ids:
        return _update_entry(fight, character_id, has_acted=True)
    return fight


def _resolve_and_record_ties(table: Table, fight: RoundFightRow) -> RoundFightRow:
    """Drop the entries of deleted characters, then roll and log tiebreakers."""
    previous_entries = [
        entry for entry in fight.initiative_entries if table.find_row(Character, entry.character_id)
    ]
    entries = rounds.resolve_ties(previous_entries, table.rng)
    player_entries = [entry for entry in entries if not _get_participant(table, entry).is_npc]
    for previous, current in zip(previous_entries, entries, strict=True):
        for roll_index in range(len(previous.rolled_faces), len(current.rolled_faces)):
            # Only ties between players are public. Others would reveal an NPC's modifier or a hidden NPC.
            tied_rank = current.rank[: roll_index + 1]
            tied_players = [entry for entry in player_entries if entry.rank[: roll_index + 1] == tied_rank]
            is_public = current in tied_players and len(tied_players) >= 2
            _record_initiative_roll(table, current, roll_index, is_secret=not is_public)
    return replace(fight, initiative_entries=entries)


def _select_next_combatant(table: Table, fight: RoundFightRow) -> RoundFightRow:
    """Set the current combatant, starting a new round if every eligible combatant has acted."""
    eligible_ids = _get_eligible_ids(table, fight)
    if eligible_ids and not rounds.find_next_entry(fight.initiative_entries, eligible_ids):
        entries = tuple(replace(entry, has_acted=False) for entry in fight.initiative_entries)
        fight = replace(fight, round=fight.round + 1, initiative_entries=entries)
    next_entry = rounds.find_next_entry(fight.initiative_entries, eligible_ids)
    return replace(fight, current_combatant_id=next_entry.character_id if next_entry else None)


def _get_eligible_ids(table: Table, fight: RoundFightRow) -> set[int]:
    """Return the ids of the combatants that exist, have not left and are not down."""
    eligible_ids = set()
    for entry in fight.initiative_entries:
        if entry.has_left:
            continue
        character = table.find_row(Character, entry.character_id)
        if character and not get_health(table, character.participant).is_down:
            eligible_ids.add(character.id)
    return eligible_ids


def _update_entry(fight: RoundFightRow, character_id: int, **changes: object) -> RoundFightRow:
    entries = tuple(
        replace(entry, **changes) if entry.character_id == character_id else entry
        for entry in fight.initiative_entries
    )
    return replace(fight, initiative_entries=entries)


def _save_fight_row(table: Table, fight: RoundFightRow) -> None:
    previous = table.find_row(RoundFightRow) or fight
    combatant_ids = tuple(entry.character_id for entry in fight.initiative_entries if not entry.has_left)
    if fight.round > previous.round > 0:
        effects.advance_effect_durations(table)
    is_new_turn = fight.round != previous.round or fight.current_combatant_id != previous.current_combatant_id
    fights.save_fight_row(table, replace(fight, combatant_ids=combatant_ids), is_new_phase=is_new_turn)


def _record_initiative_roll(
    table: Table, entry: InitiativeEntry, roll_index: int, is_secret: bool = False
) -> None:
    participant = _get_participant(table, entry)
    if is_secret:
        participant = replace(participant, hidden=True)
    dice = (DiceGroup(6, entry.rolled_faces[roll_index]),)
    payload = InitiativePayload(participant, dice, entry.modifier, entry.score, is_tiebreaker=roll_index > 0)
    rolls.log_dice(table, None, payload)


def _get_participant(table: Table, entry: InitiativeEntry) -> Participant:
    character = table.find_row(Character, entry.character_id)
    assert character
    return character.participant
