"""The improvements in a Chummer 5 save, which record every bonus from ware, powers, qualities and gear."""

import re
from collections.abc import Collection, Iterable
from xml.etree.ElementTree import Element

from bot.core.errors import UserError
from bot.core.formatting import format_signed
from bot.shadowrun.sheets.parse.chummer.character import format_improvement_kind
from bot.shadowrun.sheets.parse.chummer.elements import Improvements, read_boolean, read_integer, read_text

MAX_IMPROVEMENTS = 3000
# Kinds that the save's totals and lists already include, followed by those that affect no roll.
_IGNORED_KIND_PATTERN = re.compile(
    r"Attribute(level)?|ReplaceAttribute|Seeker|Gear|Weapon|FreeWare|SpecificQuality|MentorSpirit|Spell"
    r"|AdeptPower(Free)?(Points|Levels)|CritterPower|SkillSpecialization|SoftWeave"
    r"|Text|Restricted|Special(Tab|Skills)|Nuyen.*|Essence.*|.*Cost.*|Free.*|(NativeLanguage|Metagenetic)Limit"
)


class Chummer5Improvements(Improvements):
    """The enabled improvements. It records the kinds that are read, so that the rest can be reported."""

    def __init__(self, root: Element) -> None:
        super().__init__(root)
        if len(self.elements) > MAX_IMPROVEMENTS:
            raise UserError(f"That save has too much in it: more than {MAX_IMPROVEMENTS:,} improvements.")
        self._root = root
        self._read_kinds: set[str] = set()
        self._conditional: list[Element] = []
        self._unconditional_by_kind: dict[str, list[Element]] = {}
        met_conditions = ("", "career" if read_boolean(root, "created") else "create")
        for element in self.elements:
            if read_text(element, "condition") in met_conditions:
                kind = read_text(element, "improvementttype")
                self._unconditional_by_kind.setdefault(kind, []).append(element)
            else:
                self._conditional.append(element)

    def discard_sources(self, sources: Iterable[Element]) -> None:
        """Remove the improvements of `sources`, whose bonuses the sheet applies in another way."""
        guids = {source.findtext("guid") for source in sources} - {None, ""}
        for elements in (self._conditional, *self._unconditional_by_kind.values()):
            elements[:] = [element for element in elements if element.findtext("sourcename") not in guids]

    def list_by_kind(self, kind: str) -> list[Element]:
        """Return the unconditional improvements of `kind`, and mark `kind` as applied."""
        self._read_kinds.add(kind)
        return self._unconditional_by_kind.get(kind, [])

    def list_named(self, kind: str, names: Collection[str]) -> list[Element]:
        return [element for element in self.list_by_kind(kind) if element.findtext("improvedname") in names]

    def get_bonus(self, kind: str) -> int:
        """Return the total of `kind`. Values tagged `precedence0` or `precedence1` stack with no other."""
        values_by_tag: dict[str, list[int]] = {}
        custom_total = 0
        for element in self.list_by_kind(kind):
            if read_boolean(element, "custom"):
                custom_total += read_integer(element, "val")
            else:
                values_by_tag.setdefault(read_text(element, "unique"), []).append(
                    read_integer(element, "val")
                )
        untagged_total = sum(values_by_tag.pop("", ()))
        if "precedence0" in values_by_tag:
            exclusive_total = max(values_by_tag["precedence0"]) + sum(values_by_tag.get("precedence-1", ()))
        elif "precedence1" in values_by_tag:
            exclusive_total = sum(values_by_tag["precedence1"]) + sum(values_by_tag.get("precedence-1", ()))
        else:
            return custom_total + untagged_total + sum(map(max, values_by_tag.values()))
        return custom_total + max(untagged_total, exclusive_total)

    def list_unapplied_bonuses(self) -> list[str]:
        """Return `source (kinds)` for each source of improvements that are conditional or were not read."""
        unread_kinds = (kind for kind in self._unconditional_by_kind if kind not in self._read_kinds)
        unread = [element for kind in unread_kinds for element in self._unconditional_by_kind[kind]]
        names_by_guid = {
            element.findtext("guid"): read_text(element, "name")
            for element in self._root.iterfind(".//*[guid]")
        }
        labels_by_source: dict[str, dict[str, None]] = {}
        for element in (*self._conditional, *unread):
            kind = read_text(element, "improvementttype")
            if kind and not _IGNORED_KIND_PATTERN.fullmatch(kind):
                source = (
                    names_by_guid.get(element.findtext("sourcename", ""))
                    or read_text(element, "customname")
                    or format_improvement_kind(read_text(element, "improvementsource"))
                )
                labels_by_source.setdefault(source or "unknown", {})[_format_label(kind, element)] = None
        return [f"{source} ({', '.join(labels)})" for source, labels in labels_by_source.items()]


def _format_label(kind: str, element: Element) -> str:
    """Return a short description of the improvement `element`. Related kinds have the same one."""
    if topic := re.search(r"Addiction|Toxin|Pathogen", kind):
        return topic[0].lower()
    label = format_improvement_kind(kind).lower().removesuffix(" modifier")
    if kind.startswith(("Skill", "Spell")):
        label = read_text(element, "improvedname") or label
    value = read_integer(element, "val")
    return f"{label} {format_signed(value)}" if value else label
