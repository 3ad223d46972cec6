"""The demo in a real Chromium, for the browser test and the screenshots."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot.demo.pasted import read_command

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
# The page is on loopback; the browser has no reason to call its maker.
OFFLINE = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Tab:
    def __init__(self, demo, page):
        self.demo = demo
        self.page = page
        self.messages = page.locator(".channel-message")
        self.timeline = page.locator("#channel-timeline")
        self.composer = page.locator("#channel-composer-input")

    def message(self, message_id):
        return self.page.locator(f'.channel-message[data-message-id="{message_id}"]')

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def type(self, line):
        """As a person would: picks the command from the list, then fills in each option."""
        name, options = read_command(line, self.demo.bot.tree.walk_commands())
        await self.composer.press_sequentially(f"/{name}")
        await self.page.locator(".command-entry strong").get_by_text(f"/{name}", exact=True).click()
        for option, value in options.items():
            field = self.page.locator(f".command-option-input[data-option={option}]")
            if not await field.count():
                await self.page.locator(".command-ghost").click()
                await self.page.locator(f".command-suggestion[data-value={option}]").click()
            await field.fill(str(value))
            await field.press("Escape")
            await self.settled()
        await self.page.locator("#send-message").click()
        await self.composer.wait_for()
        await self.settled()

    async def paste(self, line):
        await self.composer.fill(line)
        await self.composer.press("Enter")
        await self.settled()

    async def click(self, label):
        await self.messages.get_by_role("button", name=label, disabled=False).last.click()
        await self.settled()

    async def choose(self, label):
        await self.messages.get_by_role("combobox", disabled=False).last.click()
        await self.page.get_by_role("option", name=label).first.click()
        await self.settled()

    async def view_as(self, seat):
        viewer = str(self.demo.seats[seat].id)
        await self.page.locator("#viewer-picker").select_option(viewer)
        await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
        await self.settled()


@asynccontextmanager
async def open_tab(demo, *, width=1280, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        try:
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            await page.goto(demo.preview.url)
            tab = Tab(demo, page)
            await tab.settled()
            yield tab
        finally:
            await browser.close()
