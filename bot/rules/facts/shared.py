"""The facts that read alike in every game. `bot.words.telling` words them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, Self

from bot.dice.evaluation import Rolled
from bot.rules.cards import Card, Result
from bot.rules.facts import Fact, Private, Who
from bot.rules.facts.stored import AnyFact
from bot.rules.modifiers import Effect
from bot.rules.secrets import concealed
from bot.rules.terms import Term


class Rolls(Fact):
    """A plain roll begins."""


class Attacks(Fact):
    target: Who | None
    weapon: Private[str] = None


class Summed(Fact):
    """A pool, a chance or an amount, with all that went into it."""

    of: str
    terms: Sequence[Term]


class Counted(Fact):
    """How a pool's successes stand against those needed."""

    successes: int
    needed: int = 1
    botch: bool = False

    @property
    def result(self) -> Result:
        return Result(self.successes >= self.needed, self.successes, self.successes, self.botch)


class Hit(Fact):
    pass


class Missed(Fact):
    botch: bool = False


class Spent(Fact):
    private: ClassVar[bool] = True

    resource: str
    amount: int
    left: int


class Readied(Fact):
    item: Private[str]
    put_away: Private[Sequence[str]] = None


class Damaged(Fact):
    amounts: Mapping[str, int]
    """By type, after all that stops it. Zeroes may stand."""


class Healed(Fact):
    amounts: Private[Mapping[str, int]]
    """How much was cleared would tell how many wounds an NPC had."""


class Stands(Fact):
    """Its health, once all has landed."""

    word: str
    detail: Private[str]
    down: bool = False
    dead: bool = False


class AwaitsApply(Fact):
    """The caller has no say over this sheet, so a change to it waits for someone who has."""

    provisional: ClassVar[bool] = True

    amounts: Sequence[tuple[int, str]] = ()
    """Of the damage and healing that waits, each with its kind."""
    effects: Sequence[str] = ()
    in_full: Private[Sequence[Effect]] = ()
    """Those effects, so that whoever answers knows what they do."""
    lifted: Sequence[str] = ()
    round_name: str = "Round"


class AnsweredApply(Fact):
    applied: bool


class Delivers(Fact):
    """Damage or healing that is no move's, from `/damage` or `/heal`."""

    receivers: Sequence[Who]
    healing: bool
    rolled: Rolled | None = None


class Reached(Fact):
    """All that befell one of several targets."""

    facts: Sequence[AnyFact]

    def public(self) -> Self | None:
        return None if self.who and self.who.hidden else super().public()


class Rested(Fact):
    regained: Sequence[AnyFact]


class FightBegan(Fact):
    pass


class FightEnded(Fact):
    """With all who were in sight at its end. Any third side counts among the foes."""

    rounds: int
    round_name: str
    party: Sequence[Stands]
    foes: Sequence[Stands]

    @property
    def outcome(self) -> Literal["won", "lost", "undecided"]:
        if self.party and all(each.down for each in self.party):
            return "lost"
        return "won" if self.party and self.foes and all(each.down for each in self.foes) else "undecided"


class Awarded(Fact):
    """Each of them gains that much XP."""

    receivers: Sequence[Who]
    amount: int
    reason: str = ""


class OutOfTurn(Fact):
    pass


class Commented(Fact):
    text: str


class Worded(Fact):
    """A card from a game that words its own moves, as those written for the first release do."""

    card: Card

    def public(self) -> Self:
        return replace(self, card=self.card.reworded(concealed))
