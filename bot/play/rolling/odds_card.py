"""Odds as a card: the chances, a bar chart narrow enough for a phone, and the arithmetic."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil

from bot.dice.distribution import Distribution
from bot.rules.cards import Card, Section
from bot.rules.moves import Odds
from bot.rules.terms import number
from bot.words.markup import bold
from bot.words.telling import tell

_BAR_WIDTH = 8
_MOST_ROWS = 16
_RARE = 0.002
"""A tail less likely than this shares the row beside it."""
_ROUNDING_ERROR = 1e-12


def odds_card(odds: Odds) -> Card:
    figures = [(name, percent(chance)) for name, chance in odds.chances.items()]
    sections = []
    if odds.spread is not None:
        figures.append((f"Average {odds.spread_of.lower()}", _decimal(odds.spread.mean)))
        sections.append(Section(f"{odds.spread_of}: exactly (at least)", list(chart(odds.spread))))
    headline, *rest = figures
    lines = [f"{name} {bold(figure)}" for name, figure in rest]
    told = tell(odds.facts)
    workings = Section("Worked out from", told.lines)
    return Card(" ".join(headline), told.subject, lines, [*sections, workings])


def percent(chance: float) -> str:
    """Rounding never makes the possible look impossible, or the uncertain certain."""
    if chance <= 0:
        return "0%"
    if chance >= 1 - _ROUNDING_ERROR:
        return "100%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{_decimal(chance * 100, 1)}%"


def chart(spread: Distribution) -> Iterator[str]:
    """The bar leads each row, since Discord's proportional type would push it out of line after a label."""
    rows = list(_rows(spread))
    tallest = max(chance for _, chance, _ in rows)
    for label, chance, at_least in rows:
        filled = round(_BAR_WIDTH * chance / tallest)
        bar = "█" * filled + "░" * (_BAR_WIDTH - filled)
        yield f"{bar} {bold(label)}: {percent(chance)} ({percent(at_least)})"


def _rows(spread: Distribution) -> Iterator[tuple[str, float, float]]:
    """Each row's label, its chance, and the chance of that row or a later one."""
    items = [(outcome, chance) for outcome, chance in spread.items() if chance]
    low, high = _past_the_tail(items), _past_the_tail(items[::-1])
    common = [outcome for outcome, _ in items if low <= outcome <= high]
    width = 1 if len(common) <= _MOST_ROWS else ceil((high - low + 1) / _MOST_ROWS)
    rows: dict[int, list[tuple[int, float]]] = {}
    for outcome, chance in items:
        rows.setdefault((min(max(outcome, low), high) - low) // width, []).append((outcome, chance))
    for row in rows.values():
        first, last = row[0][0], row[-1][0]
        if first == last:
            label = number(first)
        elif last > high:
            label = f"{number(first)}+"
        elif first < low:
            label = f"≤{number(last)}"
        else:
            label = f"{number(first)}{'–' if first >= 0 else ' to '}{number(last)}"
        yield label, sum(chance for _, chance in row), spread.at_least(first)


def _past_the_tail(items: list[tuple[int, float]]) -> int:
    so_far = accumulate(chance for _, chance in items)
    return next(outcome for (outcome, _), chance in zip(items, so_far, strict=True) if chance >= _RARE)


def _decimal(value: float, places: int = 2) -> str:
    # Adding 0.0 turns a negative zero into a plain one.
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".").replace("-", "−")
