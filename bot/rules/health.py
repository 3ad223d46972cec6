"""Damage, healing and rest: what a game supplies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple

from bot.rules.figure import FigureT
from bot.rules.names import Data

if TYPE_CHECKING:
    from bot.rules.moves import Table

Period = Literal["scene", "night", "session"]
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


class Healing(Data):
    restored: int
    type: str | None = None
    """Without one, the lightest wounds go first."""


class Rest(NamedTuple, Generic[FigureT]):
    period: Period
    hours: int | None
    company: Sequence[FigureT]
    """The others of the party, and anyone else who rests with them."""


class Landed(NamedTuple):
    """What damage or healing came to."""

    outcome: str
    """Fit for a title: `2 lethal`."""
    lines: list[str]


@dataclass(frozen=True)
class HealthRules(Generic[FigureT]):
    damage_types: tuple[str, ...]
    """The default first."""
    describe: Callable[[FigureT], Health]
    wound: Callable[["Table[FigureT]", FigureT, Harm, FigureT | None], Landed]
    """Given the victim, the harm and the attacker: apply armour and the like, and mark the sheet."""
    heal: Callable[[FigureT, Healing], Landed]
    rest: Callable[[FigureT, Rest[FigureT]], list[str]]
    """Returns what came back, in words."""
    damage_pools: bool = False

    def status(self, figure: FigureT) -> str:
        health = self.describe(figure)
        return f"{figure}: {figure.private(f'{health.detail} {health.word}', health.word)}"
