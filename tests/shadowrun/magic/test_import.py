import pytest

from tests.chummer_builders import build_element, build_improvement, build_save, build_skill, build_weapon
from tests.scripted_dice import build_pool_faces
from tests.shadowrun.combat.helpers import get_sheet_text


def build_spell(name, category, descriptors, properties, dv, **extra_fields):
    spell_type, spell_range, damage, duration = properties.split(",")
    fields = {"type": spell_type, "range": spell_range, "damage": damage, "duration": duration}
    return build_element(
        "spell", name=name, category=category, descriptors=descriptors, dv=dv, **fields | extra_fields
    )


def build_focus(name, force, bonded=True, **extra_fields):
    return build_element("gear", name=name, category="Foci", rating=force, bonded=bonded, **extra_fields)


SPELLS = [
    build_spell("Ball Lightning", "Combat", "Indirect, Elemental, Area", "P,LOS (A),P,I", "(F/2)+5"),
    build_spell("Control Actions", "Manipulation", "Mental", "M,LOS,0,S", "(F/2)", limited=True),
    build_spell("Increase [Attribute]", "Health", "", "P,T,0,S", "(F/2)-2", extra="REA"),
    build_spell("Antidote", "Health", "", "M,T,0,P", "(Toxin DV)-2"),
    build_spell("Oddity", "Health", "", "M,T,0,P", "Special"),
]


def build_magician_upload(**overrides):
    defaults = {
        "values": {"MAG": 5, "CHA": 4},
        "magenabled": True,
        "skills": [build_skill("Spellcasting", 4, "MAG", 11, default=False)],
        "spells": SPELLS,
        "gears": [build_focus("Power Focus", 2), build_focus("Sustaining Focus (Health)", 3, bonded=False)],
        "improvements": [
            build_improvement("SkillAttribute", 2, improvedname="MAG"),
            build_improvement("DrainResistance", 1),
        ],
    }
    return "mage.chum", build_save(**defaults | overrides)


async def test_import_reads_spells_and_bonded_foci_and_counts_power_focus_once(ann):
    response = await ann("/character import", file=build_magician_upload(tradition="Aztec"))
    assert len(response.messages) == 1 and not response.is_ephemeral
    assert (
        "4 spells and 1 item of gear came in" in response.text and "could not read: Oddity." in response.text
    )
    assert not response.message.components
    text = await get_sheet_text(ann)
    assert "Ball Lightning: (F/2)+5 · indirect electricity area" in text and "Sustaining focus" not in text
    assert "Control Actions: (F/2) · resisted mana sustained limited" in text
    card = await ann("/cast spell:Increase Attribute", dice=build_pool_faces((2, 11), (0, 8)))
    assert "Spellcasting 4 + power focus 2" in card.text and "Charisma 4 + augmentation 1" in card.text
    assert "REA 6" in await get_sheet_text(ann)
    assert "drain 4S" in (await ann("/cast spell:Antidote dv:6")).text
    assert "takes the Toxin DV to be 5" in (await ann("/cast spell:Antidote")).text


async def test_tradition_selected_from_menu_survives_reimport(ann, bob):
    response = await ann("/character import", file=build_magician_upload())
    await bob.assert_rejected(bob.select_option(response, "Hermetic"), "own player or a GM")
    await ann.select_option(response, "Intuition")
    assert not (await ann("/character import", file=build_magician_upload())).message.components
    assert "Willpower 3 + Intuition 3" in (await ann("/roll pool:drain")).text


async def test_spirits_are_created_only_by_first_import(ann):
    spirits = [
        build_element("spirit", name="Spirit of Air", force=5, services=2, bound=True, type="Spirit")
    ] * 2
    await ann("/character import", file=build_magician_upload(spirits=spirits))
    assert "bound · owes 2 services" in await get_sheet_text(ann, "Air spirit 2")
    await ann("/spirit dismiss name:Air spirit 2")
    await ann("/character import", file=build_magician_upload(spirits=spirits))
    assert (await ann("/character list")).text.count("**Air spirit") == 1
    assert "spirit" not in (await ann("/init join")).text


async def test_import_reads_weapon_focus_medkit_and_essence(ann):
    gears = [build_focus("Weapon Focus", 2, extra="Sword"), build_element("gear", name="Medkit", rating=4)]
    sword = [build_weapon("Sword", "Blades", "(STR/2+3)P", type="Melee")]
    await ann("/character import", file=build_magician_upload(gears=gears, weapons=sword, totaless="3,9"))
    text = await get_sheet_text(ann)
    assert all(part in text for part in ("P (magic) · Blades +2", "Essence Lost 2 · Medkit 4"))


async def test_mystic_adept_casts_and_summons_with_casting_magic(ann):
    stats = "logic 4, willpower 3, magic 4, casting magic 2, spellcasting 3, summoning 1, tradition hermetic"
    await ann("/character create name:Moth", stats=f"body 3, {stats}")
    assert "5 dice = Casting Magic 2 + Spellcasting 3" in (await ann("/cast spell:Armor force:2")).text
    assert "= Casting Magic 2 + Summoning 1" in (await ann("/spirit summon type:air force:1")).text
    await ann.assert_rejected("/cast spell:Armor force:5", "at most 4")


async def test_reimport_keeps_manual_spells_and_drops_removed_spells(ann):
    await ann("/character import", file=build_magician_upload(tradition="Aztec"))
    await ann("/character spell name:Stunbolt")
    await ann("/character import", file=build_magician_upload(spells=SPELLS[:1]))
    assert list((await ann.get_suggestions("cast", "spell")).values()) == ["Ball Lightning", "Stunbolt"]


@pytest.mark.parametrize(("sources", "expected_dice"), [([], 11), (["Gear"], 11), (["Gear", "Quality"], 13)])
async def test_spellcasting_focus_counts_once(ann, sources, expected_dice):
    upload = build_magician_upload(
        tradition="Aztec",
        skills=[build_skill("Spellcasting", 4, "MAG", 9, default=False)],
        gears=[build_focus("Spellcasting Focus (Combat)", 2)],
        improvements=[
            build_improvement("SpellCategory", 2, improvedname="Combat", improvementsource=source)
            for source in sources
        ],
    )
    await ann("/character import", file=upload)
    assert f"*{expected_dice} dice = Magic" in (await ann("/cast spell:Ball Lightning threshold:1")).text
