"""The facts of powers and effects. `bot.words.effects` words them."""

from collections.abc import Sequence
from typing import Self

from bot.rules.facts import Fact, Private, Who
from bot.rules.modifiers import Ending, Modifier, Until


class EffectChanged(Fact):
    name: str
    modifiers: Private[Sequence[Modifier]]
    secret: bool

    def public(self) -> Self | None:
        return None if self.secret or (self.who and self.who.hidden) else super().public()


class EffectApplied(EffectChanged):
    rounds: int | None = None
    """Whole ones to come."""
    seconds: int | None = None
    until: Until | None = None
    ends_on: Sequence[Ending] = ()
    immune: Private[Sequence[str]] = ()
    about: str = ""
    """What the condition of that name does, in its table's words."""
    round_name: str = "Round"


class EffectEnded(EffectChanged):
    pass


class ChangedByHand(Fact):
    """What follows is `/effect`'s doing, and no power's."""

    bearers: Sequence[Who]
    name: str
    lifted: bool


class EffectActed(Fact):
    """What follows is this effect's doing, as a round opens."""

    name: str | None
    """None if it is secret."""


class Immune(Fact):
    ward: Private[str]
    to: str
    """The tag of what it stopped."""


class NothingToLift(Fact):
    word: str


class NoRoomForEffect(Fact):
    name: str
