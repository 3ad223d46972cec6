"""Figures on the ground: where each can go, and taking it there.

A figure in sight never meets a hidden one here, so no route, refusal or area can give that away.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic

from bot.errors import RefusalError
from bot.rules import sight
from bot.rules.facts import Fact
from bot.rules.facts.movement import Walked
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.ground import Ground, Spot, Terrain
from bot.rules.harm import Health
from bot.rules.hexes import Facing, Hex
from bot.rules.movement import MovementRules, Pace, Range
from bot.rules.routes import Going, Route
from bot.rules.sight import Area
from bot.text import counted

_MOST_VANTAGES = 120
"""The hexes from which a line of sight is tried. On a large map, trying them all takes half a second."""


def spot_of(figure: AnyFigure) -> Spot:
    if figure.spot is None:
        raise RefusalError(f"{figure} isn't on this channel's map. A GM can put it there with /map place.")
    return figure.spot


def in_hexes(count: int) -> str:
    return counted(count, "hex", "hexes")


@dataclass(frozen=True)
class Battlefield(Generic[FigureT]):
    ground: Ground
    rules: MovementRules[FigureT]
    fighters: Callable[[], Sequence[FigureT]]
    is_down: Callable[[FigureT], bool]
    health: Callable[[FigureT], Health]

    def met_by(self, figure: FigureT) -> Iterator[tuple[FigureT, Spot]]:
        """The others who are standing, and whom it has to reckon with."""
        for other in self.fighters():
            known = other.id != figure.id and (figure.hidden or not other.hidden)
            if known and other.spot and not self.is_down(other):
                yield other, other.spot

    def going(self, figure: FigureT) -> Going:
        barred, crowded, halts = set(), {}, set[Hex]()
        for other, spot in self.met_by(figure):
            if figure.opposes(other):
                barred.add(spot.hex)
                halts.update(self._zone(other, spot))
            else:
                crowded[spot.hex] = self.rules.squeeze
        return Going(self.ground, barred, crowded, halts)

    def _zone(self, figure: FigureT, spot: Spot) -> Iterator[Hex]:
        return (spot.hex.step(spot.facing.turned(side)) for side in self.rules.zone(figure))

    def is_held(self, figure: FigureT) -> bool:
        """It began this round's movement in a foe's zone."""
        spot = spot_of(figure)
        return spot.held if spot.moved else spot.hex in self.going(figure).halts

    def pace(self, figure: FigureT) -> Pace:
        return self.rules.pace(figure, self.is_held(figure))

    def left(self, figure: FigureT, pace: int) -> int:
        spot = spot_of(figure)
        return 0 if spot.halted else max(0, pace - spot.moved)

    def fits(self, figure: FigureT, route: Route, pace: int) -> bool:
        """Whoever can move at all can make one step, however rough."""
        left, first_step = self.left(figure, pace), route.before and not route.before.before
        return route.cost <= left or bool(left and first_step and not spot_of(figure).moved)

    def reachable(self, figure: FigureT, pace: int) -> list[Route]:
        routes = self.going(figure).routes(spot_of(figure).hex, self.left(figure, pace) + 1)
        return [route for route in routes if self.fits(figure, route, pace)]

    def route_to(self, figure: FigureT, place: Hex) -> Route:
        going = self.going(figure)
        if self.ground[place] == Terrain.WALL:
            raise RefusalError(f"{place} is {'a wall' if place in self.ground else 'off the map'}.")
        if place != spot_of(figure).hex and (place in going.barred or place in going.crowded):
            there = next(other for other, spot in self.met_by(figure) if spot.hex == place)
            raise RefusalError(f"{there} is in {place}. Choose a hex next to it.")
        routes = going.routes(spot_of(figure).hex, aim=place)
        if route := next((each for each in routes if each.end == place), None):
            return route
        raise _no_way(figure, str(place))

    def route_into_range(self, figure: FigureT, places: Sequence[Hex], hexes: int) -> Route | None:
        start = spot_of(figure).hex
        if self._commands(start, places, hexes):
            return Route(start)
        going = self.going(figure)
        if hexes <= 1 and not any(map(going.is_free, places[0].within(hexes))):
            return None  # It is surrounded. A search would cover the whole map to learn that.
        routes = going.routes(start, aim=places[0], within=hexes)
        in_range = (each for each in routes if each.end.distance(places[0]) <= hexes)
        tried = islice(in_range, _MOST_VANTAGES)
        if best := next((each for each in tried if self._commands(each.end, places, hexes)), None):
            return best
        # No hex nearby has a view, so it heads for the target until it has one.
        all_the_way = self.route_into_range(figure, places[:1], 1) if hexes > 1 else None
        legs = all_the_way.legs if all_the_way else ()
        stops = (each for each in legs if going.is_free(each.end))
        return next((each for each in stops if self._commands(each.end, places, hexes)), None)

    def _commands(self, start: Hex, places: Collection[Hex], hexes: int) -> bool:
        return all(
            start.distance(each) <= hexes and sight.line(self.ground, start, each) != "blocked"
            for each in places
        )

    def require_pace(self, figure: FigureT, route: Route, pace: int, to: str, advice: str = "") -> None:
        if not self.fits(figure, route, pace):
            why = (
                "has had to stop at a foe"
                if spot_of(figure).halted
                else f"has {self.left(figure, pace)} left"
            )
            raise RefusalError(
                f"It takes {in_hexes(route.cost)} to {to}, and {figure} {why}. {advice}".strip()
            )

    def approach(
        self, figure: FigureT, targets: Sequence[FigureT], wanted: Range, *, by_gm: bool
    ) -> list[Fact]:
        """Walk into range and face the first target. If that is refused, nothing has changed."""
        spot = spot_of(figure)
        seen = [each for each in targets if each is not figure and each.spot and not each.hidden]
        places = [spot_of(each).hex for each in seen]
        if wanted.stride is not None and spot.moved > wanted.stride and not by_gm:
            raise RefusalError(
                f"{figure} has moved {in_hexes(spot.moved)}, and that allows {wanted.stride}. Wait a turn."
            )
        if wanted.area:
            furthest, most = max(map(spot.hex.distance, places), default=0), wanted.hexes + wanted.area.size
            if furthest > most and not by_gm:
                raise RefusalError(f"One of those is {in_hexes(furthest)} away, and that reaches {most}.")
        if wanted.area or not places:
            return []
        if self._commands(spot.hex, places, wanted.hexes):
            in_view = sight.side_of(spot, places[0]) in wanted.sides
            return [] if in_view else [self.walk(figure, Route(spot.hex), places[0])]
        pace = self.pace(figure).free if wanted.stride is None else wanted.stride
        route = self.route_into_range(figure, places, wanted.hexes)
        if route is None:
            raise _no_way(figure, str(seen[0]))
        if not by_gm:
            self.require_pace(figure, route, pace, f"get within reach of {seen[0]}", "Close in with /move.")
        return [self.walk(figure, route, places[0], pace)]

    def walk(
        self, figure: FigureT, route: Route, face: Facing | Hex | None, pace: int | None = None
    ) -> Walked:
        """Left to itself, it faces the way that it last stepped. Going beyond `pace` is noted."""
        spot, path = spot_of(figure), tuple(leg.end for leg in route.legs)
        if isinstance(face, Hex):
            face = route.end.side_toward(face, spot.facing)
        spot.facing = face or (route.before.end.side_toward(route.end) if route.before else spot.facing)
        walked = Walked(figure.who, spot.hex, route.end, route.cost, spot.facing)
        if not route.cost:
            return walked
        if pace is not None and not self.fits(figure, route, pace):
            walked = replace(walked, allowed=self.left(figure, pace), pace=self.pace(figure).terms)
        halts = self.going(figure).halts
        if not spot.moved:
            spot.held, spot.trail = spot.hex in halts, path[:1]
        spot.hex, spot.halted = route.end, route.end in halts
        spot.moved, spot.trail = spot.moved + route.cost, (*spot.trail, *path[1:])[-Spot.LONGEST_TRAIL :]
        spot.serial = 1 + max((e.spot.serial for e in self.fighters() if e.spot and not e.hidden), default=0)
        return replace(walked, halted=True) if spot.halted else walked

    def caught(self, figure: FigureT, aim: Hex, hexes: int, area: Area) -> list[FigureT]:
        """All who are alive and in sight in an area that it aims there, the nearest to that first."""
        start = spot_of(figure).hex
        if self.ground[aim] == Terrain.WALL:
            raise RefusalError(f"{aim} is {'a wall' if aim in self.ground else 'off the map'}.")
        if area.shape == "burst" and start.distance(aim) > hexes:
            raise RefusalError(f"{aim} is {in_hexes(start.distance(aim))} away, and that reaches {hexes}.")
        if area.shape == "burst" and sight.line(self.ground, start, aim) == "blocked":
            raise RefusalError(f"A wall hides {aim} from {figure}.")
        covered = area.covers(self.ground, start, aim)
        inside = (each for each in self.fighters() if each.spot and each.spot.hex in covered)
        others = (each for each in inside if area.shape == "burst" or each.id != figure.id)
        alive = (each for each in others if not each.hidden and not self.health(each).dead)
        return sorted(alive, key=lambda each: spot_of(each).hex.distance(aim))


def _no_way(figure: AnyFigure, where: str) -> RefusalError:
    return RefusalError(f"Walls or foes leave {figure} no way to get to {where}.")
