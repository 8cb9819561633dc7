"""Adding combatants to a fight, and the GM's corrections to them."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import character_models, stat_input
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.edge import spend_point_for_dice
from bot.shadowrun.characters.rules.effects import MANUAL_INITIATIVE_SOURCE, Effect
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import fight_state
from bot.shadowrun.initiative.rules import order as initiative
from bot.shadowrun.initiative.rules.combatant import Combatant
from bot.shadowrun.initiative.rules.fight import Fight
from bot.shadowrun.initiative.rules.stats import compute_initiative_stats
from bot.table import character_lifecycle, character_search, characters, fights, records, rolls
from bot.table.characters import Character
from bot.table.fight_row import FightRow, get_fight_channel_id
from bot.table.introductions import introduce_character
from bot.table.npc_batches import BatchOptions, create_npc_batch, index_numbered_npcs
from bot.table.npc_support import NpcSupport
from bot.table.permissions import require_gm
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_SQUAD_SIZE = 25
_OPTION_NAMES = {Stat.PASSES: "passes", Stat.INITIATIVE_DICE: "dice"}


class CombatantOptions(NamedTuple):
    """The command options that set a combatant's stats."""

    initiative: int | None = None
    passes: int | None = None
    stats: str = ""
    dice: int | None = None

    @property
    def speed_ratings(self) -> dict[Stat, int]:
        ratings = {Stat.PASSES: self.passes, Stat.INITIATIVE_DICE: self.dice}
        return {stat: value for stat, value in ratings.items() if value is not None}

    def validate_edition(self, table: Table) -> None:
        """Raise `UserError` if `passes` or `dice` is given and the table's edition lacks that rating."""
        speed_stat = fight_state.get_rules(table).speed_stat
        for stat in self.speed_ratings.keys() - {speed_stat}:
            raise UserError(
                f"The {_OPTION_NAMES[stat]} option is not part of {presets.get_edition(table).book_name}. "
                f"/init join and /init add take {_OPTION_NAMES[speed_stat]} instead."
            )

    def apply_ratings(self, sheet: Sheet) -> Sheet:
        """Return `sheet` with `initiative`, `passes` and `dice` as its ratings."""
        for stat, value in ((Stat.INITIATIVE, self.initiative), *self.speed_ratings.items()):
            if value is not None:
                sheet = sheet.with_rating(stat, value)
        return sheet


def join_fight(
    table: Table, name: str | None, options: CombatantOptions, edge: bool
) -> tuple[Participant, bool]:
    """Return the participant who joined, and whether they rolled. Rejoining in a turn never rerolls."""
    options.validate_edition(table)
    character = character_lifecycle.ensure_acting_character(table, name)
    _apply_options(table, character.participant, options)
    has_rolled = add_combatant(table, character, edge)
    return characters.get_by_participant(table, character.participant).participant, has_rolled


def add_owned_characters(table: Table, owner: Participant) -> None:
    """Add the characters that `owner` owns to the owner's fight. Bound ones must be added explicitly."""
    if owner.character_id not in fights.list_combatant_ids(table):
        return
    for character in characters.get_owned_characters(table, owner):
        is_bound = get_character_model(table, character.participant).state.is_bound
        if not is_bound and not fight_state.get_stored_fight(table).find_by_id(character.id):
            add_combatant(table, character, edge=False)


def add_npcs(
    table: Table, name: str, options: CombatantOptions, batch_options: BatchOptions
) -> tuple[list[Participant], bool, str]:
    """Add the character `name`, a new or ready NPC, or numbered copies.

    Return them, whether all rolled, and the `stats` of the ready NPC if one was used.
    """
    options.validate_edition(table)
    has_own_stats = bool(options.stats or options.initiative)
    npcs, template, is_batch, ready_stats = create_npc_batch(
        table, NPC_SUPPORT, name, batch_options, has_own_stats=has_own_stats
    )
    if is_batch:
        is_squad = batch_options.squad
        if is_squad is None:
            is_squad = bool(template and get_character_model(table, template.participant).sheet.squad_id)
        _set_batch_sheets(table, npcs, options, is_squad)
    else:
        _apply_options(table, npcs[0].participant, options)
    rolled_flags = [add_combatant(table, npc, edge=False) for npc in npcs]
    participants = [characters.get_by_participant(table, npc.participant).participant for npc in npcs]
    return participants, all(rolled_flags), ready_stats


