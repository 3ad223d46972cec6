"""What one hex sees of another: the distance, the angle, and what stands between."""

import math
from typing import Literal, NamedTuple

from bot.rules.ground import Ground, Spot, Terrain
from bot.rules.hexes import Hex

AHEAD, FRONT_RIGHT, REAR_RIGHT, BEHIND, REAR_LEFT, FRONT_LEFT = ALL_ROUND = range(6)
"""A figure's sides, clockwise from the one that it faces."""
FRONT = frozenset((FRONT_LEFT, AHEAD, FRONT_RIGHT))
REAR = (BEHIND, REAR_RIGHT, REAR_LEFT)

Line = Literal["clear", "cover", "blocked"]
Shape = Literal["burst", "aura", "cone", "line"]
"""Round the place aimed at, round its maker, or from its maker toward that place."""
_HALF_A_CONE = math.radians(30.1)


class Sighting(NamedTuple):
    """A target, as its attacker sees it."""

    distance: int
    side: int
    """The target's side that the attack comes through."""
    cover: bool

    @property
    def angle(self) -> Literal["front", "flank", "rear"]:
        return "front" if self.side in FRONT else "rear" if self.side == BEHIND else "flank"


class Area(NamedTuple):
    size: int
    """In hexes, beyond its centre or its point."""
    shape: Shape = "burst"

    def covers(self, ground: Ground, maker: Hex, aim: Hex) -> frozenset[Hex]:
        """It doesn't pass through walls."""
        centre = aim if self.shape == "burst" else maker
        size = min(self.size, sum(ground.size))
        near = _ray(maker, aim, size) if self.shape == "line" else centre.within(size)
        return frozenset(
            each
            for each in near
            if ground[each] != Terrain.WALL
            and (self.shape != "cone" or _in_cone(maker, aim, each))
            and line(ground, centre, each) != "blocked"
        )


def side_of(spot: Spot, place: Hex) -> int:
    """Which of its sides that hex lies on. A line through a corner counts as nearer the front."""
    return spot.facing.sides_to(spot.hex.side_toward(place, spot.facing))


def sighting(ground: Ground, attacker: Spot, target: Spot) -> Sighting:
    start, end = attacker.hex, target.hex
    return Sighting(start.distance(end), side_of(target, start), line(ground, start, end) != "clear")


def line(ground: Ground, start: Hex, end: Hex) -> Line:
    """A wall blocks it, unless it only grazes that. Cover next to `start` is no hindrance to shoot over."""
    if ground.is_open or start.distance(end) <= 1:
        return "clear"
    sides = [[each for each in start.between(end, lean) if each in ground] for lean in (1, -1)]
    walled = [any(ground[each] == Terrain.WALL for each in side) for side in sides]
    if all(walled):
        return "blocked"
    beyond_arms_reach = (each for side in sides for each in (*side, end) if each.distance(start) > 1)
    covered = any(walled) or any(ground[each] == Terrain.COVER for each in beyond_arms_reach)
    return "cover" if covered else "clear"


def _ray(start: Hex, aim: Hex, length: int) -> list[Hex]:
    times = length // max(1, start.distance(aim)) + 1
    beyond = Hex(start.q + (aim.q - start.q) * times, start.r + (aim.r - start.r) * times)
    return start.between(beyond)[:length]


def _in_cone(point: Hex, aim: Hex, place: Hex) -> bool:
    if place == point:
        return False
    (x, y), (aim_x, aim_y), (place_x, place_y) = point.centre, aim.centre, place.centre
    turn = math.atan2(place_y - y, place_x - x) - math.atan2(aim_y - y, aim_x - x)
    return abs(math.remainder(turn, math.tau)) <= _HALF_A_CONE
