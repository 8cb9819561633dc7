"""/effect: add and remove effects."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.core.formatting import format_count
from bot.core.name_matching import MAX_EXPRESSION_LENGTH
from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.views import (
    list_removable_effect_names,
    project_predefined_effects,
    project_reverted_heal,
)
from bot.table import character_groups, characters
from bot.table.character_groups import GroupResult
from bot.table.characters import Character
from bot.table.fight_row import FightRow
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.characters.render import (
    format_added_effect,
    format_effect_modifiers,
    format_reverted_heal_notice,
    format_track_lines,
)
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_character_change, render_group_change, requires_ephemeral_reply
from cogs.ui.commands import command
from cogs.ui.group_cards import ChangeText
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.markdown import escape_markdown
from cogs.ui.operations import Operations, Response
from cogs.ui.options import (
    HintedTextOption,
    IntegerOption,
    Suggestion,
    TextOption,
    filter_matching_names,
)
from cogs.ui.reply import Reply

MAX_EFFECT_TURNS = 1000


def _suggest_conditions(table: Table, query: str, options: app_commands.Namespace) -> list[Suggestion]:
    """Return the conditions that match `query`, followed by `query` itself, as any name is valid."""
    conditions = project_predefined_effects(table)
    query = query.strip()
    suggestions: list[Suggestion] = [
        (f"{name} · {format_effect_modifiers(conditions[name])}", name)
        for name in filter_matching_names(query, conditions)
    ]
    if query not in conditions:
        suggestions.append((query, query))
    return suggestions


def _suggest_active_effects(table: Table, query: str, options: app_commands.Namespace) -> list[Suggestion]:
    names = list_removable_effect_names(table, options.character)
    return [(name, name) for name in filter_matching_names(query, names)]


ModifiersOption = Annotated[
    str, TextOption("Such as -2 dice, +3 armor, +2 agility", max_length=MAX_EXPRESSION_LENGTH)
]


class Effects(commands.GroupCog, name="effect", description="Modifiers that last"):
    @command
    def add(
        self,
        table: Table,
        name: Annotated[str, HintedTextOption("Such as prone, running or Smoke", _suggest_conditions)],
        modifiers: ModifiersOption | None = None,
        turns: Annotated[int, IntegerOption("Combat turns, counting this one", 1, MAX_EFFECT_TURNS)]
        | None = None,
        character: CharacterGroupOption | None = None,
    ) -> Response:
        """Put a condition or a lasting modifier on a character"""

        def add_effect(member: Participant) -> ChangeText:
            effect = effects.add_effect(table, member, name, modifiers, turns)
            return format_added_effect(effect, is_in_fight=table.find_row(FightRow) is not None)

        members = character_groups.resolve_group(table, character)
        return [*render_group_change(table, character_groups.apply_to_group(table, members, add_effect))]

    @command
    def remove(
        self,
        table: Table,
        name: Annotated[str, TextOption("Which effect", _suggest_active_effects)],
        character: CharacterGroupOption | None = None,
    ) -> Response:
        """End an effect"""
        dropped_spells: dict[Participant, SustainedSpell] = {}

        def remove_effect(member: Participant) -> ChangeText:
            ended = effects.remove_effect(table, member, name)
            if isinstance(ended, SustainedSpell):
                dropped_spells[member] = ended
            ended_name = ended.name if isinstance(ended, SustainedSpell) else ended.source
            return ChangeText(f"{escape_markdown(ended_name, 80)} ended")

        members = character_groups.resolve_group(table, character)
        result = character_groups.apply_to_group(table, members, remove_effect)
        _include_spell_subjects(table, result, dropped_spells)
        return _append_reverted_heals(table, render_group_change(table, result), dropped_spells)


def _include_spell_subjects(
    table: Table, result: GroupResult[ChangeText], dropped_spells: dict[Participant, SustainedSpell]
) -> None:
    """Move the subjects of `dropped_spells` from `result.errors` to `result.values`.

    The subject of an NPC's spell is omitted if it is a player character, whose line would be public.
    """
    skipped_members = {member.character_id: member for member in result.errors}
    for caster, spell in dropped_spells.items():
        if subject := skipped_members.pop(spell.subject_id, None):
            del result.errors[subject]
            if requires_ephemeral_reply(table, subject) or not requires_ephemeral_reply(table, caster):
                result.values[subject] = result.values[caster]


@button("drop", "Drop")
def drop_spell(context: ButtonContext, character_id: int, spell_id: int) -> Response:
    table = context.table
    participant = characters.require_control_by_id(table, character_id)
    spell = effects.drop_sustained_spell(table, participant, spell_id)
    reply = render_character_change(
        table, participant, f"drops {escape_markdown(spell.name, 80)}", [], is_predicate=True
    )
    return _append_reverted_heals(table, [reply], {participant: spell})


def _append_reverted_heals(
    table: Table, replies: list[Reply], dropped_spells: dict[Participant, SustainedSpell]
) -> Operations:
    """Add the damage restored by each Heal in `dropped_spells` to the `replies` that show its caster.

    Damage to a player character is always announced, in a follow-up if no public reply shows the caster.
    """
    operations: Operations = [*replies]
    for caster, spell in dropped_spells.items():
        patient = table.find_row(Character, spell.subject_id) if spell.healed_boxes else None
        if not patient:
            continue
        is_caster_private = requires_ephemeral_reply(table, caster)
        needs_followup = is_caster_private and not requires_ephemeral_reply(table, patient.participant)
        for reply in replies:
            if is_caster_private and not reply.is_ephemeral:
                continue
            viewer = table.viewer if reply.is_ephemeral else table.public_viewer
            heal = project_reverted_heal(spell.healed_boxes, patient.participant, table, viewer)
            reply.lines = [*reply.lines, format_reverted_heal_notice(heal)]
            if heal.patient and heal.patient.model and not needs_followup:
                reply.lines = [*reply.lines, *format_track_lines(heal.patient.model)]
        if needs_followup:
            title = f"{format_count(spell.healed_boxes, 'box', 'boxes')} back, as Heal ends early"
            track_lines = format_track_lines(get_character_model(table, patient.participant))
            operations.append(render_character_change(table, patient.participant, title, track_lines))
    return operations
