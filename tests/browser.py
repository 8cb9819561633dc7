"""Drives the demo page in Chromium through its user interface."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.harness import parse_command

CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
CHROMIUM_PATH = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")

    async def wait_until_idle(self):
        while not await self.page.evaluate("window.simcordPreview?.ready"):
            await self.page.wait_for_timeout(20)

    async def select_viewer(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.wait_until_idle()

    async def paste_command(self, command_line):
        await self.page.locator("#channel-composer-input").fill(command_line)
        await self.page.keyboard.press("Enter")
        await self.wait_until_idle()
        # As in Discord, the first Enter only selects a command that has no options.
        if await self.page.locator(".command-chip").count():
            await self.page.locator("#channel-composer").evaluate("form => form.requestSubmit()")
            await self.wait_until_idle()

    async def enter_command(self, command_line, **files):
        name, options = parse_command(command_line)
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        await (
            self.page.get_by_role("option")
            .filter(has=self.page.get_by_text(f"/{name}", exact=True))
            .first.click()
        )
        for option, value in (options | files).items():
            field = self.page.locator(f"input[data-option={option}]")
            if not await field.count():
                await self.page.locator(".command-ghost").click()
                await (
                    self.page.get_by_role("option")
                    .filter(has=self.page.get_by_text(option, exact=True))
                    .click()
                )
            await (field.set_input_files(value) if option in files else field.fill(value))
            await self.page.wait_for_timeout(300)  # Autocomplete is debounced.
            await self.wait_until_idle()
            await self.page.keyboard.press("Escape")
        await self.page.locator("#channel-composer").evaluate("form => form.requestSubmit()")
        await self.page.locator(".command-chip").wait_for(state="detached")
        await self.wait_until_idle()

    async def click_button(self, label, **form):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self.wait_until_idle()
        if form:
            for name, value in form.items():
                await self.page.locator("#modal-root").get_by_label(name).fill(value)
            await self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
            await self.wait_until_idle()


@asynccontextmanager
async def open_browser(url, width=390, height=844):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=CHROMIUM_ARGUMENTS)
        page = await browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(20_000)
        await page.goto(url)
        demo = DemoPage(page)
        await demo.wait_until_idle()
        yield demo
        await browser.close()
