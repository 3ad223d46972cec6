"""The chances of the standard checks."""

from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType

from bot.rules.dq.character import DqFigure, agility, armour, bonuses, college, fatigue, rating, stat_terms
from bot.rules.dq.keywords import CONCENTRATION, RESISTANCE
from bot.rules.terms import Term, nonzero, total

UNSTUN, RESIST = "unstun", "resist"


def times(figure: DqFigure, multiple: int, key: str) -> Term:
    name = figure.trait(key).name
    return figure.term(name if multiple == 1 else f"{multiple}×{name}", multiple * rating(figure, key))


def _rank_bonus(figure: DqFigure, multiple: int, key: str, name: str = "rank") -> Term:
    return figure.term(f"{name} bonus", multiple * rating(figure, key))


def _stealth(figure: DqFigure) -> list[Term]:
    extras = (
        _rank_bonus(figure, 5, "stealth"),
        figure.term("armour", armour(figure).stealth),
        _rank_bonus(figure, 1, "thief", "Thief"),
        _rank_bonus(figure, 2, "spy", "Spy"),
        _rank_bonus(figure, 2, "assassin", "Assassin"),
    )
    return [times(figure, 3, "ag"), *nonzero(*extras)]


def _hide(figure: DqFigure) -> list[Term]:
    return [times(figure, 3, "wp"), *nonzero(_rank_bonus(figure, 5, "stealth", "Stealth"))]


def _steer(figure: DqFigure, ag: int, skill: str) -> list[Term]:
    return [
        figure.term("½(WP+AG)", (rating(figure, "wp") + ag) // 2),
        *nonzero(_rank_bonus(figure, 8, skill)),
    ]


def resistance(figure: DqFigure, circumstances: Collection[str] = ()) -> list[Term]:
    mundane = [] if college(figure) else [figure.term("no college", 20)]
    return [*stat_terms(figure, "wp"), *mundane, *bonuses(figure, RESISTANCE, circumstances)]


CHECKS: Mapping[str, Callable[[DqFigure], list[Term]]] = MappingProxyType(
    {
        "stealth": _stealth,
        "hide": _hide,
        "flight": lambda figure: _steer(figure, rating(figure, "ag"), "flight"),
        "horsemanship": lambda figure: _steer(figure, total(agility(figure)), "horsemanship"),
        UNSTUN: lambda figure: [times(figure, 3, "wp"), figure.term("FT", fatigue(figure))],
        RESIST: resistance,
        CONCENTRATION: lambda figure: [times(figure, 4, "wp"), *bonuses(figure, CONCENTRATION)],
    }
)
