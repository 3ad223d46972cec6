"""What happens on the map."""

from collections.abc import Sequence
from typing import ClassVar, Self

from bot.rules.facts import Fact, Private, Who
from bot.rules.hexes import Facing, Hex
from bot.rules.terms import Term


class Walked(Fact):
    start: Hex
    end: Hex
    cost: int
    """0 if it only turned."""
    facing: Facing
    ran: bool = False
    """That took its action."""
    halted: bool = False
    """It came into a foe's zone."""
    withdrew: bool = False
    """It left one, which took its action."""
    allowed: Private[int] = None
    """What was left of its pace, where a GM has taken it further."""
    pace: Private[Sequence[Term]] = None
    pace_name: str = ""
    pace_unit: str = ""

    def public(self) -> Self | None:
        return None if self.who and self.who.hidden else super().public()


class Catches(Fact):
    """Who is in an area, before anything is rolled or spent."""

    provisional: ClassVar[bool] = True

    aim: Hex
    foes: Sequence[Who]
    friends: Sequence[Who]


class CaughtNobody(Fact):
    """A move was aimed at empty ground. If someone is hiding there, the GM settles it."""

    aim: Hex

    def public(self) -> Self | None:
        return None if self.who and self.who.hidden else self
