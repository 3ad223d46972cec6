"""Exact odds for dice expressions.

Explosions are followed until all longer runs together are less likely than `NEGLIGIBLE`; nothing else is
truncated. The odds are those of the dice alone: they ignore the limit on how many one roll may draw.
"""

from collections.abc import Iterator
from math import exp, fsum, lgamma, log
from typing import assert_never

from bot.dice.distribution import Distribution
from bot.dice.evaluation import OPERATORS, checked_result
from bot.dice.expressions import Expression
from bot.dice.nodes import Brackets, Dice, Negation, Node, Number, Operation, overlap
from bot.dice.odds import NEGLIGIBLE
from bot.errors import RefusalError

# Work is counted rather than timed, so that an expression gets the same answer on any machine.
# A step is one pair of outcomes combined; the other costs are in proportion.
_MOST_STEPS = 80_000
_STEPS_PER_CALL = 20
_STEPS_PER_OUTCOME = 5


def expression_odds(expression: Expression) -> Distribution:
    return _Calculator().odds(expression.root)


class _Calculator:
    """Pays for each piece of work before doing it, and refuses when it can't."""

    def __init__(self) -> None:
        self._steps = 0

    def odds(self, node: Node) -> Distribution:
        match node:
            case Number():
                return Distribution.certain(node.value)
            case Dice():
                return self._dice(node)
            case Brackets():
                return self.odds(node.inner)
            case Negation():
                return self._combine(Distribution.certain(0), "−", self.odds(node.operand))
            case Operation():
                return self._operation(self.odds(node.left), node.sign, self.odds(node.right))
            case _:
                assert_never(node)

    def _spend(self, steps: int) -> None:
        self._steps += steps + _STEPS_PER_CALL
        if self._steps > _MOST_STEPS:
            raise RefusalError(
                "That roll has too many outcomes to work out exactly. Try fewer or smaller dice."
            )

    def _combine(self, left: Distribution, sign: str, right: Distribution) -> Distribution:
        # Products rarely coincide, so most pairs make a new outcome.
        self._spend(len(left) * len(right) * (_STEPS_PER_OUTCOME if sign == "×" else 1))
        return left.combine(right, OPERATORS[sign])

    def _operation(self, left: Distribution, sign: str, right: Distribution) -> Distribution:
        if sign == "÷" and right.chance(lambda divisor: divisor == 0):
            raise RefusalError("That can divide by zero. Divide by something that can't come to 0.")
        result = self._combine(left, sign, right)
        self._spend(2 * len(result))
        return result.map(checked_result)

    def _dice(self, dice: Dice) -> Distribution:
        """However many explode, `count` dice end on a final face, and every exploded die is higher."""
        count, keep = dice.count, dice.keep
        final = range(1, dice.explode_from or dice.sides + 1)
        exploding = range(final.stop, dice.sides + 1)
        if keep and not keep.highest:
            return self._best(keep.number, count, final[::-1], dice)
        explosions = self._explosions(count, _ways(exploding, dice) / dice.sides**2)
        if not keep:
            extra = Distribution.mixture(
                (self._total(n, exploding, dice), chance) for n, chance in explosions
            )
            return self._combine(self._total(count, final, dice), "+", extra)

        def highest(exploded: int) -> Distribution:
            if exploded >= keep.number:
                return self._best(keep.number, exploded, exploding, dice)
            rest = self._best(keep.number - exploded, count, final, dice)
            return self._combine(self._total(exploded, exploding, dice), "+", rest)

        return Distribution.mixture((highest(n), chance) for n, chance in explosions)

    def _explosions(self, count: int, explodes: float) -> Iterator[tuple[int, float]]:
        """Each number of explosions among `count` dice, with its chance: a negative binomial."""
        number, chance = 0, (1 - explodes) ** count
        while True:
            yield number, chance
            ratio = explodes * (count + number) / (number + 1)
            number, chance = number + 1, chance * ratio
            # The ratio only falls, so a geometric series bounds all that is left.
            if chance < NEGLIGIBLE * (1 - ratio):
                return

    def _total(self, count: int, faces: range, dice: Dice) -> Distribution:
        """What `count` dice come to, given that each shows one of these faces."""
        if not count:
            return Distribution.certain(0)
        if overlap(faces, dice.fails) or (overlap(faces, dice.rerolls) and not dice.hits):
            return self._one_by_one(count, faces, dice)
        if dice.hits:
            chances = self._binomial(count, _ways(overlap(faces, dice.hits), dice) / _ways(faces, dice))
            return Distribution({number: chance for number, chance in enumerate(chances) if chance})
        lowest = min(faces[0], faces[-1])
        # The whole numbers behind a sum grow longer with every die.
        self._spend((count * (len(faces) - 1) + 1) * (_STEPS_PER_OUTCOME + count // 100))
        return Distribution(dict(enumerate(_sums(count, len(faces)), start=count * lowest)))

    def _one_by_one(self, count: int, faces: range, dice: Dice) -> Distribution:
        """The slow way, for dice whose total has no formula."""
        self._spend(len(faces) * _STEPS_PER_OUTCOME)
        ways = _ways(faces, dice)
        chances = {face: _ways(range(face, face + 1), dice) / ways for face in faces}
        total = one = Distribution(chances).map(dice.score)
        for _ in range(count - 1):
            total = self._combine(total, "+", one)
        return total

    def _best(self, kept: int, count: int, faces: range, dice: Dice) -> Distribution:
        """The total of the best `kept` of `count` dice, whose faces are given from worst to best."""
        if kept == count:
            return self._total(count, faces, dice)
        return Distribution.mixture(self._by_worst_kept(kept, count, faces, dice))

    def _by_worst_kept(
        self, kept: int, count: int, faces: range, dice: Dice
    ) -> Iterator[tuple[Distribution, float]]:
        """One branch for each face that the worst kept die may show and each number of dice that beat it."""
        for rank, face in enumerate(faces, start=1):
            better = faces[rank:]
            tying = _ways(range(face, face + 1), dice) / _ways(faces[:rank], dice)
            beating = self._binomial(count, _ways(better, dice) / _ways(faces, dice), below=kept)
            for above, chance in enumerate(beating):
                if chance:
                    too_few_tie = fsum(self._binomial(count - above, tying, below=kept - above))
                    ties = Distribution.certain((kept - above) * dice.score(face))
                    total = self._combine(ties, "+", self._total(above, better, dice))
                    yield total, chance * max(1 - too_few_tie, 0.0)

    def _binomial(self, trials: int, chance: float, *, below: int | None = None) -> list[float]:
        """The chance of 0, 1, 2… successes, stopping short of `below`."""
        numbers = range(trials + 1 if below is None else below)
        self._spend(len(numbers) * _STEPS_PER_OUTCOME)
        if chance in (0, 1):
            return [float(number == trials * chance) for number in numbers]
        orders, yes, no = lgamma(trials + 1), log(chance), log(1 - chance)
        return [
            exp(
                orders
                - lgamma(number + 1)
                - lgamma(trials - number + 1)
                + number * yes
                + (trials - number) * no
            )
            for number in numbers
        ]


def _ways(faces: range, dice: Dice) -> int:
    """Of the sides² ways that a die and its re-roll can fall, how many leave it on one of these faces."""
    standing = len(faces) - len(overlap(faces, dice.rerolls))
    return standing * dice.sides + len(dice.rerolls or ()) * len(faces)


def _sums(count: int, sides: int) -> list[float]:
    """The chance of each sum of `count` dice, lowest first.

    The ways to roll them are the coefficients of ((1 − x^sides) / (1 − x))^count. Differentiating that gives
    each from three earlier ones, and the second half mirrors the first.
    """
    spread = count * (sides - 1)
    ways = [1]
    for k in range(1, spread // 2 + 1):
        weighted = (k - 1 + count) * ways[-1]
        if k >= sides:
            weighted += (k - sides - count * sides) * ways[-sides]
        if k > sides:
            weighted += (spread - k + sides + 1) * ways[-sides - 1]
        ways.append(weighted // k)
    rolls: int = sides**count
    half = [way / rolls for way in ways]
    return half + half[: spread + 1 - len(half)][::-1]
