import json

import pytest

from tests.chummer5_builders import build_chummer5_save
from tests.chummer_builders import build_save, build_skill, build_weapon


async def test_named_pool_shows_breakdown_with_wound_modifier(kestrel):
    assert "Stun 4/10 ■■■■□□□□□□\nWound modifier −1" in (await kestrel("/damage boxes:4 track:stun")).text
    response = await kestrel("/roll pool:pistols (revolvers) +2 smartlink")
    assert "12 dice = Agility 5 + Pistols 4 + Revolvers 2 + smartlink 2 − wounds 1" in response.text
    assert "\n*12 dice*" in (await kestrel("/roll pool:12")).text
    await kestrel.assert_rejected("/roll pool:medicine", "forbids defaulting")
    await kestrel.assert_rejected("/roll pool:magic + willpower", "has no Magic")


async def test_autocomplete_lists_sheet_skills_first_and_preserves_input(kestrel):
    assert list(await kestrel.get_suggestions("roll", "pool", "pi"))[:3] == [
        "Pistols · 9 dice",
        "Pistols (Revolvers) · 11 dice",
        "Pilot Ground Craft · 3 dice",
    ]
    assert (await kestrel.get_suggestions("roll", "pool", "wil + chari")) == {
        "wil + Charisma · 6 dice": "wil + Charisma"
    }
    assert (await kestrel.get_suggestions("roll", "pool", "dodge +2 cover")) == {
        "dodge +2 cover · 8 dice": "dodge +2 cover"
    }
    assert (await kestrel.get_suggestions("roll", "threshold", "ha")) == {"Hard · 3": "hard"}
    assert len(await kestrel.get_suggestions("roll", "pool")) == 25


async def test_minimal_character_keeps_edge_after_create_and_import(ann):
    await ann("/edge set rating:3")
    await ann("/edge spend")
    assert "Edge 2/3" in (await ann("/character create name:ann stats:body 3, edge 3")).text
    await ann("/character rename name:Möth")
    assert "Edge 2/3" in (await ann("/character import", file=("moth.chum", build_save()))).text
    assert (await ann("/character list")).embed.description == "**Möth** · Human · Edge 2/3"


async def test_value_that_fails_sheet_validation_is_rejected(ann):
    await ann.assert_rejected(
        ann("/character create name:A", stats=f"pistols 1 (ß{'a' * 99})"), "does not fit"
    )


async def test_extended_test_transfers_with_character_to_new_player(gm, kestrel, bob):
    await kestrel("/extended start name:Lock pool:3 threshold:5 interval:1h")
    await gm("/character give character:Kestrel", player=bob.member)
    await kestrel.click_button(await kestrel("/privacy delete"), "Delete")
    assert "**Kestrel** · Lock" in (await bob("/extended roll")).text


async def test_newest_character_is_active_until_another_is_selected(kestrel):
    await kestrel("/character create name:Moth stats:agility 2")
    assert "**Moth**" in (await kestrel("/roll pool:agility")).text
    await kestrel("/character use character:KESTREL")
    assert "**Kestrel**" in (await kestrel("/roll pool:agility")).text
    await kestrel.assert_rejected("/character create name:moth", "taken")
    await kestrel.assert_rejected("/roll pool:3 character:Kes", "Did you mean Kestrel?")
    await kestrel.assert_rejected("/character set stats:body 5, agilty 6", "agilty 6")


async def test_gm_character_is_npc_until_given_to_player(gm, bob):
    assert (await gm("/character create name:Fixer stats:charisma 5, con 4, edge 2")).is_ephemeral
    assert "**Gem**" in (await gm("/roll pool:2")).text
    await bob.assert_rejected("/character show character:Fixer", "Only a GM")
    await bob.assert_rejected("/character export character:Fixer", "Only a GM")
    roll_response = await gm("/roll pool:con character:Fixer", dice="5 5 2 2 2 2 2 2 2")
    assert roll_response.is_ephemeral and "9 dice" in roll_response.text
    roll_response = roll_response.followups
    assert roll_response.text == "2 hits\n**Fixer**"
    assert "9 dice = Charisma 5 + Con 4" in (await gm.click_button(roll_response, "View")).text
    await gm("/character give character:Fixer", player=bob.member)
    assert "9 dice" in (await bob("/roll pool:con")).text


