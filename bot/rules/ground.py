"""The ground that a fight is fought on, and a figure's spot on it."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from bot import limits
from bot.errors import RefusalError
from bot.rules.hexes import Facing, Hex
from bot.rules.sheet import Count, Saved


class Terrain(StrEnum):
    WALL = auto()
    COVER = auto()
    ROUGH = auto()
    CLEAR = auto()


_MARKS = {Terrain.WALL: "#", Terrain.COVER: "+", Terrain.ROUGH: "~", Terrain.CLEAR: "."}
_TERRAINS = {mark: terrain for terrain, mark in _MARKS.items()}
_COSTS = {Terrain.CLEAR: 1, Terrain.COVER: 1, Terrain.ROUGH: 2}
_Row = Annotated[str, Field(pattern=r"^[#+~.]+$", max_length=limits.MAP_SIDE)]


def _on_a_map(place: Hex) -> Hex:
    if not (0 <= place.column < limits.MAP_SIDE and 0 <= place.row < limits.MAP_SIDE):
        raise ValueError("it is off the largest map")
    return place


OnAMap = Annotated[Hex, AfterValidator(_on_a_map)]


class Ground(Saved):
    model_config = ConfigDict(frozen=True)

    rows: tuple[_Row, ...] = Field(min_length=1, max_length=limits.MAP_SIDE)
    """A mark for each hex, from the top."""
    background: str | None = Field(default=None, max_length=limits.NAME)
    """The id of a stored picture."""
    entrance: OnAMap | None = None
    """Where the party comes on, if not at the bottom."""

    @model_validator(mode="after")
    def _is_a_rectangle(self) -> Self:
        if len(set(map(len, self.rows))) > 1:
            raise ValueError("its rows differ in length")
        return self

    @classmethod
    def clear(cls, columns: int, rows: int, background: str | None = None) -> Self:
        return cls(rows=(_MARKS[Terrain.CLEAR] * columns,) * rows, background=background)

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return len(self.rows[0]), len(self.rows)

    def __contains__(self, place: Hex) -> bool:
        return 0 <= place.row < len(self.rows) and 0 <= place.column < len(self.rows[0])

    def __getitem__(self, place: Hex) -> Terrain:
        """Beyond the edge, all is wall."""
        return _TERRAINS[self.rows[place.row][place.column]] if place in self else Terrain.WALL

    def require_floor(self, place: Hex) -> None:
        if self[place] == Terrain.WALL:
            raise RefusalError(f"{place} is {'a wall' if place in self else 'off the map'}.")

    def hexes(self) -> Iterator[Hex]:
        columns, rows = self.size
        return (Hex.at(column, row) for row in range(rows) for column in range(columns))

    @property
    def is_open(self) -> bool:
        return not "".join(self.rows).strip(_MARKS[Terrain.CLEAR])

    @property
    def costs(self) -> Mapping[Hex, int]:
        """What it takes to enter each hex that is no wall."""
        return _costs(self.rows)

    def painted(self, places: Iterable[Hex], terrain: Terrain) -> Self:
        marks = list(map(list, self.rows))
        for place in places:
            marks[place.row][place.column] = _MARKS[terrain]
        return self.model_copy(update={"rows": tuple(map("".join, marks))})


@lru_cache(maxsize=8)
def _costs(rows: tuple[str, ...]) -> Mapping[Hex, int]:
    ground = Ground(rows=rows)
    return {each: _COSTS[ground[each]] for each in ground.hexes() if ground[each] in _COSTS}


class Spot(Saved):
    LONGEST_TRAIL: ClassVar[int] = 2 * limits.MAP_SIDE

    hex: OnAMap
    facing: Facing
    moved: Count = 0
    """The hexes of movement that it has used this round."""
    held: bool = False
    """It began this round's movement in a foe's melee zone. False until it moves."""
    halted: bool = False
    """Its last step was into a foe's melee zone, so it can go no further this round."""
    trail: tuple[OnAMap, ...] = Field(default=(), max_length=LONGEST_TRAIL)
    """The way that it went in the last round that it moved."""
    recency: Count = 0
    """Highest for whoever moved last, whose trail is the one that is drawn."""

    def put(self, place: Hex) -> None:
        """Without walking there."""
        self.hex, self.trail, self.recency, self.halted = place, (), 0, False

    def rest(self) -> None:
        """As a round opens."""
        self.moved, self.held, self.halted = 0, False, False
