"""Non-skill bonuses from a save's ware and powers, and the report of items that are not imported."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from bot.shadowrun.characters.rules.effects import Effect, ModifierTarget
from bot.shadowrun.characters.rules.magic import FocusKind, SpellCategory, format_qualified_skill
from bot.shadowrun.characters.rules.programs import LIVING_PERSONA
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import DRAIN, FADING, SPELLCASTING
from bot.shadowrun.sheets.parse.chummer.character import (
    ATTRIBUTE_TEST_BY_IMPROVEMENT,
    build_skipped_items,
    count_lists,
    format_improvement_kind,
)
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, read_integer, read_text

MAX_LISTED_NAMES = 15
TEST_BY_IMPROVEMENT = {
    **ATTRIBUTE_TEST_BY_IMPROVEMENT,
    "DrainResistance": DRAIN,
    "FadingResistance": FADING,
    **{f"LivingPersona{name.split()[0]}": name for name in LIVING_PERSONA},
}
# Improvement kinds that the import applies, followed by those that affect no roll.
HANDLED_IMPROVEMENT_PATTERN = re.compile(
    r"Attribute|Skill.*|Initiative(Pass(Add)?)?|(Physical|Stun)CM|CM.*|ConditionMonitor|DamageResistance"
    r"|(Ballistic|Impact)Armor|Smartlink|Reach|Unarmed(DV|DVPhysical|AP)|WeaponCategoryDV|SpellCategory"
    r"|MatrixInitiative(Pass)?"
    r"|SpecialTab|Text|Nuyen.*|Essence.*|.*EssCost|SensitiveSystem|LifestyleCost|Free.*"
)
APPLIED_POWERS = (
    *("Combat Sense", "Critical Strike", "Enhanced Perception", "Improved Ability", "Improved Reflexes"),
    *("Improved Physical Attribute", "Killing Hands", "Kinesics", "Mystic Armor", "Pain Resistance"),
    "Penetrating Strike",
)
# Lists that a sheet cannot store: display names by XML path.
UNSUPPORTED_LISTS = {
    "cyberwares/cyberware": "ware",
    "lifestyles/lifestyle": "lifestyles",
}
HOT_SIM_BONUSES = {"MatrixInitiative": 1, "MatrixInitiativePass": 2}  # Already applied by /mode.


def _get_spell_bonus(category: SpellCategory, sheet: Sheet, improvements: Improvements) -> int:
    """Return the bonus for `category`, excluding spellcasting foci.

    A bonded focus also writes an improvement, but its dice already come from `sheet.foci`.
    """
    foci = (focus for focus in sheet.foci if focus.kind is FocusKind.SPELLCASTING)
    force_counts = Counter(focus.force for focus in foci if focus.subject in ("", category))
    focus_bonuses = force_counts & Counter(improvements.list_gear_bonuses("SpellCategory", category))
    return improvements.get_named_bonus("SpellCategory", category) - sum(focus_bonuses.elements())


def read_effects(root: Element, sheet: Sheet, improvements: Improvements) -> tuple[Effect, ...]:
    effects = []
    powers = root.iterfind("powers/power")
    combat_sense = max(
        (read_integer(power, "rating") for power in powers if read_text(power, "name") == "Combat Sense"),
        default=0,
    )
    if combat_sense:
        effects.append(
            Effect(
                "Combat Sense", {ModifierTarget.DEFENCE: combat_sense, ModifierTarget.SURPRISE: combat_sense}
            )
        )
    bonus_by_test = {}
    for kind, test in TEST_BY_IMPROVEMENT.items():
        if bonus := improvements.get_bonus(kind):
            bonus_by_test[test] = bonus
    for category in SpellCategory:
        if bonus := _get_spell_bonus(category, sheet, improvements):
            bonus_by_test[format_qualified_skill(SPELLCASTING, category)] = bonus
    if bonus_by_test:
        effects.append(Effect("augmentation", bonus_by_test))
    return tuple(effects)


def collect_skipped_items(
    root: Element,
    improvements: Improvements,
    unknown_rounds: list[str],
    unreadable_names: list[str],
    unapplied_powers: list[str],
) -> dict[str, list[str]]:
    """Return the names of the items that were not imported, grouped by heading."""
    power_names = (read_text(power, "name") for power in root.iterfind("powers/power"))
    skipped_kinds = [
        kind
        for kind in improvements.kinds
        if not (kind in TEST_BY_IMPROVEMENT or HANDLED_IMPROVEMENT_PATTERN.fullmatch(kind))
    ]
    skipped_kinds += [kind for kind, bonus in HOT_SIM_BONUSES.items() if improvements.get_bonus(kind) > bonus]
    names_by_heading = {
        "Powers that are not applied": [
            *(name for name in power_names if not name.startswith(APPLIED_POWERS)),
            *unapplied_powers,
        ],
        "Bonuses that are not applied": [format_improvement_kind(kind) for kind in skipped_kinds if kind],
        "Spells and foci that I could not read": unreadable_names,
        "Rounds that count as regular": unknown_rounds,
        "Lists that are left out": count_lists(root, UNSUPPORTED_LISTS),
    }
    return build_skipped_items(names_by_heading, MAX_LISTED_NAMES)
