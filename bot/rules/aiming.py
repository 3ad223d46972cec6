"""Reaching a target on the map: walking into range of it, or finding who is in an area."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from itertools import islice

from bot.errors import RefusalError
from bot.rules import sight
from bot.rules.battlefield import Battlefield, in_hexes, spot_of
from bot.rules.facts import Fact
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.ground import Ground
from bot.rules.hexes import Hex
from bot.rules.movement import Range
from bot.rules.routes import Route
from bot.rules.sight import Area

_MOST_VANTAGES = 120
"""The hexes from which a line of sight is tried. On a large map, trying them all takes half a second."""
_MOST_VANTAGES_IN_A_MENU = 12


def route_into_range(
    battlefield: Battlefield[FigureT], figure: FigureT, places: Sequence[Hex], hexes: int
) -> Route | None:
    start, will_do = spot_of(figure).hex, partial(_is_in_range, battlefield.ground, places, hexes)
    if will_do(start):
        return Route(start)
    going = battlefield.going(figure)
    if hexes <= 1 and not any(map(going.is_free, places[0].within(hexes))):
        return None  # It is surrounded. A search would cover the whole map to learn that.
    routes = going.routes(start, aim=places[0], within=hexes)
    near_enough = (each for each in routes if each.end.distance(places[0]) <= hexes)
    if best := next((each for each in islice(near_enough, _MOST_VANTAGES) if will_do(each.end)), None):
        return best
    # No hex nearby has a view, so it heads for the target until it has one.
    all_the_way = route_into_range(battlefield, figure, places[:1], 1) if hexes > 1 else None
    legs = all_the_way.legs if all_the_way else ()
    return next((each for each in legs if going.is_free(each.end) and will_do(each.end)), None)


def _is_in_range(ground: Ground, places: Collection[Hex], hexes: int, start: Hex) -> bool:
    """Each of those is near enough, and no wall hides it."""
    return all(
        start.distance(each) <= hexes and sight.line(ground, start, each) != "blocked" for each in places
    )


def approach(
    battlefield: Battlefield[FigureT],
    figure: FigureT,
    targets: Sequence[FigureT],
    wanted: Range,
    *,
    by_gm: bool,
) -> list[Fact]:
    """Walk into range and face the first target. If that is refused, nothing has changed."""
    spot = spot_of(figure)
    seen = [each for each in targets if each is not figure and each.spot and not each.hidden]
    places = [spot_of(each).hex for each in seen]
    if wanted.stride is not None and spot.moved > wanted.stride and not by_gm:
        raise RefusalError(
            f"{figure} has moved {in_hexes(spot.moved)}, and that allows {wanted.stride}. Wait a turn."
        )
    if wanted.area and seen and not by_gm:
        furthest, most = max(seen, key=figure.distance), wanted.hexes + wanted.area.size
        if (away := figure.distance(furthest)) > most:
            raise RefusalError(f"{furthest} is {in_hexes(away)} away, and that reaches {most}.")
    if wanted.area or not places:
        return []
    if _is_in_range(battlefield.ground, places, wanted.hexes, spot.hex):
        in_view = sight.side_of(spot, places[0]) in wanted.sides
        return [] if in_view else [battlefield.walk(figure, Route(spot.hex), places[0])]
    pace = _stride(battlefield, figure, wanted)
    route = route_into_range(battlefield, figure, places, wanted.hexes)
    if route is None:
        raise _out_of_reach(figure, seen, wanted)
    if not by_gm:
        can_move = battlefield.left(figure, battlefield.pace(figure).full)
        advice = "Close in with /move." if can_move else "Wait a turn."
        battlefield.require_pace(figure, route, pace, f"get within reach of {seen[0]}", advice)
    return [battlefield.walk(figure, route, places[0], pace)]


def _stride(battlefield: Battlefield[FigureT], figure: FigureT, wanted: Range) -> int:
    return battlefield.pace(figure).free if wanted.stride is None else wanted.stride


def _out_of_reach(figure: AnyFigure, targets: Sequence[AnyFigure], wanted: Range) -> RefusalError:
    if targets[1:]:
        return RefusalError(f"{figure} has no way to reach all of those at once. Name fewer.")
    if wanted.hexes > 1:
        return RefusalError(f"{figure} has no clear shot at {targets[0]}, and no way to get one.")
    return RefusalError(f"Walls or foes leave {figure} no way to get to {targets[0]}.")


def prospects(battlefield: Battlefield[FigureT], figure: FigureT) -> Callable[[Hex, Range], str]:
    """What aiming at a hex would take, in a word or two. One short search serves a menu of targets."""
    start, ground = spot_of(figure).hex, battlefield.ground
    reachable = cache(partial(battlefield.reachable, figure))

    def prospect(place: Hex, wanted: Range) -> str:
        if wanted.area:
            reach = wanted.hexes if wanted.area.shape == "burst" else wanted.area.size
            routes = [Route(start)]
        else:
            reach, routes = wanted.hexes, reachable(_stride(battlefield, figure, wanted))
        near_enough = (each for each in routes if each.end.distance(place) <= reach)
        tried = list(islice(near_enough, _MOST_VANTAGES_IN_A_MENU))
        for route in tried:
            if sight.line(ground, route.end, place) != "blocked":
                return f"walks {in_hexes(route.cost)}" if route.cost else "in reach"
        return "behind a wall" if tried else "too far"

    return prospect


def caught(
    battlefield: Battlefield[FigureT], figure: FigureT, aim: Hex, hexes: int, area: Area
) -> list[FigureT]:
    """All who are alive and in sight in an area that it aims there, the nearest to that first."""
    start, ground = spot_of(figure).hex, battlefield.ground
    ground.require_floor(aim)
    if area.shape == "burst" and start.distance(aim) > hexes:
        raise RefusalError(f"{aim} is {in_hexes(start.distance(aim))} away, and that reaches {hexes}.")
    if area.shape == "burst" and sight.line(ground, start, aim) == "blocked":
        raise RefusalError(f"A wall hides {aim} from {figure}.")
    covered = area.covers(ground, start, aim)
    inside = (each for each in battlefield.fighters() if each.spot and each.spot.hex in covered)
    others = (each for each in inside if area.shape == "burst" or each.id != figure.id)
    alive = (each for each in others if not each.hidden and not battlefield.health(each).dead)
    return sorted(alive, key=lambda each: spot_of(each).hex.distance(aim))
