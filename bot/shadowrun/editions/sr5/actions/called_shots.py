"""Declaring a called shot."""

from typing import ClassVar

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.shadowrun.characters.actions.character_models import (
    get_character_model,
)
from bot.shadowrun.characters.actions.pools import translate_missing_stat
from bot.shadowrun.characters.rules.damage import Track
from bot.shadowrun.characters.rules.pools import Pool
from bot.shadowrun.characters.rules.skills import Stat
from bot.shadowrun.combat.actions.attack_setup import AttackSetup
from bot.shadowrun.combat.actions.called_shots import CalledShotActions, get_called_shot_target
from bot.shadowrun.combat.parse import parse_choice
from bot.shadowrun.combat.rules.attack_profiles import WeaponProfile
from bot.shadowrun.editions.sr5.rules.called_shots import CALLED_SHOT_MODIFIER, VITALS_DAMAGE, CalledShot
from bot.table.state import Table


class Sr5CalledShotActions(CalledShotActions):
    hints_by_value: ClassVar = {
        CalledShot.VITALS: "+2 damage",
        CalledShot.HARDER_KNOCK: "Stun becomes Physical",
        CalledShot.SHAKE_UP: "−5 Initiative score",
        CalledShot.DIRTY_TRICK: "−4 dice on their next action, no damage",
        CalledShot.KNOCK_DOWN: "melee, prone, no damage",
    }

    def apply_called_shot(
        self, table: Table, setup: AttackSetup, profile: WeaponProfile, pool: Pool, text: str
    ) -> tuple[WeaponProfile, Pool]:
        called_shot = parse_choice("called", text, list(CalledShot))
        get_called_shot_target(setup)
        profile = replace(profile, called_shot=called_shot.value)
        match called_shot:
            case CalledShot.VITALS:
                profile = replace(profile, damage_value=profile.damage_value + VITALS_DAMAGE)
            case CalledShot.HARDER_KNOCK:
                if profile.track is not Track.STUN:
                    raise UserError("Harder Knock makes Stun Physical, and this attack is already Physical.")
                profile = replace(profile, track=Track.PHYSICAL)
            case CalledShot.DIRTY_TRICK:
                profile = replace(profile, is_non_damaging=True)
            case CalledShot.KNOCK_DOWN:
                if not profile.melee:
                    raise UserError("Knock Down needs a melee attack.")
                with translate_missing_stat(setup.attacker):
                    strength = get_character_model(table, setup.attacker).effective_sheet.get_rating(
                        Stat.STRENGTH
                    )
                profile = replace(profile, is_non_damaging=True, strength=strength)
        return profile, pool.with_term("called shot", CALLED_SHOT_MODIFIER)


STRATEGY = Sr5CalledShotActions()
