"""Using a power, by the mechanism for its kind."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.name_matching import find_exact_name, make_unique_name
from bot.shadowrun.characters.actions.actors import get_actor_model
from bot.shadowrun.characters.actions.character_models import get_character_model, save_model
from bot.shadowrun.characters.actions.pools import resolve_pool, validate_pool_size
from bot.shadowrun.characters.actions.sustained_powers import find_sustained_power
from bot.shadowrun.characters.rules.limits import MAX_SUSTAINED_SPELLS
from bot.shadowrun.characters.rules.passive_powers import find_power_weapon
from bot.shadowrun.characters.rules.pools import MODIFIER_TERM_NAME, PoolPurpose
from bot.shadowrun.characters.rules.powers import PowerEntry, PowerKind, get_power_entry
from bot.shadowrun.characters.rules.sheet import Power
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.checks.actions import extended
from bot.shadowrun.checks.actions.pool_rolls import roll_subroll
from bot.shadowrun.checks.actions.task_rows import Task
from bot.shadowrun.combat.actions import attack_declaration, targeting
from bot.shadowrun.combat.actions.weapon_selection import WeaponOptions
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.initiative.actions import action_tracking
from bot.shadowrun.initiative.rules.combatant import ActionType
from bot.shadowrun.powers import rules
from bot.shadowrun.powers.actions import holds
from bot.shadowrun.powers.actions.power_rolls import CRITTER_INDEX, PowerRoll, PowerTarget
from bot.shadowrun.powers.parse import parse_power, parse_search_target
from bot.table import rolls
from bot.table.rolls import Roll
from bot.table.state import Table
from bot.table.visibility import Participant, Visibility


class PowerOptions(NamedTuple):
    name: str
    target: str | None = None
    modifier: int = 0
    use_edge: bool = False


def use_power(table: Table, critter: Participant, options: PowerOptions) -> Roll | Power:
    """Use a power of `critter`, whom the user controls. Return a passive or narrative power unused."""
    if find_exact_name(options.name, [rules.ESCAPE]):
        return holds.roll_escape(table, critter, options.modifier, options.use_edge)
    sheet = get_character_model(table, critter).sheet
    power = parse_power(options.name, sheet, critter.name)
    entry = get_power_entry(power, sheet.edition)
    if not entry.is_usable:
        return power
    if entry.kind is PowerKind.HEALING:
        return _regenerate(table, critter, power, entry, options)
    get_actor_model(table, critter, "use a power")
    if entry.kind is PowerKind.ATTACK:
        return _attack_with_power(table, critter, power, options)
    if entry.kind is PowerKind.EXTENDED:
        return _start_extended_power(table, critter, entry, options)
    return _use_on_targets(table, critter, power, entry, options)


def _use_on_targets(
    table: Table, critter: Participant, power: Power, entry: PowerEntry, options: PowerOptions
) -> PowerRoll:
    is_opposed = entry.kind is PowerKind.OPPOSED
    if not options.target and (is_opposed or entry.escape_pool):
        raise UserError(f"{power.name} needs the target option.")
    if not is_opposed and (options.modifier or options.use_edge):
        raise UserError(f"{power.name} rolls no dice. Leave out modifier and edge.")
    subjects = [critter]
    if options.target:
        subjects = [target.defender for target in targeting.parse_targets(table, options.target)]
    _validate_subjects(table, critter, entry, subjects)
    action = ActionType.SIMPLE if entry.is_simple_action else ActionType.COMPLEX
    roll = replace(
        _begin_power_roll(table, critter, power, subjects, is_opposed or bool(entry.escape_pool)),
        violation=action_tracking.spend_actions(table, critter, [action]),
    )
    if is_opposed:
        return rolls.commit_revision(table, _roll_critter_pool(table, roll, options, PoolPurpose.TEST))
    for target_index in range(len(subjects)):
        roll = roll.apply_effect(table, target_index)
    return rolls.commit_revision(table, roll)


def _validate_subjects(
    table: Table, critter: Participant, entry: PowerEntry, subjects: list[Participant]
) -> None:
    model = get_character_model(table, critter)
    for subject in subjects:
        sheet = get_character_model(table, subject).sheet
        if subject == critter and entry.opposing_pool:
            raise UserError(
                f"{critter.name} cannot be the target. Name the power's user in the character option."
            )
        if sheet.is_software or (sheet.is_vehicle and entry.kind is PowerKind.OPPOSED):
            raise UserError(f"{subject.name} is a machine. Name its driver or user as the target.")
    new_count = sum(not find_sustained_power(table, critter, entry.name, subject) for subject in subjects)
    sustained_names = [spell.name for spell in model.state.sustained_spells]
    magic = model.get_effective_rating(Stat.MAGIC)
    if entry.has_subject_limit and sustained_names.count(entry.name) + new_count > magic:
        raise UserError(f"{entry.name} has as many subjects as Magic at most, which is {magic}.")
    if entry.is_sustained and len(sustained_names) + new_count > MAX_SUSTAINED_SPELLS:
        raise UserError(f"A character sustains powers on {MAX_SUSTAINED_SPELLS} targets at most.")


def _begin_power_roll(
    table: Table, critter: Participant, power: Power, subjects: list[Participant], is_hostile: bool
) -> PowerRoll:
    """Begin a roll with no subrolls. It is blind if it involves only NPCs and `is_hostile` is False."""
    roll_options = rolls.build_default_options(table, critter, *subjects, label=power.name)
    if table.has_gm and not is_hostile and all(participant.is_npc for participant in (critter, *subjects)):
        roll_options = roll_options._replace(visibility=Visibility.BLIND)
    roll = PowerRoll(
        critter=critter,
        power=power,
        magic=get_character_model(table, critter).get_effective_rating(Stat.MAGIC),
        targets=tuple(map(PowerTarget, subjects)),
        rule_set_name=presets.get_preset_name(table),
    )
    return rolls.begin_roll(table, roll, roll_options)


def _roll_critter_pool(
    table: Table, roll: PowerRoll, options: PowerOptions, purpose: PoolPurpose
) -> PowerRoll:
    pool = resolve_pool(table, roll.critter, roll.entry.pool, purpose)
    pool = validate_pool_size(pool.with_term(MODIFIER_TERM_NAME, options.modifier))
    return roll_subroll(table, roll, roll.critter, pool, options.use_edge)


def _regenerate(
    table: Table, critter: Participant, power: Power, entry: PowerEntry, options: PowerOptions
) -> PowerRoll:
    """Heal `critter`, who may be unconscious or past their overflow. It takes no action."""
    damage = get_character_model(table, critter).damage
    if not damage:
        raise UserError(f"{critter.name} has no damage for {entry.name} to heal.")
    roll = _begin_power_roll(table, critter, power, [], is_hostile=False)
    roll = _roll_critter_pool(table, roll, options, PoolPurpose.ENDURANCE).finalize_subrolls(CRITTER_INDEX)
    model = get_character_model(table, critter)
    bonus = model.get_effective_rating(entry.healing_bonus_stat) if entry.healing_bonus_stat else 0
    healed = rules.regenerate_boxes(damage, roll.count_hits(CRITTER_INDEX) + bonus)
    save_model(table, critter, model.with_changes(damage=healed))
    healed_boxes = damage.physical + damage.stun - healed.physical - healed.stun
    return rolls.commit_revision(table, replace(roll, healed_boxes=healed_boxes))


def _attack_with_power(table: Table, critter: Participant, power: Power, options: PowerOptions) -> Roll:
    weapon = find_power_weapon(power, get_character_model(table, critter).sheet)
    if not weapon:
        raise UserError(
            f"{critter.name} has no weapon called {power.name}. Use /attack with the weapon's own name, "
            "or give its figures with /character weapon."
        )
    if not options.target:
        raise UserError(f"{power.name} needs the target option.")
    targets = targeting.parse_targets(table, options.target)
    subject = targets[0].defender
    if len(targets) == 1 and (hold := find_sustained_power(table, critter, power.name, subject)):
        return holds.damage_held_target(table, critter, weapon, subject, hold)
    attack_options = targeting.AttackOptions(options.modifier)
    return attack_declaration.declare_attack(
        table, [critter], targets, attack_options, WeaponOptions(weapon.name), options.use_edge
    )


def _start_extended_power(
    table: Table, critter: Participant, entry: PowerEntry, options: PowerOptions
) -> Roll:
    """Begin an extended test and roll its first interval. An NPC's test is not named after the power."""
    kilometres, is_object = (
        parse_search_target(options.target or "") if entry.object_threshold else (0, False)
    )
    threshold = rules.compute_threshold(entry, kilometres, is_object)
    task_names = [task.name for task in table.list_rows(Task)]
    name = make_unique_name("Power" if critter.is_npc else entry.name, task_names)
    task_options = extended.TaskOptions(entry.pool, str(threshold), entry.interval)
    task = replace(
        extended.build_task(table, critter, task_options, name), is_threshold_secret=critter.is_npc
    )
    violation = action_tracking.spend_actions(table, critter, [ActionType.COMPLEX])
    task = extended.insert_task(table, task)
    return extended.roll_task(table, task, options.modifier, options.use_edge, violation)
