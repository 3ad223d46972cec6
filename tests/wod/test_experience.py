import pytest

from tests.wod.table import MAGE, SELENA, make


@pytest.fixture(autouse=True)
async def veteran(gm, ann):
    await make(ann, "Selena", f"{SELENA}, {MAGE}")
    await gm("xp award", amount=300, character="Selena", reason="A good background")


async def test_prices_go_by_the_new_rating(server, ann):
    for trait, price in [
        ("strength", 16),
        ("melee", 8),
        ("stealth", 3),
        ("occult 3", 3 + 4 + 6),
        ("dodge +2", 6 + 8),
        ("willpower", 6),
        ("arete", 32),
        ("forces", 28),
        ("prime", 24),
        ("time 2", 10 + 16),
        ("melee.knives", 3),
    ]:
        before = server.sheet("Selena").xp
        await ann("xp spend", trait=trait)
        assert before - server.sheet("Selena").xp == price, trait
    sheet = server.sheet("Selena")
    assert (sheet.traits["occult"], sheet.state.willpower, sheet.specialties) == (3, 6, {"melee": ["knives"]})
    assert "Time 0 → 2" in await ann("xp log")


async def test_a_fifth_dot_brings_one_specialty(server, ann):
    assert "free specialty" in await ann("xp spend", trait="dex")
    for specialty, left in [("dex.quick", 280), ("dex.graceful", 277)]:
        await ann("xp spend", trait=specialty)
        assert server.sheet("Selena").xp == left
    assert "already has" in await ann.refused("xp spend", trait="dex.Quick")


async def test_backgrounds_and_custom_traits_go_at_the_gms_price(server, gm, ann):
    await ann("sheet add", category="trait", name="Archery")
    for trait in ("avatar", "archery"):
        assert "no listed price" in await ann.refused("xp spend", trait=trait)
        await gm("xp spend", trait=trait, cost=5, character="Selena")
    sheet = server.sheet("Selena")
    assert (sheet.traits["avatar"], sheet.traits["archery"], sheet.state.quintessence) == (4, 1, 3)
    assert sheet.xp == 290


async def test_a_sphere_above_arete_is_noted(ann):
    assert "above Arete" in await ann("xp spend", trait="forces")


async def test_what_experience_cannot_buy(gm, ann, bob):
    for trait, cause in [
        ("arete 10", "costs 392 XP"),
        ("dex 6", "0 to 5"),
        ("melee 3", "already has"),
        ("melee, dodge", "one thing"),
        ("quintessence", "/adjust"),
        ("glamour", "never have Glamour"),
    ]:
        assert cause in await ann.refused("xp spend", trait=trait)
    await make(bob, "Kyla")
    assert "Only a mage" in await bob.refused("xp spend", trait="forces")
