"""Add, remove and expire effects and sustained spells."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, find_exact_name, list_similar_names, to_name_key
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import StateRow, get_character_model
from bot.shadowrun.characters.parse.effects import parse_effect_modifiers
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.effects import MANUAL_INITIATIVE_SOURCE, PRONE, Effect, build_conditions
from bot.shadowrun.characters.rules.limits import MAX_EFFECTS, MAX_SUSTAINED_SPELLS
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.dice.actions import presets
from bot.table import characters
from bot.table.characters import Character
from bot.table.permissions import can_control
from bot.table.state import Table
from bot.table.visibility import Participant


class EndedEffect(NamedTuple):
    character_id: int
    source: str


def add_effect(
    table: Table, participant: Participant, name: str, modifiers: str | None, turns: int | None
) -> Effect:
    """Add or replace the effect `name`. `modifiers` may be None for a current effect or a book condition."""
    if not to_name_key(name):
        raise UserError("The name option must contain a letter or a number.")
    model = get_character_model(table, participant)
    conditions = build_conditions(presets.get_rule_set(table))
    source = find_exact_name(name, [*conditions, *(effect.source for effect in model.state.effects)]) or name
    existing_effect = model.find_effect(source)
    if existing_effect and existing_effect.is_sustained:
        raise UserError(f"{source} is being sustained on {participant.name}. Give this effect another name.")
    if modifiers is not None:
        effect_modifiers = parse_effect_modifiers(modifiers, model.sheet)
    elif known_effect := existing_effect or conditions.get(source):
        effect_modifiers = known_effect.modifiers
    else:
        similar_names = list_similar_names(name, conditions)
        hint = f" Did you mean {similar_names[0]}?" if similar_names else ""
        raise UserError(
            f"The modifiers option is required for “{name}”, as in modifiers:-2 dice.{hint} "
            f"These need none: {format_list(conditions)}."
        )
    if len(model.state.effects) >= MAX_EFFECTS and not existing_effect:
        raise UserError(f"A character has {MAX_EFFECTS} effects at most. End one with /effect remove.")
    effect = Effect(source, effect_modifiers, turns)
    character_models.save_model(table, participant, model.with_effects(effect))
    return effect


def remove_effect(table: Table, participant: Participant, name: str) -> SustainedSpell | Effect:
    """End and return the spell `name` that `participant` sustains, or else their effect of that name."""
    model = get_character_model(table, participant)
    for spell in model.state.sustained_spells:
        if to_name_key(spell.name) == to_name_key(name):
            return drop_sustained_spell(table, participant, spell.id)
    sources = list_removable_names(model)
    source = find_exact_name(name, sources)
    if not source:
        if permanent_source := find_exact_name(name, [effect.source for effect in model.sheet.effects]):
            raise UserError(f"{permanent_source} came with the sheet, and is always on.")
        raise build_unknown_name_error(
            f"effect on {participant.name}", name, sources, f"They have {format_list(sources or ['none'])}."
        )
    effect = model.find_effect(source)
    assert effect
    if effect.is_sustained and character_models.list_spells_on_subject(table, participant.character_id or 0):
        raise UserError(f"Someone else sustains {source}. It ends when they, or a GM for them, drop it.")
    character_models.save_model(table, participant, model.with_effects(removed_sources=[source]))
    return effect


def list_removable_names(model: CharacterModel) -> list[str]:
    """Return the distinct names of the temporary effects on `model` and of the spells that it sustains."""
    names = [effect.source for effect in model.state.effects]
    names += [spell.name for spell in model.state.sustained_spells]
    return list(dict.fromkeys(names))


def update_sustained_spell(
    table: Table, participant: Participant, previous: SustainedSpell | None, current: SustainedSpell | None
) -> None:
    """Replace `previous` with `current`; either may be None. Do nothing if `previous` is already dropped."""
    model = get_character_model(table, participant)
    if previous == current:
        return
    spells = list(model.state.sustained_spells)
    if previous:
        if previous.id not in [spell.id for spell in spells]:
            return
        spells = [spell for spell in spells if spell.id != previous.id]
    if len(spells) >= MAX_SUSTAINED_SPELLS:
        raise UserError(
            f"A character can sustain {MAX_SUSTAINED_SPELLS} spells or complex forms at most. Drop one first."
        )
    if current:
        spells.append(current)
    character_models.save_model(table, participant, model.with_changes(sustained_spells=tuple(spells)))


def drop_sustained_spell(table: Table, participant: Participant, spell_id: int) -> SustainedSpell:
    for spell in get_character_model(table, participant).state.sustained_spells:
        if spell.id == spell_id:
            update_sustained_spell(table, participant, spell, None)
            character_models.revert_interrupted_heals(table, [spell])
            return spell
    raise UserError("That is no longer sustained.")


def advance_effect_durations(table: Table) -> tuple[EndedEffect, ...]:
    return _expire_effects(table, CharacterModel.advance_turn)


def end_combat_effects(table: Table) -> tuple[EndedEffect, ...]:
    """End every timed effect and timed spell, the prone condition, and manual Initiative changes."""

    def remove_combat_effects(model: CharacterModel) -> CharacterModel:
        timed_sources = [effect.source for effect in model.state.effects if effect.remaining_turns]
        untimed_spells = tuple(spell for spell in model.state.sustained_spells if not spell.remaining_turns)
        model = model.with_effects(removed_sources=[*timed_sources, PRONE, MANUAL_INITIATIVE_SOURCE])
        return model.with_changes(sustained_spells=untimed_spells)

    return _expire_effects(table, remove_combat_effects)


def list_indefinite_effects(table: Table) -> dict[Participant, list[Effect]]:
    """Return the modifiers that last until they are removed, by character that the user controls."""
    lingering = {}
    for character in characters.list_characters(table):
        current_effects = get_character_model(table, character.participant).state.effects
        effects = [
            effect
            for effect in current_effects
            if effect.modifiers and not (effect.is_sustained or effect.remaining_turns)
        ]
        if effects and can_control(table, character.participant):
            lingering[character.participant] = effects
    return lingering


def clear_effects(table: Table, participant: Participant, effects: list[Effect]) -> None:
    model = get_character_model(table, participant).with_effects(
        removed_sources=[effect.source for effect in effects]
    )
    character_models.save_model(table, participant, model)


def _expire_effects(
    table: Table, transform: Callable[[CharacterModel], CharacterModel]
) -> tuple[EndedEffect, ...]:
    """Apply `transform` to each character with effects or sustained spells, and return those that ended."""
    ended_effects: list[EndedEffect] = []
    for row in table.list_rows(StateRow):
        if not (row.state.effects or row.state.sustained_spells):
            continue
        character = table.find_row(Character, row.id)
        if not character:
            continue
        model = transform(get_character_model(table, character.participant))
        _, before, after = character_models.save_model(table, character.participant, model)
        remaining_names = list_removable_names(after)
        ended_effects += [
            EndedEffect(row.id, name) for name in list_removable_names(before) if name not in remaining_names
        ]
    return tuple(ended_effects)
