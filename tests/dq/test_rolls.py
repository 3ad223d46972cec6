import pytest

from bot.rules.dq.roll import Roll
from tests.dq.table import chance, make, person, play, refused, rolls_at


async def test_a_number_needs_no_sheet_and_succeeds_at_or_under(server, ann):
    assert (await ann("dq roll", chance="45", rolls=[45])).title == "Success"
    assert (await ann("dq roll", chance="45%", rolls=[46])).title == "Failure"
    assert (await ann("dq roll", chance="45", modifier=1, rolls=[46])).title == "Success"


def test_each_check_and_formula():
    traits = "ag 18, wp 13, stealth 4, thief 3, spy 2, assassin 1, flight 2, horsemanship 3"
    wren = person("Wren", traits, "chain mail")
    wren.state.fatigue = 7
    for typed, expected in {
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
        "hide-10": 49,
    }.items():
        assert chance(play(Roll(chance=typed), wren, rolls=[50])) == expected, typed


async def test_a_check_and_a_formula_by_command(ann):
    await make(ann, "Wren", "wp 13, stealth 4")
    assert await rolls_at(ann, "hide-10 # in the reeds", 49)
    assert [(await ann("roll", dice="3xWP", rolls=[roll])).title for roll in (39, 40)] == [
        "Success",
        "Failure",
    ]


def test_an_adept_resists_with_willpower_alone():
    assert chance(play(Roll(chance="resist"), person("Wren", "college=air"), rolls=[50])) == 15


def test_bad_chances_are_refused_with_advice():
    assert "/sheet new" in refused(Roll(chance="stealth"))
    for typed, advice in {
        "stelth": "Did you mean",
        "3x": "check or stat",
        "45++2": "Try 45",
        "S-1": "/dq cast",
        "rapier": "/dq attack",
        "1+" * 200 + "1": "300 characters",
    }.items():
        assert advice in refused(Roll(chance=typed), person("Wren")), typed


@pytest.mark.parametrize("typed", ["3xWP", "hide"])
async def test_an_npcs_stats_stay_off_the_card(gm, typed):
    await make(gm, "Ogre", "wp 11", npc=True)
    seen = await gm("dq roll", chance=typed, character="Ogre", rolls=[50])
    assert "33%" in seen
    assert "WP" not in seen
