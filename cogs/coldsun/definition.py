"""The `GameDefinition` of Cold Sun."""

from bot.coldsun.actions.checks import Check, CheckPayload, LastAttack
from bot.coldsun.actions.contests import Contest, ContestPayload
from bot.coldsun.actions.effects import EffectsRow
from bot.coldsun.actions.gear import ColdSunGearSupport
from bot.coldsun.actions.group_rolls import GroupCheck
from bot.coldsun.actions.rounds import NPC_SUPPORT, InitiativePayload, RoundFightRow
from bot.coldsun.actions.sheets import LostPointsRow, SheetRow
from bot.coldsun.rows import ColdSunLedger, ColdSunLedgerPage
from bot.coldsun.views.checks import project_check, project_group_check
from bot.coldsun.views.contests import project_contest
from bot.coldsun.views.fights import project_fight, project_fight_summary
from bot.coldsun.views.sessions import SESSION_SUPPORT
from bot.coldsun.views.sheets import project_effects_summary, project_health_summary
from bot.table.ledger.views import project_ledger_summary
from cogs.coldsun import check, contest, effects, fights, files, group_rolls, odds, pastes, sheets, weapons
from cogs.coldsun.render.checks import render_check_card, render_group_check_card
from cogs.coldsun.render.contests import render_contest_card
from cogs.coldsun.render.effects import summarize_effects
from cogs.coldsun.render.fights import render_fight, summarize_fight
from cogs.coldsun.render.sheets import summarize_health
from cogs.table.render.ledger import format_ledger_summary
from cogs.ui.registry import GameDefinition, Presenter

COLD_SUN = GameDefinition(
    id="coldsun",
    title="Cold Sun",
    row_types=(
        LastAttack,
        Check,
        Contest,
        GroupCheck,
        RoundFightRow,
        SheetRow,
        LostPointsRow,
        EffectsRow,
        ColdSunLedger,
        ColdSunLedgerPage,
    ),
    payload_types=(CheckPayload, ContestPayload, InitiativePayload),
    cogs=(check.Checks, contest.Contests),
    subcommands={"odds": (odds.Odds,)},
    buttons=(
        fights.join_fight,
        fights.advance_from_tracker,
        fights.delay_from_tracker,
        fights.handle_attack_button,
    ),
    variants=(
        sheets.create_character,
        sheets.set_stats,
        sheets.remove_entry,
        sheets.show_sheet,
        sheets.list_characters,
        files.import_character,
        files.export_character,
        sheets.apply_damage,
        sheets.heal_damage,
        sheets.rest_characters,
        effects.add_effect,
        effects.remove_effect,
        weapons.set_weapon,
        weapons.attack_target,
        fights.delay_turn,
        fights.join_initiative,
        fights.add_npcs,
        fights.start_fight,
        fights.advance_turn,
        fights.show_tracker,
        fights.remove_combatant,
        fights.adjust_combatant,
        fights.end_fight,
        group_rolls.begin_group_roll,
    ),
    npc_support=NPC_SUPPORT,
    session_support=SESSION_SUPPORT,
    gear_support=ColdSunGearSupport(),
    ledger_type=ColdSunLedger,
    paste_handler=pastes.paste_sheet,
    card_presenters={
        Check: Presenter(project_check, render_check_card),
        Contest: Presenter(project_contest, render_contest_card),
        GroupCheck: Presenter(project_group_check, render_group_check_card),
    },
    summary_presenters={
        SheetRow: Presenter(project_health_summary, summarize_health),
        LostPointsRow: Presenter(project_health_summary, summarize_health),
        EffectsRow: Presenter(project_effects_summary, summarize_effects),
        RoundFightRow: Presenter(project_fight_summary, summarize_fight),
        ColdSunLedger: Presenter(project_ledger_summary, format_ledger_summary),
    },
    tracker_presenters={RoundFightRow: Presenter(project_fight, render_fight)},
)
