"""Formulas: `d10 - 2 + rank`, `up(rank / 3)`, `2 * (rank >= 11)`.

The grammar has no loops and no powers, and a formula reaches only the values that it is handed. Each part
of a sum is rounded down by itself, so that a card can show the parts and they add up.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import product
from typing import NamedTuple, Self

from lark import Lark, Token, Tree, UnexpectedInput
from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from bot import limits
from bot.dice.distribution import Distribution
from bot.dice.source import RollDie
from bot.text import plain, quoted

Values = Callable[[str], int]
"""What each name in a formula stands for."""

_GRAMMAR = r"""
?test:    sum | sum COMPARE sum       -> operation
?sum:     product | sum ADD product   -> operation
?product: factor | product TIMES factor -> operation
?factor:  NUMBER                      -> number
        | DICE                        -> dice
        | NAME                        -> name
        | NAME "(" test ("," test)* ")" -> call
        | "(" test ")"                -> brackets
        | ADD factor                  -> signed

DICE.2:  /([1-9][0-9]?)?d[1-9][0-9]{0,2}\b/
NUMBER:  /[0-9]{1,7}/
NAME:    /[a-z][a-z_]*(\.[a-z][a-z_]*)?/
COMPARE: />=|<=|==|[<>=]/
ADD:     /[-+]/
TIMES:   /[*\/]/
%ignore " "
"""
_OPERATIONS: Mapping[str, Callable[[Fraction, Fraction], Fraction | bool]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / right if right else Fraction(0),
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_ROUNDINGS: Mapping[str, Callable[[Fraction], int]] = {"up": math.ceil, "down": math.floor}
_CHOOSERS: Mapping[str, Callable[[Sequence[Fraction]], Fraction]] = {"min": min, "max": max}
_DEEPEST = 40
_MOST_OUTCOMES = 400
"""Of all its dice together, since the odds go through every one."""


class Part(NamedTuple):
    """One of the things that a formula adds up."""

    text: str
    value: int
    names: frozenset[str]
    has_dice: bool


class Formula(str):
    """Text that is known to parse. Raises `ValueError`, in words fit for its author, if it doesn't."""

    __slots__ = ()

    def __new__(cls, text: object) -> Self:
        tidy = " ".join(plain(str(text)).lower().split())
        _parsed(tidy)
        return super().__new__(cls, tidy)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls, serialization=core_schema.to_string_ser_schema()
        )

    @property
    def names(self) -> frozenset[str]:
        return _names(_parsed(self))

    @property
    def has_dice(self) -> bool:
        return bool(_dice(_parsed(self)))

    def parts(self, values: Values, roll_die: RollDie) -> list[Part]:
        def roll(count: int, sides: int) -> int:
            return sum(roll_die(sides) for _ in range(count))

        return [
            Part(self[node.meta.start_pos : node.meta.end_pos], value, _names(node), bool(_dice(node)))
            for node, value in _addends(_parsed(self), values, roll)
        ]

    def value(self, values: Values, roll_die: RollDie = lambda _: 1) -> int:
        """Without `roll_die`, any dice show 1."""
        return _bounded(sum(part.value for part in self.parts(values, roll_die)))

    def odds(self, values: Values) -> Distribution:
        tree, chances = _parsed(self), dict[int, float]()
        spreads = [
            reduce(operator.add, [Distribution.uniform(sides)] * count) for count, sides in _dice(tree)
        ]
        for outcome in product(*(spread.items() for spread in spreads)):
            result = _with_totals(tree, values, (total for total, _ in outcome))
            chances[result] = chances.get(result, 0.0) + math.prod(chance for _, chance in outcome)
        return Distribution(chances)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="test", parser="lalr", propagate_positions=True)


@lru_cache(maxsize=4096)
def _parsed(text: str) -> Tree[Token]:
    if len(text) > limits.FORMULA:
        raise ValueError(f"a formula can have at most {limits.FORMULA} characters")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput:
        raise ValueError(f"{quoted(text)} is not a formula, like d10 + 2 * rank or up(rank / 3)") from None
    for call in tree.find_data("call"):
        name, *arguments = call.children
        if name not in _CHOOSERS and not (name in _ROUNDINGS and len(arguments) == 1):
            raise ValueError("a formula can use up(a), down(a), min(a, b) and max(a, b), and no others")
    if math.prod(count * (sides - 1) + 1 for count, sides in _dice(tree)) > _MOST_OUTCOMES:
        raise ValueError(f"{quoted(text)} has too many dice")
    if _depth(tree) > _DEEPEST:
        raise ValueError(f"{quoted(text)} has too many parts")
    return tree


def _depth(node: Tree[Token]) -> int:
    return 1 + max((_depth(child) for child in node.children if isinstance(child, Tree)), default=0)


def _names(node: Tree[Token]) -> frozenset[str]:
    return frozenset(str(found.children[0]) for found in node.find_data("name"))


def _dice(node: Tree[Token]) -> list[tuple[int, int]]:
    """From left to right, as they are rolled."""
    return [_count_and_sides(token) for token in node.scan_values(lambda token: token.type == "DICE")]  # type: ignore[union-attr]


def _count_and_sides(token: object) -> tuple[int, int]:
    count, _, sides = str(token).partition("d")
    return int(count or 1), int(sides)


def _with_totals(tree: Tree[Token], values: Values, totals: Iterator[int]) -> int:
    return _bounded(sum(value for _, value in _addends(tree, values, lambda *_: next(totals))))


def _addends(
    node: Tree[Token], values: Values, roll: Callable[[int, int], int], sign: int = 1
) -> Iterator[tuple[Tree[Token], int]]:
    match node.children:
        case [Tree() as left, Token(type="ADD") as add, Tree() as right]:
            yield from _addends(left, values, roll, sign)
            yield from _addends(right, values, roll, int(f"{add}1"))
        case _:
            # Toward zero, so that a penalty rounds as its bonus would.
            yield node, sign * _bounded(math.trunc(_exact(node, values, roll)))


def _exact(node: Tree[Token], values: Values, roll: Callable[[int, int], int]) -> Fraction:
    operands = [_exact(child, values, roll) for child in node.children if isinstance(child, Tree)]
    word = next((str(child) for child in node.children if isinstance(child, Token)), "")
    match node.data:
        case "number":
            return Fraction(int(word))
        case "name":
            return Fraction(values(word))
        case "dice":
            return Fraction(roll(*_count_and_sides(word)))
        case "operation":
            return Fraction(_OPERATIONS[word](*operands))
        case "call":
            return Fraction(_ROUNDINGS[word](*operands)) if word in _ROUNDINGS else _CHOOSERS[word](operands)
    return -operands[0] if word == "-" else operands[0]


def _bounded(value: int) -> int:
    return max(-limits.NUMBER, min(value, limits.NUMBER))
