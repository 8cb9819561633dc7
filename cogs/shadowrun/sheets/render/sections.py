"""Text for a full sheet, an import report and the differences between two sheets."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import asdict

from bot.core.currency import CurrencyAmounts
from bot.core.formatting import format_count, format_list, format_signed, truncate_text
from bot.shadowrun.characters.formatting import format_sustained_spell
from bot.shadowrun.characters.rules import spirits
from bot.shadowrun.characters.rules.character_model import CharacterModel
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.powers import PowerKind, get_power_entry
from bot.shadowrun.characters.rules.programs import AUTOSOFTS
from bot.shadowrun.characters.rules.qualities import load_quality_table
from bot.shadowrun.characters.rules.sheet import CharacterType, Power, Quality, Sheet, Skill
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.characters.views import format_wound_status
from bot.shadowrun.sheets.parse.chummer.save import ImportedCharacter
from bot.shadowrun.sheets.rules import iter_skill_pools
from bot.shadowrun.sheets.views import SheetView
from bot.table.ledger.views import LedgerView
from bot.table.record_views import RecordChangesView
from cogs.shadowrun.characters.render import (
    format_effect,
    format_effect_modifiers,
)
from cogs.shadowrun.combat.render.weapons import format_weapon_stats
from cogs.shadowrun.magic.render.spells import format_spell
from cogs.shadowrun.sheets.render.overview import format_overview_lines, format_rating
from cogs.table.render.ledger import format_balance, format_balance_lines
from cogs.table.render.records import format_gear_change_lines, format_private_change_lines
from cogs.ui.markdown import escape_markdown, format_bold, join_parts

SKILLS_SECTION = "Skills"
KNOWLEDGE_SECTION = "Knowledge and languages"
SECTION_FORMATTERS: dict[str, Callable[[CharacterModel], Iterable[str]]] = {
    "Effects": lambda model: (
        escape_markdown(format_effect(effect), 600) for effect in (*model.state.effects, *model.sheet.effects)
    ),
    "Sustaining": lambda model: (
        escape_markdown(format_sustained_spell(spell)) for spell in model.state.sustained_spells
    ),
    "Skill groups": lambda model: (
        f"{escape_markdown(name)} {rating}" for name, rating in model.sheet.skill_groups.items() if rating
    ),
    SKILLS_SECTION: lambda model: _format_skill_lines(model, is_knowledge=False),
    KNOWLEDGE_SECTION: lambda model: _format_skill_lines(model, is_knowledge=True),
    "Qualities": lambda model: (
        escape_markdown(format_quality(quality, model.sheet)) for quality in model.sheet.qualities
    ),
    "Weapons": lambda model: (
        f"{escape_markdown(weapon.name)}: {escape_markdown(format_weapon_stats(weapon, model))}"
        for weapon in model.sheet.weapons
    ),
    "Spells": lambda model: (
        f"{escape_markdown(spell.name)}: {format_spell(spell)}" for spell in model.sheet.spells
    ),
    "Powers": lambda model: (
        f"{escape_markdown(power.label)}: {_format_power(power, model.sheet)}" for power in model.sheet.powers
    ),
    "Programs": lambda model: _format_program_lines(model.sheet, is_complex_forms=False),
    "Complex forms": lambda model: (
        *_format_program_lines(model.sheet, is_complex_forms=True),
        *map(escape_markdown, model.sheet.complex_forms),
    ),
    "Vehicles": lambda model: map(escape_markdown, model.sheet.vehicles),
    "Foci": lambda model: (escape_markdown(f"{focus.name} {focus.force}") for focus in model.sheet.foci),
}


def format_sheet_lines(sheet: SheetView) -> list[str]:
    model = sheet.model
    lines = [*format_overview_lines(model), *format_balance_lines(sheet.ledger)]
    for section, format_section in SECTION_FORMATTERS.items():
        if section_lines := list(format_section(model)):
            lines += ["", f"**{section}**", *section_lines]
    return lines


def format_change_lines(before: Sheet, after: Sheet, has_other_changes: bool = False) -> list[str]:
    lines = []
    for previous, current in zip(_flatten_sheet(before), _flatten_sheet(after), strict=True):
        for name in previous | current:
            if previous.get(name) != current.get(name):
                previous_text = escape_markdown(previous.get(name) or "none")
                current_text = escape_markdown(current.get(name) or "none")
                lines.append(f"{format_bold(name)}: {previous_text} → {current_text}")
    return lines if lines or has_other_changes else ["Nothing changed."]


def format_import_lines(
    imported: ImportedCharacter,
    before: CharacterModel,
    after: CharacterModel,
    owned_names: list[str],
    record_changes: RecordChangesView,
) -> list[str]:
    """Report what was imported, changed and skipped. `owned_names` are the characters created with it."""
    sheet = after.sheet
    if before.sheet.has_only_edge_and_initiative:
        lines = format_overview_lines(after)
        counts_text = _format_entry_counts(sheet, len(imported.records.gear))
        lines.append(f"{counts_text} came in. `/character show` lists them.")
    else:
        kept_notice = "damage, effects, loaded rounds, and typed weapons and spells are kept"
        gear_lines = format_gear_change_lines(record_changes)
        has_record_changes = bool(gear_lines or format_private_change_lines(record_changes))
        sheet_lines = format_change_lines(before.sheet, sheet, has_record_changes)
        lines = [*sheet_lines, *gear_lines, join_parts(after.edge, kept_notice)]
        if _flatten_sheet(before.sheet) != _flatten_sheet(sheet):
            lines.insert(0, "*The file replaces the sheet, with no karma refund. `/gm undo` restores it.*")
    system = sheet.ratings.get(Stat.SYSTEM, MAX_RATING)
    if any(rating > system for name, rating in sheet.programs.items() if not name.startswith(AUTOSOFTS)):
        lines.append(
            f"Some programs are above System {system}, which the book caps them at. They are used as rated."
        )
    if owned_names:
        lines.append(f"With them: {escape_markdown(format_list(owned_names), 900)}.")
    if owned_names and any(_is_unknown_spirit_type(model.sheet) for _, model in imported.owned_characters):
        lines.append("A spirit of an unknown type has every attribute at Force, until you set them.")
    weapons_without_damage = ", ".join(
        escape_markdown(weapon.name)
        for weapon in sheet.weapons
        if not (weapon.damage or weapon.is_non_damaging)
    )
    if weapons_without_damage:
        lines.append(f"Give the damage with each attack for: {truncate_text(weapons_without_damage, 1000)}.")
    lines += [
        f"{heading}: {escape_markdown(format_list(names), 900)}."
        for heading, names in imported.skipped_items.items()
    ]
    return lines


def format_imported_balance_lines(imported: ImportedCharacter, ledger: LedgerView) -> list[str]:
    """Format the balance of `ledger`, and that of `imported` if it differs."""
    lines = format_balance_lines(ledger)
    file_balance = CurrencyAmounts(*imported.balance or ())
    if any(file_balance) and file_balance != ledger.balance:
        balance_text = format_balance(file_balance, ledger.currency_names)
        lines.append(f"*The file has {balance_text}. `/character set` changes a balance.*")
    return lines


def format_character_line(name: str, model: CharacterModel, hidden_status: str) -> str:
    metatype = model.sheet.metatype
    is_named_after_metatype = name.rstrip("0123456789 ") == metatype.rstrip("0123456789 ")
    return join_parts(
        format_bold(name),
        not is_named_after_metatype and escape_markdown(metatype),
        model.edge,
        format_wound_status(model, is_exact=True),
        hidden_status,
    )


def _format_power(power: Power, sheet: Sheet) -> str:
    entry = get_power_entry(power, sheet.edition)
    if entry.kind is PowerKind.OPPOSED:
        return escape_markdown(f"{entry.pool} against {entry.opposing_pool}")
    return entry.kind


def _format_entry_counts(sheet: Sheet, gear_count: int) -> str:
    counts = [
        format_count(len(sheet.trained_skills), "skill"),
        format_count(len(sheet.qualities), "quality", "qualities"),
        format_count(len(sheet.weapons), "weapon"),
    ]
    if sheet.spells:
        counts.append(format_count(len(sheet.spells), "spell"))
    if sheet.powers:
        counts.append(format_count(len(sheet.powers), "power"))
    if sheet.programs:
        counts.append(
            format_count(len(sheet.programs), "complex form" if sheet.is_technomancer else "program")
        )
    if sheet.complex_forms:
        counts.append(format_count(len(sheet.complex_forms), "complex form"))
    if sheet.vehicles:
        counts.append(format_count(len(sheet.vehicles), "vehicle"))
    if gear_count:
        counts.append(format_count(gear_count, "item of gear", "items of gear"))
    return format_list(counts)


def format_quality(quality: Quality, sheet: Sheet) -> str:
    kind = "negative" if quality.negative else "positive"
    modifier_text = (
        f"{format_signed(quality.modifier)} {', '.join(quality.skills)}" if quality.modifier else ""
    )
    return join_parts(
        quality.name, f"{kind}, {quality.cost} {load_quality_table(sheet.edition).cost_unit}", modifier_text
    )


def _is_unknown_spirit_type(sheet: Sheet) -> bool:
    return sheet.character_type is CharacterType.SPIRIT and not spirits.has_known_type(sheet)


def _format_program_lines(sheet: Sheet, is_complex_forms: bool) -> Iterator[str]:
    if sheet.is_technomancer == is_complex_forms:
        yield from (escape_markdown(f"{name} {rating}") for name, rating in sorted(sheet.programs.items()))


def _format_skill_rating(skill: Skill) -> str:
    text = "native" if skill.is_native else str(skill.rating)
    if skill.specialisation:
        text += f" ({skill.specialisation})"
    if skill.bonus:
        text += f" {format_signed(skill.bonus)}"
    return text


def _format_skill_lines(model: CharacterModel, is_knowledge: bool) -> Iterator[str]:
    for name, skill, pool_size in iter_skill_pools(model, is_knowledge):
        yield join_parts(
            escape_markdown(f"{name} {_format_skill_rating(skill)}"),
            "" if pool_size is None else format_count(pool_size, "die", "dice"),
        )
    if is_knowledge:
        yield from (
            f"{escape_markdown(name)} (native)"
            for name, skill in model.sheet.skills.items()
            if skill.is_native
        )


def _flatten_sheet(sheet: Sheet) -> list[dict[str, str]]:
    """Return display values by name, one dict per section: a weapon may share its name with a skill."""
    bonuses = asdict(sheet.bonuses).items()
    return [
        {
            "Metatype": sheet.metatype,
            "Tradition": sheet.tradition,
            **{name: format_rating(sheet, name) for name in sheet.ratings},
        },
        {f"{name} group": str(rating) for name, rating in sheet.skill_groups.items()},
        {name: _format_skill_rating(sheet.get_skill(name)) for name in sheet.skills},
        {
            quality.name: format_quality(quality, sheet).removeprefix(f"{quality.name} · ")
            for quality in sheet.qualities
        },
        {effect.source: format_effect_modifiers(effect) for effect in sheet.effects},
        {weapon.name: format_weapon_stats(weapon) for weapon in sheet.weapons},
        {spell.name: format_spell(spell) for spell in sheet.spells},
        {f"{power.label} power": _format_power(power, sheet) for power in sheet.powers},
        {f"{name} program": str(rating) for name, rating in sheet.programs.items()},
        {
            name: join_parts(*(f"{stat} {rating}" for stat, rating in vehicle.ratings.items()))
            for name, vehicle in sheet.vehicles.items()
        },
        dict.fromkeys(sheet.complex_forms, "complex form"),
        {focus.name: str(focus.force) for focus in sheet.foci},
        {name: f"{amount:,}" for name, amount in sheet.spending.items()},
        {f"Bonus to {name.replace('_', ' ')}": format_signed(value) for name, value in bonuses if value},
    ]
