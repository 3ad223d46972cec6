"""The cheapest ways across the ground."""

import heapq
import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.ground import Ground
from bot.rules.hexes import Hex


class Route(NamedTuple):
    end: Hex
    cost: int = 0
    before: "Route | None" = None

    @property
    def legs(self) -> list["Route"]:
        """The route to each of its hexes, from where it starts."""
        legs = [self]
        while before := legs[-1].before:
            legs.append(before)
        return legs[::-1]


@dataclass(frozen=True)
class Going:
    """The ground as one figure finds it."""

    ground: Ground
    barred: Collection[Hex] = ()
    crowded: Mapping[Hex, int] = field(default_factory=dict)
    """Those that can be crossed, at this much more, but not stopped in."""
    halts: Collection[Hex] = ()
    """Entering one ends the move."""

    def is_free(self, place: Hex) -> bool:
        return place in self.ground.costs and place not in self.barred and place not in self.crowded

    def routes(
        self, start: Hex, most: float = math.inf, aim: Hex | None = None, within: int = 0
    ) -> Iterator[Route]:
        """The cheapest route to each hex that it can stop in, for at `most` that cost.

        With an `aim` this is A*: of the hexes `within` so many of it, the cheapest come first, and soon.
        """
        costs, cheapest = self.ground.costs, {start: 0}
        waiting = [(0, 0.0, Route(start))]
        while waiting:
            here, spent, before = route = heapq.heappop(waiting)[-1]
            if spent > cheapest[here]:
                continue
            if before is None or here not in self.crowded:
                yield route
            has_to_stop = before is not None and here in self.halts
            if has_to_stop:
                continue
            for step in here.neighbours():
                if step not in costs or step in self.barred:
                    continue
                cost = spent + costs[step] + self.crowded.get(step, 0)
                if cost <= most and cost < cheapest.get(step, math.inf):
                    cheapest[step] = cost
                    to_go = max(0, step.distance(aim) - within) if aim else 0
                    # Of equally cheap ways, the one that looks straightest.
                    as_the_crow_flies = math.dist(step.centre, (aim or start).centre)
                    heapq.heappush(waiting, (cost + to_go, as_the_crow_flies, Route(step, cost, route)))
