"""What happens between turns, and what holds several moves together."""

from collections.abc import Sequence

from bot.rules.facts import Fact, Who
from bot.rules.facts.movement import Walked
from bot.rules.facts.shared import Reached
from bot.rules.facts.stored import AnyFact


class RoundOpened(Fact):
    round: int
    reordered: bool


class Run(Fact):
    """The turns that NPCs have played by themselves."""

    steps: Sequence[AnyFact]
    """A `Reached` for each move, and for whatever a new round brought."""
    resumed: bool = False
    """It goes on in the card of the run before, which had stopped for an answer."""


def with_answer(facts: Sequence[Fact], who: Who, answer: Sequence[Fact]) -> list[Fact]:
    """An exchange, once `who` has answered. Of several targets, each has its own part."""
    for place, fact in enumerate(facts):
        if isinstance(fact, Reached) and fact.who == who:
            return [*facts[:place], Reached(who, [*settled(fact.facts), *answer]), *facts[place + 1 :]]
    return [*settled(facts), *answer]


def continued(facts: Sequence[Fact], answer: Sequence[Fact]) -> list[Fact]:
    """Like `with_answer`, from whichever waiting target the answer first tells of."""
    waiting = {
        each.who for each in facts if isinstance(each, Reached) and settled(each.facts) != list(each.facts)
    }
    who = next((each.who for each in answer if each.who in waiting), None)
    return with_answer(facts, who, answer) if who else [*settled(facts), *answer]


def only_asks(facts: Sequence[Fact]) -> bool:
    """Whether a move did no more than ask what was meant, or show what it would do."""
    return next((fact.provisional for fact in facts if not isinstance(fact, Walked)), False)


def settled(facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if not fact.provisional]
