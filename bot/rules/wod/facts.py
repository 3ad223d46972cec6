"""The facts that only this game has."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from bot.dice.pools import PoolRoll
from bot.rules.facts import Fact, Private
from bot.rules.facts.shared import Spent
from bot.rules.facts.stored import AnyFact
from bot.rules.terms import Term

Vulgarity = Literal["coincidental", "vulgar", "witnessed"]

# Rolls


class PoolRolled(Fact):
    roll: PoolRoll
    difficulty: int
    bought: int = 0
    """Successes among the roll's that came from Willpower."""


class BoughtSuccess(Fact):
    price: Private[Spent]


class OtherDifficulty(Fact):
    difficulty: int
    usual: int


# Actions


class Splits(Fact):
    penalties: Sequence[int]
    """One for each action."""


class Acts(Fact):
    what: str
    actions_left: int


class ActionUsed(Fact):
    number: int
    of: int
    early: bool = False
    """It belongs in a later pass."""


class ActionWaived(Fact):
    why: Literal["gm", "reflexive", "free dodge"]


# Attacks and their answers


class Scored(Fact):
    """An attack's successes, before any dodge."""

    successes: int
    needed: int


class AwaitsAnswer(Fact):
    has_action: bool


class WeighsDodges(Fact):
    against: int


class Dodged(Fact):
    cancelled: int
    against: int
    needed: int
    """By the attack, of the successes that remain."""
    cost: Sequence[AnyFact]


# Health


class DamageRolled(Fact):
    roll: PoolRoll
    pool: int
    soaked: int


class TrackOverflowed(Fact):
    private: ClassVar[bool] = True

    worsened: int
    to: str


class AlreadyDead(Fact):
    pass


class Revived(Fact):
    pass


class RegainedWillpower(Fact):
    private: ClassVar[bool] = True

    amount: int
    now: int
    rating: int


# Magic


class Casts(Fact):
    spheres: Private[Sequence[Term]]
    vulgarity: Vulgarity


class DifficultyBounded(Fact):
    at: int
    more_needed: int = 0
    """Each step past the upper bound is one more success."""


class GainedParadox(Fact):
    private: ClassVar[bool] = True

    amount: int
    now: int


# What odds are worked out from


class Needs(Fact):
    difficulty: int
    successes: int
    willpower: bool


class Threatens(Fact):
    damage: Sequence[Term]


class RisksParadox(Fact):
    private: ClassVar[bool] = True

    usual: int
    on_botch: int
