import icepool
import pytest
from icepool import d, d4, d6, d10, d20

from bot.dice.expression_odds import expression_odds
from bot.dice.expressions import parse
from bot.errors import RefusalError
from tests.dice.rolling import assert_likely_sample, assert_same_odds, seeded


def exploding_hits(faces, again, hit):
    outcomes = [int(hit(face)) + (icepool.Again if face >= again else 0) for face in range(1, faces + 1)]
    return icepool.Die(outcomes, again_depth=20)


def kept_after_exploding(count, sides, again, number, *, highest, score=int):
    """Follows the kept faces and the dice still owed, one draw at a time."""

    def draw(kept, owed, face):
        if not owed:
            return kept, owed
        return tuple(sorted((*kept, face), reverse=highest)[:number]), owed - (face < again)

    state = icepool.Die([((), count)])
    for _ in range(45):
        state = icepool.map(lambda before, face: draw(*before, face), state, d(sides), star=False)
    return state.map(lambda kept, _: sum(map(score, kept)), star=True)


def rerolled(die, *faces):
    return die.reroll(faces, depth=1)


def net(face):
    return (face >= 6) - (face == 1)


def exploding(die, again, score):
    return die.map(lambda face: score(face) + (icepool.Again if face >= again else 0), again_depth=18)


ORACLES = {
    "5d6d2": lambda: d6.highest(5, 3),
    "2d12r1": lambda: 2 @ rerolled(d(12), 1),
    "3d6r>4": lambda: 3 @ rerolled(d6, 5, 6),
    "4d6r2d1": lambda: rerolled(d6, 1, 2).highest(4, 3),
    "4d6r=3kl2": lambda: rerolled(d6, 3).lowest(4, 2),
    "2d6r1!": lambda: 2 @ exploding(rerolled(d6, 1), 6, int),
    "2d6r=6e5": lambda: 2 @ exploding(rerolled(d6, 6), 5, int),
    "6d10r3>=7": lambda: 6 @ (rerolled(d10, 1, 2, 3) >= 7),
    "5d10 t6 f1": lambda: 5 @ d10.map(net),
    "5d10kl3>=6f1": lambda: d10.map(net).lowest(5, 3),
    "5d10r1kh3>=6f1": lambda: rerolled(d10, 1).map(net).highest(5, 3),
    "3d10!<4f>8": lambda: 3 @ exploding(d10, 10, lambda face: (face < 4) - (face > 8)),
    "4cod9": lambda: 4 @ exploding_hits(10, 9, lambda face: face >= 8),
    "5wod6": lambda: 5 @ exploding(d10, 10, net),
    "-5": lambda: icepool.Die([-5]),
    "2d6+3": lambda: 2 @ d6 + 3,
    "d%": lambda: d(100),
    "3d2+2d1": lambda: 3 @ d(2) + 2,
    "40d6": lambda: 40 @ d6,
    "(1d6+2)*3": lambda: (d6 + 2) * 3,
    "1d6*1d6-1d4": lambda: d6 * d6 - d4,
    "-1d20/1d4": lambda: (-d20) // d4,
    "4d6kh3": lambda: d6.highest(4, 3),
    "4d6kh4": lambda: 4 @ d6,
    "2d20kl1": lambda: d20.lowest(2, 1),
    "2d100kh1": lambda: d(100).highest(2, 1),
    "10d10kh5": lambda: d10.highest(10, 5),
    "7d6kl4": lambda: d6.lowest(7, 4),
    "3d6!": lambda: 3 @ d6.explode(depth=15),
    "10d10e10": lambda: 10 @ d10.explode(depth=11),
    "2d10e8": lambda: 2 @ d10.explode([8, 9, 10], depth=20),
    "6d10>=7": lambda: 6 @ (d10 >= 7),
    "6d10=3": lambda: 6 @ (d10 == 3),
    "6d10 t7 ie10": lambda: 6 @ exploding_hits(10, 10, lambda face: face >= 7),
    "3d10e8>8": lambda: 3 @ exploding_hits(10, 8, lambda face: face > 8),
    "3d10e8<4": lambda: 3 @ exploding_hits(10, 8, lambda face: face < 4),
    "5d10kh3>=7": lambda: d10.pool(5).highest(3).keep_outcomes([7, 8, 9, 10]).size(),
    "5d10kl3=5": lambda: d10.pool(5).lowest(3).keep_outcomes([5]).size(),
    "4d6!kh3": lambda: kept_after_exploding(4, 6, 6, 3, highest=True),
    "3d6e5kh2": lambda: kept_after_exploding(3, 6, 5, 2, highest=True),
    "3d6e5kl2": lambda: kept_after_exploding(3, 6, 5, 2, highest=False),
    "3d6e5kh2>=6": lambda: kept_after_exploding(3, 6, 5, 2, highest=True, score=lambda face: face >= 6),
}


@pytest.mark.parametrize("text", ORACLES)
def test_against_icepool(text):
    assert_same_odds(expression_odds(parse(text)), ORACLES[text]())


@pytest.mark.parametrize(
    "text",
    [
        "5wod6",
        "4d6r2!kh3",
        "3d6r=6e5kl2",
        "(2d6-9)/2",
        "4d6kh3",
        "3d6!",
        "6d10 t7 ie10",
        "3d6e5kh2",
        "4d6!kl2<3",
    ],
)
def test_against_real_rolls(text):
    expression, roll_die = parse(text), seeded(1)
    totals = [expression.roll(roll_die).total for _ in range(5_000)]
    assert_likely_sample(expression_odds(expression), totals)


@pytest.mark.parametrize(
    ("text", "mean"), [("100d100", 5050), ("1000d10>=7", 400), ("100wod6", 400 / 9), ("100d10!>=8", 100 / 3)]
)
def test_large_rolls(text, mean):
    assert expression_odds(parse(text)).mean == pytest.approx(mean, rel=1e-9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d1000000", "too many outcomes"),
        ("1000d1000", "too many outcomes"),
        ("1000d1000kh500", "too many outcomes"),
        ("1d1000*1d1000", "too many outcomes"),
        ("1d1000e2", "too many outcomes"),
        ("6/(1d6-1)", "can divide by zero"),
        ("1d2*1000000*1000000", "result is too large"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(RefusalError, match=cause):
        expression_odds(parse(text))
