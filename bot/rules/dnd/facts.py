"""The facts that only this game has."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from bot.dice.source import Die
from bot.rules.facts import Fact, Private, Who
from bot.rules.facts.shared import Summed
from bot.rules.terms import Term, negated, total

Denial = Literal["surprised", "helpless", "all-out", "reckless"]
Purpose = Literal["pool", "attack", "spell", "power"]
Lapsed = Literal["raging", "raged", "refreshed", "inspired"]

_EXCEPTIONAL = 5

# Any roll.


class Pooled(Summed):
    again: int | None
    rote: bool
    purpose: Purpose = "pool"


class ChanceDice(Fact):
    count: int
    benefactors: Private[Sequence[str]]


class PoolRolled(Fact):
    dice: Sequence[Die]
    successes: int
    purpose: Purpose = "pool"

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


class Manoeuvred(Fact):
    plain: Sequence[str]
    trained: Private[Sequence[str]]
    """Those that would tell what advantages it has."""


class DrewInHaste(Fact):
    """It drew and attacked at once, without Quick Draw."""


class StillPinned(Fact):
    to_beat: int


class ShotUnloaded(Fact):
    pass


class Loading(Fact):
    actions_left: int


class Dealt(Summed):
    """A hit's damage, before anything stops it."""


class Stopped(Summed):
    """The hit, then all that came off it."""

    hit: int
    taken: int
    by: Private[Sequence[str]]

    @classmethod
    def off(cls, who: Who, hit: int, stopped: Sequence[Term]) -> Self:
        terms = [Term("hit", hit), *negated(stopped)]
        names = [term.name for term in stopped if term.value > 0]
        return cls(who, "taken", terms, hit, max(0, total(terms)), names)


class Resisted(Fact):
    trait: str
    dice: Sequence[Die]
    terms: Sequence[Term]
    succeeded: bool


class Unaffected(Fact):
    pass


class Disarmed(Fact):
    weapon: Private[str]


class Slain(Fact):
    pass


class NearMiss(Fact):
    """Nothing is cast until the caster says which was meant."""

    provisional: ClassVar[bool] = True

    typed: Private[str]
    meant: Private[str]


class OffList(Fact):
    """The spell is outside the wizards' list, or else outside the caster's theme."""

    private: ClassVar[bool] = True

    wizardly: bool


class AsListed(Fact):
    """An effect was chosen for a spell that has its own."""

    private: ClassVar[bool] = True


class Casts(Fact):
    spell: Private[str]
    target: Who | None


class UsesPower(Fact):
    power: Private[str]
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


class Acts(Fact):
    """A manoeuvre that is no attack."""

    doing: str


class Delays(Fact):
    pass


class Detected(Fact):
    sought: Private[str]
    found: Private[Sequence[Who]]
    unseen: Private[bool]


class Heartened(Fact):
    gain: Private[int]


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
