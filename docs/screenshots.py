"""Plays in the demo and photographs it, at a desktop's width and a phone's.

    python -m docs.screenshots                  retakes docs/images, a fight in each game
    python -m docs.screenshots --game dq --out look "first: /dq roll 45" "tap End turn"

Steps start from the demo's opening. Each is a command, or `tap <label>` for a button or a menu's entry.
The GM takes it unless it begins with `first:` or `second:`.
"""

import argparse
import asyncio
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import discord

from bot.demo.table import Demo, Seat, open_demo
from tests.browser import open_tab
from tests.harness import Seen
from tests.hosting.taps import tap

IMAGES = Path(__file__).with_name("images")
WIDTHS = {"": 640, "-phone": 390}
TALL, MARGIN = 10_000, 8


class Shot(NamedTuple):
    steps: Sequence[str]
    seed: int
    viewer: Seat = "first"
    whole_channel: bool = False
    """Otherwise the picture is the card of the last action."""


# Each seed gives a hit. Changed rules may need a new one.
FIGHTS = {
    "wod": Shot(["first: tap Attack", "first: tap Thug 1", "tap Dodge"], seed=7),
    "dnd": Shot(["second: tap Cast Magic Missile", "second: tap Raider 1"], seed=6),
    "dq": Shot(["second: tap Cast", "second: tap S-2", "second: tap Brigand 1"], seed=4),
}


async def play(demo: Demo, step: str) -> None:
    seat, action = re.fullmatch(r"(?:(gm|first|second): *)?(.*)", step).groups("gm")
    if action.startswith("/"):
        await demo.type(seat, action)
    else:
        await tap(demo, seat, action.removeprefix("tap "))


def pictured(demo: Demo, shot: Shot) -> list[discord.Message]:
    messages = demo.channel.history(viewer=demo.seats[shot.viewer])
    if shot.whole_channel:
        return messages
    return [each for each in messages if "Undo" in Seen([each]).buttons][-1:]


async def photograph(game: str, shot: Shot, folder: Path) -> None:
    dice = random.Random(shot.seed)  # noqa: S311 (the same fight every time)
    async with open_demo(game, roll_die=lambda sides: dice.randint(1, sides)) as demo:
        for step in shot.steps:
            await play(demo, step)
        await demo.preview.refresh()
        shown = pictured(demo, shot)
        for suffix, width in WIDTHS.items():
            async with open_tab(demo, width=width, height=TALL, scale=1.5) as tab:
                await tab.view_as(shot.viewer)
                await tab.page.locator("#messages-sidebar").evaluate(
                    "drawer => drawer.style.boxShadow = 'none'"
                )
                first, last = [await tab.message(shown[end].id).bounding_box() for end in (0, -1)]
                height = last["y"] + last["height"] - first["y"] + MARGIN
                clip = {"x": first["x"], "y": first["y"], "width": first["width"], "height": height}
                path = folder / f"{game}{suffix}.png"
                await tab.page.screenshot(path=path, clip=clip)
                print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("steps", nargs="*")
    parser.add_argument("--game", choices=list(FIGHTS))
    parser.add_argument("--out", type=Path, default=IMAGES)
    parser.add_argument("--viewer", choices=["gm", "first", "second"], default="gm")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.steps and (not given.game or given.out == IMAGES):
        parser.error("steps of your own need --game and --out")
    for game in [given.game] if given.game else FIGHTS:
        shot = (
            Shot(given.steps, given.seed, given.viewer, whole_channel=True) if given.steps else FIGHTS[game]
        )
        asyncio.run(photograph(game, shot, given.out))


if __name__ == "__main__":
    main()
