import pytest

from tests.dnd.table import make


@pytest.fixture
async def dummy(bob):
    """Defense 2, Health 15."""
    await make(bob, "Dummy", "sta 5, size 10")
