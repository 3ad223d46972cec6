"""The facts of days that pass between adventures. `bot.words.downtime` words them."""

from collections.abc import Sequence
from typing import Self

from bot.rules.facts import Fact, Private
from bot.rules.facts.stored import AnyFact


class PointsChanged(Fact):
    pool: str
    was: int
    now: int


class Lingers(Fact):
    """A timed effect that the days didn't outlast."""

    name: str
    seconds: int


class Recovered(Fact):
    """What the days did for one character, and how it stands after them."""

    word: str
    was: Private[str]
    now: Private[str]
    changes: Private[Sequence[AnyFact]]
    whole_in: Private[int] = None
    """The seconds that its wounds still need. None if it has none, or if time won't heal them."""
    hindrance: Private[str] = None
    """Why time won't heal them."""
    next_in: Private[int] = None
    """The seconds that the next of them still needs."""

    def public(self) -> Self | None:
        return None if self.who and self.who.hidden else super().public()


class DaysPassed(Fact):
    days: int
    rested: Sequence[Recovered]
