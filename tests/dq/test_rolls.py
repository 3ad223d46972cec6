import pytest

from tests.dq.table import make


async def test_a_number_needs_no_sheet_and_succeeds_at_or_under(server, ann):
    assert (await ann("dq roll", chance="45", rolls=[45])).title == "Success"
    assert (await ann("dq roll", chance="45%", rolls=[46])).title == "Failure"
    assert (await ann("dq roll", chance="45", modifier=1, rolls=[46])).title == "Success"


async def test_each_check_and_formula(ann):
    traits = "ag 18, wp 13, stealth 4, thief 3, spy 2, assassin 1, flight 2, horsemanship 3"
    await make(ann, "Wren", traits, "chain mail")
    await ann("adjust", resource="ft", amount="7")
    for typed, chance in {
        "stealth": 54 + 20 - 10 + 3 + 4 + 2,
        "Hiding": 39 + 20,
        "flight": 15 + 16,
        "horse": 14 + 24,
        "unstun": 39 + 7,
        "resist": 13 + 20,
        "3xWP": 39,
        "３ × wp − 4": 35,
        "WP*3": 39,
        "wp x 3": 39,
        "dex": 15,
        "2xPC+5xThief": 31,
        "hide-10 # in the reeds": 49,
    }.items():
        assert f"Chance {chance}%" in await ann("dq roll", chance=typed, rolls=[50]), typed
    assert "Chance 39%" in await ann("roll", dice="3xWP", rolls=[50])


async def test_an_adept_resists_with_willpower_alone(ann):
    await make(ann, "Wren", "college=air")
    assert "Chance 15%" in await ann("dq roll", chance="resist", rolls=[50])


async def test_bad_chances_are_refused_with_advice(ann):
    assert "/sheet new" in await ann.refused("dq roll", chance="stealth")
    await make(ann, "Wren")
    for typed, advice in {
        "stelth": "Did you mean",
        "3x": "check or stat",
        "45++2": "Try 45",
        "S-1": "/dq cast",
        "rapier": "/dq attack",
        "1+" * 200 + "1": "300 characters",
    }.items():
        assert advice in await ann.refused("dq roll", chance=typed), typed


@pytest.mark.parametrize("chance", ["3xWP", "hide"])
async def test_an_npcs_stats_stay_off_the_card(gm, chance):
    await make(gm, "Ogre", "wp 11", npc=True)
    seen = await gm("dq roll", chance=chance, character="Ogre", rolls=[50])
    assert "Chance 33%" in seen
    assert "WP" not in seen