def _validate_batch(table: Table, template: Participant, npc_count: int, is_squad: bool) -> None:
    _validate_squad_size(npc_count, is_squad)
    if not compute_initiative_stats(get_character_model(table, template)).initiative:
        raise UserError(
            f"{template.name} has no Shadowrun sheet with Initiative (Reaction + Intuition). "
            "/character set adds it to a sheet."
        )


def _validate_squad_size(npc_count: int, is_squad: bool) -> None:
    if is_squad and npc_count > MAX_SQUAD_SIZE:
        raise UserError(f"A squad has {MAX_SQUAD_SIZE} grunts at most. Add the rest as another.")


def _add_batch_to_fight(table: Table, npcs: list[Character], is_squad: bool) -> None:
    _set_batch_sheets(table, npcs, CombatantOptions(), is_squad)
    for npc in npcs:
        add_combatant(table, npc, edge=False)


NPC_SUPPORT = NpcSupport(
    stat_input.get_ready_stats, stat_input.set_stats, _validate_batch, _add_batch_to_fight
)


def _set_batch_sheets(table: Table, npcs: list[Character], options: CombatantOptions, is_squad: bool) -> None:
    """Give all `npcs` the first one's sheet, with `options` applied."""
    _validate_squad_size(len(npcs), is_squad)
    sheet = stat_input.set_stats(table, npcs[0].participant, options.stats).after.sheet
    sheet = options.apply_ratings(sheet)
    sheet = replace(sheet, squad_id=npcs[0].id if is_squad else 0)
    for npc in npcs:
        character_models.set_sheet(table, npc.participant, sheet)
        records.set_notes(table, npc.participant, records.get_note_lines(table, npcs[0].participant))


def resolve_fight_members(table: Table, name: str | None) -> list[Character]:
    """Return the combatant or the whole squad called `name`, which the invoking user must control."""
    if not name:
        if vehicle := _find_vehicle_in_fight(table):
            return [vehicle]
    elif table.is_gm and (
        character_search.find_batch(table, name) or not character_search.find_by_name(table, name)
    ):
        grunts = [npc for npc in index_numbered_npcs(table, name).values() if fights.is_combatant(table, npc)]
        squad_ids = {get_character_model(table, grunt.participant).sheet.squad_id for grunt in grunts}
        if len(squad_ids) == 1 and all(squad_ids):
            return grunts
        if any(squad_ids):
            raise UserError(
                f"{name} stands for more than one squad here. Name one grunt, such as {grunts[0].name}."
            )
    return [fights.get_controlled_combatant(table, name)]


def _find_vehicle_in_fight(table: Table) -> Character | None:
    """Return the vehicle that the active character has jumped into, if only the vehicle is a combatant."""
    rigger = characters.find_active_character(table)
    if not rigger or fights.is_combatant(table, rigger):
        return None
    vehicle = table.find_row(Character, get_character_model(table, rigger.participant).state.drone_id)
    return vehicle if vehicle and fights.is_combatant(table, vehicle) else None


def list_squad_in_fight(table: Table, participant: Participant) -> list[Participant]:
    """Return the squad members of `participant` who are in the fight, or else `participant` alone.

    Hidden members are omitted unless `participant` is hidden too.
    """
    fight_row = table.find_row(FightRow)
    combatant_ids = fight_row.combatant_ids if fight_row else ()
    members = [
        member
        for member in character_models.list_squad_members(table, participant)
        if member.character_id in combatant_ids and (participant.is_unseen or not member.is_unseen)
    ]
    return members or [participant]


def get_controlled_combatant(table: Table, name: str | None) -> tuple[Fight, Combatant, Character]:
    """Return the fight, and the combatant and character `name`, whom the invoking user must control."""
    character, fight = resolve_fight_members(table, name)[0], fight_state.load_fight(table)
    combatant = fight.find_by_id(character.id)
    assert combatant
    return fight, combatant, character


def correct_combatant(
    table: Table, name: str, score: int | None, passes: int | None, hidden: bool | None
) -> Character:
    """Correct the combatant `name`. `score` lasts for this turn; `passes` is also saved to the sheet."""
    require_gm(table, "correct the initiative order")
    CombatantOptions(passes=passes).validate_edition(table)
    if score is None and passes is None:
        if hidden is None:
            raise UserError("Give at least one of the options score, passes and hidden.")
        return _set_squad_hidden(table, _resolve_visibility_target(table, name), hidden)
    fight, combatant, character = get_controlled_combatant(table, name)
    if score is not None:
        score_change = score - combatant.get_pass_score(fight.pass_number)
        combatant = replace(combatant, score_correction=combatant.score_correction + score_change)
    if passes is not None:
        # Offset the pass that a critical glitch subtracts.
        base_passes = passes + 1 if combatant.has_critical_glitch else passes
        combatant = replace(combatant, base_passes=base_passes, extra_passes=0)
        sheet = get_character_model(table, character.participant).sheet
        sheet = CombatantOptions(passes=passes).apply_ratings(sheet)
        character_models.set_sheet(table, character.participant, sheet)
    fight_state.save_fight(table, initiative.update_combatant(fight, combatant, table.rng))
    return _set_squad_hidden(table, character, hidden)


