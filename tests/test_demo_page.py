from importlib.resources import files

import pytest
from playwright.async_api import expect

from bot.demo.page_patches import REPLACEMENTS_BY_PATH
from bot.demo.server import load_scenario, start_demo
from tests.browser import CHROMIUM_PATH, open_browser

SHEET_TEXT = load_scenario("house")["welcome"].split("```")[1]


def test_each_page_patch_matches_simcord_once():
    for path, replacements in REPLACEMENTS_BY_PATH.items():
        source = (files("simcord.preview") / f"static{path}").read_text("utf-8")
        assert [source.count(replacement["old"]) for replacement in replacements] == [1] * len(replacements)


@pytest.mark.skipif(not CHROMIUM_PATH, reason="needs chromium on PATH")
async def test_demo_works_at_360_pixels(tmp_path):
    async with start_demo(tmp_path / "demo.db") as preview, open_browser(preview.url, 360, 740) as demo:
        page = demo.page
        composer = page.locator("#channel-composer-input")
        send_button = page.get_by_role("button", name="Send", exact=True)

        async def tap_send():
            """Click by coordinates, since Locator.click would scroll an off-screen button into view."""
            await expect(send_button).to_be_enabled()
            await expect(send_button).to_be_in_viewport(ratio=1)
            box = await send_button.bounding_box()
            await page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await demo.wait_until_idle()

        for index in range(60):  # More messages than one history window.
            preview.env.backend.create_message(preview.channel.id, preview.viewers[1].id, f"Message {index}")
        await demo.select_viewer("Kestrel")
        await composer.fill("/character import")
        await expect(page.get_by_role("option", name="/character import")).to_be_visible()
        await tap_send()
        await page.locator("input[data-option=file]").set_input_files(
            {"name": "Moth.txt", "mimeType": "text/plain", "buffer": SHEET_TEXT.encode()}
        )
        await tap_send()
        await expect(demo.messages.last).to_contain_text("Dock Boss")
        await expect(demo.messages.last).to_be_in_viewport()

        await composer.fill("#legwork")
        await tap_send()
        await expect(page.locator("#channel-name")).to_have_text("legwork")
        await expect(composer).to_be_empty()
        await composer.fill("/roll")
        await tap_send()
        await expect(page.locator(".command-suggestion", has_text="Automatics").first).to_be_visible()
        field = page.locator("input[data-option=pool]")
        await field.fill("automatics")
        assert await field.evaluate("field => field.scrollWidth <= field.clientWidth")
        await tap_send()
        await expect(demo.messages.last).to_contain_text("Automatics")
