"""The `GameDefinition` shared by all games: table commands, plain dice and help."""

from bot.dice.actions import DicePayload, DiceRoll
from bot.dice.views import project_dice_roll
from bot.table.characters import ActiveCharacter, Character, SelectedNpc
from bot.table.claims import Claim
from bot.table.confirmations import Confirmation
from bot.table.encounter_rows import Encounter
from bot.table.game_sessions import GameSession
from bot.table.games import GameSelection
from bot.table.log import LegacyPayload
from bot.table.record_rows import ContactsRow, GearRow, NotesRow
from bot.table.session_tallies import SessionTally
from bot.table.state import TableSetup
from cogs import help
from cogs.dice import commands as dice_commands
from cogs.dice.render import render_dice_roll
from cogs.table import (
    campaigns,
    characters,
    encounters,
    gear,
    gm,
    group_rolls,
    ledger,
    library,
    links,
    log,
    maintenance,
    odds,
    pastes,
    pending_rolls,
    privacy,
    records,
    rolls,
    sessions,
    undo,
)
from cogs.ui import confirmations
from cogs.ui.registry import GameDefinition, Presenter

SHARED = GameDefinition(
    id="shared",
    title="Every game",
    row_types=(
        Character,
        ActiveCharacter,
        SelectedNpc,
        Confirmation,
        GameSelection,
        GameSession,
        SessionTally,
        TableSetup,
        DiceRoll,
        Encounter,
        GearRow,
        ContactsRow,
        NotesRow,
        Claim,
    ),
    payload_types=(LegacyPayload, DicePayload),
    cogs=(
        help.Help,
        characters.Characters,
        log.Log,
        sessions.Sessions,
        odds.Odds,
        privacy.Privacy,
        pending_rolls.PendingRolls,
        library.Library,
        encounters.Encounters,
        campaigns.Campaigns,
        ledger.LedgerCommands,
        dice_commands.Dice,
        gear.GearCommands,
    ),
    client_cogs=(gm.Gm, maintenance.Maintenance),
    subcommands={"character": (records.RecordCommands,)},
    buttons=(
        records.show_records_page,
        records.submit_notes,
        help.show_help_topic,
        rolls.oppose_roll,
        rolls.cancel_roll,
        rolls.view_roll,
        rolls.show_roll_details,
        rolls.reveal_roll,
        rolls.show_change_details,
        rolls.view_tracker,
        confirmations.cancel_confirmation,
        undo.confirm_undo,
        gm.confirm_reset,
        links.restore_link,
        log.show_page,
        sessions.clear_leftovers,
        ledger.show_ledger_page,
        privacy.confirm_data_deletion,
        pending_rolls.show_pending_rolls,
        group_rolls.respond_to_group_roll,
        group_rolls.roll_all_pending,
        library.confirm_replace,
        library.confirm_delete,
        pastes.submit_paste,
        pastes.confirm_stats,
        pastes.edit_stats,
        encounters.start_selected_encounter,
        campaigns.confirm_import,
        campaigns.accept_characters,
    ),
    card_presenters={DiceRoll: Presenter(project_dice_roll, render_dice_roll)},
)
