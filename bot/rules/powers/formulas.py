"""Formulas: `d10 - 2 + rank`, `up(rank / 3)`, `2 * (rank >= 11)`.

The grammar has no loops and no powers, and a formula reaches only the values that it is handed. Each part
of a sum is rounded down by itself, so that a card can show the parts and they add up.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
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
_Roll = Callable[[int, int], int]
_Number = int | Fraction
_Exact = Callable[[Values, _Roll], _Number]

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
_OPERATIONS: Mapping[str, Callable[[_Number, _Number], _Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left, right) if right else 0,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_ROUNDINGS: Mapping[str, Callable[[_Number], int]] = {"up": math.ceil, "down": math.floor}
_CHOOSERS: Mapping[str, Callable[[Sequence[_Number]], _Number]] = {"min": min, "max": max}
_NUMBER = re.compile("[0-9]{1,7}")
"""The commonest formula, which needs no parser to be checked."""
_DEEPEST = 40
_MOST_OUTCOMES = 400
"""Of all its dice together, since the odds go through every one."""


class Part(NamedTuple):
    """One of the things that a formula adds up."""

    text: str
    value: int
    names: frozenset[str]
    has_dice: bool


class _Addend(NamedTuple):
    """A `Part` before it has a value."""

    text: str
    sign: int
    exact: _Exact
    names: frozenset[str]
    dice: tuple[tuple[int, int], ...]

    def value(self, values: Values, roll: _Roll) -> int:
        # Toward zero, so that a penalty rounds as its bonus would.
        return self.sign * _bounded(math.trunc(self.exact(values, roll)))


class Formula(str):
    """Text that is known to parse. Raises `ValueError`, in words fit for its author, if it doesn't."""

    __slots__ = ()

    def __new__(cls, text: object) -> Self:
        tidy = " ".join(plain(str(text)).lower().split())
        _names_in(tidy)
        return super().__new__(cls, tidy)

    @classmethod
    def constant(cls, text: object) -> Self:
        """One written in the code, in lower case. It is parsed when first used, and not at import."""
        return super().__new__(cls, text)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls, serialization=core_schema.to_string_ser_schema()
        )

    @property
    def names(self) -> frozenset[str]:
        return _names_in(self)

    @property
    def has_dice(self) -> bool:
        return any(addend.dice for addend in _addends(self))

    def parts(self, values: Values, roll_die: RollDie) -> list[Part]:
        roll = partial(_roll, roll_die)
        return [
            Part(each.text, each.value(values, roll), each.names, bool(each.dice)) for each in _addends(self)
        ]

    def value(self, values: Values, roll_die: RollDie = lambda _: 1) -> int:
        """Without `roll_die`, any dice show 1."""
        return _total(self, values, partial(_roll, roll_die))

    def odds(self, values: Values) -> Distribution:
        dice, chances = (each for addend in _addends(self) for each in addend.dice), dict[int, float]()
        spreads = [reduce(operator.add, [Distribution.uniform(sides)] * count) for count, sides in dice]
        for outcome in product(*(spread.items() for spread in spreads)):
            result = _with_totals(self, values, (total for total, _ in outcome))
            chances[result] = chances.get(result, 0.0) + math.prod(chance for _, chance in outcome)
        return Distribution(chances)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="test", parser="lalr", propagate_positions=True)


@lru_cache(maxsize=4096)
def _names_in(text: str) -> frozenset[str]:
    """All that is kept of a formula until it is worked out, which most in a book never are."""
    return frozenset() if _NUMBER.fullmatch(text) else _names(_parsed(text))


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


def _roll(roll_die: RollDie, count: int, sides: int) -> int:
    return sum(roll_die(sides) for _ in range(count))


def _total(text: str, values: Values, roll: _Roll) -> int:
    return _bounded(sum(addend.value(values, roll) for addend in _addends(text)))


def _with_totals(text: str, values: Values, totals: Iterator[int]) -> int:
    return _total(text, values, lambda *_: next(totals))


@lru_cache(maxsize=4096)
def _addends(text: str) -> tuple[_Addend, ...]:
    return tuple(
        _Addend(
            text[node.meta.start_pos : node.meta.end_pos],
            sign,
            _compiled(node),
            _names(node),
            tuple(_dice(node)),
        )
        for node, sign in _signed(_parsed(text))
    )


def _signed(node: Tree[Token]) -> list[tuple[Tree[Token], int]]:
    match node.children:
        case [Tree() as left, Token(type="ADD") as add, Tree() as right]:
            return [*_signed(left), (right, int(f"{add}1"))]
    return [(node, 1)]


def _compiled(node: Tree[Token]) -> _Exact:
    operands = [_compiled(child) for child in node.children if isinstance(child, Tree)]
    word = next((str(child) for child in node.children if isinstance(child, Token)), "")
    match node.data:
        case "number":
            return lambda _, __: int(word)
        case "name":
            return lambda values, _: values(word)
        case "dice":
            return lambda _, roll: roll(*_count_and_sides(word))
        case "operation":
            return lambda *given: _OPERATIONS[word](operands[0](*given), operands[1](*given))
        case "call" if word in _ROUNDINGS:
            return lambda *given: _ROUNDINGS[word](operands[0](*given))
        case "call":
            return lambda *given: _CHOOSERS[word]([each(*given) for each in operands])
    return (lambda *given: -operands[0](*given)) if word == "-" else operands[0]


def _bounded(value: int) -> int:
    return max(-limits.NUMBER, min(value, limits.NUMBER))
