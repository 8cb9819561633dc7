"""The words that every edition's stat blocks share. Every table is keyed by `to_name_key`."""

from enum import Enum, StrEnum, auto

from bot.core.name_matching import to_name_key
from bot.shadowrun.characters.rules.metatypes import METATYPES
from bot.shadowrun.characters.rules.skills import KNOWLEDGE_CATEGORIES, Stat
from bot.shadowrun.characters.rules.spirits import FLIGHT


class Section(Enum):
    """What a heading says about the entries under it."""

    STATS = auto()
    SKILLS = auto()  # Its numbers may be ratings or dice pools.
    RATINGS = auto()
    POOLS = auto()
    KNOWLEDGE = auto()
    LANGUAGES = auto()
    QUALITIES = auto()
    SPELLS = auto()
    PROGRAMS = auto()
    POWERS = auto()
    ARMOR = auto()
    GEAR = auto()
    WEAPONS = auto()
    NOTES = auto()
    VEHICLES = auto()  # Its figures are not the character's own.


class Figure(StrEnum):
    """A labelled value that is not a key of `Sheet.ratings`."""

    ARMOR = "Armor"
    ESSENCE = "Essence"
    FORCE = "Force"
    PROFESSIONAL_RATING = "Professional Rating"
    INITIATIVE_AND_PASSES = "Init/IP"
    TRACKS = "Condition Monitor"
    PHYSICAL_TRACK = "Physical track"
    STUN_TRACK = "Stun track"
    KARMA = "karma"
    NUYEN = "nuyen"
    NOTE = "note"


class TextField(StrEnum):
    """A label whose value is text."""

    ALIAS = "alias"
    NAME = "name"
    METATYPE = "metatype"
    TRADITION = "tradition"
    DESCRIPTION = "description"


def build_keys(names: str) -> frozenset[str]:
    return frozenset(to_name_key(name) for name in names.split(","))


def index_names[T](names_by_value: dict[T, str]) -> dict[str, T]:
    return {key: value for value, names in names_by_value.items() for key in build_keys(names)}


ACTIVE_SKILL_SECTIONS = (Section.SKILLS, Section.RATINGS, Section.POOLS)
SKILL_SECTIONS = (*ACTIVE_SKILL_SECTIONS, Section.KNOWLEDGE, Section.LANGUAGES)
SECTIONS_BY_HEADING = index_names(
    {
        Section.STATS: "attributes, derived attributes, special attributes, stats, derived stats, info,"
        "personal data, vehicle stats",
        Section.SKILLS: "skills, active skills, skill groups, combat skills, physical skills, social skills,"
        "technical skills, magical skills, vehicle skills, key skills",
        Section.RATINGS: "skill ratings",
        Section.POOLS: "dice pools, pools, skill pools",
        Section.KNOWLEDGE: "knowledge, knowledges, knowledge skills, knowledge and language skills,"
        + ",".join(f"{category} knowledge skills" for category in KNOWLEDGE_CATEGORIES),
        Section.LANGUAGES: "languages, language skills",
        Section.QUALITIES: "qualities, positive qualities, negative qualities, flaws",
        Section.SPELLS: "spells, spells known, combat spells, detection spells, health spells,"
        "illusion spells, manipulation spells",
        Section.PROGRAMS: "programs, complex forms, autosofts",
        Section.POWERS: "powers, critter powers, adept powers, innate powers",
        Section.ARMOR: "armor, armour",
        Section.GEAR: "gear, equipment, cyberware, bioware, ware, augmentations, implants, nanoware, foci,"
        "cyberware/bioware, cyberware and bioware, commlink, commlinks, upgrades, standard upgrades",
        Section.WEAPONS: "weapons, weapon, attacks, attack, melee weapons, ranged weapons, natural weapons",
        Section.NOTES: "notes, note, weaknesses, optional powers, contacts, lifestyle, lifestyles, tactics,"
        "description, background, concept, metamagic, metamagics, habitat, martial arts, mentor spirit",
        Section.VEHICLES: "vehicles, drones, spirits, bound spirits, sprites",
    }
)
# A heading with one of these endings needs no colon or line of its own.
UNAMBIGUOUS_HEADING_SUFFIXES = ("skills", "attributes", "qualities")
NEGATIVE_QUALITY_HEADINGS = build_keys("negative qualities, flaws")
NEGATIVE_QUALITIES = tuple(
    build_keys(
        "addiction, allergy, astral beacon, bad luck, codeblock, combat paralysis, elf poser, gremlins,"
        "incompetent, infirm, low pain tolerance, ork poser, pacifist, scorched, sensitive, simsense vertigo,"
        "SINner, spirit bane, uncouth, uneducated, weak immune system"
    )
)
CORE_QUALITIES = frozenset(NEGATIVE_QUALITIES) | build_keys(
    "adept, ambidextrous, animal empathy, aptitude, astral chameleon, blandness, codeslinger, double-jointed,"
    "exceptional attribute, first impression, focused concentration, guts, high pain tolerance, home ground,"
    "human-looking, lucky, magician, magic resistance, mentor spirit, murky link, mystic adept,"
    "natural hardening, natural immunity, photographic memory, quick healer, resistance to pathogens,"
    "resistance to toxins, spirit affinity, technomancer, toughness, will to live, sensitive system,"
    "sensitive neural structure"
)
CAREER_KARMA_HEADING = "info"  # Under it, Chummer prints the career total as `Karma`.

