from cogs.ui.reply import Colour
from tests.chummer_builders import build_full_save
from tests.harness import MAGE_STATS


async def test_sheet_summary_is_one_message_and_pages_are_ephemeral(ann, bob):
    await ann("/character import", file=("moth.chum", build_full_save()))
    summary = await ann("/character show")
    assert len(summary.messages) == 1 and not summary.is_ephemeral and len(summary.text.splitlines()) <= 14
    page = await bob.select_option(summary, "Skills")
    assert page.is_ephemeral and page.title.endswith("Skills") and "Skills" not in summary.title
    assert (await bob.select_option(page, "In play")).text == summary.text


async def test_long_section_is_paginated_and_its_skills_can_be_rolled(kestrel):
    topics = [f"Lore {first}{second}" for first in "abc" for second in "abcdefghij"]
    await kestrel("/character set", stats=", ".join(f"interest {topic} 2" for topic in topics))
    page = await kestrel.select_option(await kestrel("/character show"), "Knowledge and languages")
    page = await kestrel.click_button(page, "More")
    skills = page.choices["Roll a skill"]
    assert len(skills) == 5 and "More" not in page.buttons
    roll_response = await kestrel.select_option(page, [*skills][-1])
    assert not roll_response.is_ephemeral and "6 dice = Intuition 4" in roll_response.text


async def test_sheet_menus_enforce_permissions_and_visibility(gm, kestrel, bob):
    summary = await kestrel("/character show")
    await bob.assert_rejected(bob.select_option(summary, "Pistols"), "Kestrel")
    assert "9 dice" in (await kestrel.select_option(summary, "Pistols")).text
    await gm("/character create name:Nyx stats:agility 7, pistols 6")
    roll_response = await gm.select_option(await gm("/character show"), "Pistols")
    assert (
        roll_response.is_ephemeral
        and "13 dice" in roll_response.text
        and "13" not in roll_response.followups.text
    )
    await kestrel("/character delete")
    await bob.assert_rejected(bob.select_option(summary, "Skills"), "deleted")


async def test_card_uses_damage_colour_when_character_takes_damage(gm, kestrel):
    await gm("/character create name:Thug stats:body 3, reaction 3, willpower 3")
    attack = await gm("/attack target:Kestrel pool:2 damage:9P character:Thug", dice="6 6")
    assert (await kestrel.click_button(attack.followups, "Resolve")).embed.colour.value == Colour.DAMAGE
    await kestrel("/heal boxes:10")
    await kestrel("/character set", stats=MAGE_STATS)
    cast = await kestrel("/cast spell:Armor force:2", dice="6 " * 10 + "3 " * 6)
    assert "takes" in cast.text and cast.embed.colour.value == Colour.DAMAGE


async def test_skill_menu_rolls_for_its_character_when_hidden_npc_shares_name(gm, ann):
    await gm("/init add name:Moth initiative:7 hidden:True stats:agility 7, pistols 6")
    await ann("/character create name:Moth stats:agility 3, pistols 2")
    assert "5 dice = Agility 3" in (await gm.select_option(await ann("/character show"), "Pistols")).text
