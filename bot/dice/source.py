"""Where dice come from, and how a rolled one is remembered."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

RollDie = Callable[[int], int]
"""Given the number of sides, returns the face that came up."""


def secure_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Die(NamedTuple):
    value: int
    hit: bool = False
    dropped: bool = False
    extra: bool = False
    """Earned by another die: an explosion or a re-roll."""
