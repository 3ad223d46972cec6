"""Wounds that heal with time, one after another, by the clocks in a game's `healing.toml`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic

from pydantic import BeforeValidator, Field

from bot.rules.facts import Fact
from bot.rules.figure import FigureT
from bot.rules.modifiers import Word
from bot.rules.names import Data
from bot.rules.powers.durations import UNITS
from bot.rules.rulebook import read_data
from bot.rules.sheet import Mending


def _seconds(span: str) -> int:
    count, unit = span.split()
    return int(count) * UNITS[unit.removesuffix("s")]


class Clock(Data):
    """Of those that fit a figure, a later one overrides an earlier."""

    of: Word | None = None
    """The kind, entry or lasting effect that it is for. Left out, everyone."""
    shared: bool = False
    """It also fits the company of such a figure, unless that figure is down."""
    times: dict[str, tuple[Annotated[int, BeforeValidator(_seconds)], ...]] = Field(default_factory=dict)
    """For each type, what a wound takes when there are 1, 2, 3… in all. The last holds for any more."""
    stopped: str | None = None
    """Why nothing heals."""


def read_clocks(game: str) -> list[Clock]:
    return list(map(Clock.model_validate, read_data(game, "healing.toml")["clocks"]))


@dataclass(frozen=True)
class Convalescence(Generic[FigureT]):
    """What a game supplies for downtime. With none of it, only its rests heal."""

    clocks: Sequence[Clock] = ()
    wounds: Callable[[FigureT], Mapping[str, int]] = lambda _: {}
    """How many of each type, in the order that they heal."""
    close: Callable[[FigureT, str], None] = lambda _figure, _type: None
    """Heal one of that type."""
    marks: Callable[[FigureT], Iterable[str]] = lambda _: ()
    """What clocks know a figure by, besides its lasting effects."""
    tallies: tuple[type[Fact], ...] = ()
    """The facts of a rest that only count points. A downtime gives the sum instead."""
    earns_xp: bool = False
    """The game has a standard award for days."""

    def clock_for(self, figure: FigureT, carers: Collection[FigureT]) -> Clock:
        fitting = [
            clock
            for clock in self.clocks
            if not clock.of
            or any(self._is(each, clock.of) for each in (figure, *(carers if clock.shared else ())))
        ]
        times = {type_: each for clock in fitting for type_, each in clock.times.items()}
        stopped = next((clock.stopped for clock in reversed(fitting) if clock.stopped), None)
        return Clock.model_construct(times=times, stopped=stopped)

    def _is(self, figure: FigureT, mark: str) -> bool:
        lasting = (
            each for each in figure.effects if each.rounds is None and not (each.seconds or each.until)
        )
        return mark in self.marks(figure) or any(each.answers_to(mark) for each in lasting)

    def forget_healed(self, figure: FigureT) -> None:
        """Time spent on a wound goes with it when something else heals it, and never passes to a new one."""
        if mending := figure.sheet.mending:
            wounds = self.wounds(figure)
            figure.sheet.mending = {
                type_: each for type_, each in mending.items() if 0 < each.wounds <= wounds.get(type_, 0)
            }

    def mend(self, figure: FigureT, clock: Clock, seconds: int) -> Counter[str]:
        """Returns what healed. The time left over is kept toward the next wound."""
        self.forget_healed(figure)
        healed, mending = Counter[str](), figure.sheet.mending
        for type_, takes, spent in self._queue(figure, clock):
            mending.pop(type_, None)
            seconds += spent
            if seconds < takes:
                if seconds:
                    mending[type_] = Mending(seconds=seconds, wounds=self.wounds(figure)[type_])
                break
            seconds -= takes
            self.close(figure, type_)
            healed[type_] += 1
        return healed

    def times_to_heal(self, figure: FigureT, clock: Clock) -> list[int]:
        """The seconds that each wound still needs, in the order that they heal."""
        return [takes - spent for _, takes, spent in self._queue(figure, clock)]

    def _queue(self, figure: FigureT, clock: Clock) -> Iterator[tuple[str, int, int]]:
        """Each wound that will heal: its type, the seconds that it takes, and those already spent on it."""
        wounds = {} if clock.stopped else self.wounds(figure)
        left = sum(wounds.values())
        for type_, count in wounds.items():
            begun, times = figure.sheet.mending.get(type_), clock.times[type_]
            for index in range(count):
                takes = times[min(left, len(times)) - 1]
                yield type_, takes, min(begun.seconds, takes) if begun and not index else 0
                left -= 1
