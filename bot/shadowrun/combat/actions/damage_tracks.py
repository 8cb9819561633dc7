"""Adding and healing boxes on damage tracks."""

from collections.abc import Iterable

from bot.core.errors import UserError
from bot.core.formatting import format_list
from bot.shadowrun.characters.actions import character_models
from bot.shadowrun.characters.actions.character_models import CharacterChange, get_character_model
from bot.shadowrun.characters.rules import damage
from bot.shadowrun.characters.rules.damage import DamageAmount, DamageTracks, HealingMethod, Track
from bot.shadowrun.characters.rules.magic import SustainedSpell
from bot.shadowrun.characters.rules.sheet import MissingStatError
from bot.shadowrun.dice.actions import presets
from bot.table.characters import Character
from bot.table.state import Table
from bot.table.visibility import Participant


def apply_damage(
    table: Table,
    participant: Participant,
    amount: DamageAmount,
    base_tracks: DamageTracks | None = None,
    is_drain: bool = False,
) -> CharacterChange:
    """Add `amount` to `base_tracks`, which default to the current tracks, and save the result."""
    model = get_character_model(table, participant)
    if amount.value:
        tracks = damage.list_tracks(model.sheet)
        if damage.resolve_damage_track(model.sheet, amount.track) not in tracks:
            track_names = format_list(track.title() for track in tracks)
            raise UserError(f"{participant.name} has no {amount.track.title()} track, only {track_names}.")
    previous = model.damage if base_tracks is None else base_tracks
    try:
        current = damage.add_boxes(model.sheet, previous, *amount)
    except MissingStatError as error:
        raise UserError(
            f"That much damage may fill a track, and its size depends on {error}, which {participant.name}'s "
            "sheet lacks. Add it with /character set, then try again."
        ) from None
    if is_drain:
        current = damage.mark_as_drain(previous, current)
    return character_models.save_model(table, participant, model.with_changes(damage=current))


def heal_character(
    table: Table, participant: Participant, boxes: int, track: Track, healing_method: HealingMethod
) -> CharacterChange:
    """Remove `boxes` from `track`. A GM is exempt from `validate_treatable`."""
    model = get_character_model(table, participant)
    track = damage.resolve_damage_track(model.sheet, track)
    if not model.damage.get_boxes(track):
        raise UserError(f"{participant.name} has no {track.title()} damage to heal.")
    if not table.is_gm:
        validate_treatable(table, participant, healing_method)
    return character_models.save_model(
        table,
        participant,
        model.with_changes(damage=damage.heal_boxes(model.damage, boxes, track, healing_method)),
    )


def reapply_healing(table: Table, resumed_spells: Iterable[SustainedSpell]) -> None:
    """Remove the boxes that were restored when a Heal in `resumed_spells` was interrupted."""
    for spell in resumed_spells:
        if spell.healed_boxes and (patient := table.find_row(Character, spell.subject_id)):
            model = get_character_model(table, patient.participant)
            healed_tracks = damage.heal_boxes(
                model.damage, spell.healed_boxes, Track.PHYSICAL, HealingMethod.MAGIC
            )
            character_models.save_model(table, patient.participant, model.with_changes(damage=healed_tracks))


def validate_not_reviving(table: Table, participant: Participant) -> None:
    """Raise `UserError` if a GM's healing would revive `participant`. A player's never can."""
    if table.is_gm and get_character_model(table, participant).is_dead:
        raise UserError(f"{participant.name} is dead. /heal revives only a character that you name alone.")


def validate_treatable(table: Table, participant: Participant, healing_method: HealingMethod) -> None:
    model = get_character_model(table, participant)
    if model.is_dead:
        raise UserError(f"{participant.name} is dead. /edge burn escapes death.")
    if not damage.can_treat(model.damage, healing_method, presets.get_rule_set(table)):
        previous_method = healing_method if healing_method in model.damage.treatments else HealingMethod.MAGIC
        raise UserError(
            f"These wounds have already had {previous_method}. "
            f"The {presets.get_preset_name(table)} rules allow each treatment once until new damage, "
            "and no first aid after magic. Rest still heals them."
        )


def validate_not_machine(table: Table, participant: Participant) -> None:
    sheet = get_character_model(table, participant).sheet
    if sheet.is_vehicle or sheet.is_software:
        raise UserError(
            f"{participant.name} is a machine. Roll its repair, and take the boxes off with /heal."
        )
