"""Adding, removing and expiring effects."""

from msgspec.structs import replace

from bot.coldsun.parse.effects import parse_effect_modifiers
from bot.coldsun.parse.stored_values import validate_stored_effect
from bot.coldsun.rules.effects import Effect, advance_round
from bot.coldsun.rules.sheet import Sheet
from bot.core import validation
from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.core.name_matching import build_unknown_name_error, find_exact_name, to_name_key
from bot.table.characters import CharacterComponent
from bot.table.state import Table
from bot.table.visibility import Participant

MAX_EFFECTS = 30


class EffectsRow(CharacterComponent, frozen=True, tag="coldsun.effects"):
    effects: tuple[Effect, ...]

    def validate_import(self, table: Table) -> None:
        validation.validate_names("effects", [effect.name for effect in self.effects], MAX_EFFECTS)
        for effect in self.effects:
            validate_stored_effect(effect)


def get_effects(table: Table, participant: Participant) -> tuple[Effect, ...]:
    row = table.find_row(EffectsRow, participant.character_id or 0)
    return row.effects if row else ()


def add_effect(
    table: Table, participant: Participant, sheet: Sheet, name: str, modifiers: str | None, rounds: int | None
) -> Effect:
    """Add or replace the effect `name`. `modifiers` may be None to change only an effect's duration."""
    if not to_name_key(name):
        raise UserError("The name option must contain a letter or a number.")
    effects = _index_effects(table, participant)
    name = find_exact_name(name, effects) or name
    if modifiers is not None:
        effects[name] = Effect(name, parse_effect_modifiers(modifiers, sheet), rounds)
    elif name in effects:
        effects[name] = replace(effects[name], remaining_rounds=rounds)
    else:
        raise UserError(f"The modifiers option is required for “{name}”, as in modifiers:-2 checks.")
    if len(effects) > MAX_EFFECTS:
        raise UserError(f"A character has {MAX_EFFECTS} effects at most. End one with /effect remove.")
    _save_effects(table, participant, tuple(effects.values()))
    return effects[name]


def remove_effect(table: Table, participant: Participant, query: str) -> Effect:
    effects = _index_effects(table, participant)
    name = find_exact_name(query, effects)
    if not name:
        hint = f"They have {format_list([*effects] or ['none'])}."
        raise build_unknown_name_error(f"effect on {participant.name}", query, effects, hint)
    removed_effect = effects.pop(name)
    _save_effects(table, participant, tuple(effects.values()))
    return removed_effect


def advance_effect_durations(table: Table) -> None:
    for row in table.list_rows(EffectsRow):
        _save_row(table, replace(row, effects=advance_round(row.effects)))


def end_timed_effects(table: Table) -> None:
    for row in table.list_rows(EffectsRow):
        untimed_effects = tuple(effect for effect in row.effects if not effect.remaining_rounds)
        _save_row(table, replace(row, effects=untimed_effects))


def _index_effects(table: Table, participant: Participant) -> dict[str, Effect]:
    return {effect.name: effect for effect in get_effects(table, participant)}


def _save_effects(table: Table, participant: Participant, effects: tuple[Effect, ...]) -> None:
    _save_row(table, EffectsRow(effects, id=participant.character_id or 0, player_id=participant.player_id))


def _save_row(table: Table, row: EffectsRow) -> None:
    if row.effects:
        table.put_row(row)
    else:
        table.delete_row(row)
