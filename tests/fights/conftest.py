import pytest

from bot.games import GAMES
from tests.fights.melee import MELEE


@pytest.fixture
def bot_options():
    return {"games": (*GAMES, MELEE)}


@pytest.fixture
async def fight(gm, ann, bob):
    """Not yet begun: Ann's Pip at 10 and Bob's Tam at 5."""
    await ann("sheet new", name="Pip", game="melee", traits="might 3, speed 4")
    await bob("sheet new", name="Tam", game="melee", traits="might 2, speed 2")
    await gm("init start", game="melee")
    await ann("init join", rolls=[6])
    await bob("init join", rolls=[3])


@pytest.fixture
async def goose(fight, gm):
    """The GM's, at 7: between Pip and Tam."""
    await gm("init add", name="Goose", traits="might 5", rolls=[5])
