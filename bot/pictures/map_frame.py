"""Which part of a map is drawn, how large, and where each hex falls in the picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from bot.pictures.map_view import MapView
from bot.rules.hexes import Hex

RULER = 36
"""The pixels around the hexes, for letters and numbers."""
_WIDTH, _HEIGHT = 750, 900
_RADII = (48, 40, 34, 30, 24, 20, 16)
"""Few, so that sprites are reused; even, so that hexes fall on whole pixels."""
_LEAST, _USUAL, _MOST = (12, 10), (14, 12), (20, 18)
"""Columns and rows. With more than the most, a phone shows a token too small to read."""
_ELBOW_ROOM, _STRETCH = 2, 3


@dataclass(frozen=True)
class Frame:
    columns: range
    rows: range

    @cached_property
    def radius(self) -> int:
        room = min(_WIDTH / (1.5 * len(self.columns)), _HEIGHT / (sqrt(3) * len(self.rows)))
        return next((each for each in _RADII if each <= room), _RADII[-1])

    @cached_property
    def half_height(self) -> int:
        return round(self.radius * sqrt(3) / 2)

    def holds(self, place: Hex) -> bool:
        return place.column in self.columns and place.row in self.rows

    def span(self, columns: int, rows: int) -> tuple[int, int]:
        """The pixels that so many hexes take."""
        return (3 * columns + 1) * self.radius // 2, (2 * rows + 1) * self.half_height

    @property
    def size(self) -> tuple[int, int]:
        return self.span(len(self.columns), len(self.rows))

    def centre(self, place: Hex) -> tuple[int, int]:
        across, down = place.column - self.columns.start, place.row - self.rows.start
        return (
            RULER + (3 * across + 2) * self.radius // 2,
            RULER + (2 * down + 1 + place.column % 2) * self.half_height,
        )

    @cached_property
    def centres(self) -> dict[Hex, tuple[int, int]]:
        """Of every hex that is shown."""
        tops = {top: self.centre(top) for top in (Hex.at(column, self.rows.start) for column in self.columns)}
        drops = list(enumerate(range(0, 2 * self.half_height * len(self.rows), 2 * self.half_height)))
        return {Hex(q, r + down): (x, y + drop) for (q, r), (x, y) in tops.items() for down, drop in drops}


def frame(view: MapView) -> Frame:
    columns, rows = view.ground.size
    if view.whole or not view.tokens or (columns <= _USUAL[0] and rows <= _USUAL[1]):
        return Frame(range(columns), range(rows))
    focus = _focus(view)

    def nearest_first(places: Iterable[Hex]) -> list[Hex]:
        return sorted(places, key=lambda place: (focus.distance(place), place))

    action = Frame(range(focus.column, focus.column + 1), range(focus.row, focus.row + 1))
    standing = nearest_first(token.hex for token in view.tokens if not token.down)
    action = _grown(action, [*nearest_first(view.area), *standing, *reversed(view.trail)], _MOST)
    action = _with_companions(action, standing)
    action = Frame(
        _widened(action.columns, _ELBOW_ROOM * 2, 0, _MOST[0], columns),
        _widened(action.rows, _ELBOW_ROOM * 2, 0, _MOST[1], rows),
    )
    fallen = nearest_first(token.hex for token in view.tokens if token.down)
    action = _grown(action, [*nearest_first(view.reach), *fallen], _USUAL)
    return Frame(
        _widened(action.columns, 0, _LEAST[0], _MOST[0], columns),
        _widened(action.rows, 0, _LEAST[1], _MOST[1], rows),
    )


def _focus(view: MapView) -> Hex:
    """A GM may be looking at the reach of someone whose turn it isn't."""
    actor = next((token for token in view.tokens if token.has_the_turn), view.tokens[0]).hex
    reach = view.reach | view.further
    places = view.area or (reach if reach.isdisjoint(actor.neighbours()) else ())
    return sorted(places)[len(places) // 2] if places else actor


def _grown(start: Frame, places: Iterable[Hex], most: tuple[int, int]) -> Frame:
    """It takes in each place that still fits."""
    columns, rows = start.columns, start.rows
    for place in places:
        wider, taller = _including(columns, place.column), _including(rows, place.row)
        if len(wider) <= max(most[0], len(columns)) and len(taller) <= max(most[1], len(rows)):
            columns, rows = wider, taller
    return Frame(columns, rows)


def _with_companions(start: Frame, standing: list[Hex]) -> Frame:
    """It stretches a little rather than part figures that stand side by side."""
    shown, most = start, (_MOST[0] + _STRETCH, _MOST[1] + _STRETCH)
    kept = set(filter(shown.holds, standing))
    for place in standing:
        if place not in kept and not kept.isdisjoint(place.neighbours()):
            shown = _grown(shown, [place], most)
            kept.update(filter(shown.holds, [place]))
    return shown


def _including(span: range, index: int) -> range:
    return range(min(span.start, index), max(span.stop, index + 1))


def _widened(span: range, more: int, least: int, most: int, edge: int) -> range:
    length = min(max(len(span) + more, least), max(most, len(span)), edge)
    start = min(max(span.start - (length - len(span)) // 2, 0), edge - length)
    return range(start, start + length)
