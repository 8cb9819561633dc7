"""/damage and /heal."""

from collections.abc import Sequence
from typing import Annotated

from discord.ext import commands

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.damage import DamageAmount, HealingMethod, Track
from bot.shadowrun.combat.actions import damage_tracks, feedback_damage
from bot.table import character_groups, character_search
from bot.table.character_groups import GroupResult
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.characters.render import format_track_lines, format_track_summary
from cogs.shadowrun.combat.render.damage import format_manual_damage
from cogs.shadowrun.combat.render.healing import format_healed_boxes
from cogs.ui.character_replies import render_group_change
from cogs.ui.commands import command
from cogs.ui.group_cards import ChangeText
from cogs.ui.group_rolls import CharacterGroupOption
from cogs.ui.operations import Response
from cogs.ui.options import AutocompleteChoiceOption, ChoiceOption, IntegerOption

BoxCountOption = Annotated[int, IntegerOption("How many boxes, or points", 1, 100)]
TrackOption = Annotated[Track, AutocompleteChoiceOption("Which track, if not the usual one", Track)]


class DamageCommands(commands.Cog):
    @command
    def damage(
        self,
        table: Table,
        boxes: BoxCountOption,
        track: TrackOption = Track.PHYSICAL,
        character: CharacterGroupOption | None = None,
    ) -> Response:
        """Mark damage on a character's track"""
        amount = DamageAmount(boxes, track)

        def apply_damage(member: Participant) -> tuple[CharacterModel, Sequence[str]]:
            change = damage_tracks.apply_damage(table, member, amount)
            return change.before, feedback_damage.skip_feedback_damage(table, member, amount)

        members = character_groups.resolve_group(table, character)
        result = character_groups.apply_to_group(table, members, apply_damage)
        # Formatted last, because one member's knockout can end a Heal on another.
        changes = {
            member: format_manual_damage(amount, previous, get_character_model(table, member), skipped_roles)
            for member, (previous, skipped_roles) in result.values.items()
        }
        return [*render_group_change(table, GroupResult(changes, result.errors))]

    @command
    def heal(
        self,
        table: Table,
        boxes: BoxCountOption,
        track: TrackOption = Track.PHYSICAL,
        character: CharacterGroupOption | None = None,
        by: Annotated[
            HealingMethod, ChoiceOption("rest (the default), first aid or magic", HealingMethod)
        ] = HealingMethod.REST,
    ) -> Response:
        """Take damage off a character's track"""

        members = character_groups.resolve_group(table, character)
        is_named_alone = len(members) == 1 and (
            not character or character_search.find_by_partial_name(table, character)
        )

        def heal_damage(member: Participant) -> ChangeText:
            if not is_named_alone:
                damage_tracks.validate_not_reviving(table, member)
            _, previous, current = damage_tracks.heal_character(table, member, boxes, track, by)
            title = format_healed_boxes(previous, current, track, by)
            return ChangeText(
                title, format_track_lines(current), format_track_summary(current), is_predicate=True
            )

        return [*render_group_change(table, character_groups.apply_to_group(table, members, heal_damage))]
