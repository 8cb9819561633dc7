"""Validate and price bonding a focus."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.advancement.parse import find_focus
from bot.shadowrun.advancement.rules.improvements import Advancement, Improvement
from bot.shadowrun.characters.rules.sheet import Sheet
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.dice.rules.karma_costs import KarmaCosts

MAX_TOTAL_FORCE_PER_MAGIC = 5
_WEAPON_NOTE = "With `/character weapon`, add `magical` to its damage and its Force to `bonus`."


def price_focus(sheet: Sheet, improvement: Improvement, costs: KarmaCosts) -> Advancement:
    """Price the whole Force of the focus, which replaces any weaker one of the same name."""
    if costs.focus_per_force is None:
        raise UserError(
            f"I do not price foci in {sheet.edition.book_name}. "
            "Take the karma with /ledger spend, and add the focus with /character set."
        )
    magic = sheet.ratings.get(Stat.MAGIC, 0)
    if not magic:
        raise UserError("Bonding a focus needs Magic 1 or more.")
    name = improvement.name
    current_force = max((focus.force for focus in sheet.foci if focus.name == name), default=0)
    force = current_force + 1 if improvement.rating is None else improvement.rating
    if force <= current_force:
        raise UserError(f"Give {name} a Force of {current_force + 1} or more.")
    foci = [focus for focus in sheet.foci if focus.name != name]
    max_total_force = MAX_TOTAL_FORCE_PER_MAGIC * magic
    if len(foci) >= magic or force + sum(focus.force for focus in foci) > max_total_force:
        raise UserError(
            f"Magic {magic} limits the bonded foci to {magic}, and their total Force to {max_total_force}."
        )
    notes = [f"It replaces the one of Force {current_force}."] if current_force else []
    if new_focus := find_focus(name, sheet.edition):
        sheet = replace(sheet, foci=(*foci, replace(new_focus, force=force)))
    else:
        notes.append(_WEAPON_NOTE)
    cost = force * dict(costs.focus_per_force_by_name).get(name, costs.focus_per_force)
    return Advancement(f"Bond {name} {force}", cost, sheet, tuple(notes), force)
