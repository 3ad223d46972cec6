import pytest


@pytest.fixture
async def pip(ann):
    """Ann's character."""
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3, speed 4")


@pytest.fixture
async def tam(bob):
    """Bob's character."""
    await bob("sheet new", name="Tam", game="scuffle", traits="might 2, speed 2")
