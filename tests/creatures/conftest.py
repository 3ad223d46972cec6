import pytest

from bot.games import GAMES
from tests.example_game import SNOWFIGHT

BESTIARY = b"""game = "snow"
[[creatures]]
name = "Yeti"
about = "Big and woolly."
traits = "aim 4, coat 3, speed 1"
gear = [{ item = "scarf" }]
tactic = { target = "weakest" }

[[creatures]]
name = "Robin"
traits = "speed 5"
companion = true
"""


@pytest.fixture
def bot_options():
    return {"games": (*GAMES, SNOWFIGHT)}


@pytest.fixture(autouse=True)
async def table(server, gm, ann):
    """Ann plays Ada, and the GM is named, so that players can't run a fight."""
    server.dice.fallback = lambda sides: next(faces) % sides + 1
    faces = iter(range(10_000))
    await gm("settings game", game="snow")
    await gm("settings gm", who=gm.actor)
    await gm("homebrew import", file=("brew.toml", BESTIARY))
    await ann("sheet new", name="Ada", game="snow", traits="aim 5, speed 3")


@pytest.fixture
async def fight(gm):
    """Not yet begun, with Ada first."""
    await gm("init start")
    await gm("init join", character="Ada", initiative=30)
