"""What an attack card shows about critter powers."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.sustained_powers import find_sustained_power
from bot.shadowrun.characters.rules.passive_powers import list_hit_reminders
from bot.shadowrun.characters.rules.powers import find_power, get_power_entry
from bot.shadowrun.combat.actions.attacks import Attack
from bot.shadowrun.combat.rules.attack_stages import AttackStage
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Viewer


class AttackPowersView(View, frozen=True):
    held_character_id: int | None  # Of the first visible target whom the attack's power holds.
    reminders: list[str]  # Only from the sheets that the viewer sees.


def project_attack_powers(attack: Attack, table: Table, viewer: Viewer) -> AttackPowersView:
    held_character_id, reminders = None, _list_attack_notes(attack, table, viewer)
    is_physical_melee = attack.profile.melee and not attack.profile.astral
    for target in attack.targets:
        defender, attacker = target.defender, attack.subrolls[target.attacker_index].participant
        if attack.get_stage(target) not in (AttackStage.RESIST, AttackStage.DEALT):
            continue
        if viewer.can_see_character(defender) and find_sustained_power(
            table, attacker, attack.label, defender
        ):
            held_character_id = held_character_id or defender.character_id
        if viewer.can_see_sheet(defender):
            texts = list_hit_reminders(get_character_model(table, defender).sheet, is_physical_melee)
            reminders += [f"{defender.name} · {text}" for text in texts]
    return AttackPowersView(held_character_id, list(dict.fromkeys(reminders)))


def _list_attack_notes(attack: Attack, table: Table, viewer: Viewer) -> list[str]:
    """Return the note of the power that `attack` uses, if it has hit."""
    if not (attack.has_hit_any_target and viewer.can_see_sheet(attack.initiator)):
        return []
    sheet = get_character_model(table, attack.initiator).sheet
    power = find_power(sheet, attack.label)
    note = power and get_power_entry(power, sheet.edition).note
    return [note] if note else []
