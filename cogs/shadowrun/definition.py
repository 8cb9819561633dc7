"""Everything that Shadowrun adds to the bot."""

from bot.shadowrun.characters.actions.character_models import GAME_ID, SheetRow, StateRow
from bot.shadowrun.characters.actions.environment import Environment
from bot.shadowrun.characters.rows import InactiveSheetRow, ShadowrunLedger, ShadowrunLedgerPage
from bot.shadowrun.characters.views import project_character_summary
from bot.shadowrun.checks.actions.group_rolls import GroupTest
from bot.shadowrun.checks.actions.log_payloads import GlitchLossPayload, ScatterPayload, TestPayload
from bot.shadowrun.checks.actions.opposed import OpposedTest
from bot.shadowrun.checks.actions.success import SuccessTest
from bot.shadowrun.checks.actions.task_rows import IntervalRoll, Task
from bot.shadowrun.checks.actions.teamwork import TeamworkTest
from bot.shadowrun.checks.views.extended import project_task_summary
from bot.shadowrun.checks.views.pool_tests import (
    project_group_test,
    project_opposed_test,
    project_success_test,
    project_teamwork_test,
)
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.actions.burning import ExtinguishTest
from bot.shadowrun.combat.actions.hazards import Hazard
from bot.shadowrun.combat.actions.healing import FirstAidRoll
from bot.shadowrun.combat.actions.last_attack import LastAttack
from bot.shadowrun.combat.actions.rest import RestRoll
from bot.shadowrun.combat.actions.stabilisation import StabilisationRoll
from bot.shadowrun.combat.actions.toxins import ToxinExposure
from bot.shadowrun.combat.views.attacks import project_attack
from bot.shadowrun.combat.views.burning import project_extinguish_test
from bot.shadowrun.combat.views.environment import project_environment_summary
from bot.shadowrun.combat.views.hazards import project_hazard
from bot.shadowrun.combat.views.healing import project_first_aid, project_rest, project_stabilisation
from bot.shadowrun.combat.views.intervals import project_interval_roll
from bot.shadowrun.combat.views.secondary_damage import project_opposed_action
from bot.shadowrun.combat.views.toxins import project_toxin_exposure
from bot.shadowrun.dice.actions.presets import Preset, get_edition
from bot.shadowrun.dice.views import project_preset
from bot.shadowrun.editions.sr4.actions.modes import JackOutRoll
from bot.shadowrun.editions.sr5.actions.hosts import IcLaunch
from bot.shadowrun.editions.sr5.actions.matrix_rolls import MatrixRoll
from bot.shadowrun.editions.sr5.actions.matrix_state import MatrixState
from bot.shadowrun.editions.sr5.actions.overwatch import OverwatchPayload
from bot.shadowrun.editions.sr5.actions.threading import ComplexFormRoll
from bot.shadowrun.editions.sr5.views.complex_forms import project_complex_form
from bot.shadowrun.editions.sr5.views.matrix_rolls import project_matrix_roll
from bot.shadowrun.initiative.actions.combatants import NPC_SUPPORT
from bot.shadowrun.initiative.actions.fight_state import InitiativePayload, ShadowrunFightRow
from bot.shadowrun.initiative.actions.surprise import SurpriseTest
from bot.shadowrun.initiative.views.surprise import project_surprise_test
from bot.shadowrun.initiative.views.tracker import (
    project_fight,
    project_fight_progress,
)
from bot.shadowrun.magic.actions.casting import LastSpell, SpellAttack, UnresistedSpell
from bot.shadowrun.magic.actions.conjuring import ConjuringRoll
from bot.shadowrun.magic.actions.preparations import PreparationRoll, PreparationsRow
from bot.shadowrun.magic.actions.watchers import WatcherRoll
from bot.shadowrun.magic.views.conjuring import project_conjuring, project_watcher
from bot.shadowrun.magic.views.preparations import project_preparation_roll
from bot.shadowrun.magic.views.spells import project_spell_attack, project_unresisted_spell
from bot.shadowrun.matrix.actions.threading import ThreadingRoll
from bot.shadowrun.matrix.views import project_threading
from bot.shadowrun.powers.actions.holds import EscapeRoll
from bot.shadowrun.powers.actions.power_rolls import PowerRoll
from bot.shadowrun.powers.views import project_power_roll
from bot.shadowrun.sessions.views import SESSION_SUPPORT
from bot.shadowrun.sheets.actions.gear import ShadowrunGearSupport
from bot.shadowrun.vehicles.actions.chases import Chase, ChaseTurn
from bot.shadowrun.vehicles.actions.collisions import Ram
from bot.shadowrun.vehicles.actions.vehicle_tests import VehicleTest
from bot.shadowrun.vehicles.views import project_chase_turn, project_ram, project_vehicle_test
from bot.table.ledger.views import project_ledger_summary
from cogs.shadowrun.advancement import commands as advancement_commands
from cogs.shadowrun.characters import edge, effect_cleanup, effects
from cogs.shadowrun.characters.render import format_character_summary
from cogs.shadowrun.checks import extended, group_rolls, opposed, roll, teamwork
from cogs.shadowrun.checks import odds as checks_odds
from cogs.shadowrun.checks.render.extended import format_task_summary, render_interval_roll
from cogs.shadowrun.checks.render.pool_tests import (
    render_group_test,
    render_opposed_test,
    render_success_test,
    render_teamwork_test,
)
from cogs.shadowrun.combat import attack, damage, defence, environment, healing, toxins
from cogs.shadowrun.combat import form as combat_form
from cogs.shadowrun.combat.render.attacks import render_attack
from cogs.shadowrun.combat.render.burning import render_extinguish_test
from cogs.shadowrun.combat.render.damage import render_hazard
from cogs.shadowrun.combat.render.environment import format_environment_summary
from cogs.shadowrun.combat.render.healing import render_first_aid, render_rest, render_stabilisation
from cogs.shadowrun.combat.render.toxins import render_toxin_exposure
from cogs.shadowrun.dice import emoji, rulesets
from cogs.shadowrun.dice.render import format_preset_summary
from cogs.shadowrun.editions.sr5 import hosts
from cogs.shadowrun.editions.sr5 import matrix as matrix_commands
from cogs.shadowrun.editions.sr5.render.complex_forms import render_complex_form
from cogs.shadowrun.editions.sr5.render.matrix import render_matrix_roll
from cogs.shadowrun.initiative import buttons as initiative_buttons
from cogs.shadowrun.initiative import commands as initiative_commands
from cogs.shadowrun.initiative.render.surprise import render_surprise_test
from cogs.shadowrun.initiative.render.tracker import format_fight_summary, render_fight
from cogs.shadowrun.magic import cast, spirits
from cogs.shadowrun.magic import odds as magic_odds
from cogs.shadowrun.magic.conjuring import choose_spirit_options
from cogs.shadowrun.magic.render.casting import render_spell_attack, render_unresisted_spell
from cogs.shadowrun.magic.render.conjuring import render_conjuring, render_watcher
from cogs.shadowrun.magic.render.preparations import render_preparation_roll
from cogs.shadowrun.matrix import drones, hacking, modes, sprites
from cogs.shadowrun.matrix.render import render_jack_out, render_threading
from cogs.shadowrun.matrix.threading import ThreadingCommands
from cogs.shadowrun.powers import commands as power_commands
from cogs.shadowrun.powers.render import render_escape, render_power_roll
from cogs.shadowrun.sheets import armor as sheets_armor
from cogs.shadowrun.sheets import commands as sheets_commands
from cogs.shadowrun.sheets import entries as sheets_entries
from cogs.shadowrun.sheets import pages as sheets_pages
from cogs.shadowrun.vehicles import commands as vehicle_commands
from cogs.shadowrun.vehicles.render import render_chase_turn, render_ram, render_vehicle_test
from cogs.table.render.ledger import format_ledger_summary
from cogs.ui.registry import GameDefinition, Presenter

