from itertools import product
from math import fsum, sqrt

import icepool
import pytest

from bot import limits
from bot.dice.odds import pool_odds
from bot.dice.pools import PoolRules, roll_pool
from bot.errors import RefusalError
from tests.dice.rolling import assert_likely_sample, assert_same_odds, seeded

EVERY_KIND = [
    PoolRules(*choice)
    for choice in product([1, 2, 6, 8, 10, 11], [None, 10, 8], [False, True], [False, True])
]


def oracle_die(rules):
    """One die's (successes, 1s that stand, 1s that cancel), re-rolls included, straight from the rules."""

    def rolled(face, following, *, initial):
        hit = int(face >= rules.difficulty)
        if initial and rules.rote and not hit:
            return following
        own = icepool.Vector([hit, int(face == 1), int(face == 1 and initial and rules.ones_cancel)])
        return following + own if rules.again and face >= rules.again else own

    die = icepool.Die([icepool.Vector([0, 0, 0])])
    for initial in [False] * 22 + [True]:
        die = icepool.Die([rolled(face, die, initial=initial) for face in range(1, 11)])
    return die


@pytest.mark.parametrize("rules", EVERY_KIND, ids=repr)
def test_against_icepool(rules):
    die = oracle_die(rules)
    net = 4 @ die.map(lambda hits, _, cancelling: hits - cancelling, star=True)
    signs = 4 @ die.map(lambda hits, ones, _: icepool.Vector([min(hits, 1), ones]), star=True)
    botch = signs.map(lambda hits, ones: not hits and ones > 0, star=True).probability(True)
    odds = pool_odds(4, rules)
    assert_same_odds(odds.successes, net.clip(0, None))
    assert odds.botch == pytest.approx(float(botch), abs=1e-9)


def test_the_largest_pool_against_icepool():
    die = icepool.Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    odds = pool_odds(limits.POOL, PoolRules(6, again=None, ones_cancel=True))
    assert_same_odds(odds.successes, (limits.POOL @ die).clip(0, None))


@pytest.mark.parametrize(("again", "mean"), [(10, 100 / 3), (8, 300 / 7), (2, 300)])
def test_long_explosions_lose_next_to_nothing(again, mean):
    successes = pool_odds(limits.POOL, PoolRules(8, again)).successes
    assert fsum(chance for _, chance in successes.items()) == pytest.approx(1, abs=2e-15)
    assert successes.mean == pytest.approx(mean, abs=1e-9)


def test_automatic_successes_are_never_cancelled_and_prevent_a_botch():
    odds = pool_odds(1, PoolRules(6, again=None, ones_cancel=True), automatic=2)
    assert (odds.successes.items(), odds.botch) == ([(2, 0.5), (3, 0.5)], 0)


@pytest.mark.parametrize("size", [0, -1])
def test_an_empty_pool_fails_without_botching(size):
    odds = pool_odds(size, PoolRules(6, ones_cancel=True))
    assert (odds.successes.items(), odds.botch) == ([(0, 1)], 0)


def test_a_pool_too_large_to_roll_has_no_odds():
    with pytest.raises(RefusalError, match="at most 100 dice"):
        pool_odds(limits.POOL + 1, PoolRules(6))


@pytest.mark.parametrize(
    "rules",
    [PoolRules(7), PoolRules(8, 8, rote=True), PoolRules(6, ones_cancel=True), PoolRules(10, 9, True, True)],
    ids=repr,
)
def test_against_real_rolls(rules):
    roll_die = seeded(1)
    rolls = [roll_pool(3, rules, roll_die) for _ in range(10_000)]
    odds = pool_odds(3, rules)
    assert_likely_sample(odds.successes, [roll.successes for roll in rolls])
    botches = sum(roll.botch for roll in rolls) / len(rolls)
    assert botches == pytest.approx(odds.botch, abs=4 * sqrt(odds.botch / len(rolls)))
