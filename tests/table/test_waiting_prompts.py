"""The buttons of a private /waiting prompt."""


async def test_prompt_keeps_remaining_responses_after_click(kestrel, bob):
    card = await bob("/attack target:Kestrel pool:2 damage:5P", dice="5 5")
    prompt = await kestrel.click_button(await kestrel("/waiting"), "Defend")
    assert prompt.is_ephemeral and "Resist" in prompt.buttons
    assert not (await kestrel.click_button(prompt, "Resist")).buttons
    assert card.title.startswith("Kestrel takes")
