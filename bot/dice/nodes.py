"""What a dice expression is made of. `str` gives the tidy form of any node, which reads back the same."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias


def overlap(faces: range, others: range | None) -> range:
    """The faces that are in both. `faces` may run downwards."""
    if not faces or not others:
        return range(0)
    lowest, highest = sorted((faces[0], faces[-1]))
    return range(max(lowest, others.start), min(highest + 1, others.stop))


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
    """However they were typed, dice are re-rolled, explode, are kept, and last are summed or counted."""

    text: str
    count: int
    sides: int
    explode_from: int | None = None
    """This face or a higher one adds another die, which is kept or dropped on its own."""
    keep: Keep | None = None
    hits: range | None = None
    """The faces that are successes, when the dice are counted rather than summed."""
    fails: range | None = None
    """The faces that each take a success away. None of them is a hit."""
    rerolls: range | None = None
    """A die showing one of these is replaced, once. So is a die that an explosion added."""

    def score(self, face: int) -> int:
        """What a kept die adds to the result."""
        return (face in self.hits) - (face in (self.fails or ())) if self.hits else face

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
    lettered: bool = field(default=False, compare=False)
    """Its sign was typed as x, which elsewhere makes dice explode."""

    def __str__(self) -> str:
        # Without !s, a long sum would spend twice as many stack frames.
        return f"{self.left!s} {self.sign} {self.right!s}"


Node: TypeAlias = Number | Dice | Negation | Brackets | Operation