# `Lexicon.figures_by_label` adds the labels of one edition.
COMMON_FIGURES_BY_LABEL: dict[str, str] = {
    **{name[0].lower(): name for name in list(Stat)[:10]},
    **index_names(
        {
            Stat.REACTION: "reac, react",
            Stat.INITIATIVE: "physical initiative, physical init",
            Stat.SENSOR: "sensors, sens",
            Figure.ARMOR: "armor, armour, arm, total armor, armor rating",
            Figure.ESSENCE: "essence, ess",
            Figure.FORCE: "force",
            Figure.PROFESSIONAL_RATING: "professional rating, prof rating, PR",
            Figure.TRACKS: "CM, condition monitor, condition monitors, condition monitor boxes, condition",
            Figure.PHYSICAL_TRACK: "physical, physical damage track, physical track, physical CM,"
            "physical condition monitor, physical boxes",
            Figure.STUN_TRACK: "stun, stun damage track, stun track, stun CM, stun condition monitor,"
            "stun boxes",
            Figure.KARMA: "karma, current karma",
            Figure.NUYEN: "nuyen",
            Figure.NOTE: "movement, move, swim, fly, age, composure, judge intentions, memory, lift/carry,"
            "lift and carry, overflow, total karma, career karma, handling,"
            "accel, acceleration, speed, avail, availability, cost, seats,"
            + ",".join(
                f"{mode} {label}"
                for mode in ("astral", "matrix", "rigger", "cold sim", "hot sim", "VR")
                for label in ("initiative", "init", "IP", "passes", "initiative passes", "init/IP", "CM")
            ),
        }
    ),
}
VEHICLE_LABELS = build_keys("handling, accel, acceleration")
VEHICLE_KEYWORDS = build_keys("drone, vehicle")
TEXT_FIELDS_BY_LABEL = index_names(
    {
        TextField.ALIAS: "street name, alias, handle",
        TextField.NAME: "name, real name",
        TextField.METATYPE: "metatype, race",
        TextField.TRADITION: "tradition",
        TextField.DESCRIPTION: "sex, gender, height, weight, eyes, hair, skin, archetype",
    }
)
METATYPES_BY_WORD = {to_name_key(name): name for name in METATYPES} | {"orc": "Ork", "elven": "Elf"}
GENDER_WORDS = build_keys("male, female")
ROLE_WORDS = build_keys(
    "adept, bodyguard, decker, face, fixer, ganger, grunt, guard, hacker, hermetic, lieutenant, mage,"
    "magician, mercenary, mystic, physical, rigger, samurai, shaman, shamanic, sniper, street, technomancer,"
    "combat"
)
# Entries that need no number.
KEYWORDS = VEHICLE_KEYWORDS | build_keys("hermetic, shaman, shamanic, control rig")
# Words that qualify the name after them, as in `program: stealth 3`.
NAME_PREFIXES = build_keys("program, complex form, form, autosoft") | {
    category + suffix for category in KNOWLEDGE_CATEGORIES for suffix in ("", "s", "knowledge", "sknowledge")
}
CRITTER_SKILLS = {to_name_key(FLIGHT): (FLIGHT, Stat.AGILITY)}
# Read only under a heading of active skills, as `Unarmed` may also be a weapon.
SKILLS_BY_ALIAS = index_names({"Unarmed Combat": "unarmed", "Throwing Weapons": "thrown weapons, throwing"})
LANGUAGES = build_keys(
    "English, Japanese, Spanish, German, French, Italian, Russian, Mandarin, Cantonese, Chinese, Korean,"
    "Arabic, Portuguese, Hindi, Polish, Dutch, Latin, Greek, Hebrew, Turkish, Vietnamese, Tagalog, Swahili,"
    "Sperethiel, Or'zet, Salish, Sioux, Lakota, Aztlaner Spanish, Cityspeak, Welsh, Gaelic, Hungarian"
)
INITIATIVE_WARE = ("wired reflexes", "synaptic booster", "improved reflexes", "move-by-wire")
WARE = build_keys(
    ",".join(INITIATIVE_WARE) + ", smartlink, datajack, cybereyes, cyberears, cyberarm, cyberleg, orthoskin,"
    "dermal plating, bone lacing, muscle replacement, muscle toner, muscle augmentation, reaction enhancers,"
    "cerebral booster, skillwires, pain editor, platelet factories, tailored pheromones, reflex recorder,"
    "bone density augmentation, low-light vision, thermographic vision, flare compensation, sim module,"
    "low-light, thermographic, ultrasound, vision magnification,"
    "combat sense, killing hands, critical strike, mystic armor, improved ability, weapon focus"
)
ARMOR_WORD_PATTERN = r"(?i)armou?r|jacket|coat|vest|suit|cloth|duster|leather|helmet|shield|\bhide"
ARMOR_ACCESSORY_PATTERN = r"(?i)helmet|shield"

