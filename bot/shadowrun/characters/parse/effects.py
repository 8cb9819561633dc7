"""Parse effect modifiers, such as `-2 dice, +3 armor, +2 agility, +1 passes`."""

from functools import cache

from bot.core.errors import UserError
from bot.core.name_matching import build_unknown_name_error, find_exact_name
from bot.core.scanner import WORD_PATTERN, Scanner
from bot.shadowrun.characters.parse.names import (
    find_program_name,
    find_skill_name,
    get_stats_by_alias,
    validate_edition_name,
)
from bot.shadowrun.characters.rules.effects import BOOLEAN_TARGETS, ModifierTarget
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import (
    ATTRIBUTE_TESTS,
    REPUTATION_STATS,
    Stat,
    load_skill_table,
    load_stat_table,
)
from bot.shadowrun.dice.rules.editions import Edition

_UNMODIFIABLE_STATS = (
    Stat.EDGE,
    Stat.NONCONDUCTIVITY,
    Stat.FIRE_RESISTANCE,
    Stat.INITIATE_GRADE,
    Stat.SUBMERSION_GRADE,
    Stat.ESSENCE_LOST,
    Stat.MAGIC_LOST,
    Stat.PROFESSIONAL_RATING,
    Stat.ARMOR_ACCESSORIES,
    Stat.ATTACK,  # `attack` modifies attack pools.
    *REPUTATION_STATS,
    *BOOLEAN_TARGETS,
)
_NAME_PATTERN = rf"((?!and\b){WORD_PATTERN}(?: (?!and\b){WORD_PATTERN})*)"
_NUMBER_PATTERN = r"([-+]?) ?(\d{1,3})(?!\d|\.\d)"
_DICE_PATTERN = r"d6\b(?: (?:(?:to|on) )?init(?:iative)?(?: dice| die)?\b)?"


@cache
def _index_modifier_targets(edition: Edition) -> dict[str, tuple[str, ...]]:
    """Return the targets that each name modifies, other than those of single skills and programs."""
    stat_table, stats_by_alias = load_stat_table(edition), get_stats_by_alias(edition)
    targets_by_name: dict[str, tuple[str, ...]] = {
        **{alias: (name,) for alias, name in stats_by_alias.items()},
        **{name: (name,) for name in (*ModifierTarget, *ATTRIBUTE_TESTS)},
        **{name.replace("defence", "defense"): (name,) for name in ModifierTarget},
        **dict.fromkeys(("die", "dice pool", "pool", "all", "all tests", "tests"), (ModifierTarget.DICE,)),
        **dict.fromkeys(("armor", "armour"), stat_table.armor_stats),
        "attacks": (ModifierTarget.ATTACK,),
        "matrix": (ModifierTarget.MATRIX,),
        "soak": (ModifierTarget.RESISTANCE,),
        **stat_table.modifier_targets,
    }
    for group, skills in load_skill_table(edition).groups.items():
        targets_by_name |= dict.fromkeys((group, f"{group} group"), skills)
    return {
        name: targets for name, targets in targets_by_name.items() if targets[0] not in _UNMODIFIABLE_STATS
    }


def _format_syntax_hint(sheet: Sheet) -> str:
    return f"{sheet.stat_table.modifier_hint} They can also change attack, resistance and initiative."


def parse_effect_modifiers(text: str, sheet: Sheet) -> dict[str, int]:
    """Return the modifiers in `text` by target. A bare number modifies dice; `none` gives no modifiers."""
    scanner = Scanner(text, "modifiers")
    syntax_hint = _format_syntax_hint(sheet)
    modifiers: dict[str, int] = {}
    scanner.consume_pattern("none$")
    while scanner.consume_pattern(r"[,;. ]*(?:and )?") and not scanner.is_at_end:
        leading_name = scanner.consume_pattern(rf"{_NAME_PATTERN} ?[:=]?")
        sign, digits = scanner.expect_pattern(_NUMBER_PATTERN, syntax_hint).groups()
        if not sign:  # `agility 6` may mean a new rating, and `2 dice` a penalty.
            raise UserError(f"Say whether that {digits} is +{digits} or -{digits}. {syntax_hint}")
        name = _consume_target_name(scanner, leading_name[1] if leading_name else "")
        for target in _parse_modifier_targets(name, sheet):
            modifiers[target] = modifiers.get(target, 0) + int(sign + digits)
    if any(abs(amount) > MAX_RATING for amount in modifiers.values()):
        raise UserError(f"Each modifier must total between -{MAX_RATING} and +{MAX_RATING}.")
    return modifiers


def _consume_target_name(scanner: Scanner, leading_name: str) -> str:
    """Return the name of the target of the number that `scanner` has just consumed."""
    if scanner.consume_pattern(_DICE_PATTERN):
        if not "initiative dice".startswith(leading_name.lower()):
            raise UserError(f"Only Initiative takes d6. Give {leading_name} a plain number.")
        return Stat.INITIATIVE_DICE
    if leading_name:
        return leading_name
    name_match = scanner.consume_pattern(rf"(?:(?:to|on) )?{_NAME_PATTERN}")
    return name_match[1] if name_match else ModifierTarget.DICE


def _parse_modifier_targets(input_name: str, sheet: Sheet) -> tuple[str, ...]:
    targets_by_name = _index_modifier_targets(sheet.edition)
    if name := find_exact_name(input_name, targets_by_name):
        return targets_by_name[name]
    if skill := find_skill_name(input_name, sheet):
        return (skill,)
    program = find_program_name(input_name.removesuffix(" program"), sheet)
    if program and sheet.stat_table.has_program_ratings:
        return (program,)
    validate_edition_name(input_name, sheet.edition)
    known_names = [*targets_by_name, *sheet.skill_table.skills]
    error = build_unknown_name_error("number to change", input_name, known_names, "")
    raise UserError(f"{error} {_format_syntax_hint(sheet)}")
