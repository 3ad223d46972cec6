"""Seating each game's sample characters, with dice that are random but the same on every run."""

import random

import pytest

from bot.demo.table import load_samples
from bot.games import GAMES

every_game = pytest.mark.parametrize("game", [game.key for game in GAMES])


async def seat(server, game, seed=1):
    """Ann, Bob and the GM get their samples. Returns the names of Ann's, Bob's, and the GM's foes."""
    dice = random.Random(seed)
    server.dice.fallback = lambda sides: dice.randint(1, sides)
    people = {"first": server.ann, "second": server.bob, "gm": server.gm}
    names = {place: [] for place in people}
    for sample in load_samples()[game].characters:
        owner = people[sample.seat]
        await owner("sheet new", name=sample.name, game=game, traits=sample.traits, npc=sample.seat == "gm")
        for item in sample.gear:
            await owner("gear add", item=item, character=sample.name)
        names[sample.seat].append(sample.name)
    return names["first"][0], names["second"][0], names["gm"]
