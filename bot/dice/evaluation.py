"""Rolling a tree of nodes, and writing down the arithmetic on the way."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import assert_never

from bot import limits
from bot.dice.nodes import Brackets, Dice, Keep, Negation, Node, Number, Operation
from bot.dice.pools import check_draws
from bot.dice.source import Die, RollDie
from bot.errors import RefusalError

LARGEST_RESULT = limits.NUMBER**2
OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Rolled:
    total: int
    counts_successes: bool
    parts: tuple[str | tuple[Die, ...], ...]
    """The arithmetic in order: its text, and after the text of each set of dice, those dice as drawn."""


def evaluate(root: Node, roll_die: RollDie) -> Rolled:
    roller = _Roller(roll_die)
    total = roller.value(root)
    return Rolled(total, roller.counts_successes, tuple(roller.parts))


def rationed(roll_die: RollDie) -> RollDie:
    """The same dice, for several rolls that share one roll's limit."""
    drawn = count(1)

    def draw(sides: int) -> int:
        check_draws(next(drawn))
        return roll_die(sides)

    return draw


def checked_result(result: int) -> int:
    if abs(result) > LARGEST_RESULT:
        raise RefusalError(f"The result is too large: totals go up to {LARGEST_RESULT:,}.")
    return result


class _Roller:
    def __init__(self, roll_die: RollDie) -> None:
        self.parts: list[str | tuple[Die, ...]] = []
        self.counts_successes = False
        self._roll_die = roll_die
        self._drawn = 0

    def value(self, node: Node) -> int:
        match node:
            case Dice():
                return self._dice(node)
            case Number():
                self.parts.append(str(node))
                return node.value
            case Operation():
                left = self.value(node.left)
                self.parts.append(f" {node.sign} ")
                right = self.value(node.right)
                if node.sign == "÷" and right == 0:
                    raise RefusalError("That divides by zero. Divide by something that can't come to 0.")
                return checked_result(OPERATORS[node.sign](left, right))
            case Negation():
                self.parts.append("−")
                return -self.value(node.operand)
            case Brackets():
                self.parts.append("(")
                inner = self.value(node.inner)
                self.parts.append(")")
                return inner
            case _:
                assert_never(node)

    def _dice(self, node: Dice) -> int:
        dice = self._draw(node)
        standing = {index: die.value for index, die in enumerate(dice) if not die.dropped}
        kept = _kept(standing, node.keep) if node.keep else standing
        hits = node.hits or ()
        shown = [
            Die(die.value, die.value in hits and index in kept, index not in kept, die.extra)
            for index, die in enumerate(dice)
        ]
        self.parts += node.text, tuple(shown)
        self.counts_successes |= bool(hits)
        return sum(map(node.score, kept.values()))

    def _draw(self, node: Dice) -> list[Die]:
        """A set of dice, then its re-rolls, then the same for the dice that its explosions added."""
        dice: list[Die] = []
        owed, rerolls = node.count, node.rerolls or ()
        while owed:
            extra = bool(dice)
            wave = [Die(face, dropped=face in rerolls, extra=extra) for face in self._faces(owed, node.sides)]
            wave += [Die(face, extra=True) for face in self._faces(sum(d.dropped for d in wave), node.sides)]
            dice += wave
            explode_from = node.explode_from or node.sides + 1
            owed = sum(die.value >= explode_from and not die.dropped for die in wave)
        return dice

    def _faces(self, number: int, sides: int) -> list[int]:
        self._drawn += number
        check_draws(self._drawn)
        return [self._roll_die(sides) for _ in range(number)]


def _kept(faces: dict[int, int], keep: Keep) -> dict[int, int]:
    """The faces that count, by position. Among equals, the earlier die stays."""
    best_first = sorted(faces, key=faces.__getitem__, reverse=keep.highest)
    return {index: faces[index] for index in best_first[: keep.number]}
