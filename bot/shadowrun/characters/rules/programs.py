"""Programs and device ratings. The rules that use them are in bot/shadowrun/matrix."""

from enum import StrEnum

from bot.shadowrun.characters.rules.skills import Stat


class Program(StrEnum):
    ANALYZE = "Analyze"
    ARMOR = "Armor"
    ATTACK = "Attack"
    BIOFEEDBACK = "Biofeedback Filter"
    BLACK_HAMMER = "Black Hammer"
    BLACKOUT = "Blackout"
    BROWSE = "Browse"
    COMMAND = "Command"
    DATA_BOMB = "Data Bomb"
    DECRYPT = "Decrypt"
    DEFUSE = "Defuse"
    ECCM = "ECCM"
    EDIT = "Edit"
    ENCRYPT = "Encrypt"
    EXPLOIT = "Exploit"
    MEDIC = "Medic"
    SCAN = "Scan"
    SNIFFER = "Sniffer"
    SPOOF = "Spoof"
    STEALTH = "Stealth"
    TRACK = "Track"
    # A drone's autosofts.
    CLEARSIGHT = "Clearsight"
    DEFENSE = "Defense"
    MANEUVER = "Maneuver"
    TARGETING = "Targeting"


AUTOSOFTS = (Program.CLEARSIGHT, Program.DEFENSE, Program.MANEUVER, Program.TARGETING)
BLACK_PROGRAMS = (Program.BLACK_HAMMER, Program.BLACKOUT)
OFFENSIVE_PROGRAMS = (Program.ATTACK, *BLACK_PROGRAMS)
DEVICE_STATS = (Stat.RESPONSE, Stat.SIGNAL, Stat.SYSTEM, Stat.FIREWALL)
MATRIX_RATINGS = frozenset((*Program, *DEVICE_STATS))
HACKING, CYBERCOMBAT = "Hacking", "Cybercombat"
MATRIX_SKILLS = frozenset((HACKING, CYBERCOMBAT, "Electronic Warfare", "Computer", "Data Search"))

# The attribute that gives each of a technomancer's Matrix ratings. Each is capped at Resonance, and Signal
# at half of Resonance, rounded up.
LIVING_PERSONA: dict[str, str] = {
    Stat.RESPONSE: Stat.INTUITION,
    Stat.SIGNAL: Stat.RESONANCE,
    Stat.SYSTEM: Stat.LOGIC,
    Stat.FIREWALL: Stat.WILLPOWER,
    Program.BIOFEEDBACK: Stat.CHARISMA,
}
