import pytest

from tests.wod.table import KYLA, SELENA, begin_fight, make


@pytest.fixture
async def pair(ann, bob):
    """Ann's Selena has a knife pool of 7. Bob's Kyla has a dodge of 6 and lethal soak 3."""
    await make(ann, "Selena", SELENA, "knife")
    await make(bob, "Kyla", KYLA, "reinforced clothing")


@pytest.fixture
async def fight(server, pair):
    return await begin_fight(server)
