"""Figures on the ground: where each can go, and taking it there.

A figure in sight never meets a hidden one here, so no route, refusal or area can give that away.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from bot.errors import RefusalError
from bot.rules.facts.movement import Walked
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.ground import Ground, Spot
from bot.rules.harm import Health
from bot.rules.hexes import Facing, Hex
from bot.rules.movement import MovementRules, Pace
from bot.rules.routes import Going, Route
from bot.text import counted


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

    def met_by(self, figure: FigureT, beside: Hex | None = None) -> Iterator[tuple[FigureT, Spot]]:
        """The others who are standing, and whom it has to reckon with: all, or those within a hex."""
        for other in self.fighters():
            known = other.id != figure.id and (figure.hidden or not other.hidden)
            spot = other.spot if known else None
            if spot and (beside is None or beside.distance(spot.hex) <= 1) and not self.is_down(other):
                yield other, spot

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
        if spot.moved:
            return spot.held
        near = self.met_by(figure, beside=spot.hex)
        return any(figure.opposes(other) and spot.hex in self._zone(other, there) for other, there in near)

    def pace(self, figure: FigureT) -> Pace:
        return self.rules.pace(figure, self.is_held(figure))

    def has_run(self, figure: FigureT) -> bool:
        return spot_of(figure).moved > self.pace(figure).free

    def retreat(self, figure: FigureT) -> int:
        """The pace of backing off. It doesn't break into a run, unless it can move in no other way."""
        pace = self.pace(figure)
        return pace.full if self.has_run(figure) or not pace.free else pace.free

    def pays_to_leave(self, figure: FigureT) -> bool:
        """It is in a foe's zone, and stepping out would take its action."""
        return not spot_of(figure).moved and self.is_held(figure) and self.rules.pays_to_leave(figure)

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
        self.ground.require_floor(place)
        if place != spot_of(figure).hex and (place in going.barred or place in going.crowded):
            there = next(other for other, spot in self.met_by(figure) if spot.hex == place)
            raise RefusalError(f"{there} is in {place}. Choose a hex next to it.")
        routes = going.routes(spot_of(figure).hex, aim=place)
        if route := next((each for each in routes if each.end == place), None):
            return route
        raise RefusalError(f"Walls or foes leave {figure} no way to get to {place}.")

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
            allowed, own = self.left(figure, pace), self.pace(figure)
            walked = replace(walked, allowed=allowed, pace=own.terms, pace_name=own.name, pace_unit=own.unit)
        halts = self.going(figure).halts
        if not spot.moved:
            spot.held, spot.trail = spot.hex in halts, path[:1]
        spot.hex, spot.halted = route.end, route.end in halts
        spot.moved, spot.trail = spot.moved + route.cost, (*spot.trail, *path[1:])[-Spot.LONGEST_TRAIL :]
        in_sight = (each.spot for each in self.fighters() if each.spot and not each.hidden)
        spot.recency = 1 + max((each.recency for each in in_sight), default=0)
        return replace(walked, halted=True) if spot.halted else walked

    def make_way(self, figure: FigureT) -> Hex | None:
        """Shift it to the nearest free hex, if its own is taken. That uses up none of its movement."""
        spot, going = spot_of(figure), self.going(figure)
        if going.is_free(spot.hex) or self.is_down(figure) or self.rules.shares_hex(figure):
            return None
        on_foot = (route.end for route in Going(self.ground).routes(spot.hex))
        if place := next(filter(going.is_free, on_foot), None):
            spot.put(place)
        return place
