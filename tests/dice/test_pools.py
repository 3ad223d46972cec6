import pytest

from bot import limits
from bot.dice.pools import PoolRules, roll_pool
from bot.dice.source import Die
from bot.errors import RefusalError
from tests.dice.rolling import scripted

PLAIN = PoolRules(7)
ROTE = PoolRules(8, rote=True)
CANCELLING = PoolRules(6, ones_cancel=True)


@pytest.mark.parametrize(
    ("size", "rules", "automatic", "faces", "successes", "botch"),
    [
        (3, PLAIN, 0, [6, 7, 8], 2, False),
        (2, PLAIN, 0, [2, 6], 0, False),
        (2, PLAIN, 0, [1, 6], 0, True),
        (2, PLAIN, 0, [1, 7], 1, False),
        (2, PLAIN, 1, [1, 6], 1, False),
        (1, PLAIN, 0, [10, 10, 10, 1], 3, False),
        (0, PLAIN, 1, [], 1, False),
        (-2, PLAIN, 0, [], 0, False),
        (2, PoolRules(8, again=None), 0, [10, 10], 2, False),
        (2, PoolRules(8, again=9), 0, [9, 8, 9, 2], 3, False),
        (1, PoolRules(10), 0, [9], 0, False),
        (1, PoolRules(10), 0, [1], 0, True),
        (1, PoolRules(10, again=9), 0, [9, 10, 3], 1, False),
        (1, ROTE, 0, [1, 5], 0, False),
        (1, ROTE, 0, [5, 1], 0, True),
        (1, ROTE, 0, [5, 10, 8], 2, False),
        (1, ROTE, 0, [10, 5], 1, False),
        (3, CANCELLING, 0, [1, 6, 7], 1, False),
        (3, CANCELLING, 0, [1, 1, 7], 0, False),
        (3, CANCELLING, 0, [1, 1, 5], 0, True),
        (3, CANCELLING, 1, [1, 1, 7], 1, False),
        (1, CANCELLING, 0, [10, 1], 1, False),
    ],
)
def test_successes_and_botches(size, rules, automatic, faces, successes, botch):
    with scripted(*faces) as roll_die:
        roll = roll_pool(size, rules, roll_die, automatic=automatic)
    assert (roll.successes, roll.botch) == (successes, botch)


def test_the_whole_pool_is_drawn_before_any_re_roll():
    with scripted(10, 3, 8, 2, 10, 9) as roll_die:
        roll = roll_pool(3, ROTE, roll_die)
    assert roll.dice == (
        Die(10, hit=True),
        Die(3, dropped=True),
        Die(8, hit=True),
        Die(2, extra=True),
        Die(10, hit=True, extra=True),
        Die(9, hit=True, extra=True),
    )


def test_the_largest_pool_rolls_and_a_larger_one_is_refused():
    assert roll_pool(limits.POOL, PLAIN, lambda _: 7).successes == limits.POOL
    with scripted() as roll_die, pytest.raises(RefusalError, match="at most 100 dice; that has 101"):
        roll_pool(limits.POOL + 1, PLAIN, roll_die)


def test_explosions_stop_at_the_limit_on_dice_drawn():
    with scripted(*[10] * (limits.DICE_DRAWN - 1), 2) as roll_die:
        assert roll_pool(1, PLAIN, roll_die).successes == limits.DICE_DRAWN - 1
    with scripted(*[10] * limits.DICE_DRAWN) as roll_die, pytest.raises(RefusalError, match="at most 1,000"):
        roll_pool(1, PLAIN, roll_die)


def test_rules_under_which_every_die_rolls_again_are_refused():
    with pytest.raises(RefusalError, match="forever"):
        PoolRules(8, again=1)
