from collections import Counter
from copy import deepcopy
from functools import partial
from math import sqrt
from random import Random

import icepool
import pytest

from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.facts.shared import Counted, Damaged, Hit, Missed
from bot.rules.moves import Table
from bot.rules.switches import HouseRules
from tests.dice.rolling import assert_same_odds
from tests.dnd.figures import hero
from tests.dnd.table import make
from tests.pure import Played

D10 = icepool.d10
odo = partial(hero, name="Odo")


def table(actor=None, target=None, roll_die=None):
    return Table(GAME.health, HouseRules(), roll_die, actor, target)


def one_die(again=10, success=8):
    return icepool.Die(
        [int(face >= success) + (icepool.Again if face >= again else 0) for face in range(1, 11)],
        again_depth=24,
    )


def botch(size, missing=7):
    return (missing / 10) ** size - ((missing - 1) / 10) ** size


ROTE = icepool.Die([one_die()] * 7 + [1, 1, one_die() + 1])


@pytest.mark.parametrize(
    ("traits", "move", "successes", "botches"),
    [
        ("", Roll(pool="6", needed=3), 6 @ one_die(), botch(6)),
        ("", Roll(pool="3 8again"), 3 @ one_die(8), botch(3)),
        ("", Roll(pool="3 rote"), 3 @ ROTE, 0.49**3 - 0.42**3),
        ("", Roll(pool="int+occult"), one_die(success=10), 0.1),
        ("class=bard", Roll(pool="int+occult-1"), 2 @ one_die(success=10), botch(2, 9)),
        ("class=priest", Roll(pool="str+brawl+wp"), 5 @ one_die(), botch(5)),
        ("class=druid", Roll(pool="str", willpower="success", needed=2), 2 @ one_die() + 1, 0),
        ("class=ranger", Roll(pool="wits+survival"), icepool.Die([1]), 0),
        ("class=sorcerer", Cast(spell="Gust"), 6 @ one_die(), botch(6)),
        ("class=wizard", Cast(spell="Sleep"), 6 @ one_die(), botch(6)),
        ("class=wizard", Cast(spell="Web"), 6 @ one_die(), 0),
    ],
)
def test_rolls_against_icepool(traits, move, successes, botches):
    odds = move.odds(table(hero(traits, spells=["Web"])))
    assert_same_odds(odds.spread, successes)
    passes = float((successes >= getattr(move, "needed", 1)).probability(True))
    assert odds.chances == pytest.approx({"Success": passes, "Botch": botches}, abs=1e-9)


def axe_against_plate():
    """8 dice, 9-again, +2 for the rage, against 4 armour dice that stop 4 and 3 clear boxes."""
    actor = hero("class=barbarian, str 4, weaponry 1", "great axe", raging=True)
    target = odo("", "enchanted heavy armour, shield", lethal=4)
    return Attack(), actor, target, 8 @ one_die(9), 2, (4 @ (D10 == 10) > 0) * 4, 3


def spell_against_paladin():
    """Willpower 4 + 2 − the aura's 2, against 3 soak dice. Bashing marks don't bring the end nearer."""
    target = odo("class=paladin", "heavy armour", ["Holy ward"], lethal=5, bashing=2)
    return (
        Cast(spell="Blight"),
        hero("class=sorcerer, evil"),
        target,
        4 @ one_die(),
        0,
        3 @ (D10 >= 8),
        2,
    )


def fists_against_rage():
    """5 dice of bashing, less 1. One fills the track and two more worsen its two bashing marks."""
    target = odo("class=barbarian", raging=True, lethal=5, bashing=1)
    return Attack(), hero("class=monk, brawl 3"), target, 5 @ one_die(), 0, icepool.Die([1]), 3


STRIKES = [axe_against_plate, spell_against_paladin, fists_against_rage]


@pytest.mark.parametrize("case", STRIKES)
def test_strikes_against_icepool(case):
    move, actor, target, successes, bonus, stopped, felling = case()
    damage = icepool.map(lambda hits, less: max(0, hits + bonus - less) if hits else 0, successes, stopped)
    odds = move.odds(table(actor, target))
    assert_same_odds(odds.spread, damage)
    assert odds.chances["Hit"] == pytest.approx(float((successes > 0).probability(True)), abs=1e-9)
    assert odds.chances["Drop"] == pytest.approx(float((damage >= felling).probability(True)), abs=1e-9)


@pytest.mark.parametrize("case", STRIKES)
def test_strikes_against_play(case):
    move, actor, target, *_ = case()
    odds, random, seen, trials = move.odds(table(actor, target)), Random(7), Counter(), 1500
    state = target.state
    for _ in range(trials):
        target.sheet.state, target.turn = deepcopy(state), GAME.turn()
        played = Played(table(actor, target, lambda sides: random.randint(1, sides)).play(move))
        seen["Hit"] += Hit in played
        seen["Botch"] += Missed in played and played[Missed].botch
        seen["two"] += Damaged in played and sum(played[Damaged].amounts.values()) == 2
        seen["Drop"] += GAME.health.is_down(target)
    for name, chance in (odds.chances | {"two": dict(odds.spread.items())[2]}).items():
        assert seen[name] / trials == pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / trials))


def test_rolls_against_play():
    move, random, trials = Roll(pool="3 9again rote", needed=2), Random(7), 3000
    at = table(roll_die=lambda sides: random.randint(1, sides))
    results = [Played(at.play(move))[Counted].result for _ in range(trials)]
    chances = move.odds(table()).chances
    assert sum(result.passed for result in results) / trials == pytest.approx(chances["Success"], abs=0.035)
    assert sum(result.botch for result in results) / trials == pytest.approx(chances["Botch"], abs=0.015)


async def test_odds_by_command_change_nothing(server, gm):
    await make(gm, "Odo")
    await make(gm, "Hild", "weaponry 1", "knife")
    before = server.records()
    assert (await gm("odds", roll="knife", target="Odo")).title == "Hit 51%"
    assert server.records() == before
