"""The ground that a fight is fought on, and a figure's spot on it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from bot import limits
from bot.rules.hexes import Facing, Hex
from bot.rules.sheet import Count, Saved


class Terrain(StrEnum):
    WALL = auto()
    COVER = auto()
    ROUGH = auto()
    CLEAR = auto()


_MARKS = {Terrain.WALL: "#", Terrain.COVER: "+", Terrain.ROUGH: "~", Terrain.CLEAR: "."}
_TERRAINS = {mark: terrain for terrain, mark in _MARKS.items()}
_Row = Annotated[str, Field(pattern=r"^[#+~.]+$", max_length=limits.MAP_SIDE)]


class Ground(Saved):
    model_config = ConfigDict(frozen=True)

    rows: tuple[_Row, ...] = Field(min_length=1, max_length=limits.MAP_SIDE)
    """A mark for each hex, from the top."""
    background: str | None = Field(default=None, max_length=limits.NAME)
    """The id of a stored picture."""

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

    def hexes(self) -> Iterator[Hex]:
        columns, rows = self.size
        return (Hex.at(column, row) for row in range(rows) for column in range(columns))

    @cached_property
    def is_open(self) -> bool:
        return not "".join(self.rows).strip(_MARKS[Terrain.CLEAR])

    def painted(self, places: Iterable[Hex], terrain: Terrain) -> Self:
        marks = list(map(list, self.rows))
        for place in places:
            marks[place.row][place.column] = _MARKS[terrain]
        return type(self)(rows=tuple(map("".join, marks)), background=self.background)


class Spot(Saved):
    hex: Hex
    facing: Facing
    moved: Count = 0
    """The hexes of movement that it has used this round."""