async def test_qualities_and_weapons_can_be_added_and_removed(kestrel):
    await kestrel("/character quality name:Catlike cost:10 modifier:2 skills:stealth, dodge")
    await kestrel("/character quality name:SINner kind:negative cost:5")
    await kestrel("/character weapon name:Knife pool:blades damage:(STR/2+1)P")
    assert "9 dice = Agility 5 + Palming 2 + Catlike 2" in (await kestrel("/roll pool:palming")).text
    sheet_text = await kestrel.get_sheet_text()
    assert (
        "Knife: (STR/2+1)P · blades · melee" in sheet_text and "Pistols 4 (Revolvers) · 9 dice" in sheet_text
    )
    budget = await kestrel("/character budget")
    assert budget.title == "Kestrel · 271/400 BP" and "Negative qualities: -5" in budget.text
    await kestrel("/character remove name:catlike")
    assert "7 dice" in (await kestrel("/roll pool:palming")).text
    await kestrel.assert_rejected(
        "/character quality name:A modifier:1 skills:pistls", "Did you mean Pistols"
    )


async def test_reimport_lists_changes_and_keeps_state(gm, ann):
    first_import = await ann("/character import", file=("moth.chum", build_save()))
    assert (
        first_import.title == "Möth · imported"
        and "1 skill, 0 qualities, 1 weapon and 1 item of gear came in" in first_import.text
    )
    for command_line in (
        "/edge spend",
        "/edge spend",
        "/damage boxes:3",
        "/init join",
        "/extended start name:Lock pool:4 threshold:5 interval:1h",
    ):
        await ann(command_line)
    await ann.click_button(await ann("/edge burn"), "Burn")
    second_import = await ann(
        "/character import", file=("moth.chum", build_save(skills=[build_skill("Pistols", 5, "AGI", 10)]))
    )
    assert not second_import.is_ephemeral and "**Pistols**: 4 (Revolvers) → 5" in second_import.text
    assert "no karma refund. `/gm undo` restores it" in second_import.text
    roll_response = (await ann("/roll pool:pistols")).text
    assert "Edge 1/2" in roll_response and "9 dice" in roll_response
    assert "Möth" in (await ann("/init show")).text and "Möth" in (await ann("/extended list")).text


async def test_export_round_trips_sheet(harness, kestrel, bob):
    (file,) = (await kestrel("/character export")).message.attachments
    upload = (file.filename, await file.read())
    await bob.assert_rejected(bob("/character import", file=upload), "someone else's character")
    await bob("/character import character:Twin", file=upload)
    assert (await bob("/character show")).embed.description == (
        await kestrel("/character show")
    ).embed.description


@pytest.mark.parametrize(
    ("name", "data", "expected_message"),
    [
        ("a.chum5", build_chummer5_save(), "for the fifth edition"),
        ("a.chum", build_save()[:700], "cut off"),
        ("a.chum", b" " * (10 * 2**20 + 1), "10 MiB"),
        ("a.chum", build_save(name="", alias=""), "no name"),
    ],
    ids=["chummer_5", "truncated", "too_large", "no_name"],
)
async def test_invalid_upload_is_rejected_without_public_message(harness, ann, name, data, expected_message):
    await ann.assert_rejected(ann("/character import", file=(name, data)), expected_message)
    assert not harness.channel.history(viewer=harness.bob.member)


async def test_burning_edge_revives_dead_character(gm, kestrel):
    assert "Unconscious" in (await kestrel("/damage boxes:13 track:stun")).text
    assert "overflow 4/4" in (await kestrel("/damage boxes:11")).text
    assert "Dead" in (await kestrel("/damage boxes:1")).text
    await kestrel.assert_rejected("/heal boxes:1", "is dead")
    burn_text = (await kestrel.click_button(await kestrel("/edge burn"), "Burn")).followups.text
    assert "Alive again" in burn_text and "Physical 10/10" in burn_text and "Unconscious" in burn_text
    await kestrel.assert_rejected("/character delete character:Kestrel", "Only a GM")


async def test_sr4_rules_limit_repeated_treatment_and_house_rules_do_not(gm, kestrel):
    await kestrel("/damage boxes:8")
    for _ in range(2):
        await kestrel("/heal boxes:1 by:magic")
    await gm("/gm rules preset:sr4")
    await kestrel.assert_rejected("/heal boxes:1 by:magic", "once until new damage")
    for command_line in ("/heal boxes:1 by:first aid", "/heal boxes:1", "/heal boxes:1"):
        await kestrel(command_line)
    await gm("/heal boxes:1 by:magic character:Kestrel")
    await kestrel("/damage boxes:1")
    assert "Physical 0/10" in (await kestrel("/heal boxes:9 by:magic")).text
    await kestrel.assert_rejected("/heal boxes:1", "no Physical damage")


async def test_table_is_limited_to_100_characters(gm):
    for index in range(100):
        await gm(f"/character create name:{'N' * 90}{index} stats:edge 2")
    await gm.assert_rejected("/character create name:More", "100 characters")
    assert sum(page.embeds[0].description.count("→") for page in (await gm("/edge refresh")).messages) == 100


