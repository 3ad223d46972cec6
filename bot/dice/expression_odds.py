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
from bot.dice.nodes import Brackets, Dice, Negation, Node, Number, Operation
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
        count, keep, hits = dice.count, dice.keep, dice.hits
        final = range(1, dice.explode_from or dice.sides + 1)
        exploding = range(final.stop, dice.sides + 1)
        if keep and not keep.highest:
            return self._best(keep.number, count, final[::-1], hits)
        explosions = self._explosions(count, len(exploding) / dice.sides)
        if not keep:
            extra = Distribution.mixture(
                (self._total(n, exploding, hits), chance) for n, chance in explosions
            )
            return self._combine(self._total(count, final, hits), "+", extra)

        def highest(exploded: int) -> Distribution:
            if exploded >= keep.number:
                return self._best(keep.number, exploded, exploding, hits)
            rest = self._best(keep.number - exploded, count, final, hits)
            return self._combine(self._total(exploded, exploding, hits), "+", rest)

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

    def _total(self, count: int, faces: range, hits: range | None) -> Distribution:
        """The sum of `count` dice with these faces, or how many of them hit."""
        if not count:
            return Distribution.certain(0)
        lowest, highest = sorted((faces[0], faces[-1]))
        if hits:
            hitting = range(max(lowest, hits.start), min(highest + 1, hits.stop))
            chances = self._binomial(count, len(hitting) / len(faces))
            return Distribution({number: chance for number, chance in enumerate(chances) if chance})
        # The whole numbers behind a sum grow longer with every die.
        self._spend((count * (len(faces) - 1) + 1) * (_STEPS_PER_OUTCOME + count // 100))
        return Distribution(dict(enumerate(_sums(count, len(faces)), start=count * lowest)))

    def _best(self, kept: int, count: int, faces: range, hits: range | None) -> Distribution:
        """The total of the best `kept` of `count` dice, whose faces are given from worst to best."""
        if kept == count:
            return self._total(count, faces, hits)
        return Distribution.mixture(self._by_worst_kept(kept, count, faces, hits))

    def _by_worst_kept(
        self, kept: int, count: int, faces: range, hits: range | None
    ) -> Iterator[tuple[Distribution, float]]:
        """One branch for each face that the worst kept die may show and each number of dice that beat it."""
        for rank, face in enumerate(faces, start=1):
            better = faces[rank:]
            score = int(face in hits) if hits else face
            beating = self._binomial(count, len(better) / len(faces), below=kept)
            for above, chance in enumerate(beating):
                if chance:
                    too_few_tie = fsum(self._binomial(count - above, 1 / rank, below=kept - above))
                    ties = Distribution.certain((kept - above) * score)
                    total = self._combine(ties, "+", self._total(above, better, hits))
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
