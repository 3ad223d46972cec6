import pytest


@pytest.fixture
async def pip(ann):
    """Ann's character."""
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3, speed 4")


@pytest.fixture
async def tam(bob):
    """Bob's character."""
    await bob("sheet new", name="Tam", game="scuffle", traits="might 2, speed 2")


@pytest.fixture
async def keeper(server, gm):
    """A GM of the first channel only."""
    keeper = server.person("keeper")
    await gm("settings gm", who=keeper.actor)
    return keeper
