"""/init: the initiative order."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.limits import MAX_INITIATIVE_DICE, MAX_RATING
from bot.shadowrun.characters.views import project_ended_effects
from bot.shadowrun.initiative.actions import combatants, interrupts, surprise, turns
from bot.shadowrun.initiative.actions.combatants import CombatantOptions
from bot.shadowrun.initiative.actions.edge import get_edge_actions, spend_initiative_edge
from bot.shadowrun.initiative.rules.initiative_rules import Interrupt
from bot.shadowrun.initiative.views.notices import list_squad_names
from bot.shadowrun.initiative.views.tracker import has_gm_only_details
from bot.table import fights
from bot.table.npc_batches import BatchOptions
from bot.table.state import Table
from cogs.shadowrun.characters.effect_cleanup import build_cleanup_reply
from cogs.shadowrun.initiative.render.notices import (
    format_edge_notice,
    format_interrupt_notice,
    render_fight_end,
)
from cogs.shadowrun.initiative.replies import render_delay_reply, render_join_reply
from cogs.shadowrun.options import PassesOption, StatsOption
from cogs.ui import roll_replies
from cogs.ui.commands import command
from cogs.ui.fights import (
    CombatantOption,
    HiddenOption,
    InitiativeScoreOption,
    NpcCountOption,
    SquadOption,
    format_join_notice,
    format_ready_npc,
    render_correction_reply,
)
from cogs.ui.group_cards import format_squad_name
from cogs.ui.library import NpcNameOption
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Response
from cogs.ui.options import (
    ActingCharacterOption,
    AutocompleteChoiceOption,
    BooleanOption,
    HintedTextOption,
    IntegerOption,
    Suggestion,
    TextOption,
    build_list_suggester,
    filter_matching_names,
)
from cogs.ui.tracker import build_tracker_reply, render_gm_tracker, render_tracker

InitiativeOption = Annotated[
    int,
    IntegerOption("Initiative, if the sheet does not have it", 1, MAX_RATING, registered_minimum=-MAX_RATING),
]
DiceOption = Annotated[
    int, IntegerOption("Fifth edition: Initiative dice, such as 2 for 9 + 2d6", 1, MAX_INITIATIVE_DICE)
]
_suggest_combatant_groups = build_list_suggester(
    lambda table: ["NPCs", "players", *fights.index_visible_combatants(table)]
)


def _suggest_edge_uses(table: Table, query: str, namespace: app_commands.Namespace) -> list[Suggestion]:
    hints_by_use = get_edge_actions(table).hints_by_use
    return [(f"{use} · {hints_by_use[use]}", use) for use in filter_matching_names(query, hints_by_use)]


class InitiativeCommands(commands.GroupCog, name="init", description="The initiative order"):
    @command
    def join(
        self,
        table: Table,
        initiative: InitiativeOption | None = None,
        passes: PassesOption | None = None,
        dice: DiceOption | None = None,
        edge: Annotated[bool, BooleanOption("Spend Edge on this roll")] = False,
        character: ActingCharacterOption | None = None,
    ) -> Response:
        """Roll Initiative and join the fight"""
        options = CombatantOptions(initiative, passes, dice=dice)
        participant, has_rolled = combatants.join_fight(table, character, options, edge)
        return render_join_reply(table, participant, has_rolled)

    @command
    def add(
        self,
        table: Table,
        name: NpcNameOption,
        initiative: InitiativeOption | None = None,
        passes: PassesOption | None = None,
        dice: DiceOption | None = None,
        stats: StatsOption = "",
        count: NpcCountOption = 1,
        hidden: HiddenOption | None = None,
        squad: SquadOption | None = None,
    ) -> Response:
        """GM: add NPCs to the fight"""
        participants, has_rolled, ready_stats = combatants.add_npcs(
            table, name, CombatantOptions(initiative, passes, stats, dice), BatchOptions(count, hidden, squad)
        )
        if not has_rolled:
            return render_join_reply(table, participants[0], has_rolled)
        notice = format_join_notice(participants)
        return build_tracker_reply(table, participants[0], notice, gm_notices=format_ready_npc(ready_stats))

    @command
    def surprise(
        self,
        table: Table,
        ambushers: Annotated[
            str,
            TextOption(
                "Who lies in wait, for +6: names, players or NPCs", _suggest_combatant_groups, max_length=1000
            ),
        ] = "",
        alerted: Annotated[
            str, TextOption("Who has been warned, for +3", _suggest_combatant_groups, max_length=1000)
        ] = "",
    ) -> Response:
        """GM: roll surprise for everyone in the fight"""
        test = surprise.roll_surprise_test(table, ambushers, alerted)
        return roll_replies.render_roll_reply(table, test) + render_tracker(table)

    @command
    def start(self, table: Table) -> Response:
        """GM: begin the first turn"""
        turns.start_fight(table)
        return render_tracker(table)

    @command
    def next(self, table: Table) -> Response:
        """End the action phase, and call whoever is next"""
        turns.advance_fight(table)
        return render_tracker(table)

    @command
    def delay(self, table: Table) -> Response:
        """Hold your action for later in this pass or the next"""
        return render_delay_reply(table, turns.delay_action(table))

    @command
    def act(self, table: Table, name: CombatantOption | None = None) -> Response:
        """Step in with a held action"""
        participant = turns.use_held_action(table, name)
        return build_tracker_reply(
            table, participant, f"{format_bold(participant.name)} steps in.", has_stats=False
        )

    @command
    def interrupt(
        self,
        table: Table,
        action: Annotated[Interrupt, AutocompleteChoiceOption("Full Defense or Intercept", Interrupt)],
        name: CombatantOption | None = None,
    ) -> Response:
        """Fifth edition: act out of turn, at a cost in score"""
        participants, cost = interrupts.take_interrupt(table, action, name)
        notice = format_interrupt_notice(format_squad_name(list_squad_names(participants)), action, cost)
        return build_tracker_reply(table, participants[0], notice, has_stats=False)

    @command
    def show(self, table: Table) -> Response:
        """Post the board again"""
        operations = render_tracker(table)
        return [*operations, render_gm_tracker(table)] if has_gm_only_details(table) else operations

    @command
    def remove(self, table: Table, name: CombatantOption | None = None) -> Response:
        """Leave the fight, or take someone out of it"""
        members = combatants.resolve_fight_members(table, name)
        for member in members:
            fights.remove_from_fight(table, member)
        participants = [member.participant for member in members]
        notice = f"{format_bold(format_squad_name(list_squad_names(participants)))} leaves the fight."
        return build_tracker_reply(table, participants[0], notice, has_stats=False)

    @command
    def edge(
        self,
        table: Table,
        use: Annotated[str, HintedTextOption("What the point buys", _suggest_edge_uses)],
        name: CombatantOption | None = None,
    ) -> Response:
        """Spend Edge on Initiative"""
        participant, result = spend_initiative_edge(table, use, name)
        edge_pool = get_character_model(table, participant).edge
        notice = format_edge_notice(participant.name, result.description, result.rolled_combatant, edge_pool)
        return build_tracker_reply(table, participant, notice, is_secret=True)

    @command
    def set_(
        self,
        table: Table,
        name: CombatantOption,
        score: InitiativeScoreOption | None = None,
        passes: PassesOption | None = None,
        hidden: HiddenOption | None = None,
    ) -> Response:
        """GM: correct a combatant"""
        character = combatants.correct_combatant(table, name, score, passes, hidden)
        names = list_squad_names(combatants.list_squad_in_fight(table, character.participant))
        return render_correction_reply(table, character, hidden, format_squad_name(names))

    @command
    def end(self, table: Table) -> Response:
        """GM: end the fight"""
        fight, ended_effects = turns.end_fight(table)
        reply = render_fight_end(
            table.invocation.user_name,
            fight.turn_number if fight.has_started else 0,
            project_ended_effects(ended_effects, table, table.public_viewer),
        )
        cleanup_reply = build_cleanup_reply(table)
        return [reply, cleanup_reply] if cleanup_reply else reply
