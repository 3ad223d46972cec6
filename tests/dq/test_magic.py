"""Magic by command. Ember's Bolt of Fire at rank 5 has a chance of 40 + 5 + 15 = 60."""

import pytest

from tests.dq.table import FIRE_GENERALS, learn, make, pools, rolls_at


@pytest.fixture
async def ember(ann):
    await make(ann, "Ember", "ma 20, college=fire, S-1 0, S-2 5")


async def test_a_cast_costs_fatigue_whatever_comes_of_it(server, ember, ann):
    await ann("dq cast", spell="S-2", rolls=[60])
    await ann("dq cast", spell="S-2", rolls=[91, 56])
    await ann("dq cast", spell="G-7", rolls=[30, 7])
    await ann("dq cast", spell="infravision", rolls=[100])
    await ann.refused("dq cast", spell="S-3")
    assert pools(server, "Ember") == (20 - 2 - 2 - 1, 15)


async def test_resistance_and_damage(server, ember, gm, bob):
    await make(bob, "Bo", "", "full plate")
    bolt = {"character": "Ember", "spell": "S-2", "target": "Bo", "damage": "d10-5", "resist": True}
    await gm("dq cast", **bolt, rolls=[50, 25])
    await gm("dq cast", **bolt, rolls=[50, 36, 3])
    assert pools(server, "Bo") == (19, 15)
    await gm("dq cast", **bolt, rolls=[5, 36, 9])
    assert (pools(server, "Bo"), server.sheet("Bo").state.stunned) == ((11, 15), True)


async def test_damage_dice_that_fail_as_they_are_rolled_cost_nothing(ember, ann):
    assert "zero" in await ann.refused("dq cast", spell="S-2", damage="6/(d2-1)", rolls=[50, 1])


async def test_an_enchanters_dust_gains_1_a_rank(server, gm, ann, bob):
    await make(ann, "Mab", "college=enchanter, ma 20, Q-4 4")
    await make(bob, "Bo")
    for roll in (84, 85):
        await gm("dq cast", character="Mab", spell="Q-4", target="Bo", damage="2", resist=False, rolls=[roll])
    assert pools(server, "Bo") == (18, 15)


async def test_extra_fatigue_must_be_learned_and_is_limited(server, ember, ann):
    assert "Fatigue Casting" in await ann.refused("dq cast", spell="S-2", extra_fatigue=1)
    assert "rank 4" in await ann.refused("sheet add", category="technique", name="Fatigue Casting")
    await ann("sheet set", traits=FIRE_GENERALS)
    await learn(ann, "Fatigue Casting")
    assert "at most 3 extra" in await ann.refused("dq cast", spell="S-2", extra_fatigue=4)
    await ann("dq cast", spell="S-2", extra_fatigue=3, rolls=[70])
    assert pools(server, "Ember") == (15, 15)
    await ann("sheet set", traits="en 5")
    await ann("dq cast", spell="S-2", rolls=[50])
    assert not server.sheet("Ember").state.stunned


async def test_a_mind_mage_lists_her_own_spells_and_spends_half_her_endurance(server, ann):
    await make(ann, "Sibyl", "college=mind")
    assert "base 40" in await ann.refused("sheet add", category="spell", name="Empathy")
    await ann("sheet add", category="spell", name="Empathy", detail="g1, base 20, multiple 200")
    assert "already Empathy" in await ann.refused(
        "sheet add", category="spell", name="Other", detail="G-1 5 50"
    )
    await ann("xp spend", trait="G-1 4")
    assert server.sheet("Sibyl").xp == 2500 - 2000
    await ann("sheet set", traits=", ".join(f"G-{number} 4" for number in (2, 3, 5, 6, 7)))
    await learn(ann, "Fatigue Casting")
    await ann.refused("dq cast", spell="empathy", extra_fatigue=7)
    # A backfire's second die shows that the chance is 62.
    for rolls in ([62 + 30], [62 + 31, 56]):
        await ann("dq cast", spell="G-1", extra_fatigue=6, rolls=rolls)
    assert pools(server, "Sibyl") == (20 - 2 * 7, 15)
    await ann("sheet remove", category="spell", name="Empathy")
    assert "empathy" not in server.sheet("Sibyl").traits


async def test_meditation(server, gm, ann, bob):
    await make(bob, "Mab", "college=air, dagger 4, sap 3, mace 4")
    assert "without a college" in await bob.refused("xp spend", trait="meditation")
    await make(ann, "Monk", "ps 16, dagger 4, mace 3")
    assert "hasn't learned" in await ann.refused("dq meditate", hours=1)
    assert "two weapons" in await ann.refused("xp spend", trait="meditation")
    await ann("xp spend", trait="mace")
    before = server.sheet("Monk").xp
    assert "teacher" in await ann("xp spend", trait="meditation 2")
    assert server.sheet("Monk").xp == before - 600
    await ann("dq meditate", hours=24, rolls=[3])
    assert server.sheet("Monk").state.trance.model_dump() == {"perception": 3, "hours": 15}
    await ann("rest", period="scene", hours=14)
    assert await rolls_at(ann, "2xPC", 22)
    assert "Initiative 26" in await ann("sheet show")
    await ann("rest", period="scene")
    assert await rolls_at(ann, "2xPC", 16)