async def test_suggestion_label_is_parsed_as_its_value(kestrel):
    response = await kestrel("/roll pool:Dodge · 6 dice threshold:Average · 2")
    assert "6 dice = Reaction 4 + Dodge 2" in response.text and "Threshold 2" in response.text


async def test_autocomplete_ignores_accents(ann):
    for name in ("Jäger", "Søren"):
        await ann("/character create", name=name)
    assert list(await ann.get_suggestions("character use", "character", "jag")) == ["Jäger"]
    assert list(await ann.get_suggestions("character use", "character", "sor")) == ["Søren"]


@pytest.mark.parametrize(
    "skill_name", ["street gangs", "academic chemistry", "interest 80s music", "language Or'zet"]
)
async def test_knowledge_skill_resolves_by_original_input_name(ann, skill_name):
    await ann(f"/character create name:Moth stats:logic 2, intuition 2, chemistry 1, {skill_name} 3")
    await ann("/character quality name:Keen modifier:1", skills=skill_name)
    assert "6 dice" in (await ann("/roll", pool=skill_name)).text
    assert "3 → none" in (await ann("/character remove", name=skill_name)).text


def build_export_upload(**sheet_fields):
    return "moth.json", json.dumps({"edgewise": 1, "name": "Moth", "sheet": sheet_fields}).encode()


async def test_edited_export_names_are_normalized(ann):
    skills = {"pistols": {"attribute": "AGI", "rating": 4}}
    await ann(
        "/character import",
        file=build_export_upload(ratings={"agi": 5}, groups={"stealth": 2}, skills=skills),
    )
    assert "9 dice = Agility 5 + Pistols 4" in (await ann("/roll pool:pistols")).text
    assert "7 dice" in (await ann("/roll pool:palming")).text
    await ann.assert_rejected(
        ann("/character import", file=build_export_upload(skills={"Con": {"attribute": "Wit"}})), "“Wit”"
    )
    await ann.assert_rejected(
        ann("/character import", file=build_export_upload(ratings={"AGI": 1, "Agility": 2})), "two numbers"
    )


async def test_remove_disambiguates_entries_with_same_name(kestrel):
    await kestrel("/character weapon name:Pistols pool:pistols damage:5P")
    await kestrel.assert_rejected("/character remove name:pistols", "Pistols (weapon) or Pistols (skill)")
    assert "Pistols (weapon)" in await kestrel.get_suggestions("character remove", "name", "pis")
    assert "5P · pistols → none" in (await kestrel("/character remove name:Pistols (weapon)")).text
    assert "Pistols 4" in (await kestrel("/roll pool:pistols")).text


async def test_reimport_activates_own_character(ann):
    await ann("/character import", file=("moth.chum", build_save()))
    await ann("/character create name:Other")
    await ann("/character import", file=("moth.chum", build_save()))
    assert "**Möth**" in (await ann("/roll pool:1")).text


async def test_reimport_keeps_manual_weapons_loaded_rounds_and_effects(ann, bob):
    upload = (
        "moth.chum",
        build_save(weapons=[build_weapon("Ruger", "Heavy Pistols", "6P", mode="SS", ammo="6(cy)")]),
    )
    await bob("/edge set rating:1")
    await ann("/character import", file=upload)
    await ann("/reload ammo:gel")
    await ann("/attack target:Bob")
    await ann("/character weapon name:Bottle pool:clubs damage:3P")
    await ann("/effect add name:Hangover modifiers:-1")
    await ann("/character import", file=upload)
    sheet_text = (await ann("/character show")).text
    assert "5/6 gel" in sheet_text and "Bottle" in sheet_text and "Hangover" in sheet_text
    await ann("/character import", file=("moth.chum", build_save(weapons=[])))
    assert "Ruger" not in (await ann("/character show")).text


async def test_weapon_update_keeps_ap(kestrel):
    await kestrel("/character weapon name:Gun pool:pistols damage:5P ap:-1")
    await kestrel("/character weapon name:Gun pool:pistols damage:5P rc:2")
    assert "AP −1" in await kestrel.get_sheet_text()


async def test_setting_rating_clears_previous_augmentation(kestrel):
    await kestrel("/character set stats:response 3 (5)")
    assert "**Response**: 3 (5) → 2" in (await kestrel("/character set stats:commlink 2")).text


@pytest.mark.parametrize(("pool", "expected_melee"), [("agility + 4", True), ("9", True), ("pistols", False)])
async def test_weapon_update_keeps_melee_unless_pool_has_ranged_skill(kestrel, pool, expected_melee):
    await kestrel("/character weapon name:Whip pool:agility + 4 damage:8P melee:True")
    response = await kestrel(f"/character weapon name:Whip pool:{pool} damage:7P")
    assert ("melee" in response.text.partition("→")[2]) is expected_melee
