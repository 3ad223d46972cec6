"""What a dice expression is made of. `str` gives the tidy form of any node, which reads back the same."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class Keep(NamedTuple):
    number: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Dice:
    """However they were typed, dice first explode, then are kept, then are summed or counted."""

    text: str
    count: int
    sides: int
    explode_from: int | None = None
    """This face or a higher one adds another die, which is kept or dropped on its own."""
    keep: Keep | None = None
    hits: range | None = None
    """The faces that are successes, when the dice are counted rather than summed."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Negation:
    operand: "Node"

    def __str__(self) -> str:
        return f"−{self.operand}"


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Node"
    sign: str
    """One of + − × ÷."""
    right: "Node"

    def __str__(self) -> str:
        # Without !s, a long sum would spend twice as many stack frames.
        return f"{self.left!s} {self.sign} {self.right!s}"


Node: TypeAlias = Number | Dice | Negation | Brackets | Operation
