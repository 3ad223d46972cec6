import pytest


@pytest.fixture
async def pip(ann):
    """Ann's Scuffle character. A d6 and the pool make 7 or more."""
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3, speed 4, sneak 2")


@pytest.fixture
async def moss(bob):
    await bob("sheet new", name="Moss", game="scuffle", traits="might 2, speed 1")


@pytest.fixture
async def goose(gm):
    await gm("sheet new", name="Goose", game="scuffle", traits="might 5, speed 3", npc=True)
