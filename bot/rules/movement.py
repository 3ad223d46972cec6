"""What a game says of distance and movement on a map. Everything here is counted in hexes."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple

from bot import limits
from bot.rules.facts import Fact
from bot.rules.figure import FigureT
from bot.rules.sight import ALL_ROUND, FRONT, Area
from bot.rules.terms import Term

if TYPE_CHECKING:
    from bot.rules.moves import Move


class Pace(NamedTuple):
    """How far a figure can go in all of this round, as it is now."""

    free: int
    """And still act."""
    full: int
    """At the cost of its action. With none left, this is no more than `free`."""
    terms: Sequence[Term] = ()
    """They add up to the figure that these come from, which has this name and unit."""
    name: str = "Movement"
    unit: str = ""


class Range(NamedTuple):
    """How near a move's targets must be. The actor walks into range by itself."""

    hexes: int = 1
    stride: int | None = None
    """The most that it may move in the round of this move, if that isn't its free pace."""
    sides: Collection[int] = FRONT
    """It turns to face a target that is on none of these."""
    area: Area | None = None
    """It reaches all who are in this. Nobody walks for that."""


IN_SIGHT = Range(2 * limits.MAP_SIDE, sides=ALL_ROUND)
"""For whatever lists no range."""


@dataclass(frozen=True)
class MovementRules(Generic[FigureT]):
    pace: Callable[[FigureT, bool], Pace] = lambda _figure, _held: Pace(5, 10)
    """Given whether it began the round's movement in a foe's zone."""
    run: Callable[[FigureT], Iterable[Fact]] = lambda _: ()
    """Take its action, for first going beyond its free pace."""
    zone: Callable[[FigureT], Collection[int]] = lambda _: ()
    """The sides on which a foe who comes next to it has to stop."""
    pays_to_leave: Callable[[FigureT], bool] = lambda _: False
    """Stepping out of a foe's zone would take the action that it still has."""
    shares_hex: Callable[[FigureT], bool] = lambda _: False
    """It belongs in another's hex, as a wrestler does."""
    marks: Callable[[FigureT], Iterable[str]] = lambda _: ()
    """What its token shows beside its effects, such as a stance. Players see these."""
    rise: Callable[[FigureT], "Move[FigureT] | None"] = lambda _: None
    """What would get it off the ground with its action. Tactics try that before going after anyone."""
    rises_to_run: bool = False
    """A run gets it up as well, so tactics try that first."""
    squeeze: int = 0
    """What it costs besides to cross a friend's hex."""
    leave: Callable[[FigureT, Sequence[FigureT]], Iterable[Fact]] = lambda _figure, _fighters: ()
    """End what lasts only while it stays in its hex."""
    hex_size: int = 2
    unit: str = "yards"

    @property
    def scale(self) -> str:
        return f"{self.hex_size} {self.unit}"
