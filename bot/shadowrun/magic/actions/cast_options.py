"""The options of /cast, and their validation against the edition and the spell."""

from typing import NamedTuple

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.magic import Spell, SpellMechanic
from bot.shadowrun.combat.actions import targeting
from bot.shadowrun.combat.actions.damage_resolution import TargetResolution
from bot.shadowrun.dice.actions import presets
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.rules import spells
from bot.shadowrun.magic.rules.casting_rules import CastingRules
from bot.table.state import Table
from bot.table.visibility import Participant


class CastOptions(NamedTuple):
    """The options of /cast, as entered."""

    spell: str
    force: int | None = None
    target: str | None = None
    modifier: int = 0
    cover: int = 0
    threshold: int | None = None
    dv: int | None = None
    reagents: int | None = None
    reckless: bool = False
    against: int | None = None  # An object's resistance dice.
    trigger: str | None = None


def validate_edition_options(options: CastOptions, edition: Edition) -> None:
    """Raise `UserError` if `options` sets a field that only another edition accepts."""
    for other_edition in Edition:
        for name in sorted(
            CastingRules.load(other_edition).option_names - CastingRules.load(edition).option_names
        ):
            if getattr(options, name) is not CastOptions._field_defaults[name]:
                raise UserError(
                    f"The {name} option is for {other_edition.book_name}, and this table plays "
                    f"{edition.book_name}. Leave it out."
                )


def resolve_spell_targets(
    table: Table, caster: Participant, spell: Spell, input_text: str | None
) -> list[TargetResolution]:
    edition = presets.get_edition(table)
    if not input_text:
        return [TargetResolution(caster)] if spells.has_subject(spell, edition) else []
    targets = targeting.parse_targets(table, input_text)
    can_scatter = spells.is_indirect_area(spell) and CastingRules.load(edition).area_threshold
    if not can_scatter and any(target.distance for target in targets):
        raise UserError(
            "A spell is equally strong throughout its area. "
            "In target, list those within Force metres, with no distance."
        )
    if len(targets) > 1 and not spell.area:
        raise UserError(f"{spell.name} has one target. Only an area spell has several.")
    if spell.deals_damage and not spell.area and targets[0].defender == caster:
        raise UserError(
            f"{caster.name} cannot be both caster and target. Name the caster in the character option."
        )
    return targets


def validate_object_options(
    table: Table, spell: Spell, targets: list[TargetResolution], options: CastOptions
) -> None:
    """Raise `UserError` unless `options.threshold` and `options.against` suit `spell` and `targets`."""
    edition = presets.get_edition(table)
    rules = CastingRules.load(edition)
    is_resisted = spell.mechanic is not SpellMechanic.UNRESISTED
    is_for_objects = spells.get_spell_entry(spell, edition).resistance == spells.OBJECT_RESISTANCE
    if options.threshold and spell.mechanic not in rules.threshold_mechanics:
        raise UserError(
            "An object rolls dice against that spell. Give them in against, instead of threshold."
        )
    if targets and is_resisted and (options.threshold or options.against):
        name = "threshold" if options.threshold else "against"
        raise UserError(
            f"That spell takes target (a character, who resists) or {name} (an object), but not both."
        )
    if is_for_objects and is_resisted:
        for target in targets:
            if not get_character_model(table, target.defender).sheet.is_vehicle:
                raise UserError("That spell affects only objects. Give the object's dice in against.")
    if not options.against:
        return
    if spell.mana:
        raise UserError("That is a mana spell, which does not affect an object. Leave out against.")
    if spell.mechanic is SpellMechanic.INDIRECT:
        raise UserError(
            "An object resists an indirect spell as a barrier. Use threshold, and the GM applies the damage."
        )
    if options.threshold or spells.has_subject(spell, edition):
        raise UserError("The against option is only for a spell that an object resists, with no threshold.")
