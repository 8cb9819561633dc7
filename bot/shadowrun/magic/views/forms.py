"""Views for the Cast form and /cast autocomplete. Their viewer is the user who controls the caster."""

from collections.abc import Mapping

from bot.shadowrun.characters.actions.character_models import get_character_model
from bot.shadowrun.characters.rules.damage import DamageAmount
from bot.shadowrun.characters.rules.magic import Spell
from bot.shadowrun.combat.views.forms import TargetChoiceView, project_target_choices
from bot.shadowrun.dice.rules.editions import Edition
from bot.shadowrun.magic.actions import cast_plans, counterspelling
from bot.shadowrun.magic.actions.cast_options import CastOptions
from bot.shadowrun.magic.actions.casting import LastSpell, SpellAttack
from bot.shadowrun.magic.rules import spells
from bot.shadowrun.magic.rules.casting import get_casting_magic
from bot.shadowrun.magic.views.odds import is_drain_secret
from bot.table import fights
from bot.table.state import Table
from bot.table.views import View
from bot.table.visibility import Participant, Viewer


class CastFormView(View, frozen=True):
    caster_name: str
    magic: int
    spells: list[Spell]  # Those on the sheet, followed by the catalogue's.
    sheet_spell_count: int
    last_spell_name: str
    last_force: int
    targets: list[TargetChoiceView]
    is_tradition_missing: bool
    edition: Edition


class SpellDefenceFormView(View, frozen=True):
    remaining_dice: int
    score_cost: int
    has_free_action: bool


def project_cast_form(caster: Participant, table: Table, viewer: Viewer) -> CastFormView:
    model = cast_plans.get_caster_model(table, caster)
    last_spell = table.find_row(LastSpell, caster.character_id or 0) or LastSpell()
    return CastFormView(
        caster_name=caster.name,
        magic=get_casting_magic(model),
        spells=list(spells.get_available_spells(model.sheet).values()),
        sheet_spell_count=len(model.sheet.spells),
        last_spell_name=last_spell.spell_name,
        last_force=last_spell.force,
        targets=project_target_choices([caster], last_spell.target_ids, table, viewer, include_all=True),
        is_tradition_missing=cast_plans.is_tradition_missing(model.sheet),
        edition=model.sheet.edition,
    )


def project_spell_defence_form(attack: SpellAttack, table: Table) -> SpellDefenceFormView | None:
    """Return None if the edition has no choice of dice."""
    spell_defence = counterspelling.find_spell_defence(table, attack)
    return SpellDefenceFormView(*spell_defence) if spell_defence else None


def project_available_spells(table: Table, character_name: str | None) -> Mapping[str, Spell]:
    """Return the spells of the acting character, whom the user must control, by name."""
    caster = fights.get_acting_participant(table, character_name)
    return spells.get_available_spells(get_character_model(table, caster).sheet)


def project_drain_by_force(
    table: Table, character_name: str | None, options: CastOptions
) -> dict[int, list[DamageAmount]]:
    """Return the possible drains at each valid Force; none if they could reveal an NPC's damage."""
    caster = fights.get_actor_with_sheet(table, character_name)
    plan = cast_plans.build_cast_plan(table, caster, options, default_to_max_force=True)
    if is_drain_secret(plan, table.viewer):
        return {force: [] for force in plan.force_range}
    return {force: plan.list_possible_drains(force) for force in plan.force_range}
