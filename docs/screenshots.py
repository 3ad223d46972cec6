"""Plays in the demo and photographs it, at a desktop's width and a phone's.

    python -m docs.screenshots                  retakes docs/images, a fight in each game
    python -m docs.screenshots --game dq --out look "/init start" "first: /dq roll 45" "click Next"

A step is a command or `click <label>`, by the GM unless it begins with `first:` or `second:`.
"""

import argparse
import asyncio
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot.demo.table import Demo, Seat, open_demo
from tests.browser import open_tab

IMAGES = Path(__file__).with_name("images")
WIDTHS = {"": 640, "-phone": 390}
TALL, MARGIN = 10_000, 8


class Shot(NamedTuple):
    steps: Sequence[str]
    seed: int
    last: int
    """How many of the newest messages the picture holds; 0 for all."""
    viewer: Seat = "first"


def first_turn(foe: str, sheet: str, *attack: str) -> list[str]:
    foes = f"/init add name:{foe} sheet:{sheet} count:2"
    return [
        "/init start",
        foes,
        "first: click Join",
        "second: click Join",
        "click Next",
        *attack,
        "click End turn",
    ]


# Each seed gives the first player the initiative and a hit. Changed rules may need a new one.
FIGHTS = {
    "wod": Shot(first_turn("Thug", "Enforcer", "first: /wod attack Thug 1", "click Dodge"), 12, 3),
    "dnd": Shot(first_turn("Raider", "Orc", "first: /dnd attack Raider 1 specialty:swords"), 8, 2),
    "dq": Shot(first_turn("Brigand", "Highwayman", "first: /dq attack Brigand 1"), 2, 2),
}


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


async def photograph(game: str, shot: Shot, folder: Path) -> None:
    dice = random.Random(shot.seed)  # noqa: S311 (the same fight every time)
    async with open_demo(game, roll_die=lambda sides: dice.randint(1, sides)) as demo:
        for step in shot.steps:
            await play(demo, step)
        await demo.preview.refresh()
        for suffix, width in WIDTHS.items():
            async with open_tab(demo, width=width, height=TALL, scale=1.5) as tab:
                await tab.view_as(shot.viewer)
                await tab.page.locator("#messages-sidebar").evaluate(
                    "drawer => drawer.style.boxShadow = 'none'"
                )
                shown = (await tab.messages.all())[-shot.last :]
                first, last = await shown[0].bounding_box(), await shown[-1].bounding_box()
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
        shot = Shot(given.steps, given.seed, 0, given.viewer) if given.steps else FIGHTS[game]
        asyncio.run(photograph(game, shot, given.out))


if __name__ == "__main__":
    main()
