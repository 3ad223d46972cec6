"""Facts to a card. Each kind of fact has one function, under `@word.register`, that adds its part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import singledispatch

from bot.rules.cards import Card, Result, Section, Tone
from bot.rules.facts import Fact, Who, public
from bot.rules.secrets import secret


@dataclass
class Telling:
    """A card in the making. Facts come in the order that they happened, and each knows its place here."""

    subject: str = ""
    verdict: str = ""
    """How the attempt went: `Hit`, `3 successes`."""
    outcome: str = ""
    """What came of it: `2 lethal`. The title is the verdict, the outcome or both."""
    opening: list[str] = field(default_factory=list)
    """What came first, and stays above any line that a game puts at the top."""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Costs and reminders, which go last whenever they arose."""
    sections: list[Section] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    result: Result | None = None

    heading: str = ""
    """The title, if there is nothing better."""
    reached: list[str] = field(default_factory=list)
    """What it came to for each of several targets, which is the title if there is no verdict or outcome."""
    opens_with_a_name: bool = False
    about: Who | None = None
    """It goes under this one's name, so its lines needn't repeat that."""

    def add_outcome(self, outcome: str, *, proper: bool = False) -> None:
        """A `proper` name keeps its capital."""
        if self.outcome:
            self.outcome += f", {outcome if proper else _lowered(outcome)}"
        else:
            self.outcome, self.opens_with_a_name = outcome, proper

    @property
    def title(self) -> str:
        if self.verdict and self.outcome:
            return f"{self.verdict}: {self.outcome if self.opens_with_a_name else _lowered(self.outcome)}"
        return (
            self.verdict
            or self.outcome
            or ", ".join(dict.fromkeys(filter(None, self.reached)))
            or self.heading
        )

    @property
    def body(self) -> list[str]:
        return [*self.opening, *self.lines, *self.notes]


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


@singledispatch
def word(fact: Fact, card: Telling) -> None:
    raise NotImplementedError(f"nothing words {type(fact).__name__}")


def telling(facts: Iterable[Fact], about: Who | None = None) -> Telling:
    card = Telling(about=about)
    for fact in facts:
        word(fact, card)
    return card


def tell(facts: Sequence[Fact]) -> Card:
    """The card for any reader. The players' reading of it is worded from `public(facts)` alone."""
    whole, known = _card(telling(facts)), public(facts)
    if known == facts:
        return whole
    shown = _card(telling(known))
    sections = [
        *(Section(secret(heading), _only_whole(lines), narrow) for heading, lines, narrow in whole.sections),
        *(Section(heading, _only_public(lines), narrow) for heading, lines, narrow in shown.sections),
    ]
    title = secret(whole.title, shown.title)
    subject = secret(whole.subject, shown.subject) if whole.subject or shown.subject else ""
    lines = [*_only_whole(whole.lines), *_only_public(shown.lines)]
    return Card(title, subject, lines, sections, shown.tone, whole.result)


def _card(told: Telling) -> Card:
    return Card(told.title, told.subject, told.body, told.sections, told.tone, told.result)


def _only_whole(lines: Iterable[str]) -> list[str]:
    return [secret(line) for line in lines]


def _only_public(lines: Iterable[str]) -> list[str]:
    return [secret("", line) for line in lines]
