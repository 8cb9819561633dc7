"""The initiative tracker: one message per fight, reposted each action phase and edited in between."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table import fights, pending_rolls
from bot.table.fight_row import (
    FightRow,
    get_fight_channel_id,
    get_fight_viewer,
    is_fight_elsewhere,
    require_fight_access,
)
from bot.table.permissions import is_proxy
from bot.table.state import Table
from bot.table.views import project_pending_response, project_turn
from bot.table.visibility import Participant, Viewer
from cogs.ui.button_menus import arrange_tracker_buttons
from cogs.ui.cards import RenderedTracker, format_pending_responses, format_turn
from cogs.ui.markdown import escape_markdown
from cogs.ui.notifications import format_mentions
from cogs.ui.operations import Edit, Operations, Post, RefreshTracker, Replace, ShowTracker
from cogs.ui.registry import get_registry
from cogs.ui.reply import Button, Reply

MAX_LISTED_PENDING_RESPONSES = 3


def build_tracker_view(fight: FightRow, table: Table, viewer: Viewer) -> RenderedTracker:
    """Build the tracker for `fight` with only the details that `viewer` may see."""
    return get_registry(table).tracker_presenters[type(fight)](fight, table, viewer)


def render_tracker(table: Table, *action_notices: str, is_edit: bool = False) -> Operations:
    """Render the public tracker. `is_edit` updates the clicked message, unless a new phase has begun."""
    require_fight_access(table)
    reply, digest = render_public_tracker(table, action_notices)
    if is_fight_elsewhere(table):  # The post-action hooks update the live tracker in its own channel.
        return [replace(reply, content=_format_fight_location(table), is_ephemeral=True)]
    operation = Edit(reply) if is_edit else reply
    if table.is_linked:  # The live tracker stays in the parent channel.
        return [operation]
    if fights.is_new_phase(table):
        return _announce_turn(table, reply, digest)
    return [ShowTracker(operation, digest)]


def get_tracker_channel_id(table: Table) -> int:
    return table.get_discord_channel_id(get_fight_channel_id(table))


def _format_fight_location(table: Table) -> str:
    """Return a sentence that names the fight's channel, or "" if the fight is in the invocation's."""
    if not is_fight_elsewhere(table):
        return ""
    is_readable = get_fight_channel_id(table) in table.list_readable_channel_ids()
    location = f"<#{get_tracker_channel_id(table)}>" if is_readable else "another channel"
    return f"The fight is in {location}."


def is_tracker_elsewhere(table: Table) -> bool:
    """Return whether a new tracker must be posted outside the interaction's channel or thread."""
    return table.is_linked or is_fight_elsewhere(table)


def render_public_tracker(table: Table, action_notices: Sequence[str] = ()) -> tuple[Reply, int]:
    """Return the public tracker, and a digest of everything in it except `action_notices`."""
    return _render_for_viewer(table, get_fight_viewer(table), action_notices)


def render_gm_tracker(table: Table, *action_notices: str) -> Reply:
    """Render an ephemeral tracker that includes hidden details."""
    notices = list(action_notices)
    if table.renumbered_npc_names:
        changes = ", ".join(f"{previous} → {current}" for previous, current in table.renumbered_npc_names)
        notices.append(f"Hidden NPCs have new numbers: {escape_markdown(changes, 500)}.")
    reply, _ = _render_for_viewer(table, table.viewer, notices)
    return replace(reply, content=_format_fight_location(table), buttons=(), is_ephemeral=True)


def render_tracker_with_gm_followup(table: Table) -> Operations:
    """Render the public tracker. If the fight has an NPC, a GM also gets the hidden details."""
    operations = render_tracker(table)
    if table.is_gm and any(
        combatant.player_id is None for combatant in fights.index_visible_combatants(table).values()
    ):
        operations.append(render_gm_tracker(table))
    return operations


def build_tracker_reply(
    table: Table,
    participant: Participant,
    notice: str,
    has_stats: bool = True,
    is_secret: bool = False,
    is_edit: bool = False,
    gm_notices: Sequence[str] = (),
) -> Operations:
    """Render the tracker with a `notice` about `participant`.

    A public reply exposes its command's options. If those contain an NPC's stats (`has_stats`), the reply is
    ephemeral and the public tracker follows, without `notice` if `is_secret`. For a hidden NPC there is only
    the ephemeral reply. `gm_notices` appear only there, or in a DM.
    """
    if is_proxy(table, participant):
        notice += f" *By {escape_markdown(table.invocation.user_name)}*"
    if not get_fight_viewer(table).can_see_character(participant):
        return [render_gm_tracker(table, notice, *gm_notices)]
    if not (has_stats and participant.is_npc):
        return render_tracker(table, notice, *(gm_notices if table.is_dm else ()), is_edit=is_edit)
    public_notices = [] if is_secret else [notice]
    return [render_gm_tracker(table, notice, *gm_notices), *_render_tracker_followup(table, public_notices)]


