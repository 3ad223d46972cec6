import pytest

from tests.example_game import SNOWFIGHT


@pytest.fixture
def bot_options():
    return {"games": (SNOWFIGHT,)}


@pytest.fixture
async def children(ann, bob):
    await ann("sheet new", name="Ada", game="snow", traits="aim 2, speed 3")
    await bob("sheet new", name="Ben", game="snow", traits="coat 1")


@pytest.fixture
async def turn(children, gm):
    """Ada's, in round 1. Then come Ben and two yetis, whose Coat and Speed are 2."""
    await gm("init start", game="snow")
    await gm("init join", character="Ada", initiative=9)
    await gm("init join", character="Ben", initiative=8)
    await gm("init add", name="Yeti", count=2, initiative=1, share_turn=True)
    return await gm("init next")
