import pytest

from bot.rules.dnd.facts import ChanceDice, PoolRolled
from bot.rules.dnd.roll import Roll
from bot.rules.facts.shared import Counted, Spent
from tests.dnd.figures import hero, play, refused
from tests.dnd.table import begin_fight, dice, make, next_round

BOTCH = None


def successes(played):
    return BOTCH if played[Counted].botch else played[Counted].successes


@pytest.mark.parametrize(
    ("traits", "rolls", "count"),
    [
        ("dex 2, brawl 3", [8, 1, 4, 5, 7], 1),
        ("dex 2, brawl 1", [2, 7, 5], 0),
        ("dex 3, brawl 3", [1, 2, 3, 4, 5, 6], BOTCH),
        ("dex 2", [9], 1),
    ],
)
def test_swings_at_the_pinata(traits, rolls, count):
    assert successes(play(Roll(pool="Dexterity + Brawl"), hero(traits), rolls=rolls)) == count


@pytest.mark.parametrize(
    ("roll", "rolls", "count"),
    [
        (Roll(pool="2"), [10, 3, 10, 8], 3),
        (Roll(pool="2"), [9, 8], 2),
        (Roll(pool="2 9again"), [9, 8, 8], 3),
        (Roll(pool="1", again=8), [8, 9, 2], 2),
        (Roll(pool="2 rote"), [1, 8, 9], 2),
        (Roll(pool="1", rote=True), [1, 2], 0),
        (Roll(pool="1", modifier=2), [8, 8, 8], 3),
        (Roll(pool="1+wp"), dice(4, 1), 1),
        (Roll(pool="0"), [9], 0),
        (Roll(pool="2-5"), [1], BOTCH),
        (Roll(pool="0 8again"), [10, 10, 9], 2),
    ],
)
def test_rolls_without_a_sheet(roll, rolls, count):
    assert successes(play(roll, rolls=rolls)) == count


def test_too_few_successes_fail_without_botching():
    result = play(Roll(pool="3", needed=3), rolls=[8, 8, 1])[Counted].result
    assert (result.passed, result.botch) == (False, False)


def test_five_successes_are_exceptional():
    assert play(Roll(pool="5"), rolls=dice(5, 5))[PoolRolled].exceptional
    assert not play(Roll(pool="5"), rolls=dice(5, 4))[PoolRolled].exceptional


def test_untrained_skills_cost_one_die_or_three():
    hild = hero("int 5")
    occult = play(Roll(pool="int+occult"), hild, rolls=dice(2))
    assert occult.terms("pool") == {"Intelligence": 5, "Occult": 0, "untrained": -3}
    assert play(Roll(pool="int+empathy"), hild, rolls=dice(4)).terms("pool")["untrained"] == -1
    assert play(Roll(pool="wits+occult"), hild, rolls=[9])[ChanceDice].count == 1


def test_one_specialty_adds_one_die():
    hild = hero("stealth 1, stealth.woods, stealth.night")
    assert play(Roll(pool="dex+stealth.woods"), hild, rolls=dice(4)).terms("pool")["woods specialty"] == 1
    assert "Only one" in refused(Roll(pool="dex+stealth.woods", specialty="night"), hild)


def test_willpower_adds_three_dice_for_a_point():
    played = play(Roll(pool="str", willpower="dice"), hero(), rolls=dice(5))
    assert (played[Spent].amount, played[Spent].left) == (1, 3)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pool": "7@6"}, "no difficulties"),
        ({"pool": "7 6"}, "no difficulties"),
        ({"pool": "5 7again"}, "not 7-again"),
        ({"pool": "5 9again", "again": 8}, "disagree"),
        ({"pool": "5 rote", "rote": False}, "disagree"),
        ({"pool": "1000000"}, "at most 100 dice"),
        ({"pool": "98+wp"}, "at most 100 dice"),
        ({"pool": "dex+stelth"}, "Did you mean Stealth"),
        ({"pool": "5", "willpower": "success"}, "druid"),
    ],
)
def test_bad_rolls_are_refused(options, reason):
    assert reason in refused(Roll(**options), hero())


async def test_each_option_reaches_the_roll_and_one_that_spends_nothing_saves_nothing(server, ann):
    await ann("dnd roll", pool="1", again=8, rote=True, modifier=1, needed=2, rolls=[8, 2, 3, 4])
    await make(ann, "Hild", "stealth 1, stealth.woods")
    before = server.records()
    await ann("roll", dice="dex+stealth.woods", rolls=dice(4))
    await ann("dnd roll", pool="dex+stealth", specialty="woods", rolls=dice(4))
    await ann("dnd roll", pool="wits+occult", rolls=[9])
    await ann.refused("dnd roll", pool="7@6")
    assert server.records() == before


async def test_willpower_adds_three_dice_until_it_runs_out(server, ann):
    await make(ann, "Hild", "res 1, com 1")
    await ann("dnd roll", pool="str", willpower="dice", rolls=dice(5))
    await ann("dnd roll", pool="willpower+wp", rolls=dice(5))
    assert "no Willpower left" in await ann.refused("dnd roll", pool="str+wp")
    await ann("rest", period="night")
    assert server.sheet("Hild").state.willpower == 1


async def test_one_point_of_willpower_a_turn(server, gm, ann):
    await make(ann, "Hild")
    await begin_fight(gm, "Hild")
    await ann("dnd roll", pool="str+wp", rolls=dice(5))
    assert "one point a turn" in await ann.refused("dnd use", feature="defend")
    await next_round(gm, 1)
    await ann("dnd use", feature="defend")
    assert server.sheet("Hild").state.defending
