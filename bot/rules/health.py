"""Damage, healing and rest: what a game supplies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple

from bot.rules import bearing
from bot.rules.cards import Card
from bot.rules.clocks import Convalescence
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Damaged, Rested, Spent, Stands, Worded
from bot.rules.figure import FigureT
from bot.rules.harm import Change, Deed, Drain, Harm, Healing, Health, Landed, Lifting, Source
from bot.rules.modifiers import Effect, Until
from bot.rules.moves import Table
from bot.rules.powers.durations import HOUR
from bot.text import fold

__all__ = ["Harm", "Healing", "Health", "HealthRules", "Landed", "Period", "Rest", "Source"]

Period = Literal["scene", "night", "session"]

_RESTS: Mapping[Period, tuple[int, tuple[Until, ...]]] = {
    "scene": (1, ("fight", "scene")),
    "night": (8, ("fight", "scene", "night")),
    "session": (8, ("fight", "scene")),
}
"""The hours that pass for effects unless the rest says otherwise, and which effects it ends outright."""


class Rest(NamedTuple, Generic[FigureT]):
    period: Period
    hours: int | None
    company: Sequence[FigureT]
    """The others of the party, and anyone else who rests with them."""
    in_downtime: bool = False
    """It is part of a day in which the game's clocks do the healing."""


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
    deeds: Mapping[str, Callable[[Table[FigureT], FigureT, FigureT | None], Iterable[Fact]]] = field(
        default_factory=dict
    )
    """What a power can `cause`, given the figure that it befalls and the one behind it."""
    convalescence: Convalescence[FigureT] = field(default_factory=Convalescence)

    def is_down(self, figure: FigureT) -> bool:
        return self.down(figure) if self.down else self.describe(figure).down

    def is_immune(self, figure: FigureT, harm: Harm) -> bool:
        return bearing.ward_against(figure, harm.tags) is not None

    def land(
        self, table: Table[FigureT], figure: FigureT, changes: Sequence[Change], giver: FigureT | None
    ) -> Facts:
        for change in changes:
            yield from self._land(table, figure, change, giver)
        if any(isinstance(change, Harm | Healing | Deed) for change in changes):
            yield self.standing(figure)

    def _land(
        self, table: Table[FigureT], figure: FigureT, change: Change, giver: FigureT | None
    ) -> Iterable[Fact]:
        match change:
            case Harm():
                return self._wound(table, figure, change, giver)
            case Healing():
                return _as_facts(self.heal(figure, change))
            case Effect():
                return bearing.put_on(
                    figure, change, turn_has_come=table.turn_has_come(figure), round_name=table.round_name
                )
            case Lifting(by_name=True):
                return bearing.end(figure, lambda effect: fold(effect.name) == fold(change.lifted))
            case Lifting():
                return bearing.lift(figure, change.lifted)
            case Drain():
                held = getattr(figure.state, change.resource)
                setattr(figure.state, change.resource, left := max(0, held - change.points))
                return [Spent(figure.who, change.resource.capitalize(), held - left, left)]
            case Deed():
                return self.deeds[change.deed](table, figure, giver)

    def _wound(self, table: Table[FigureT], figure: FigureT, harm: Harm, giver: FigureT | None) -> Facts:
        if ward := bearing.ward_against(figure, harm.tags):
            yield ward
            return
        self.convalescence.forget_healed(figure)
        fragile = [effect for effect in figure.effects if "damage" in effect.ends_on]
        yield from (facts := list(_as_facts(self.wound(table, figure, harm, giver))))
        if fragile and any(isinstance(fact, Damaged) and any(fact.amounts.values()) for fact in facts):
            yield from bearing.end(figure, fragile.__contains__)

    def rested(self, figure: FigureT, rest: Rest[FigureT]) -> Rested:
        regained = self.rest(figure, rest)
        facts = [Worded(None, Card("", lines=[each])) if isinstance(each, str) else each for each in regained]
        hours, over = _RESTS[rest.period]
        return Rested(figure.who, [*facts, *bearing.pass_time(figure, (rest.hours or hours) * HOUR, over)])

    def standing(self, figure: FigureT) -> Stands:
        health = self.describe(figure)
        return Stands(figure.who, health.word, health.detail, health.down, health.dead)

    def status(self, figure: FigureT) -> str:
        health = self.describe(figure)
        return f"{figure}: {figure.private(f'{health.detail} {health.word}', health.word)}"


AnyHealthRules = HealthRules[Any]


def _as_facts(landed: Facts | Landed) -> Iterable[Fact]:
    return [Worded(None, Card(landed.outcome, lines=landed.lines))] if isinstance(landed, Landed) else landed
