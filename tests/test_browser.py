"""A real browser plays in the demo, at a phone's size."""

import pytest
from playwright.async_api import expect

from bot.demo.table import open_demo
from tests.browser import CHROMIUM, open_tab

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no `chromium` on PATH; install it to run this test")

expect.set_options(timeout=30_000)
PHONE = {"width": 390, "height": 700}


async def foot_is_in_view(tab):
    await tab.page.wait_for_function(
        "view => view.scrollHeight - view.scrollTop - view.clientHeight < 2",
        arg=await tab.timeline.element_handle(),
        timeout=10_000,
    )


async def test_an_exchange_by_taps_stays_in_view_as_its_card_grows_and_shows_dice_faces():
    async with open_demo("wod", roll_die=lambda _: 8) as demo, open_tab(demo, **PHONE) as tab:
        await foot_is_in_view(tab)
        await tab.view_as("first")
        card = tab.message(demo.channel.history()[-1].id)
        await card.get_by_role("button", name="Attack").first.click()
        await expect(card.get_by_role("combobox")).to_be_in_viewport()
        await tab.choose("Thug 1")
        await expect(card.get_by_role("button", name="Take it")).to_be_in_viewport()
        await expect(card.locator("img[alt*=hit8]").first).to_have_js_property("naturalWidth", 128)
        await foot_is_in_view(tab)

        await tab.view_as("gm")
        await tab.click("Take it")
        await expect(tab.messages.last).to_contain_text("@Player 2")
        await foot_is_in_view(tab)


async def test_typed_and_pasted_commands_run_and_are_followed_from_far_up_the_channel():
    async with open_demo("wod", roll_die=lambda _: 5) as demo, open_tab(demo, **PHONE) as tab:
        await tab.type("/roll 2d6+1000")
        await expect(tab.messages.last).to_contain_text("1010")
        await tab.paste("/rol secret")
        await expect(tab.messages.last).to_contain_text("is not a command")

        # More messages than the page holds at once.
        for _ in range(50):
            await demo.seats["second"].send(demo.channel, "Hello")
        await tab.paste("/roll 1d6+2000")
        await expect(tab.messages.last).to_contain_text("2005")
        await tab.timeline.evaluate("view => view.scrollTop = 0")
        await tab.paste("/roll 1d6+3000")
        await expect(tab.messages.last).to_contain_text("3005")
        await expect(tab.messages.last).to_be_in_viewport()
