"""A real browser plays in the demo."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.demo.table import open_demo
from tests.browser import CHROMIUM, open_tab
from tests.harness import Dice

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no `chromium` on PATH; install it to run this test")

expect.set_options(timeout=30_000)


async def test_a_roll_and_an_attack_typed_into_the_demo():
    dice = Dice()
    async with open_demo("wod", roll_die=dice) as demo, open_tab(demo) as tab:
        await tab.view_as("first")
        dice.script.extend([9, 9, 8, 2, 2])
        await tab.type("/wod roll pool:5")
        await expect(tab.messages.last).to_contain_text("3 successes")

        dice.fallback = lambda _: 8
        await tab.type("/wod attack target:Enforcer")
        await expect(tab.messages.get_by_text("Selena attacks Enforcer")).to_be_visible()
        await tab.view_as("gm")
        await tab.click("Take it")
        await expect(tab.messages.last).to_contain_text("lethal")


async def test_a_pasted_command_runs():
    async with open_demo("wod", roll_die=lambda _: 5) as demo, open_tab(demo) as tab:
        pasting = asyncio.create_task(demo.run_pasted_commands())
        await tab.paste("/roll 2d6+1000")
        await expect(tab.messages.last).to_contain_text("1010")
        await expect(tab.messages).to_have_count(1)
        await tab.paste("/rol 2d6")
        await expect(tab.messages.last).to_contain_text("is not a command")
        await tab.paste("/sheet show character:Selena")
        await expect(tab.messages.last).to_contain_text("Played by @Player 1")
        await tab.paste("/roll 1d6+1000\n/roll 1d6+2000")
        await expect(tab.messages.last).to_contain_text("2005")
        # Five answers, and the mistyped line, which is the only paste left in the chat.
        await expect(tab.messages).to_have_count(6)
        pasting.cancel()


async def test_the_page_follows_the_newest_of_more_messages_than_it_shows():
    async with open_demo("wod", roll_die=lambda _: 5) as demo, open_tab(demo) as tab:
        for count in range(55):
            await demo.type("gm", f"/roll 1d6+{2000 + count}")
        await demo.preview.refresh()
        await expect(tab.messages.last).to_contain_text("2059")
        await expect(tab.messages.last).to_be_in_viewport()