SHADOWRUN = GameDefinition(
    id=GAME_ID,
    title="Shadowrun",
    row_types=(
        Preset,
        SheetRow,
        StateRow,
        InactiveSheetRow,
        IntervalRoll,
        Task,
        GroupTest,
        OpposedTest,
        SuccessTest,
        TeamworkTest,
        ShadowrunFightRow,
        SurpriseTest,
        Attack,
        Hazard,
        ToxinExposure,
        ExtinguishTest,
        FirstAidRoll,
        RestRoll,
        StabilisationRoll,
        Environment,
        LastAttack,
        LastSpell,
        SpellAttack,
        UnresistedSpell,
        PreparationRoll,
        PreparationsRow,
        ConjuringRoll,
        WatcherRoll,
        MatrixState,
        MatrixRoll,
        ComplexFormRoll,
        JackOutRoll,
        IcLaunch,
        ThreadingRoll,
        Ram,
        VehicleTest,
        Chase,
        ChaseTurn,
        PowerRoll,
        EscapeRoll,
        ShadowrunLedger,
        ShadowrunLedgerPage,
    ),
    payload_types=(TestPayload, GlitchLossPayload, ScatterPayload, InitiativePayload, OverwatchPayload),
    cogs=(
        edge.Edge,
        effects.Effects,
        roll.RollCommands,
        opposed.OpposedCommands,
        teamwork.TeamworkCommands,
        extended.ExtendedCommands,
        group_rolls.GroupRollCommands,
        initiative_commands.InitiativeCommands,
        attack.Attacks,
        damage.DamageCommands,
        healing.Healing,
        cast.CastCommands,
        power_commands.PowerCommands,
        spirits.SpiritCommands,
        modes.ModeCommands,
        hosts.HostCommands,
        hacking.HackingCommands,
        ThreadingCommands,
        matrix_commands.MatrixCommands,
        sprites.SpriteCommands,
        drones.DroneCommands,
        vehicle_commands.VehicleCommands,
    ),
    client_cogs=(emoji.Emoji,),
    subcommands={
        "gm": (rulesets.Rules, environment.EnvironmentCommands),
        "odds": (checks_odds.OddsCommands, magic_odds.CastOddsCommands),
        "character": (
            sheets_commands.SheetCommands,
            sheets_entries.EntryCommands,
            advancement_commands.AdvancementCommands,
        ),
    },
    buttons=(
        edge.confirm_burn,
        effects.drop_spell,
        roll.spend_edge,
        roll.show_edge_menu,
        opposed.roll_opposition_with_edge,
        teamwork.roll_for_helper,
        teamwork.roll_for_leader,
        extended.roll_next_interval,
        effect_cleanup.clear_effects,
        initiative_buttons.join_fight,
        initiative_buttons.start_fight,
        initiative_buttons.advance_fight,
        initiative_buttons.delay_action,
        initiative_buttons.use_held_action,
        initiative_buttons.mark_action_used,
        initiative_buttons.take_aim,
        initiative_buttons.stand_up,
        attack.reload_from_button,
        combat_form.open_attack_form,
        combat_form.repeat_attack,
        defence.defend_against_attack,
        defence.resist_attack_damage,
        defence.resolve_attack,
        defence.extinguish_fire,
        toxins.resist_toxin,
        cast.open_cast_form,
        cast.roll_counterspell,
        cast.activate_preparation,
        cast.set_tradition,
        power_commands.open_power_form,
        power_commands.resolve_power,
        power_commands.escape_hold,
        matrix_commands.open_matrix_form,
        matrix_commands.resolve_matrix_roll,
        matrix_commands.set_running_silent,
        matrix_commands.set_noise_and_grid,
        matrix_commands.roll_overwatch_interval,
        matrix_commands.show_checked_score,
        power_commands.escape_attack_hold,
        choose_spirit_options,
        vehicle_commands.roll_crash_test,
        vehicle_commands.crash_vehicle,
        vehicle_commands.set_chase_range,
        sheets_pages.show_sheet_page,
        sheets_pages.roll_skill,
        hosts.launch_ic,
        hosts.swap_deck_attributes,
        sheets_armor.wear_armor,
        sheets_armor.apply_encumbrance,
        advancement_commands.confirm_advancement,
    ),
    gear_support=ShadowrunGearSupport(),
    npc_support=NPC_SUPPORT,
    session_support=SESSION_SUPPORT,
    get_edition_id=get_edition,
    ledger_type=ShadowrunLedger,
    paste_handler=sheets_commands.paste_sheet,
    card_presenters={
        IntervalRoll: Presenter(project_interval_roll, render_interval_roll),
        Attack: Presenter(project_attack, render_attack),
        ExtinguishTest: Presenter(project_extinguish_test, render_extinguish_test),
        ToxinExposure: Presenter(project_toxin_exposure, render_toxin_exposure),
        Hazard: Presenter(project_hazard, render_hazard),
        FirstAidRoll: Presenter(project_first_aid, render_first_aid),
        StabilisationRoll: Presenter(project_stabilisation, render_stabilisation),
        RestRoll: Presenter(project_rest, render_rest),
        SpellAttack: Presenter(project_spell_attack, render_spell_attack),
        PreparationRoll: Presenter(project_preparation_roll, render_preparation_roll),
        UnresistedSpell: Presenter(project_unresisted_spell, render_unresisted_spell),
        ConjuringRoll: Presenter(project_conjuring, render_conjuring),
        WatcherRoll: Presenter(project_watcher, render_watcher),
        PowerRoll: Presenter(project_power_roll, render_power_roll),
        EscapeRoll: Presenter(project_opposed_action, render_escape),
        ComplexFormRoll: Presenter(project_complex_form, render_complex_form),
        MatrixRoll: Presenter(project_matrix_roll, render_matrix_roll),
        JackOutRoll: Presenter(project_opposed_action, render_jack_out),
        ThreadingRoll: Presenter(project_threading, render_threading),
        Ram: Presenter(project_ram, render_ram),
        VehicleTest: Presenter(project_vehicle_test, render_vehicle_test),
        ChaseTurn: Presenter(project_chase_turn, render_chase_turn),
        SurpriseTest: Presenter(project_surprise_test, render_surprise_test),
        SuccessTest: Presenter(project_success_test, render_success_test),
        OpposedTest: Presenter(project_opposed_test, render_opposed_test),
        TeamworkTest: Presenter(project_teamwork_test, render_teamwork_test),
        GroupTest: Presenter(project_group_test, render_group_test),
    },
    summary_presenters={
        Task: Presenter(project_task_summary, format_task_summary),
        Environment: Presenter(project_environment_summary, format_environment_summary),
        Preset: Presenter(project_preset, format_preset_summary),
        SheetRow: Presenter(project_character_summary, format_character_summary),
        StateRow: Presenter(project_character_summary, format_character_summary),
        ShadowrunFightRow: Presenter(project_fight_progress, format_fight_summary),
        ShadowrunLedger: Presenter(project_ledger_summary, format_ledger_summary),
    },
    tracker_presenters={ShadowrunFightRow: Presenter(project_fight, render_fight)},
)
