import pytest

from tests.dnd.table import make


@pytest.fixture(autouse=True)
async def veteran(gm, ann):
    await make(ann, "Hild", "brawl 1, brawl.taverns")
    await gm("xp award", amount=40, character="Hild")


@pytest.mark.parametrize(
    ("typed", "price"),
    [("str", 15), ("str 4", 35), ("occult", 3), ("brawl 3", 15), ("brawl +1", 6), ("brawl.kicks", 3)],
)
async def test_prices_and_that_purchases_stay_outside_creation(server, ann, typed, price):
    before = await ann("sheet check")
    await ann("xp spend", trait=typed)
    assert server.sheet("Hild").xp == 40 - price
    assert (await ann("sheet check")).text == before.text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("str 5", "costs 60 XP"),
        ("str 6", "not 6"),
        ("str 2", "already has"),
        ("brawl.Taverns", "already has"),
        ("str.lifting", "can't have a specialty"),
        ("str, dex", "one thing at a time"),
        ("treasure", "no listed price"),
    ],
)
async def test_bad_purchases_are_refused(ann, typed, reason):
    assert reason in await ann.refused("xp spend", trait=typed)


async def test_a_gm_can_price_anything(server, gm):
    await gm("xp spend", trait="treasure", cost=7, character="Hild")
    assert (server.sheet("Hild").traits["treasure"], server.sheet("Hild").xp) == (4, 33)


async def test_more_resolve_brings_its_willpower(server, ann):
    await ann("xp spend", trait="resolve")
    assert server.sheet("Hild").state.willpower == 5
