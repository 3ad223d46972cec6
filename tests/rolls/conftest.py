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


@pytest.fixture
async def selena(ann):
    """Ann's mage."""
    traits = "kind=mage, str 3, dex 4, melee 3, melee.knives, arete 3, forces 3, prime 2, willpower 2"
    await ann("sheet new", name="Selena", game="wod", traits=traits)
    await ann("gear add", item="knife")


@pytest.fixture
async def kyla(bob):
    await bob("sheet new", name="Kyla", game="wod", traits="dex 2, sta 2, dodge 1, per 2")
