"""/cast, the Cast form, and a spell's buttons."""

from discord.ext import commands

from bot.core.errors import UserError
from bot.shadowrun.characters.actions import stat_input
from bot.shadowrun.initiative.actions import turns
from bot.shadowrun.magic.actions import counterspelling, preparations
from bot.shadowrun.magic.actions.cast_declaration import cast_spell
from bot.shadowrun.magic.actions.cast_options import CastOptions
from bot.shadowrun.magic.actions.casting import SpellAttack
from bot.shadowrun.magic.views.forms import project_cast_form, project_spell_defence_form
from bot.shadowrun.magic.views.preparations import project_activation_form
from bot.shadowrun.powers.views import has_listed_spells, should_cast_offer_powers
from bot.table import characters, fights, rolls
from bot.table.state import Table
from cogs.shadowrun.magic.options import (
    DamageValueOption,
    ForceOption,
    ObjectDiceOption,
    RecklessOption,
    SpellNameOption,
    SpellReagentsOption,
    SpellThresholdOption,
    TargetsOption,
    TriggerOption,
)
from cogs.shadowrun.magic.render.forms import render_cast_form, render_spell_defence_form
from cogs.shadowrun.magic.render.preparations import render_activation_form
from cogs.shadowrun.magic.tradition_prompt import translate_missing_tradition
from cogs.shadowrun.options import CoverOption, EdgeOption, ModifierOption
from cogs.shadowrun.powers.commands import run_power_form
from cogs.shadowrun.powers.render import render_spell_or_power_prompt
from cogs.ui import confirmations, roll_replies
from cogs.ui.buttons import ButtonContext, button
from cogs.ui.character_replies import render_character_change
from cogs.ui.commands import command
from cogs.ui.operations import Response
from cogs.ui.options import ActingCharacterOption


class CastCommands(commands.Cog):
    @command
    def cast(
        self,
        table: Table,
        spell: SpellNameOption,
        force: ForceOption | None = None,
        target: TargetsOption | None = None,
        modifier: ModifierOption = 0,
        edge: EdgeOption = False,
        character: ActingCharacterOption | None = None,
        cover: CoverOption = 0,
        threshold: SpellThresholdOption | None = None,
        dv: DamageValueOption | None = None,
        reagents: SpellReagentsOption | None = None,
        reckless: RecklessOption = False,
        against: ObjectDiceOption | None = None,
        trigger: TriggerOption | None = None,
    ) -> Response:
        """Cast a spell, and resist its drain"""
        caster = fights.get_actor_with_sheet(table, character)
        options = CastOptions(
            spell, force, target, modifier, cover, threshold, dv, reagents, reckless, against, trigger
        )
        roll_action = preparations.use_trigger if trigger else cast_spell
        with translate_missing_tradition():
            return roll_replies.render_roll_reply(table, roll_action(table, caster, options, edge))


@button("cast", "/cast")
def open_cast_form(context: ButtonContext, revision: int, is_spell_chosen: int = 0) -> Response:
    """Open the Cast form for the current combatant, or cast the spell if the form was submitted."""
    table = context.table
    fights.validate_tracker_button(table, revision=revision)
    caster = turns.get_current_participant(table)
    if not is_spell_chosen and should_cast_offer_powers(table, caster):
        if has_listed_spells(table, caster):
            return render_spell_or_power_prompt(revision)
        return run_power_form(context, caster)
    form_values = context.form_values
    if form_values is None:
        return render_cast_form(project_cast_form(caster, table, table.viewer))
    if "tradition" in form_values:
        stat_input.set_stats(table, caster, f"tradition {form_values['tradition']}")
    force = int(form_values["force"]) if form_values["force"].isdecimal() else 0
    if not force:
        raise UserError("Force must be a whole number from 1 to twice Magic. Press Cast again.")
    options = CastOptions(
        form_values["spell"],
        force,
        form_values["target"] or None,
        int(form_values["modifier"]),
        reckless=form_values.get("action") == "reckless",
    )
    return roll_replies.render_roll_reply(table, cast_spell(table, caster, options))


@button("counter", "Counterspell")
def roll_counterspell(context: ButtonContext, roll_id: int, revision: int) -> Response:
    attack = rolls.get_roll(context.table, SpellAttack, roll_id, revision)
    if context.form_values is None and (form := project_spell_defence_form(attack, context.table)):
        return render_spell_defence_form(form)
    form_values = context.form_values or {}
    dice_count, is_interrupt = int(form_values.get("dice", 0)), form_values.get("cost") == "interrupt"
    return roll_replies.render_updated_reply(
        context, counterspelling.roll_counterspelling(context.table, attack, dice_count, is_interrupt)
    )


@button("activate", "Activate")
def activate_preparation(context: ButtonContext, character_id: int, preparation_id: int) -> Response:
    """Open the Activate form, or roll the preparation's spell if the form was submitted."""
    table, form_values = context.table, context.form_values
    alchemist = characters.require_control_by_id(table, character_id)
    preparation = preparations.get_preparation(table, alchemist, preparation_id)
    if form_values is None:
        return render_activation_form(project_activation_form(preparation, table))
    options = CastOptions(preparation.spell.name, target=form_values["target"] or None)
    roll = preparations.activate_preparation(table, alchemist, preparation, options, int(form_values["age"]))
    return roll_replies.render_roll_reply(table, roll)


@button("tradition", "choosing a tradition")
def set_tradition(context: ButtonContext, character_id: int) -> Response:
    assert context.form_values
    table = context.table
    participant = characters.require_control_by_id(table, character_id)
    change = stat_input.set_stats(table, participant, f"tradition {context.form_values['choice']}")
    message = f"Drain is resisted with Willpower + {change.after.sheet.drain_attribute}."
    if context.is_ephemeral:
        return confirmations.render_confirmation_result(message)
    return render_character_change(table, participant, "updated", [message])
