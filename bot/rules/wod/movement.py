"""How far a figure goes on a map, and what it pays to go further."""

from collections.abc import Sequence
from math import prod

from bot.rules import bearing
from bot.rules.facts import Facts
from bot.rules.movement import MovementRules, Pace
from bot.rules.terms import Term, total
from bot.rules.wod.actions import Act, can_act
from bot.rules.wod.character import WodFigure, is_down, modifiers, rated
from bot.rules.wod.facts import ActionUsed
from bot.rules.wod.grappling import release
from bot.rules.wod.powers import HEX_YARDS, RUN_PERCENT, RUN_YARDS, Tag

_CRAWL = Term("yards at a crawl", HEX_YARDS)


def running(figure: WodFigure) -> list[Term]:
    """What its run comes from, and last the yards of it."""
    dexterity, creature = rated(figure, "dexterity"), figure.book.creature_of(figure.sheet)
    yards = (
        figure.book.run.yards
        + figure.book.run.for_each_dot * total(dexterity)
        + total(modifiers(figure, RUN_YARDS))
    )
    factors = (1 + total(modifiers(figure, RUN_PERCENT)) / 100, creature.speed if creature else 1)
    return [*dexterity, figure.term("yards at a run", max(0, int(yards * prod(factors))))]


def pace(figure: WodFigure, _in_a_zone: bool = False) -> Pace:
    """Half the run is free. One action buys the other half, and each from Rage or Celerity a half more."""
    if stopped := figure.has(Tag.HELD) or figure.has(Tag.STUNNED):
        return Pace(0, 0, [Term(f"{stopped.name}: yards", 0)])
    if is_down(figure):
        return Pace(0, 0)
    turn, terms, marked = figure.turn, running(figure), figure.state.marked
    stride, most_runs = terms[-1].value / 2, 1 + turn.extra
    if marked and not (level := figure.book.levels[marked - 1]).runs:
        stride, most_runs = min(stride, level.yards or stride), turn.extra
        terms.append(figure.term(f"{level.name}: yards", int(stride)))

    def hexes(runs: int) -> int:
        return max(1, int(stride * (1 + runs)) // HEX_YARDS)

    if figure.has(Tag.PRONE):
        return Pace(1, hexes(turn.runs) if can_act(figure) else 1, [*terms, _CRAWL])
    return Pace(hexes(turn.runs), hexes(turn.runs + (turn.runs < most_runs and can_act(figure))), terms)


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
