"""Plays in the demo and photographs it, at a desktop's width and a phone's.

    python -m docs.screenshots                  retakes docs/images, a fight in each game
    python -m docs.screenshots --game dq --out /tmp/look "/init start" "first: /dq roll 45" "click Next"

A step is a command or `click <label>`, by the GM unless it begins with `first:` or `second:`.
"""

import argparse
import asyncio
import random
import re
from collections.abc import Sequence
from pathlib import Path

from bot.demo import Demo, load_samples, open_demo
from tests.browser import open_tab

IMAGES = Path(__file__).with_name("images")
WIDTHS = {"": 760, "-phone": 390}
NO_SIDEBAR = "#messages-sidebar { box-shadow: none !important }"


async def play(demo: Demo, step: str) -> None:
    seat, action = re.fullmatch(r"(?:(gm|first|second): *)?(.*)", step).groups("gm")
    if action.startswith("/"):
        await demo.type(seat, action)
        return
    label = action.removeprefix("click ")
    for message in reversed(demo.channel.history(viewer=demo.seats[seat])):
        buttons = (button for row in message.components for button in row.children)
        if button := next((each for each in buttons if getattr(each, "label", "").startswith(label)), None):
            await demo.seats[seat].click(message, custom_id=button.custom_id)
            return
    raise SystemExit(f"No message has a button called {label}.")


async def photograph(game: str, steps: Sequence[str], folder: Path, *, viewer: str, seed: int) -> None:
    dice = random.Random(seed)  # noqa: S311 (the same fight every time)
    async with open_demo(game, roll_die=lambda sides: dice.randint(1, sides)) as demo:
        for step in steps:
            await play(demo, step)
        await demo.preview.refresh()
        for suffix, width in WIDTHS.items():
            async with open_tab(demo, width=width, height=400, scale=1.5) as tab:
                await tab.view_as(viewer)
                hidden = await tab.page.locator("#channel-timeline").evaluate(
                    "timeline => timeline.scrollHeight - timeline.clientHeight"
                )
                await tab.page.set_viewport_size({"width": width, "height": 400 + hidden})
                await tab.page.wait_for_timeout(500)
                await tab.settled()
                path = folder / f"{game}{suffix}.png"
                await tab.page.locator("#channel-timeline").screenshot(path=path, style=NO_SIDEBAR)
                print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("steps", nargs="*", help="left out: the game's sample commands")
    parser.add_argument("--game", help="left out: every game")
    parser.add_argument("--out", type=Path, default=IMAGES)
    parser.add_argument("--viewer", choices=["gm", "first", "second"], default="gm")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    samples = load_samples()
    for game in [given.game] if given.game else samples:
        steps = given.steps or samples[game].tries
        asyncio.run(photograph(game, steps, given.out, viewer=given.viewer, seed=given.seed))


if __name__ == "__main__":
    main()
