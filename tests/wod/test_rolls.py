import pytest

from bot.rules.cards import Result
from bot.rules.facts.shared import Counted, Spent
from bot.rules.switches import HouseRules
from bot.rules.wod.facts import OtherDifficulty
from bot.rules.wod.roll import Roll
from tests.wod.rules import play, refused, selena, wounded
from tests.wod.table import MAGE, SELENA, dice, make, switch


@pytest.mark.parametrize(
    ("faces", "successes", "botch"),
    [
        ([7, 6, 9], 2, False),
        ([7, 1, 1], 1, False),
        ([6, 2, 5], 0, False),
        ([6, 1, 5], 0, True),
        ([10, 2, 2, 10, 7], 3, False),
        ([10, 2, 2, 1], 1, False),
    ],
)
def test_outcomes_need_no_sheet(faces, successes, botch):
    assert play(Roll(pool="3"), rolls=faces)[Counted] == Counted(None, successes, 1, botch)


def test_falling_short_with_a_one_is_no_botch():
    roll = Roll(pool="3", needed=2)
    assert play(roll, rolls=[8, 1, 1])[Counted].result == Result(False, 1, 1, botch=False)
    assert play(roll, rolls=[8, 7, 1])[Counted].result.passed


def test_another_difficulty_is_pointed_out():
    for roll in (Roll(pool="2@6"), Roll(pool="2 6"), Roll(pool="2", difficulty=6)):
        played = play(roll, rolls=[6, 5])
        assert (played[Counted].successes, played[OtherDifficulty]) == (1, OtherDifficulty(None, 6, 7))
    assert OtherDifficulty not in play(Roll(pool="2@7"), rolls=[6, 5])


def test_the_dice_switches():
    house = HouseRules({"difficulty": 6, "ones-cancel": True})
    assert play(Roll(pool="3"), rolls=[6, 6, 1], house=house)[Counted].successes == 1
    assert play(Roll(pool="3"), rolls=[6, 1, 1], house=house)[Counted] == Counted(None, 0, botch=False)


def test_traits_specialties_and_untrained_abilities():
    actor = selena("melee.knives, dex.quick")
    played = play(Roll(pool="Dex + melee.knives − 1", modifier=-2), actor, rolls=dice(5))
    assert played.terms("pool") == {"Dexterity": 4, "Melee": 3, "": -1, "modifier": -2, "knives": 1}
    assert play(Roll(pool="dex+melee", specialty="quick"), actor, rolls=dice(8)).terms("pool")["quick"] == 1
    assert play(Roll(pool="dex+stealth"), actor, rolls=dice(4)).terms("pool") == {
        "Dexterity": 4,
        "Stealth": 0,
    }
    assert "Only one specialty" in refused(Roll(pool="dex.quick+melee.knives"), actor)


def test_willpower_buys_a_success_and_prevents_a_botch():
    actor = selena()
    played = play(Roll(pool="2+wp"), actor, rolls=[1, 1])
    assert (played[Counted], played[Spent]) == (Counted(actor.who, 1), Spent(actor.who, "Willpower", 1, 4))
    assert play(Roll(pool="2", willpower=True), actor, rolls=[8, 1])[Counted].successes == 2


@pytest.mark.parametrize(
    ("pool", "terms"),
    [
        ("dex+melee", {"Dexterity": 4, "Melee": 3, "wounds": -1, "armour": -2}),
        ("str+melee", {"Strength": 3, "Melee": 3, "wounds": -1}),
        ("6", {"": 6, "wounds": -1}),
        ("willpower", {"Willpower": 5}),
        ("arete", {"Arete": 2}),
    ],
)
def test_wounds_and_armour_come_off_the_right_pools(pool, terms):
    actor = wounded(selena("arete 2", "flak jacket"), 2)
    assert play(Roll(pool=pool), actor, rolls=dice(sum(terms.values()))).terms("pool") == terms


def test_bad_rolls_are_refused():
    for options, cause in [
        ({"pool": "0"}, "no dice"),
        ({"pool": "dex-4"}, "no dice"),
        ({"pool": "101"}, "at most 100"),
        ({"pool": "dex+mele3"}, "mele3"),
        ({"pool": "5@11"}, "from 2 to 10"),
        ({"pool": "5@6", "difficulty": 8}, "disagree"),
        ({"pool": "5+wp", "willpower": False}, "disagree"),
        ({"pool": "5 9again"}, "only 10s"),
        ({"pool": "5 rote"}, "only 10s"),
    ]:
        assert cause in refused(Roll(**options), selena())
    assert "/sheet new" in refused(Roll(pool="5+wp"))


async def test_the_command_takes_its_options_and_the_servers_switches(server, ann, bob):
    await switch(server, "difficulty", "6")
    await switch(server, "ones-cancel", "on")
    assert (await bob("wod roll", pool="3", rolls=[6, 10, 1, 2])).title == "1 success"
    await make(ann, "Selena", f"{SELENA}, dex.quick")
    options = {"needed": 2, "difficulty": 8, "specialty": "quick", "modifier": -3}
    assert (await ann("wod roll", pool="dex", **options, rolls=[8, 7])).title == "Failure"
    await ann.refused("wod roll", pool="dex-4")


async def test_willpower_runs_out_and_comes_back_by_night(server, ann):
    await make(ann, "Selena", "willpower 2")
    await ann("wod roll", pool="2+wp", rolls=dice(2))
    await ann("wod roll", pool="2", willpower=True, rolls=dice(2))
    assert "no Willpower left" in await ann.refused("wod roll", pool="2+wp")
    await ann("rest", period="scene")
    assert server.sheet("Selena").state.willpower == 0
    for expected in (1, 2, 2):
        await ann("rest", period="night")
        assert server.sheet("Selena").state.willpower == expected


async def test_willpower_is_once_a_round(server, gm, ann, fight):
    await ann("wod roll", pool="2+wp", rolls=dice(2))
    assert "one point a turn" in await ann.refused("wod roll", pool="2+wp", reflexive=True)
    await gm("init next")
    await gm("init next", rolls=[5, 3])
    await ann("wod roll", pool="2+wp", rolls=dice(2))
    assert server.sheet("Selena").state.willpower == 3


async def test_a_plain_roll_outside_a_fight_changes_nothing(server, ann, pair):
    before = server.records()
    await ann("roll", dice="dex+melee # leap", rolls=dice(7, 2))
    assert server.records() == before


async def test_a_pool_of_points_rolls_what_it_holds(ann):
    await make(ann, "Selena", MAGE)
    await ann("wod cast", spheres="forces 3", quintessence=2, vulgarity="witnessed", rolls=dice(3))
    await ann("damage", target="Selena", amount="2")
    for pool, size in [("paradox", 4), ("quintessence", 1), ("quint", 1), ("willpower-parad", 1)]:
        await ann("wod roll", pool=pool, rolls=dice(size))
