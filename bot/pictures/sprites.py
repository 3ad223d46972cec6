"""Small smooth shapes, drawn once and pasted many times."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import stencil

Point = tuple[float, float]
"""From the centre of a hex, where its corners are 1 away."""
Pixel = tuple[int, int]

INK, WHITE, GOLD = "#1D2026", "#FFFFFF", "#FFC83D"
_FINER = 4
"""Pillow draws jagged edges, so a shape is drawn large and then shrunk."""
_EXTENT = 1.3

# Pictures of many sizes can reuse each other's small blocks. In one piece each, they leave holes in the heap.
Image.core.set_block_size(512 << 10)  # type: ignore[attr-defined]


def polar(distance: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return distance * sin(radians(degrees)), -distance * cos(radians(degrees))


def ring(corners: int, distance: float, first: float = 0) -> list[Point]:
    return [polar(distance, first + 360 * corner / corners) for corner in range(corners)]


def turned(points: Iterable[Point], degrees: float) -> list[Point]:
    across, down = cos(radians(degrees)), sin(radians(degrees))
    return [(x * across - y * down, x * down + y * across) for x, y in points]


class Sketch:
    """A colour replaces what is under it, even if it is translucent."""

    def __init__(self, radius: int) -> None:
        self.half = round(radius * _EXTENT)
        self._scale = radius * _FINER
        self.image = Image.new("RGBA", (2 * self.half * _FINER,) * 2)
        self._pen = ImageDraw.Draw(self.image)

    def _placed(self, points: Iterable[Point]) -> list[Point]:
        middle = self.half * _FINER
        return [(middle + x * self._scale, middle + y * self._scale) for x, y in points]

    def fill(self, points: Iterable[Point], colour: str) -> None:
        self._pen.polygon(self._placed(points), colour)

    def line(self, points: Iterable[Point], colour: str, width: float) -> None:
        placed, pixels = self._placed(points), round(width * self._scale)
        self._pen.line(placed, colour, pixels)
        for point in placed:
            self._pen.circle(point, (pixels - 1) / 2, colour)

    def outline(self, points: list[Point], colour: str, width: float) -> None:
        self.line([*points, points[0]], colour, width)

    def clip(self, points: Iterable[Point]) -> None:
        outside = Image.new("1", self.image.size, 1)
        ImageDraw.Draw(outside).polygon(self._placed(points), 0)
        self.image.paste(0, mask=outside)


class Sprite(NamedTuple):
    image: Image.Image
    left: int
    top: int


@lru_cache(maxsize=128)
def _sprite(radius: int, shape: Callable[..., None], *details: Hashable) -> Sprite:
    sketch = Sketch(radius)
    shape(sketch, *details)
    image = sketch.image.reduce(_FINER)
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(box), box[0] - sketch.half, box[1] - sketch.half)


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.pen = ImageDraw.Draw(image)

    def stamp(self, at: Pixel, radius: int, shape: Callable[..., None], *details: Hashable) -> None:
        """`shape` takes a `Sketch`, then the details."""
        image, left, top = _sprite(radius, shape, *details)
        self.image.paste(image, (at[0] + left, at[1] + top), image)

    def stamp_columns(
        self,
        tops: list[Pixel],
        count: int,
        gap: int,
        radius: int,
        shape: Callable[..., None],
        *details: Hashable,
    ) -> None:
        """Far quicker than a stamp for each."""
        image, left, top = _sprite(radius, shape, *details)
        column = Image.new("RGBA", (image.width, image.height + gap * (count - 1)))
        for index in range(count):
            column.alpha_composite(image, (0, gap * index))
        for x, y in tops:
            self.image.paste(column, (x + left, y + top), column)

    def write(self, at: Pixel, text: str, size: int, colour: str, halo: str | None = None) -> None:
        """Centred."""
        for ink, spread in ((halo, max(1, size // 9)), (colour, 0)):
            if ink:
                mask = stencil(text, size, spread)
                self.pen.bitmap((at[0] - mask.width // 2, at[1] - mask.height // 2), mask, ink)