# The first skill whose pattern matches a weapon's class, or else its name, applies.
WEAPON_PATTERNS_BY_SKILL = {
    "Heavy Weapons": r"(?<!sub)(?<!sub-)machine gun|[lmh]mg|cannon|launcher",
    "Automatics": r"machine pistol|sub-?machine gun|smg|assault rifle|carbine",
    "Pistols": r"pistol|revolver|hold-?out|taser",
    "Longarms": r"rifle|shotgun|longarm",
    "Throwing Weapons": r"throwing|thrown|shuriken|grenade",
    "Archery": r"bow|crossbow",
    "Blades": r"blade|knife|sword|katana|axe|machete|spur|dagger|spear",
    "Clubs": r"club|baton|staff|bat|sap|hammer",
    "Unarmed Combat": r"unarmed|bite|claw|fist|punch|kick|horn|tusk|natural weapon|shock glove",
}
WEAPON_FIELDS_BY_COLUMN = index_names(
    {
        "pool": "pool, dice pool, dice",
        "accuracy": "acc, accuracy",
        "damage": "DV, DMG, damage",
        "ap": "AP",
        "modes": "mode, modes",
        "rc": "RC",
        "reach": "reach",
        "ammo": "ammo",
    }
)

# Each refusal applies to text that matches at least the given number of its patterns, which `, ` separates.
FOREIGN_MARKERS: dict[str, tuple[int, str]] = {
    "That block is in German. I read only English names for attributes and skills.": (
        2,
        r"K\W+G\W+R\W+S, G\W+R\W+S\W+C, KON, GES, Essenz, Konstitution, Geschicklichkeit, Reaktion, Stärke,"
        r" Willenskraft, \w{0,10}fertigkeiten, \w{0,10}durchgänge, Panzerung",
    ),
    "That looks like another game's block, and this table plays Shadowrun.": (
        2,
        r"armou?r class, hit points, hit dice, AC\W{1,3}\d+, HP\W{1,3}\d+, DEX(?:terity)?, WIS(?:dom)?,"
        r" constitution, saving throws, SIZ, POW, sanity, vitality\W{1,3}\d+, wounds\W{1,3}\d+, REF, EMP",
    ),
}