def _resolve_visibility_target(table: Table, name: str) -> Character:
    """Return the character `name` to hide or reveal, which does not require a fight."""
    character = (
        None if character_search.find_batch(table, name) else character_search.find_by_name(table, name)
    )
    if character:
        return character
    if fights.list_combatant_ids(table):
        return resolve_fight_members(table, name)[0]
    return character_search.select_character(table, name)


def _set_squad_hidden(table: Table, character: Character, hidden: bool | None) -> Character:
    """Set `hidden` on every member of the squad of `character`, and return the updated character."""
    participant = characters.record_npc_selection(table, character).participant
    for member in character_models.list_squad_members(table, participant):
        character_lifecycle.set_hidden(table, characters.get_by_participant(table, member), hidden)
    return characters.get_by_participant(table, character.participant)


def _apply_options(table: Table, participant: Participant, options: CombatantOptions) -> None:
    """Write `options` to the sheet of `participant`.

    If the sheet has Reaction and Intuition, the ratings in `options` become an effect for this fight only.
    """
    if not any(options):
        return
    sheet = get_character_model(table, participant).sheet
    model = stat_input.set_stats(table, participant, options.stats).after
    if not {Stat.REACTION, Stat.INTUITION} <= sheet.ratings.keys():
        character_models.set_sheet(table, participant, options.apply_ratings(model.sheet))
        return
    previous_effect = model.find_effect(MANUAL_INITIATIVE_SOURCE)
    modifiers = dict(previous_effect.modifiers) if previous_effect else {}
    if options.initiative:
        modifiers[Stat.INITIATIVE] = options.initiative - model.sheet.initiative
    for stat, value in options.speed_ratings.items():
        modifiers[stat] = value - model.sheet.ratings.get(stat, 1)
    modifiers = {target: delta for target, delta in modifiers.items() if delta}
    effects = [Effect(MANUAL_INITIATIVE_SOURCE, modifiers)] if modifiers else []
    model = model.with_effects(*effects, removed_sources=[MANUAL_INITIATIVE_SOURCE])
    character_models.save_model(table, participant, model)


def add_combatant(table: Table, character: Character, edge: bool) -> bool:
    """Add `character` to the fight, creating it if needed. Return False if they keep this turn's roll."""
    fights.validate_can_join(table, character)
    fight = fight_state.find_fight(table) or Fight()
    participant = introduce_character(table, character, get_fight_channel_id(table)).participant
    if existing_combatant := fight.find_by_id(character.id):
        if edge:
            raise UserError(
                f"{participant.name} has already rolled for this turn. /init edge spends Edge on that roll."
            )
        fight_state.save_fight(table, fight.with_combatants(replace(existing_combatant, has_left=False)))
        if existing_combatant.rules.applies_ratings_immediately:
            fight_state.apply_stat_changes(table)
        return False
    stats = compute_initiative_stats(get_character_model(table, participant))
    if not stats.initiative:
        raise UserError(
            f"I need {participant.name}'s Initiative (Reaction + Intuition). Use the initiative option."
        )
    rolls.close_rolls(table, character.id)
    if edge and stats.dice_count >= fight_state.get_rules(table).max_speed:
        raise UserError(f"{participant.name} already rolls the most Initiative dice, so Edge would add none.")
    edge_rating = spend_point_for_dice(table, participant) if edge else None
    combatant = initiative.roll_initiative(character.id, stats, table.rng, edge_rating, fight.combatants)
    # Dice shared with a squad or a rigger are already in the log.
    if combatant in replace(fight, combatants=(*fight.combatants, combatant)).initiative_rollers:
        faces = combatant.dice_result.initial_faces + combatant.dice_result.additional_faces
        fight_state.log_initiative_roll(table, fight, combatant, faces)
    fight_state.save_fight(table, initiative.add_combatant(fight, combatant, table.rng))
    add_owned_characters(table, participant)
    return True
