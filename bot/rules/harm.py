"""Damage and healing on their way to a sheet, and the state that they leave it in."""

from typing import Literal, NamedTuple

from bot.rules.names import Data
from bot.rules.terms import Term

Source = Literal["physical", "magic", "energy"]


class Health(NamedTuple):
    word: str
    """All that players learn of an NPC: `Unhurt`, `Wounded`, `Dead`."""
    detail: str
    """Boxes or numbers, short enough for one line of the tracker."""
    down: bool = False


class Harm(Data):
    amount: int
    type: str
    source: Source = "physical"
    exact: bool = False
    """Nothing reduces it."""
    pool: bool = False
    """`amount` is dice, still to be soaked and rolled."""
    terms: tuple[Term, ...] = ()
    """How `amount` came about, for a game that shows that beside what stops it."""


class Healing(Data):
    restored: int
    type: str | None = None
    """Without one, the lightest wounds go first."""


class Landed(NamedTuple):
    """What damage or healing came to, from a game that words its own moves."""

    outcome: str
    """Fit for a title: `2 lethal`."""
    lines: list[str]
