"""How far a figure goes on a map, and what it pays to go further."""

from collections.abc import Sequence
from math import prod

from bot.rules import bearing
from bot.rules.facts import Facts
from bot.rules.movement import MovementRules, Pace
from bot.rules.terms import Term, nonzero, total
from bot.rules.wod.actions import Act, can_act
from bot.rules.wod.character import WodFigure, is_down, modifiers, rated
from bot.rules.wod.facts import ActionUsed
from bot.rules.wod.grappling import release
from bot.rules.wod.powers import HEX_YARDS, RUN_PERCENT, RUN_YARDS, Tag


def running(figure: WodFigure) -> list[Term]:
    """The yards of its run."""
    dexterity, creature = total(rated(figure, "dexterity")), figure.book.creature_of(figure.sheet)
    run = figure.book.run
    terms = [
        Term("base", run.yards),
        figure.term(f"{run.for_each_dot} × Dexterity", run.for_each_dot * dexterity),
        *modifiers(figure, RUN_YARDS),
    ]
    factors = (1 + total(modifiers(figure, RUN_PERCENT)) / 100, creature.speed if creature else 1)
    return _brought_to(figure, max(0, int(total(terms) * prod(factors))), "build and effects", terms)


def _brought_to(figure: WodFigure, yards: int, reason: str, terms: list[Term]) -> list[Term]:
    return terms + nonzero(figure.term(reason, yards - total(terms)))


def pace(figure: WodFigure, _in_a_zone: bool = False) -> Pace:
    """Half the run is free. One action buys the other half, and each from Rage or Celerity a half more."""
    if stopped := figure.has(Tag.HELD) or figure.has(Tag.STUNNED):
        return _pace(0, 0, _brought_to(figure, 0, stopped.name, running(figure)))
    if is_down(figure):
        return Pace(0, 0)
    turn, terms, marked = figure.turn, running(figure), figure.state.marked
    stride, most_runs = total(terms) / 2, 1 + turn.extra
    if marked and not (level := figure.book.levels[marked - 1]).runs:
        stride, most_runs = min(stride, level.yards or stride), turn.extra
        terms = _brought_to(figure, int(stride), level.name, terms)

    def hexes(runs: int) -> int:
        return max(1, int(stride * (1 + runs)) // HEX_YARDS)

    if figure.has(Tag.PRONE):
        crawl = _brought_to(figure, HEX_YARDS, "crawling", terms)
        return _pace(1, hexes(turn.runs) if can_act(figure) else 1, crawl)
    return _pace(hexes(turn.runs), hexes(turn.runs + (turn.runs < most_runs and can_act(figure))), terms)


def _pace(free: int, full: int, terms: Sequence[Term]) -> Pace:
    return Pace(free, full, terms, "Run", "yards")


def run(figure: WodFigure) -> Facts:
    """For one who is prone, the action goes on getting up."""
    turn = figure.turn
    turn.used, turn.acted_in = turn.used + 1, figure.turn_pass
    yield ActionUsed(figure.who, turn.used, turn.in_all)
    if figure.has(Tag.PRONE):
        yield from bearing.lift(figure, Tag.PRONE)
    else:
        turn.runs += 1


def leave(figure: WodFigure, fighters: Sequence[WodFigure]) -> Facts:
    """It gives up any cover that it took, and anyone whom it held and is no longer next to."""
    yield from bearing.end(figure, lambda effect: Tag.COVER in effect.tags)
    yield from release(figure, (each for each in fighters if figure.distance(each) > 1))


def rise(figure: WodFigure) -> Act | None:
    return Act(what="Stand up") if figure.has(Tag.PRONE) else None


MOVEMENT_RULES = MovementRules[WodFigure](
    pace, run, rise=rise, rises_to_run=True, leave=leave, hex_size=HEX_YARDS
)
