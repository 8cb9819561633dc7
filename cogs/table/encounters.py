"""/encounter: a GM's prepared fights. Every response is ephemeral."""

from collections.abc import Iterable
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.table import encounters
from bot.table.encounter_rows import Encounter
from bot.table.encounters import EntrySource
from bot.table.npc_batches import BatchOptions
from bot.table.state import Table
from bot.table.views import project_encounter
from cogs.table.render.encounters import render_encounter, render_encounter_list
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.commands import command
from cogs.ui.fights import HiddenOption, NpcCountOption, SquadOption, format_join_notice, format_ready_npc
from cogs.ui.games import get_npc_support
from cogs.ui.library import NpcSourceOption
from cogs.ui.markdown import format_bold
from cogs.ui.operations import Edit, Operations, Response
from cogs.ui.options import NameOption, Suggestion, build_name_suggester, filter_matching_names
from cogs.ui.reply import Reply
from cogs.ui.tracker import build_batches_reply

SOURCE_NOTES = {
    EntrySource.TABLE: "Later changes to the sheet of {name} at this table apply here too.",
    EntrySource.LIBRARY: "{name} is copied from your library. If you save it anew, add it again.",
    EntrySource.FIGHT: "{name} is copied from the fight, with the stats that it has now.",
}


def _suggest_entry_names(table: Table, query: str, namespace: app_commands.Namespace) -> Iterable[Suggestion]:
    encounter = encounters.get_encounter(table, namespace.name or "")
    names = dict.fromkeys(entry.name for entry in encounter.entries)
    return [(name, name) for name in filter_matching_names(query, names)]


_suggest_encounter_names = build_name_suggester(
    lambda table: [encounter.name for encounter in encounters.list_encounters(table)]
)
EncounterOption = Annotated[str, NameOption("Which encounter", _suggest_encounter_names)]


class Encounters(commands.GroupCog, name="encounter", description="Prepared fights"):
    @command
    def add(
        self,
        table: Table,
        name: Annotated[str, NameOption("An encounter, or a new name", _suggest_encounter_names)],
        npc: NpcSourceOption,
        count: NpcCountOption = 1,
        squad: SquadOption | None = None,
        hidden: HiddenOption | None = None,
    ) -> Reply:
        """GM: put NPCs in an encounter, in private"""
        support = get_npc_support(table)
        encounter, entry, replaced_count, source = encounters.add_entry(
            table, support, name, npc, BatchOptions(count, hidden, squad)
        )
        if source is EntrySource.READY:
            notes = format_ready_npc(support.get_ready_stats(table)[entry.name])
        else:
            notes = [SOURCE_NOTES[source].format(name=format_bold(entry.name))]
        if replaced_count:
            notes.insert(0, f"That replaces the {replaced_count} that it had.")
        return render_encounter(project_encounter(encounter), notes)

    @command
    def start(self, table: Table, name: EncounterOption) -> Response:
        """GM: bring an encounter's NPCs into the fight, or open one"""
        return _start_encounter(table, encounters.get_encounter(table, name))

    @command
    def list_(self, table: Table) -> Reply:
        """GM: see the encounters, and start one"""
        return render_encounter_list(list(map(project_encounter, encounters.list_encounters(table))))

    @command
    def remove(
        self,
        table: Table,
        name: EncounterOption,
        npc: Annotated[str, NameOption("Only this NPC", _suggest_entry_names)] | None = None,
    ) -> Reply:
        """GM: delete an encounter, or take an NPC out of it"""
        return render_encounter(project_encounter(encounters.remove_entries(table, name, npc)))


@button("encounter", "/encounter start")
def start_selected_encounter(context: ButtonContext) -> Response:
    assert context.form_values
    encounter = encounters.get_encounter_by_id(context.table, int(context.form_values["choice"]))
    gm_reply, *operations = _start_encounter(context.table, encounter)
    assert isinstance(gm_reply, Reply)
    return [Edit(gm_reply), *operations]  # Overwriting the menu prevents an accidental second start.


def _start_encounter(table: Table, encounter: Encounter) -> Operations:
    batches = [
        [npc.participant for npc in batch]
        for batch in encounters.start_encounter(table, get_npc_support(table), encounter)
    ]
    return build_batches_reply(table, [(batch[0], format_join_notice(batch)) for batch in batches])
