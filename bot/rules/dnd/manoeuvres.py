"""Which manoeuvres a figure knows, and which it can use now."""

from collections.abc import Iterable, Iterator, Sequence

from bot.errors import RefusalError
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.powers import Manoeuvre
from bot.rules.dnd.working import DndWorking
from bot.text import fold, listed


def known(figure: DndFigure) -> list[Manoeuvre]:
    """A creature's own come first."""
    return [*born_with(figure), *learned(figure, figure.book.manoeuvres)]


def learned(figure: DndFigure, among: Iterable[Manoeuvre]) -> Iterator[Manoeuvre]:
    own = born_with(figure)
    return (each for each in among if each not in own and _has_learned(figure, each))


def born_with(figure: DndFigure) -> list[Manoeuvre]:
    creature = figure.book.creature_of(figure.sheet)
    return list(filter(None, map(figure.book.manoeuvres.get, creature.manoeuvres))) if creature else []


def chosen(figure: DndFigure, typed: str | None) -> list[Manoeuvre]:
    """Those for one attack, from names with commas between them."""
    names = filter(str.strip, (typed or "").split(","))
    found = [figure.book.manoeuvres.find(name, "manoeuvre", "See /help manoeuvres.") for name in names]
    return list({each.key: each for each in found}.values())


def require_usable(figure: DndFigure, manoeuvre: Manoeuvre, target: DndFigure | None = None) -> None:
    if not (_has_learned(figure, manoeuvre) or manoeuvre in born_with(figure)):
        if manoeuvre.innate:
            raise RefusalError(f"{manoeuvre.name} is only for the creatures that have it.")
        raise RefusalError(f"{manoeuvre.name} needs {listed(manoeuvre.needs, 'or')}, which {figure} lacks.")
    if manoeuvre.only and DndWorking.worked_out(manoeuvre.only, figure, target) <= 0:
        raise RefusalError(f"{figure} can't use {manoeuvre.name} now. {manoeuvre.about}".rstrip())


def require_compatible(manoeuvres: Sequence[Manoeuvre]) -> None:
    for manoeuvre in manoeuvres:
        if manoeuvre.action != "attack":
            raise RefusalError(f"{manoeuvre.name} isn't an attack. Use /dnd use feature:{manoeuvre.key}.")
        alike = [each.name for each in manoeuvres if each.kind and each.kind == manoeuvre.kind]
        if alike[1:]:
            raise RefusalError(f"{listed(alike)} can't go in one attack. Choose one.")


def _has_learned(figure: DndFigure, manoeuvre: Manoeuvre) -> bool:
    if manoeuvre.innate:
        return False
    held = (fold(benefactor.name) for benefactor, _ in figure.book.benefactors(figure.sheet))
    return not manoeuvre.needs or not set(map(fold, manoeuvre.needs)).isdisjoint(held)
