import pytest


@pytest.fixture
async def pip(ann):
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3")
