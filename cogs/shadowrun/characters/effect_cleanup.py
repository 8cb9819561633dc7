"""List the effects that remain after a fight, with controls to clear them."""

import zlib

from bot.shadowrun.characters.actions import effects
from bot.shadowrun.characters.rules.effects import Effect
from bot.shadowrun.characters.views import project_effects
from bot.table.state import Table
from bot.table.visibility import Participant
from cogs.shadowrun.characters.render import (
    format_effect_list_lines,
    list_effect_sources,
    render_indefinite_effects,
)
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.operations import Edit, Operations, Response
from cogs.ui.reply import Reply

type EffectsByCharacter = dict[Participant, list[Effect]]


def build_cleanup_reply(table: Table) -> Reply | None:
    """Return an ephemeral list of the effects remaining on the user's characters, or None if empty."""
    lingering = effects.list_indefinite_effects(table)
    if not lingering:
        return None
    return render_indefinite_effects(project_effects(lingering, table.viewer), _compute_checksum(lingering))


@button("clear_effects", "clearing effects")
def clear_effects(context: ButtonContext, checksum: int) -> Response:
    """Clear every listed effect, or the one selected in the menu. If `checksum` is stale, only refresh."""
    table = context.table
    lingering = effects.list_indefinite_effects(table)
    cleared: EffectsByCharacter = {}
    if checksum == _compute_checksum(lingering):
        names = list_effect_sources(project_effects(lingering, table.viewer))
        selected_names = [names[int(context.form_values["choice"])]] if context.form_values else names
        for participant, character_effects in lingering.items():
            selected_effects = [effect for effect in character_effects if effect.source in selected_names]
            if selected_effects:
                effects.clear_effects(table, participant, selected_effects)
                cleared[participant] = selected_effects
    reply = build_cleanup_reply(table) or Reply(content="Those effects are cleared.", is_ephemeral=True)
    operations: Operations = [Edit(reply)]
    if lingering and not cleared:
        reply.content = "The effects have changed, so nothing was cleared. This is the list now."
    if public_effects := project_effects(cleared, table.public_viewer):
        operations.append(Reply("Effects ended", format_effect_list_lines(public_effects)))
    return operations


def _compute_checksum(lingering: EffectsByCharacter) -> int:
    """Return a checksum that detects a stale button, as the list itself does not fit in a `custom_id`."""
    sources = [
        (participant.character_id, [effect.source for effect in character_effects])
        for participant, character_effects in lingering.items()
    ]
    return zlib.crc32(repr(sources).encode())
