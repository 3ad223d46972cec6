"""The facts that only this game has."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from bot.dice.pools import PoolRoll
from bot.rules.facts import Fact, Private, Who
from bot.rules.facts.shared import Spent
from bot.rules.facts.stored import AnyFact
from bot.rules.terms import Term
from bot.rules.wod.powers import Lasts, Vulgarity

Orders = Literal["ask", "dodge", "take"]

# Rolls


class PoolRolled(Fact):
    roll: PoolRoll
    difficulty: int
    bought: int = 0
    """Successes among the roll's that no die gave."""
    of: str = "pool"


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
    target: Who | None = None


class Performs(Fact):
    """One of the listed actions."""

    action: str
    target: Who | None


class Uses(Fact):
    """A form, a Discipline or another power of its own."""

    power: Private[str]
    target: Who | None


class Hastened(Fact):
    actions: int


class ActionUsed(Fact):
    number: int
    of: int
    early: bool = False
    """It belongs in a later pass."""


class ActionWaived(Fact):
    why: Literal["gm", "reflexive", "free dodge"]


# Attacks and their answers


class Manoeuvred(Fact):
    names: Sequence[str]


class Fired(Fact):
    private: ClassVar[bool] = True

    rounds: int
    left: int


class Reloaded(Fact):
    gun: Private[str]
    actions_to_go: int


class Scored(Fact):
    """An attack's successes, before any dodge."""

    successes: int
    needed: int


class AwaitsAnswer(Fact):
    provisional: ClassVar[bool] = True


class WeighsDodges(Fact):
    provisional: ClassVar[bool] = True

    against: int


class Dodged(Fact):
    cancelled: int
    against: int
    needed: int
    """By the attack, of the successes that remain."""
    cost: Sequence[AnyFact]
    wasted: int = 0
    """The first so many successes cancelled nothing."""


class Foiled(Fact):
    """The defence left the attack too few successes."""

    way: str


class GaveOrders(Fact):
    private: ClassVar[bool] = True

    orders: Orders


class FollowedOrders(Fact):
    dodges: bool


class Undefended(Fact):
    """It has no defence of its own left, so the blow lands at once."""


class TakenBack(Fact):
    """A blow that had landed is undone, to be met afresh."""


class Resisted(Fact):
    way: str
    passed: bool
    successes: int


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


class PoolChanged(Fact):
    private: ClassVar[bool] = True

    pool: str
    by: int
    now: int


# Magic


class Casts(Fact):
    spheres: Private[Sequence[Term]]
    vulgarity: Vulgarity
    rote: Private[str] = None
    targets: Sequence[Who] = ()


class CastsAt(Fact):
    """A spell that has waited for its target's answer."""

    target: Who


class Shaped(Fact):
    """What a cast's successes came to."""

    strength: int
    lasts: Lasts | None
    unreached: Sequence[Who]


class Countered(Fact):
    cancelled: int
    of: int


class Gathered(Fact):
    """A ritual that goes on."""

    successes: int
    of: int


class DifficultyBounded(Fact):
    at: int
    more_needed: int = 0
    """Each step past the upper bound is one more success."""


class GainedParadox(Fact):
    private: ClassVar[bool] = True

    amount: int
    now: int


class Discharged(Fact):
    points: int
    left: Private[int]


class ParadoxFaded(Fact):
    private: ClassVar[bool] = True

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
