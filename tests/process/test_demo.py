import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM_PATH, open_browser
from tests.fake_discord import EDGEWISE_SCRIPT


@pytest.mark.skipif(not CHROMIUM_PATH, reason="needs chromium on PATH")
async def test_demo_runs_commands_and_buttons_in_browser(tmp_path):
    process = await asyncio.create_subprocess_exec(
        EDGEWISE_SCRIPT, "demo", "--no-browser", cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        url = re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
        async with open_browser(url) as demo:
            await expect(demo.messages.first).to_contain_text("Welcome to Edgewise")
            await demo.click_button("Start")
            await expect(demo.messages.last).to_contain_text("Turn 1")
            await demo.select_viewer("Kestrel")
            await demo.paste_command("/roll pool:12 threshold:hard")
            await demo.click_button("Add Edge dice")
            await expect(demo.messages.last).to_contain_text("Edge 2/3")
            await expect(
                demo.messages.last.get_by_role("img", name=re.compile("hit|miss")).first
            ).to_be_visible()
            await demo.paste_command("/damage boxes:some")
            await expect(demo.messages.last).to_contain_text("boxes must be a whole number")
            await demo.paste_command("/HELP  topic: First Fight")
            await expect(demo.messages.last).to_contain_text("ready NPC")
            await demo.select_viewer("GM")
            await expect(demo.messages.last).to_contain_text("Edge 2/3")  # The error was ephemeral.
            await demo.paste_command("/ledger award nuyen:1,000 who:@Wire")
            await expect(demo.messages.last).to_contain_text("Wire has 0 karma and 1,000¥")
            await demo.enter_command("/edge refresh")
            await expect(demo.messages.last).to_contain_text("Edge 2/3 → Edge 3/3")
            await expect(demo.messages.last).to_be_in_viewport(ratio=0.9)
    finally:
        process.terminate()
        exit_code = await process.wait()
    assert exit_code == 0
