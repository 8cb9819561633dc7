"""Parse weapon stats in rulebook and Chummer notation."""

import re
from abc import abstractmethod

from bot.core.errors import UserError
from bot.core.name_matching import to_name_key
from bot.core.scanner import Scanner
from bot.shadowrun.characters.rules.catalog import WeaponEntry
from bot.shadowrun.characters.rules.limits import MAX_RATING
from bot.shadowrun.characters.rules.ranges import load_weapon_classes
from bot.shadowrun.characters.rules.weapons import DamageCode, Element, Weapon, WeaponMode
from bot.shadowrun.dice.rules.editions import Edition, EditionStrategy

_WEAPON_CLASS_ALIASES = {
    **{name: name for edition in Edition for name in load_weapon_classes(edition)},
    "smg": "submachine gun",
    "lmg": "light machine gun",
    "mmg": "medium machine gun",
    "hmg": "heavy machine gun",
    "sports rifle": "sport rifle",
    "rocket launcher": "missile launcher",
    "throwing knives": "throwing knife",
}
_STRENGTH_PATTERN = r"(?:min\(str, ?(?P<cap>\d\d?)\)|str)(?: ?/ ?(?P<divisor>[1-9]))?"


class WeaponInputRules(EditionStrategy):
    """The weapon stats that an edition accepts, and its notes about sights."""

    module_name = "parse.weapon_input"

    @abstractmethod
    def validate_weapon(self, weapon: Weapon) -> None:
        """Raise `UserError` if `weapon` has a stat that the edition lacks."""

    @abstractmethod
    def list_sight_notes(self, entry: WeaponEntry, weapon: Weapon) -> list[str]:
        """Return notes about the built-in sight of `weapon`, which was created from `entry`."""

    @abstractmethod
    def list_transfer_notes(self, weapon: Weapon) -> list[str]:
        """Return notes about a bonus of `weapon` that its new owner may not qualify for."""


def parse_damage_code(text: str) -> DamageCode:
    """Parse `5P`, `6S(e)`, `(STR/2+1)P`, `(STR/2)+1P` or `12P(f) (-1/m)`. A bare number is Physical."""
    hint = f"Write damage like 5P, 6S(e) or 10P (-2/m), up to {MAX_RATING}, or as the book does with STR."
    scanner = Scanner(text, "damage")
    scanner.consume_pattern(r"\(+")
    strength_match = scanner.consume_pattern(_STRENGTH_PATTERN)
    value = 0 if strength_match else int(scanner.expect_pattern(r"\d\d?(?!\d)", hint)[0])
    while scanner.consume_pattern(r"\)*") and (sign := scanner.consume_sign()):
        value += sign * int(scanner.expect_pattern(r"\d\d?(?!\d)", hint)[0])
    track_match = scanner.consume_pattern(r"(?:physical|p|(stun|s))\b")
    element_match = scanner.consume_pattern(r"\((e|f|fire)\)|(fire)\b")
    is_magical = bool(scanner.consume_pattern(r"\(?magic(?:al)?\b\)?"))
    blast_match = scanner.consume_pattern(r"\(? ?(?:-? ?([1-9]\d?) ?/ ?m|([1-9]\d?) ?m radius) ?\)?")
    falloff = int(blast_match[1] or 0) if blast_match else 0
    radius = int(blast_match[2] or 0) if blast_match else 0
    if max(abs(value), falloff, radius) > MAX_RATING:
        raise scanner.build_syntax_error(hint)
    scanner.expect_end(hint)
    element = Element((element_match[1] or element_match[2]).lower()) if element_match else None
    return DamageCode(
        value,
        stun=bool(track_match[1]) if track_match else element is Element.ELECTRICITY,
        strength_divisor=int(strength_match["divisor"] or 1) if strength_match else 0,
        strength_cap=min(int(strength_match["cap"] or 0), MAX_RATING) if strength_match else 0,
        impact=bool(element_match or blast_match),
        element=element,
        falloff=falloff,
        radius=radius,
        magical=is_magical,
    )


def parse_ap(text: str) -> tuple[int, bool]:
    """Return the AP modifier, and whether the AP is -half."""
    hint = "Write AP like -1 or +2, or -half in fourth edition."
    scanner = Scanner(text, "AP")
    sign = scanner.consume_sign()
    halves_armor = bool(scanner.consume_pattern(r"half|1[/⁄]2"))
    ap = 0
    if not (halves_armor or (sign and scanner.is_at_end)):
        ap = (sign or 1) * int(scanner.expect_pattern(r"[1-4]?\d(?!\d)", hint)[0])
    scanner.expect_end(hint)
    return ap, halves_armor


def parse_fire_modes(text: str) -> tuple[WeaponMode, ...]:
    """Parse `SA/BF`, `sa, bf` or `none`."""
    tokens = {*re.split(r"[\s/,;+.*-]+", text.upper())} - {"", "0", "NONE"}
    if unknown_tokens := tokens - {*WeaponMode}:
        raise UserError(
            f"“{min(unknown_tokens)}” is no fire mode. Write modes like SA/BF, from SS, SA, BF and FA."
        )
    return tuple(mode for mode in WeaponMode if mode in tokens)


def infer_weapon_class(name: str, edition: Edition) -> str:
    """Return the weapon class that `name` contains as whole words, or "" if there is none."""
    words = re.findall(r"\w+", name.casefold())
    word_sequences = {
        "".join(words[start:end]).removesuffix("s") for end in range(len(words) + 1) for start in range(end)
    }
    matching_aliases = (
        alias
        for alias, weapon_class in _WEAPON_CLASS_ALIASES.items()
        if weapon_class in load_weapon_classes(edition)
        and to_name_key(alias).removesuffix("s") in word_sequences
    )
    return _WEAPON_CLASS_ALIASES.get(max(matching_aliases, key=len, default=""), "")
