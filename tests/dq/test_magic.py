"""Ember's Bolt of Fire at rank 5 has a chance of 40 + 5 + 15 = 60."""

import pytest

from tests.dq.table import FIRE_GENERALS, learn, make, pools


@pytest.fixture
async def ember(ann):
    await make(ann, "Ember", "ma 20, college=fire, S-1 0, S-2 5")


async def test_each_grade_of_result_costs_the_same(server, ember, ann):
    grades = {
        3: "Triple effect",
        4: "Double effect",
        9: "Double effect",
        10: "Success",
        60: "Success",
        61: "Failure",
        90: "Failure",
    }
    for roll, title in grades.items():
        assert (await ann("dq cast", spell="S-2", rolls=[roll])).title == title
    backfire = await ann("dq cast", spell="bolt of fire", rolls=[91, 37])
    assert backfire.title == "Backfire"
    assert "🎲 37 on the GM's backfire table" in backfire
    assert "Cast chance 55%" in await ann("dq cast", spell="light", rolls=[50])
    assert pools(server, "Ember") == (20 - 8 * 2 - 1, 15)


async def test_what_cannot_be_cast_costs_nothing(ember, ann, bob):
    assert "hasn't learned" in await ann.refused("dq cast", spell="S-3")
    assert "Did you mean" in await ann.refused("dq cast", spell="blot of fire")
    assert "target" in await ann.refused("dq cast", spell="S-2", resist=True)
    await ann.refused("dq cast", spell="S-2", damage="lots")
    await ann("adjust", resource="ft", amount="1")
    assert "takes 2 FT" in await ann.refused("dq cast", spell="S-2")
    await make(bob, "Bo")
    assert "no college" in await bob.refused("dq cast", spell="light")


async def test_talents_and_rituals_have_their_own_formulas(server, ann):
    await make(ann, "Mab", "college=enchanter, T-2 3")
    seen = await ann("dq cast", spell="detect magical aura", rolls=[1])
    assert (seen.title, "Cast chance 31%" in seen, "one question" in seen) == ("Success", True, True)
    assert (await ann("dq cast", spell="T-2", rolls=[100])).title == "Failure"
    await make(ann, "Gale", "college=air, wp 19, R-2 2, S-8 1")
    assert "Cast chance 29%" in await ann("dq cast", spell="air elemental", rolls=[20])
    assert pools(server, "Gale") == (20, 15)
    assert "Cast chance 28%" in await ann("dq cast", spell="flight", rolls=[20])


async def test_the_moved_spells_answer_to_their_new_codes(ann):
    await make(ann, "Mab", "college=enchanter, S-13 1")
    await ann.refused("dq cast", spell="G-7")
    assert "S-13 Mass Charming" in await ann("dq cast", spell="S-13", rolls=[8])
    seen = await make(ann, "Gale", "college=air, S-8 0, S-13 0, S-14 0")
    for spell in ("S-8 Flight Spell 0: 25%", "S-13 Hibernation 0: 20%", "S-14 Ray of Cold 0: 30%"):
        assert spell in seen


async def test_resistance_and_damage(server, ember, gm, bob):
    await make(bob, "Bo", "", "full plate")
    bolt = {"character": "Ember", "spell": "S-2", "target": "Bo", "damage": "d10+1", "resist": True}
    assert (await gm("dq cast", **bolt, rolls=[50, 35])).title == "Resisted"
    assert (await gm("dq cast", **bolt, rolls=[50, 36, 3])).title == "Success: 4 fatigue"
    doubled = await gm("dq cast", **bolt, rolls=[5, 36, 3])
    assert doubled.title == "Double effect: 8 fatigue"
    assert "Stunned" in doubled
    assert pools(server, "Bo") == (8, 15)


async def test_iron_armour_draws_a_warning(ember, ann):
    await ann("gear add", item="improved hardened leather")
    assert "Cold iron" not in await ann("dq cast", spell="light", rolls=[50])
    await ann("gear add", item="scale")
    assert "Cold iron" in await ann("dq cast", spell="light", rolls=[50])


async def test_extra_fatigue_must_be_learned_and_is_limited(server, ember, ann):
    assert "Fatigue Casting" in await ann.refused("dq cast", spell="S-2", extra_fatigue=1)
    assert "rank 4" in await ann.refused("sheet add", category="technique", name="Fatigue Casting")
    await ann("sheet set", traits=FIRE_GENERALS)
    await learn(ann, "Fatigue Casting")
    assert "at most 3 extra" in await ann.refused("dq cast", spell="S-2", extra_fatigue=4)
    assert "Cast chance 75%" in await ann("dq cast", spell="S-2", extra_fatigue=3, rolls=[70])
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
    assert "Cost 2000 XP" in await ann("xp spend", trait="G-1 4")
    await ann("xp spend", trait="fatigue casting")
    await ann.refused("dq cast", spell="empathy", extra_fatigue=7)
    assert "Cast chance 62%" in await ann("dq cast", spell="G-1", extra_fatigue=6, rolls=[50])
    await ann("sheet remove", category="spell", name="Empathy")
    assert "empathy" not in server.sheet("Sibyl").traits


async def test_fire_wards_last_days_only_on_a_fire_mage(ember, ann, bob):
    await make(bob, "Bo")
    assert "Lasts 7 days" in await ann("dq cast", spell="G-7", rolls=[30, 7])
    await ann("sheet set", traits="G-8 3")
    assert "Lasts 21 minutes" in await ann("dq cast", spell="G-8", target="Bo", rolls=[10, 7])


async def test_meditation(server, gm, ann, bob):
    await make(bob, "Mab", "college=air, dagger 4, sap 3, mace 4")
    assert "without a college" in await bob.refused("xp spend", trait="meditation")
    await make(ann, "Monk", "dagger 4, mace 3")
    assert "hasn't learned" in await ann.refused("dq meditate", hours=1)
    assert "two weapons" in await ann.refused("xp spend", trait="meditation")
    await ann("xp spend", trait="mace")
    bought = await ann("xp spend", trait="meditation 2")
    assert "Cost 600 XP" in bought
    assert "teacher" in bought
    seen = await ann("dq meditate", hours=4, rolls=[3])
    assert (seen.title, "Lasts 15 hours" in seen) == ("+3 PC", True)
    await ann("rest", period="scene", hours=14)
    assert "Chance 22%" in await ann("dq roll", chance="2xPC", rolls=[50])
    assert "Initiative 26" in await ann("sheet show")
    await ann("rest", period="scene")
    assert "Chance 16%" in await ann("dq roll", chance="2xPC", rolls=[50])


async def test_a_spell_deals_at_least_1(server, ember, gm, bob):
    await make(bob, "Bo")
    await gm("dq cast", character="Ember", spell="S-2", target="Bo", damage="d10-5", rolls=[50, 2])
    assert pools(server, "Bo") == (19, 15)


async def test_the_enchanters_rituals_have_their_own_formulas(ann):
    await make(ann, "Mab", "college=enchanter, ma 20, Q-1 4, Q-2 4, Q-3 4, Q-4 4")
    for code, chance in {"Q-1": 84, "Q-2": 42, "Q-3": 84, "Q-4": 84}.items():
        assert f"Cast chance {chance}%" in await ann("dq cast", spell=code, rolls=[40])
