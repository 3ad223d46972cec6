import pytest

from tests.dnd.table import begin_fight, dice, make, next_round


@pytest.mark.parametrize(
    ("traits", "rolls", "title"),
    [
        ("dex 2, brawl 3", [8, 1, 4, 5, 7], "1 success"),
        ("dex 2, brawl 1", [2, 7, 5], "Failure"),
        ("dex 3, brawl 3", [1, 2, 3, 4, 5, 6], "Botch"),
        ("dex 2", [9], "1 success"),
    ],
)
async def test_swings_at_the_pinata(ann, traits, rolls, title):
    await make(ann, "Hild", traits)
    assert (await ann("dnd roll", pool="Dexterity + Brawl", rolls=rolls)).title == title


@pytest.mark.parametrize(
    ("options", "rolls", "title"),
    [
        ({"pool": "2"}, [10, 3, 10, 8], "3 successes"),
        ({"pool": "2"}, [9, 8], "2 successes"),
        ({"pool": "2 9again"}, [9, 8, 8], "3 successes"),
        ({"pool": "1", "again": 8}, [8, 9, 2], "2 successes"),
        ({"pool": "2 rote"}, [1, 8, 9], "2 successes"),
        ({"pool": "1", "rote": True}, [1, 2], "Failure"),
        ({"pool": "3", "needed": 3}, [8, 8, 1], "Failure"),
        ({"pool": "1", "modifier": 2}, [8, 8, 8], "3 successes"),
        ({"pool": "1+wp"}, dice(4, 1), "1 success"),
        ({"pool": "0"}, [9], "Failure"),
        ({"pool": "2-5"}, [1], "Botch"),
        ({"pool": "0 8again"}, [10, 10, 9], "2 successes"),
    ],
)
async def test_rolls_without_a_sheet(ann, options, rolls, title):
    assert (await ann("dnd roll", rolls=rolls, **options)).title == title


async def test_five_successes_are_exceptional(ann):
    assert "exceptional" in await ann("dnd roll", pool="5", rolls=dice(5, 5))
    assert "exceptional" not in await ann("dnd roll", pool="5", rolls=dice(5, 4))


async def test_untrained_skills_cost_one_die_or_three(ann):
    await make(ann, "Hild", "int 5")
    assert "Pool 2 = Intelligence 5, Occult 0, untrained −3" in await ann(
        "dnd roll", pool="int+occult", rolls=dice(2)
    )
    assert "untrained −1" in await ann("dnd roll", pool="int+empathy", rolls=dice(4))
    assert "1 chance die" in await ann("dnd roll", pool="wits+occult", rolls=[9])


async def test_one_specialty_adds_one_die(ann):
    await make(ann, "Hild", "stealth 1, stealth.woods, stealth.night")
    assert "woods specialty 1" in await ann("roll", dice="dex+stealth.woods", rolls=dice(4))
    assert "Only one" in await ann.refused("dnd roll", pool="dex+stealth.woods", specialty="night")


async def test_willpower_adds_three_dice_until_it_runs_out(server, ann):
    await make(ann, "Hild", "res 1, com 1")
    assert "Spent 1 Willpower (1 left)" in await ann("dnd roll", pool="str", willpower="dice", rolls=dice(5))
    await ann("dnd roll", pool="willpower+wp", rolls=dice(5))
    assert "no Willpower left" in await ann.refused("dnd roll", pool="str+wp")
    await ann("rest", period="night")
    assert server.sheet("Hild").state.willpower == 1


async def test_one_point_of_willpower_a_turn(gm, ann):
    await make(ann, "Hild")
    await begin_fight(gm, "Hild")
    await ann("dnd roll", pool="str+wp", rolls=dice(5))
    assert "one point a turn" in await ann.refused("dnd use", feature="defend")
    await next_round(gm, 1)
    assert (await ann("dnd use", feature="defend")).title == "Defending"


async def test_a_roll_that_spends_nothing_saves_nothing(server, ann):
    await make(ann, "Hild")
    before = server.records()
    await ann("dnd roll", pool="str", rolls=dice(2))
    assert server.records() == before


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pool": "7@6"}, "no difficulties"),
        ({"pool": "7 6"}, "no difficulties"),
        ({"pool": "5 7again"}, "not 7-again"),
        ({"pool": "5 9again", "again": 8}, "disagree"),
        ({"pool": "5 rote", "rote": False}, "disagree"),
        ({"pool": "1000000"}, "at most 100 dice"),
        ({"pool": "dex+stelth"}, "Did you mean Stealth"),
        ({"pool": "5", "willpower": "success"}, "druid"),
    ],
)
async def test_bad_rolls_are_refused(ann, options, reason):
    await make(ann, "Hild")
    assert reason in await ann.refused("dnd roll", **options)
