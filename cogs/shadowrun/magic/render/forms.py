"""The Cast form and the spell defence form."""

from bot.core.formatting import format_count
from bot.shadowrun.characters.rules.catalog import load_catalog
from bot.shadowrun.characters.rules.magic import DrainBase, Spell
from bot.shadowrun.magic.rules.casting_rules import CastingRules, DrainFactors
from bot.shadowrun.magic.views.forms import CastFormView, SpellDefenceFormView
from cogs.shadowrun.combat.render.forms import build_modifier_menu, build_target_menu
from cogs.shadowrun.magic.render.spells import TARGET_HINT, TRADITION_LABELS, format_drains, format_spell
from cogs.ui.forms import MAX_SELECT_OPTIONS, Form, SelectField
from cogs.ui.markdown import join_parts


def render_cast_form(form: CastFormView) -> Form:
    magic = form.magic
    listed_spells = _list_menu_spells(form)
    default_spell = _select_default_spell(listed_spells, form.last_spell_name)
    force_choices = {str(force): _format_force_option(form, force) for force in range(1, 2 * magic + 1)}
    default_force = form.last_force if str(form.last_force) in force_choices else magic
    spell_choices = {spell.name: _format_spell_option(form, spell, default_force) for spell in listed_spells}
    fields = [
        SelectField("spell", "Spell", spell_choices, [default_spell.name]),
        SelectField("force", "Force", force_choices, [str(default_force)]),
        build_target_menu(form.targets, TARGET_HINT, is_required=False),
        build_modifier_menu(),
    ]
    if form.is_tradition_missing:
        fields.append(SelectField("tradition", "Tradition", TRADITION_LABELS))
    elif reckless_drain := CastingRules.load(form.edition).reckless_drain:  # A form has five fields at most.
        action_choices = {
            "complex": "Complex Action",
            "reckless": f"Reckless: Simple Action, +{reckless_drain} drain",
        }
        fields.append(SelectField("action", "Action", action_choices, ["complex"]))
    return Form(f"Cast: {form.caster_name}", fields)


def render_spell_defence_form(form: SpellDefenceFormView) -> Form:
    dice_counts = range(form.remaining_dice, 0, -1)[:MAX_SELECT_OPTIONS]
    dice_choices = {
        str(count): f"{format_count(count, 'die', 'dice')} · {form.remaining_dice - count} left"
        for count in dice_counts
    }
    fields = [SelectField("dice", "Counterspelling dice", dice_choices, [str(form.remaining_dice)])]
    if form.score_cost:
        cost_choices = {"free": "My Free Action"} if form.has_free_action else {}
        cost_choices["interrupt"] = f"An interrupt: −{form.score_cost} Initiative"
        fields.append(
            SelectField("cost", "Declare it for this turn with", cost_choices, [next(iter(cost_choices))])
        )
    return Form("Spell defence", fields)


def _list_menu_spells(form: CastFormView) -> list[Spell]:
    """Return the sheet's spells, then as many catalogue spells as fit. The last one cast is included."""
    option_count = max(form.sheet_spell_count, MAX_SELECT_OPTIONS)
    last_spells = [spell for spell in form.spells[option_count:] if spell.name == form.last_spell_name]
    return form.spells[: max(form.sheet_spell_count, option_count - len(last_spells))] + last_spells


def _select_default_spell(listed_spells: list[Spell], last_spell_name: str) -> Spell:
    """Return the spell that was cast last, or else the first ranged combat spell, or else the first spell."""
    for spell in listed_spells:
        if spell.name == last_spell_name:
            return spell
    ranged_spells = (spell for spell in listed_spells if spell.deals_damage and not spell.touch)
    return next(ranged_spells, listed_spells[0])


def _format_spell_option(form: CastFormView, spell: Spell, default_force: int) -> str:
    """Format `spell` with its drain at `default_force`, as a form cannot react to a selection."""
    drain_text = ""
    if spell.drain_base.is_force:
        rules = CastingRules.load(form.edition)
        drains = rules.list_possible_drains(DrainFactors(spell, form.magic), default_force)
        drain_text = f"{format_drains(drains)} at Force {default_force}"
    return join_parts(spell.name, drain_text, format_spell(spell))


def _format_force_option(form: CastFormView, force: int) -> str:
    """Format `force` with what holds for every spell: the drain's track, and F/2 if drain codes use it."""
    rules = CastingRules.load(form.edition)
    tracks = dict.fromkeys(rules.get_drain_track(force, hits, form.magic).title() for hits in (0, force))
    uses_half_force = DrainBase.FORCE in load_catalog(form.edition).drain_bases
    return join_parts(force, f"{' or '.join(tracks)} drain", uses_half_force and f"F/2 is {force // 2}")