def build_batches_reply(table: Table, notices: Sequence[tuple[Participant, str]]) -> Operations:
    """Render an ephemeral tracker with all `notices`, then a public one with those about visible NPCs."""
    gm_reply = render_gm_tracker(table, *(notice for _, notice in notices))
    viewer = get_fight_viewer(table)
    public_notices = [notice for npc, notice in notices if viewer.can_see_character(npc)]
    return [gm_reply, *_render_tracker_followup(table, public_notices)] if public_notices else [gm_reply]


def _render_tracker_followup(table: Table, notices: Sequence[str]) -> Operations:
    """Render the public tracker that follows an ephemeral reply."""
    if is_fight_elsewhere(table):
        require_fight_access(table)
        return []
    operations = render_tracker(table, *notices)
    has_started = fights.get_fight_row(table).current_combatant_id or fights.is_new_phase(table)
    match operations:
        case [ShowTracker(Reply() as reply, digest)] if not has_started:
            # Consecutive NPC additions edit one tracker message instead of reposting it.
            operations = [ShowTracker(Replace(reply), digest)]
    return operations


def list_tracker_updates(table: Table, previous_table: Table) -> Operations:
    """Return the operations that update the tracker after a change whose reply does not show it."""
    previous_fight, fight = previous_table.find_row(FightRow), table.find_row(FightRow)
    if fight and fight.current_combatant_id:
        needs_repost = not previous_fight or previous_fight.revision != fight.revision
    else:
        is_restored = bool(fight and not previous_fight and table.undone_record)
        # A fight of hidden NPCs alone may never have been announced.
        needs_repost = is_restored and (
            fights.has_public_combatant(table) or not fights.list_combatant_ids(table)
        )
    if needs_repost:
        return _announce_turn(table, *render_public_tracker(table))
    return [RefreshTracker(previous_table)]


def _announce_turn(table: Table, reply: Reply, digest: int) -> Operations:
    """Repost the tracker and ping the current combatant. A GM gets hidden details in a follow-up."""
    if combatant := fights.find_current_combatant(table):
        user_ids = pending_rolls.list_responder_ids(table, [combatant.participant])
        if user_ids:
            turn_text = format_turn(project_turn(combatant.participant))
            reply.content = f"{format_mentions(user_ids)}, {turn_text}."
            reply.mentioned_user_ids = user_ids
    operations: Operations = [
        ShowTracker(
            Post(reply, get_tracker_channel_id(table)) if is_tracker_elsewhere(table) else reply, digest
        )
    ]
    if table.viewer.is_gm and not table.is_dm:
        title, notices, *_ = build_tracker_view(fights.get_fight_row(table), table, table.viewer)
        if title != reply.title or not {*notices} <= {*reply.lines}:
            operations.append(Reply(title, notices, is_ephemeral=True))
    return operations


def _render_for_viewer(table: Table, viewer: Viewer, action_notices: Sequence[str]) -> tuple[Reply, int]:
    fight = fights.get_fight_row(table)
    title, notices, order_lines, button_groups = build_tracker_view(fight, table, viewer)
    turn_buttons, table_buttons, menu_buttons = button_groups
    lines = list(order_lines)
    if pending := pending_rolls.list_pending_rolls(table, get_fight_viewer(table), fight.start_event_id):
        views = (
            project_pending_response(response, viewer) for _, responses in pending for response in responses
        )
        lines.append(f"⌛ Waiting for {format_pending_responses(views, MAX_LISTED_PENDING_RESPONSES)}.")
        table_buttons = [*table_buttons, Button("Waiting", ("waiting",))]
    digest = hash((title, *notices, *lines, *turn_buttons, *table_buttons, *menu_buttons))
    buttons = arrange_tracker_buttons(turn_buttons, table_buttons, menu_buttons)
    header_lines = [*action_notices, *notices, ""] if action_notices or notices else []
    return Reply(title, [*header_lines, *lines], buttons=buttons), digest
