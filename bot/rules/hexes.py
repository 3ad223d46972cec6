"""Flat-topped hexes, in lettered columns and numbered rows from the top left. B, D, F… sit lower."""

import math
import re
from collections.abc import Iterator
from enum import StrEnum, auto
from string import ascii_uppercase
from typing import NamedTuple

_NAME = re.compile(r"([a-z]{1,2}) ?0*([0-9]{1,3})", re.IGNORECASE | re.ASCII)
_LETTERS = len(ascii_uppercase)
_ROOT_3 = math.sqrt(3)
_NUDGE = 1e-6


class Facing(StrEnum):
    """The six sides of a hex, clockwise."""

    N = auto()
    NE = auto()
    SE = auto()
    S = auto()
    SW = auto()
    NW = auto()

    def turned(self, sides: int) -> "Facing":
        return _FACINGS[(_FACINGS.index(self) + sides) % 6]

    def sides_to(self, other: "Facing") -> int:
        """How far clockwise the other is, from 0 to 5."""
        return (_FACINGS.index(other) - _FACINGS.index(self)) % 6


_FACINGS = tuple(Facing)
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Hex(NamedTuple):
    """Axial coordinates: `q` is the column, and `r` runs down it. A1 is (0, 0)."""

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """Both count from 0."""
        return cls(column, row - column // 2)

    @classmethod
    def named(cls, text: str) -> "Hex | None":
        if found := _NAME.fullmatch(text.strip()):
            *first, last = map(ascii_uppercase.index, found[1].upper())
            return cls.at((first[0] + 1) * _LETTERS + last if first else last, int(found[2]) - 1)
        return None

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        return self.r + self.q // 2

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @property
    def centre(self) -> tuple[float, float]:
        """Across and down from A1's, where a hex is 1 from its centre to a corner."""
        return 1.5 * self.q, _ROOT_3 * (self.r + self.q / 2)

    def step(self, facing: Facing) -> "Hex":
        q, r = _STEPS[_FACINGS.index(facing)]
        return Hex(self.q + q, self.r + r)

    def neighbours(self) -> list["Hex"]:
        return [Hex(self.q + q, self.r + r) for q, r in _STEPS]

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def within(self, radius: int) -> Iterator["Hex"]:
        for q in range(-radius, radius + 1):
            for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
                yield Hex(self.q + q, self.r + r)

    def side_toward(self, other: "Hex", facing: Facing = Facing.N) -> Facing:
        """The side that a line to the other leaves by. Through a corner, the one nearer to `facing`."""
        q, r = other.q - self.q, other.r - self.r
        # Twice the dot product with each step, in cube coordinates.
        alignment = [q * (2 * dq + dr) + r * (dq + 2 * dr) for dq, dr in _STEPS]
        best, ahead = max(alignment), _FACINGS.index(facing)
        return next(
            _FACINGS[side] for turn in (0, 1, 5, 2, 4, 3) if alignment[side := (ahead + turn) % 6] == best
        )

    def between(self, other: "Hex", lean: int = 1) -> list["Hex"]:
        """Those that a line crosses. Along an edge, a `lean` of 1 takes one side of it, and −1 the other."""
        steps, nudge = self.distance(other), lean * _NUDGE
        q, r = other.q - self.q, other.r - self.r
        return [
            _nearest(self.q + nudge + q * step / steps, self.r + 2 * nudge + r * step / steps)
            for step in range(1, steps)
        ]


def column_name(column: int) -> str:
    """A to Z, then AA to AZ."""
    first, last = divmod(column, _LETTERS)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def _nearest(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > max(off_r, off_s):
        return Hex(-whole_r - whole_s, whole_r)
    return Hex(whole_q, -whole_q - whole_s if off_r > off_s else whole_r)
