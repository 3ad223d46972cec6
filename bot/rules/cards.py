"""What a reply says, before anyone has decided who may read it or how Discord draws it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

_MOST_LISTED = 100


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    DIRE = "dire"


class Section(NamedTuple):
    heading: str
    lines: list[str]
    narrow: bool = False
    """May stand beside its neighbours on a wide screen."""


class Result(NamedTuple):
    """How a roll went, in a form that opposed and extended rolls can use in any game."""

    passed: bool
    progress: int
    """What it adds toward an extended roll's total."""
    margin: int
    """Of two opposed rolls that passed, the higher margin wins."""
    botch: bool = False


@dataclass
class Card:
    title: str
    """The outcome: `3 successes`, `Hit`."""
    subject: str = ""
    """Who did what: `Selena attacks Kyla`."""
    lines: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    result: Result | None = None

    @property
    def summary(self) -> str:
        return f"{self.subject}: {self.title}" if self.subject else self.title

    def reworded(self, reword: Callable[[str], str]) -> "Card":
        """A copy with every string passed through `reword`, less the lines and sections that vanish."""

        def kept(lines: list[str]) -> list[str]:
            return [line for line in map(reword, lines) if line]

        sections = [Section(reword(heading), kept(lines), narrow) for heading, lines, narrow in self.sections]
        sections = [section for section in sections if section.lines]
        return Card(
            reword(self.title), reword(self.subject), kept(self.lines), sections, self.tone, self.result
        )


def abridged(lines: list[str]) -> list[str]:
    """A line for each of a party, which can be as large as a server, must not flood the channel."""
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"And {more:,} more."] if more > 0 else lines
