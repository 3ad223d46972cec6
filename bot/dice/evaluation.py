"""Rolling a tree of nodes, and writing down the arithmetic on the way."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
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
        faces = self._faces(node)
        dropped = _dropped(faces, node.keep) if node.keep else ()
        hits = node.hits or ()
        dice = [
            Die(face, face in hits and index not in dropped, index in dropped, index >= node.count)
            for index, face in enumerate(faces)
        ]
        self.parts += node.text, tuple(dice)
        if hits:
            self.counts_successes = True
            return sum(die.hit for die in dice)
        return sum(faces) - sum(faces[index] for index in dropped)

    def _faces(self, node: Dice) -> list[int]:
        faces: list[int] = []
        owed = node.count
        while owed:
            self._drawn += owed
            check_draws(self._drawn)
            drawn = [self._roll_die(node.sides) for _ in range(owed)]
            faces += drawn
            owed = sum(face >= node.explode_from for face in drawn) if node.explode_from else 0
        return faces


def _dropped(faces: list[int], keep: Keep) -> set[int]:
    """The positions of the dice that don't count. Among equals, the earlier die stays."""
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep.highest)
    return set(best_first[keep.number :])
