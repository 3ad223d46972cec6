"""Plays in the demo and photographs it, at a desktop's width and a phone's.

    python -m docs.screenshots                  retakes docs/images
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
from typing import Literal, NamedTuple

import discord

from bot.demo.table import Demo, Seat, open_demo
from tests.browser import open_tab
from tests.harness import Seen
from tests.hosting.taps import tap

IMAGES = Path(__file__).with_name("images")
WIDTHS = {"": 640, "-phone": 390}
TALL, MARGIN = 10_000, 8


class Shot(NamedTuple):
    game: str
    steps: Sequence[str]
    seed: int
    viewer: Seat = "first"
    of: Literal["action", "tracker", "newest", "channel"] = "action"


# Each seed gives a hit. Changed rules may need a new one.
SHOTS = {
    "wod": Shot("wod", ["first: tap Attack", "first: tap Thug 1", "tap Dodge"], seed=7),
    "dnd": Shot("dnd", ["second: tap Cast Magic Missile", "second: tap Raider 1"], seed=6),
    "dq": Shot("dq", ["second: tap Cast", "second: tap S-2", "second: tap Brigand 1"], seed=4),
    "map": Shot(
        "dq",
        [
            "/init add creature:Troll initiative:10",
            "/map start size:11x9",
            "/map terrain hexes:A4-C4, I4-K4, C3, I3 kind:wall",
            "/map terrain hexes:D6, H7, I7 kind:cover",
            "/map terrain hexes:A7-B9, C8-C9 kind:rough",
            "/map place character:Troll hex:F2 facing:s",
            "/map place character:Brigand 1 hex:E5 facing:s",
            "/map place character:Brigand 2 hex:H4 facing:sw",
            "/map place character:Aldith hex:F7 facing:n",
            "/damage target:Brigand 1 amount:9 type:endurance exact:yes",
            "/effect name:Blessed character:Aldith",
            "second: /move to:H8 facing:nw",
            "/init next",
        ],
        seed=1,
        of="tracker",
    ),
    "forecast": Shot("dnd", ["/forecast"], seed=1, viewer="gm", of="newest"),
}


async def play(demo: Demo, step: str) -> None:
    seat, action = re.fullmatch(r"(?:(gm|first|second): *)?(.*)", step).groups("gm")
    if action.startswith("/"):
        await demo.type(seat, action)
    else:
        await tap(demo, seat, action.removeprefix("tap "))


def pictured(demo: Demo, shot: Shot) -> list[discord.Message]:
    messages = demo.channel.history(viewer=demo.seats[shot.viewer])
    return {
        "action": [each for each in messages if "Undo" in Seen([each]).buttons][-1:],
        "tracker": [each for each in messages if each.pinned],
        "newest": messages[-1:],
        "channel": messages,
    }[shot.of]


async def photograph(name: str, shot: Shot, folder: Path) -> None:
    dice = random.Random(shot.seed)  # noqa: S311 (the same fight every time)
    async with open_demo(shot.game, roll_die=lambda sides: dice.randint(1, sides)) as demo:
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
                path = folder / f"{name}{suffix}.png"
                await tab.page.screenshot(path=path, clip=clip)
                print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("steps", nargs="*")
    parser.add_argument("--game", choices=sorted({shot.game for shot in SHOTS.values()}))
    parser.add_argument("--out", type=Path, default=IMAGES)
    parser.add_argument("--viewer", choices=["gm", "first", "second"], default="gm")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.steps and (not given.game or given.out == IMAGES):
        parser.error("steps of your own need --game and --out")
    shots = {name: shot for name, shot in SHOTS.items() if given.game in (None, shot.game)}
    if given.steps:
        shots = {given.game: Shot(given.game, given.steps, given.seed, given.viewer, of="channel")}
    for name, shot in shots.items():
        asyncio.run(photograph(name, shot, given.out))


if __name__ == "__main__":
    main()
