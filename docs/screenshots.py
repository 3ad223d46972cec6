"""Plays in the demo and photographs it.

    python -m docs.screenshots                  retakes the README's pictures, in docs/images
    python -m docs.screenshots --game dq --out look "first: /dq roll 45" "tap End turn"

Steps start from the demo's opening. Each is a command, or `tap <label>` for a button or a menu's entry.
The GM takes it unless it begins with `first:` or `second:`. The whole channel is then pictured, at a
desktop's width and a phone's.
"""

import argparse
import asyncio
import random
import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple

import discord
from PIL import Image

from bot.demo.table import Demo, Seat, open_demo
from tests.browser import open_tab
from tests.harness import Seen
from tests.hosting.taps import tap

IMAGES = Path(__file__).with_name("images")
DESKTOP, PHONE = 640, 390
TALL = 10_000


class Shot(NamedTuple):
    game: str
    steps: Sequence[str]
    seed: int
    viewer: Seat = "first"
    of: Literal["action", "map", "newest", "channel"] = "action"
    width: int = PHONE
    scale: float = 1.5


SHOTS = {
    # This seed gives a hit. Changed rules may need a new one.
    "exchange": Shot("wod", ["first: tap Attack", "first: tap Thug 1", "tap Dodge"], seed=7),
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
        of="map",
        scale=2.5,
    ),
    "forecast": Shot(
        "dnd", ["/init add creature:Orc count:2", "/forecast"], seed=1, viewer="gm", of="newest", width=480
    ),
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
        "map": [each for each in messages if each.pinned],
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
        async with open_tab(demo, width=shot.width, height=TALL, scale=shot.scale) as tab:
            await tab.view_as(shot.viewer)
            await tab.page.locator("#messages-sidebar").evaluate("drawer => drawer.style.boxShadow = 'none'")
            ends = [tab.message(shown[end].id) for end in (0, -1)]
            if shot.of != "channel":
                part = ".embed-image" if shot.of == "map" else ".embed-card"
                ends = [each.locator(part).last for each in ends]
            first, last = [await each.bounding_box() for each in ends]
            clip = first | {"height": last["y"] + last["height"] - first["y"]}
            taken = await tab.page.screenshot(clip=clip)
    path = folder / f"{name}.png"
    # A palette makes the file a third of the size.
    Image.open(BytesIO(taken)).quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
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
        own = Shot(given.game, given.steps, given.seed, given.viewer, of="channel")
        shots = {given.game: own._replace(width=DESKTOP), f"{given.game}-phone": own}
    for name, shot in shots.items():
        asyncio.run(photograph(name, shot, given.out))


if __name__ == "__main__":
    main()
