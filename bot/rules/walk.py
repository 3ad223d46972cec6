"""Moving on the map, in any game."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

from bot.errors import RefusalError
from bot.rules import aiming, sight
from bot.rules.battlefield import Battlefield, spot_of
from bot.rules.facts import Facts
from bot.rules.figure import AnyFigure
from bot.rules.hexes import Facing, Hex
from bot.rules.moves import PlannedMove, Table, Targeting
from bot.rules.routes import Route


class Walk(PlannedMove[Any]):
    """To a hex, or one of the ways that need no typing. With neither, it only turns."""

    name: ClassVar[str] = "walk"
    belongs_on_own_turn: ClassVar[bool] = True

    to: Hex | None = None
    way: Literal["close", "behind", "away"] | None = None
    facing: Facing | None = None
    within: int = 1
    """How near `close` is."""

    def targeting(self, actor: AnyFigure) -> Targeting:
        return Targeting(hostile=True, most=int(self.way in ("close", "behind")))

    def begin(self, table: Table[Any]) -> Facts:
        return self._go(table, *self._plan(table))

    def _go(self, table: Table[Any], route: Route, face: Hex | None) -> Facts:
        battlefield, actor = _battlefield(table), table.actor
        pace, counted = battlefield.pace(actor), table.in_round(actor)
        could_run = counted and pace.full > pace.free and not battlefield.has_run(actor)
        runs = could_run and not battlefield.fits(actor, route, pace.free)
        pays_to_leave = counted and route.cost > 0 and battlefield.pays_to_leave(actor)
        walked = battlefield.walk(actor, route, self.facing or face, pace.full)
        yield replace(walked, ran=runs, withdrew=pays_to_leave and not walked.halted)
        if runs:
            yield from battlefield.rules.run(actor)

    def _plan(self, table: Table[Any]) -> tuple[Route, Hex | None]:
        """The route, and what it will then look toward."""
        battlefield, actor = _battlefield(table), table.actor
        here = spot_of(actor)
        if battlefield.is_down(actor):
            raise RefusalError(f"{actor} is down. A GM can shift it with /map place.")
        if self.way == "away":
            return _backing_off(battlefield, actor)
        if self.way and (table.target is actor or (table.target.hidden and not actor.hidden)):
            raise RefusalError("Choose someone else who is in sight, or a hex.")
        if self.way == "close":
            return _closing(battlefield, actor, table.target, self.within), spot_of(table.target).hex
        if self.way == "behind":
            route, face = _getting_behind(battlefield, actor, table.target), spot_of(table.target).hex
        else:
            route, face = battlefield.route_to(actor, self.to or here.hex), None
        if not route.cost and self.facing in (None, here.facing):
            raise RefusalError(f"{actor} is there already, facing {here.facing.upper()}.")
        if not table.by_gm:
            battlefield.require_pace(actor, route, battlefield.pace(actor).full, f"get to {route.end}")
        return route, face


def _battlefield(table: Table[Any]) -> Battlefield[Any]:
    if table.battlefield is None:
        raise RefusalError("There is no map here. In a fight, a GM can lay one with /map start.")
    return table.battlefield


def _closing(battlefield: Battlefield[Any], actor: AnyFigure, target: AnyFigure, within: int) -> Route:
    """As far toward it as this round allows."""
    place, pace = spot_of(target).hex, battlefield.pace(actor).full
    route = aiming.route_into_range(battlefield, actor, [place], within)
    if route and not route.cost:
        raise RefusalError(f"{actor} is already next to {target}.")
    if route:
        crowded = battlefield.going(actor).crowded
        stops = (leg for leg in route.legs[1:] if leg.end not in crowded)
        best = max((leg for leg in stops if battlefield.fits(actor, leg, pace)), key=_cost, default=None)
    else:
        best = min(battlefield.reachable(actor, pace), key=lambda each: each.end.distance(place))
    if best is None or not best.cost:
        raise RefusalError(f"{actor} can get no nearer to {target} this turn.")
    return best


def _getting_behind(battlefield: Battlefield[Any], actor: AnyFigure, target: AnyFigure) -> Route:
    """Right behind it, unless only a rear flank can be reached in time to strike."""
    spot, pace = spot_of(target), battlefield.pace(actor)
    places = [spot.hex.step(spot.facing.turned(side)) for side in sight.REAR]
    routes = [each for each in battlefield.going(actor).routes(spot_of(actor).hex) if each.end in places]
    if not routes:
        raise RefusalError(f"Walls or others leave {actor} no way to get behind {target}.")

    def drawbacks(route: Route) -> tuple[int, ...]:
        too_far = (not battlefield.fits(actor, route, each) for each in (pace.full, pace.free))
        return *too_far, route.end != places[0], route.cost

    return min(routes, key=drawbacks)


def _backing_off(battlefield: Battlefield[Any], actor: AnyFigure) -> tuple[Route, Hex]:
    """As far from its foes as it can get and still act, and facing the nearest."""
    foes = [spot.hex for other, spot in battlefield.met_by(actor) if actor.opposes(other)]
    if not foes:
        raise RefusalError(f"{actor} has no foe to back away from.")
    routes = battlefield.reachable(actor, battlefield.retreat(actor))
    best = max(routes, key=lambda route: min(map(route.end.distance, foes)))
    if not best.cost:
        raise RefusalError(f"{actor} can get no further away this turn.")
    return best, min(foes, key=best.end.distance)


def _cost(route: Route) -> int:
    return route.cost
