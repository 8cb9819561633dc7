"""Hacking a node: an extended test, with the node's hidden detection test."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.formatting import truncate_text
from bot.core.name_matching import MAX_NAME_LENGTH
from bot.shadowrun.characters.actions.actors import get_actor_model, validate_icon_not_crashed
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.pools import translate_missing_stat
from bot.shadowrun.characters.rules.programs import HACKING, Program
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.detection import (
    ALERT_FIREWALL_BONUS,
    ALREADY_ALERTED,
    DetectionTest,
    is_alerted,
)
from bot.shadowrun.checks.actions.extended import TaskOptions
from bot.shadowrun.checks.actions.task_rows import Task
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.matrix import rules
from bot.shadowrun.matrix.rules import AccountLevel
from bot.table import character_access, characters
from bot.table.state import Table
from bot.table.visibility import Participant


def start_hack(
    table: Table, hacker: Participant, target: Participant, account: AccountLevel, is_probing: bool
) -> Task:
    hacker_model = get_actor_model(table, hacker, "hack")
    if not hacker_model.sheet.stat_table.has_program_ratings:
        raise UserError(
            f"/hack is not part of {hacker_model.sheet.edition.book_name}. "
            "Use /matrix, with Hack on the Fly or Brute Force."
        )
    node = get_character_model(table, target)
    if target == hacker:
        raise UserError(
            f"{hacker.name} cannot be both hacker and target. Name the hacker in the character option."
        )
    if characters.get_by_participant(table, target).hidden and not hacker.is_npc:
        raise UserError(
            f"A hack names its target in public, and {target.name} is hidden. /init set reveals it."
        )
    validate_icon_not_crashed(hacker, hacker_model)
    with translate_missing_stat(hacker):
        for program in (Program.EXPLOIT, Program.STEALTH):
            hacker_model.get_base_rating(program)  # Raises if the program is missing.
    if not node.has_rating(Stat.FIREWALL) or (is_probing and not node.has_rating(Stat.SYSTEM)):
        message = f"{target.name} has no device ratings. A GM adds them with /character set, as in device 4."
        raise character_access.build_sheet_error(table, target, message)

    if not is_probing:
        interval = presets.get_rule_set(table).hacking_interval
    elif hacker_model.is_in_vr or hacker_model.sheet.is_software:
        interval = "1 hour"
    else:
        interval = "1 day"
    is_node_alerted = is_alerted(table, target, hacker)
    threshold = rules.calculate_hacking_threshold(node, account, is_probing)
    if is_node_alerted:
        threshold += ALERT_FIREWALL_BONUS
    task_options = TaskOptions(f"{HACKING} + {Program.EXPLOIT}", str(threshold), interval)
    task_name = _build_task_name(table, hacker, f"{target.name} as {account}")
    task = extended.build_task(table, hacker, task_options, task_name)
    detection = DetectionTest(
        target,
        rules.count_detection_dice(node),
        Program.STEALTH,
        is_probing,
        ALERT_FIREWALL_BONUS,
        alert_roll_number=ALREADY_ALERTED if is_node_alerted else 0,
    )
    return extended.insert_task(table, replace(task, is_threshold_secret=True, detection=detection))


def _build_task_name(table: Table, hacker: Participant, base_name: str) -> str:
    """Return `base_name`, with the name of `hacker` appended if another character's open task has it."""
    open_task_owners = {
        task.name: task.participant
        for task in extended.list_visible_tasks(table, table.viewer)
        if task.is_open
    }
    name = truncate_text(base_name, MAX_NAME_LENGTH)
    if name in open_task_owners and open_task_owners[name] != hacker:
        name = truncate_text(f"{name}, by {hacker.name}", MAX_NAME_LENGTH)
    if name in open_task_owners:
        raise UserError(
            f"{name} is already under way. Go on with /extended roll, or give it up with /extended stop."
        )
    return name
