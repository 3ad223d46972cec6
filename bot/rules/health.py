"""Damage, healing and rest: what a game supplies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple

from bot.rules.cards import Card
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Rested, Stands, Worded
from bot.rules.figure import FigureT
from bot.rules.harm import Harm, Healing, Health, Landed, Source
from bot.rules.moves import Table

__all__ = ["Harm", "Healing", "Health", "HealthRules", "Landed", "Period", "Rest", "Source"]

Period = Literal["scene", "night", "session"]


class Rest(NamedTuple, Generic[FigureT]):
    period: Period
    hours: int | None
    company: Sequence[FigureT]
    """The others of the party, and anyone else who rests with them."""


@dataclass(frozen=True)
class HealthRules(Generic[FigureT]):
    """A game that words its own moves returns `Landed` and strings where these yield facts."""

    damage_types: tuple[str, ...]
    """The default first."""
    describe: Callable[[FigureT], Health]
    wound: Callable[[Table[FigureT], FigureT, Harm, FigureT | None], Facts | Landed]
    """Given the victim, the harm and the attacker: apply armour and the like, and mark the sheet."""
    heal: Callable[[FigureT, Healing], Facts | Landed]
    rest: Callable[[FigureT, Rest[FigureT]], Iterable[Fact | str]]
    """Yields what came back."""
    damage_pools: bool = False
    down: Callable[[FigureT], bool] | None = None
    """A quicker way to `describe(figure).down`, which a fight asks at every turn."""

    def is_down(self, figure: FigureT) -> bool:
        return self.down(figure) if self.down else self.describe(figure).down

    def land(
        self, table: Table[FigureT], figure: FigureT, change: Harm | Healing, giver: FigureT | None
    ) -> Facts:
        landed = (
            self.wound(table, figure, change, giver)
            if isinstance(change, Harm)
            else self.heal(figure, change)
        )
        if isinstance(landed, Landed):
            yield Worded(None, Card(landed.outcome, lines=landed.lines))
        else:
            yield from landed
        yield self.standing(figure)

    def rested(self, figure: FigureT, rest: Rest[FigureT]) -> Rested:
        regained = self.rest(figure, rest)
        facts = [Worded(None, Card("", lines=[each])) if isinstance(each, str) else each for each in regained]
        return Rested(figure.who, facts)

    def standing(self, figure: FigureT) -> Stands:
        health = self.describe(figure)
        return Stands(figure.who, health.word, health.detail)

    def status(self, figure: FigureT) -> str:
        health = self.describe(figure)
        return f"{figure}: {figure.private(f'{health.detail} {health.word}', health.word)}"
