"""The hold that follows a hit with a power such as Engulf."""

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.actions.sustained_powers import set_sustained_power
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.powers import find_power, get_power_entry
from bot.shadowrun.combat.actions.attacks import Attack
from bot.table.state import Table


def hold_hit_targets(table: Table, attack: Attack) -> None:
    """Start the hold on each target that a finished `attack` hit, if its weapon is a power that holds."""
    for index, target in enumerate(attack.targets):
        attacker = attack.subrolls[target.attacker_index].participant
        sheet = get_character_model(table, attacker).sheet
        power = find_power(sheet, attack.label)
        if not (power and target.is_damage_resolved) or attack.is_pending:
            continue
        entry = get_power_entry(power, sheet.edition)
        if entry.escape_pool:
            hold = SustainedSpell(
                attack.id + index,
                power.name,
                target.defender.character_id or 0,
                condition=entry.condition,
                net_hits=attack.get_net_hits(target),
            )
            set_sustained_power(table, attacker, power.name, target.defender, hold)
