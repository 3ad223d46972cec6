"""Damage, healing and the other changes that land on a sheet, and the state that they leave it in."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from bot.rules.modifiers import Effect
from bot.rules.names import Value
from bot.rules.terms import Term

Source = Literal["physical", "magic", "energy"]


class Health(NamedTuple):
    word: str
    """All that players learn of an NPC: `Unhurt`, `Wounded`, `Dead`."""
    detail: str
    """Boxes or numbers, short enough for one line of the tracker."""
    down: bool = False
    dead: bool = False
    left: float = 1.0
    """The share of its health that it still has."""


class Harm(Value):
    amount: int
    type: str
    source: Source = "physical"
    exact: bool = False
    """Nothing reduces it."""
    pool: bool = False
    """`amount` is dice, still to be soaked and rolled."""
    terms: tuple[Term, ...] = ()
    """How `amount` came about, for a game that shows that beside what stops it."""
    tags: tuple[str, ...] = ()
    """What wards and modifiers know it by: `fire`."""
    sure: int = 0
    """Added to what a `pool` rolls."""


class Healing(Value):
    restored: int
    type: str | None = None
    """Without one, the lightest wounds go first."""


class Lifting(Value):
    lifted: str
    by_name: bool = False
    """Only the effect of that name, and not all with such a tag."""


class Drain(Value):
    resource: str
    points: int


class Deed(Value):
    """One of its game's `HealthRules.deeds`."""

    deed: str


Change = Harm | Healing | Effect | Lifting | Drain | Deed


def amounts_in(changes: Iterable[Change]) -> Iterator[tuple[int, str]]:
    for change in changes:
        if isinstance(change, Harm):
            yield change.amount, f"{change.type} dice" if change.pool else change.type
        elif isinstance(change, Healing):
            yield change.restored, "healing"


class Landed(NamedTuple):
    """What damage or healing came to, from a game that words its own moves."""

    outcome: str
    """Fit for a title: `2 lethal`."""
    lines: list[str]
