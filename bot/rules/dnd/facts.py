"""The facts that only this game has."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from bot.dice.source import Die
from bot.rules.facts import Fact, Private, Who
from bot.rules.facts.shared import Summed
from bot.rules.terms import Term

Denial = Literal["surprised", "helpless", "all-out"]
Lapsed = Literal["raging", "raged", "refreshed"]

_EXCEPTIONAL = 5

# Any roll.


class Pooled(Summed):
    again: int
    rote: bool


class ChanceDice(Fact):
    count: int
    benefactors: Private[Sequence[str]]


class PoolRolled(Fact):
    dice: Sequence[Die]
    successes: int

    @property
    def exceptional(self) -> bool:
        return self.successes >= _EXCEPTIONAL


class Excused(Fact):
    """It passes with no dice rolled."""

    benefactors: Private[Sequence[str]]


class LoanWaits(Fact):
    """Lent Willpower is kept for a roll that has none of its own."""

    private: ClassVar[bool] = True


class ActedAgain(Fact):
    pass


# Attacks and spells.


class Undefended(Fact):
    reason: Denial | Literal["ranged"]


class Casts(Fact):
    spell: Private[str]
    target: Who | None


class Practised(Fact):
    """The spell was already cast today, and can't botch."""

    private: ClassVar[bool] = True

    benefactor: str


class SlotsLocked(Fact):
    private: ClassVar[bool] = True

    locked: int
    slots: int


class Themed(Fact):
    private: ClassVar[bool] = True

    theme: str


class ArmourRolled(Fact):
    dice: Sequence[Die]
    holds: bool


class SoakRolled(Fact):
    dice: Sequence[Die]
    terms: Sequence[Term]


class SoakLost(Fact):
    """Penalties have left it no soak dice."""

    private: ClassVar[bool] = True

    terms: Sequence[Term]


# Manoeuvres and class features. A feature would tell an NPC's class, so what onlookers see is a fact apart.


class Dodges(Fact):
    defense: Private[Sequence[Term]]
    whole_round: bool


class Defends(Fact):
    bonus: int


class Heals(Fact):
    ally: Who


class Helps(Fact):
    ally: Who
    dice: int
    lent: Private[Literal["Willpower"]]


class Reacts(Fact):
    pass


class Raged(Fact):
    private: ClassVar[bool] = True

    may_answer_hit: bool = False
    """It is wounded, so there may be a hit whose button would still reduce it."""


class Pauses(Fact):
    whole_turn: bool


class Calmed(Fact):
    private: ClassVar[bool] = True


class Refreshed(Fact):
    private: ClassVar[bool] = True

    was: int
    now: int
    terms: Sequence[Term]


# Rest.


class Reset(Fact):
    """What lasts for a scene or a session no longer holds."""

    private: ClassVar[bool] = True

    lapsed: Lapsed


class Slept(Fact):
    private: ClassVar[bool] = True

    gain: int
    willpower: int
    benefactors: Sequence[str]


class SlotsCleared(Fact):
    private: ClassVar[bool] = True

    count: int
