"""Everything under the tokens. Each kind of hex has a pattern or a border of its own, as well as a colour."""

import io
from collections.abc import Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageColor

from bot.pictures.lettering import stencil
from bot.pictures.map_frame import RULER, Frame
from bot.pictures.map_view import MapView
from bot.pictures.sprites import INK, WHITE, Canvas, Sketch, ring, turned
from bot.rules.ground import Terrain
from bot.rules.hexes import Facing, Hex, column_name

HEXAGON = ring(6, 1, 30)
_PAPER, _GRID, _FAINT, _RULER_INK = "#EFE7D2", "#BFB392", "#8C8061", "#E3E6EE"
_MORTAR = "#D5D8E0"
_EDGE = 0.866
"""From a hex's centre to the middle of a side."""
_ONE_LETTER, _LEAST_TO_NAME_ALL = 26, 20
"""In columns, and as a radius."""
_VEIL = 0.3
"""How far a background fades, so that what is drawn on it stands out."""


class Zone(NamedTuple):
    name: str
    tint: str
    ink: str
    dashed: bool = False
    hatched: bool = False


FURTHER = Zone("further", "#00000000", "#3A68A3", dashed=True)
"""Untinted, since it is often most of the map."""
REACH = Zone("in reach", "#58AEFF78", "#124A8F")
AREA = Zone("area", "#FF8A2A66", "#A32C00", hatched=True)


def zones(view: MapView) -> dict[Zone, Set[Hex]]:
    return {FURTHER: view.further, REACH: view.reach, AREA: view.area}


def draw_ground(canvas: Canvas, view: MapView, frame: Frame, painted: dict[Hex, Terrain]) -> None:
    centres, radius = frame.centres, frame.radius
    if view.background:
        backdrop = _backdrop(view.background, view.ground.size, frame.columns, frame.rows)
        canvas.image.paste(Image.open(io.BytesIO(backdrop)), (RULER, RULER))
    else:
        width, height = frame.size
        canvas.image.paste(_PAPER, (RULER, RULER, RULER + width - 1, RULER + height - 1))
    for place in sorted(view.reach & centres.keys()):
        canvas.stamp(centres[place], radius, tint, REACH)
    for place, terrain in painted.items():
        canvas.stamp(centres[place], radius, TERRAINS[terrain])
    for place in sorted(view.area & centres.keys()):
        canvas.stamp(centres[place], radius, tint, AREA)
    tops = [frame.centre(Hex.at(column, frame.rows.start)) for column in frame.columns]
    canvas.stamp_columns(tops, len(frame.rows), 2 * frame.half_height, radius, _lines, bool(view.background))
    _draw_names(canvas, view, frame, painted)
    within = view.reach | {token.hex for token in view.tokens if token.has_the_turn}
    _draw_border(canvas, frame, FURTHER, view.further, view.further | within | _taken(view))
    _draw_border(canvas, frame, REACH, view.reach, within)
    _draw_border(canvas, frame, AREA, view.area, view.area)
    _draw_trail(canvas, view.trail, frame)
    _draw_rulers(canvas, frame)


def _taken(view: MapView) -> set[Hex]:
    return {token.hex for token in view.tokens}


def painted_in(view: MapView, frame: Frame) -> dict[Hex, Terrain]:
    return {place: kind for place in frame.centres if (kind := view.ground[place]) in TERRAINS}


@lru_cache(maxsize=4)
def _backdrop(background: bytes, size: tuple[int, int], columns: range, rows: range) -> bytes:
    """The frame's part of a picture that covers the whole map. As a JPEG it takes little memory to keep."""
    frame, picture = Frame(columns, rows), Image.open(io.BytesIO(background))
    (whole_width, whole_height), (width, height) = frame.span(*size), frame.size
    scale = min(picture.width / whole_width, picture.height / whole_height)
    left = max(0, picture.width / 2 + scale * (1.5 * frame.radius * columns.start - whole_width / 2))
    top = max(0, picture.height / 2 + scale * (2 * frame.half_height * rows.start - whole_height / 2))
    box = left, top, min(left + scale * width, picture.width), min(top + scale * height, picture.height)
    part = picture.resize(frame.size, Image.Resampling.BILINEAR, box).convert("RGBA")
    faded = Image.new("RGB", frame.size, _PAPER)
    faded.paste(part, mask=part.getchannel("A").point(lambda alpha: round(alpha * (1 - _VEIL))))
    jpeg = io.BytesIO()
    faded.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _draw_names(canvas: Canvas, view: MapView, frame: Frame, painted: dict[Hex, Terrain]) -> None:
    """Letters and numbers are set apart, since a map has few of each and thousands of pairs."""
    is_crowded = frame.radius < _LEAST_TO_NAME_ALL
    size = round(frame.radius * (0.72 if is_crowded or frame.columns.stop <= _ONE_LETTER else 0.58))
    inks = {place: zone.ink for zone, places in zones(view).items() for place in places}
    unnamed = _taken(view) | {place for place, terrain in painted.items() if terrain is Terrain.WALL}
    colours = {ink: ImageColor.getrgb(ink) for ink in (*set(inks.values()), _FAINT, INK, _PAPER)}
    halo = max(1, size // 10)
    letters = {n: [stencil(column_name(n), size, each) for each in (0, halo)] for n in frame.columns}
    numbers = {n: [stencil(str(n + 1), size, each) for each in (0, halo)] for n in frame.rows}
    for place, (x, y) in frame.centres.items():
        column, row = place.column, place.row
        if place in unnamed or (is_crowded and (column % 2 or row % 2)):
            continue
        (letter, letter_halo), (number, number_halo) = letters[column], numbers[row]
        left, top = x - (letter.width + number.width) // 2, y - letter.height // 2
        if view.background:
            canvas.pen.bitmap((left - halo, top - halo), letter_halo, colours[_PAPER])
            canvas.pen.bitmap((left + letter.width - halo, top - halo), number_halo, colours[_PAPER])
        ink = colours[INK if view.background or place in painted else inks.get(place, _FAINT)]
        canvas.pen.bitmap((left, top), letter, ink)
        canvas.pen.bitmap((left + letter.width, top), number, ink)


def _draw_border(canvas: Canvas, frame: Frame, zone: Zone, places: Set[Hex], inside: Set[Hex]) -> None:
    for place in sorted(places & frame.centres.keys()):
        for side, neighbour in enumerate(place.neighbours()):
            if neighbour not in inside and neighbour in frame.centres:
                canvas.stamp(frame.centres[place], frame.radius, border, zone, side)


def _draw_trail(canvas: Canvas, trail: tuple[Hex, ...], frame: Frame) -> None:
    if trail[1:] and trail[0] in frame.centres:
        canvas.stamp(frame.centres[trail[0]], frame.radius, _start)
    for here, there in pairwise(trail):
        if here in frame.centres:
            canvas.stamp(frame.centres[here], frame.radius, step, Facing.N.sides_to(here.side_toward(there)))


def _draw_rulers(canvas: Canvas, frame: Frame) -> None:
    (width, height), middle = frame.size, RULER // 2
    size = min(28, round(frame.radius * (1.1 if frame.columns.stop <= _ONE_LETTER else 0.95)))
    for column in frame.columns:
        x, _ = frame.centre(Hex.at(column, 0))
        for y in (middle, RULER + height + middle):
            canvas.write((x, y), column_name(column), size, _RULER_INK)
    for row in frame.rows:
        for x, column in ((middle, frame.columns[0]), (RULER + width + middle, frame.columns[-1])):
            canvas.write((x, frame.centre(Hex.at(column, row))[1]), str(row + 1), min(size, 23), _RULER_INK)


def _lines(sketch: Sketch, on_picture: bool) -> None:
    if on_picture:
        sketch.outline(HEXAGON, "#FFFFFF38", 0.12)
    sketch.outline(HEXAGON, "#1D202690" if on_picture else _GRID, 0.045)


def _wall(sketch: Sketch) -> None:
    """Dark bricks in pale mortar, so that one or the other shows on any background."""
    sketch.fill(HEXAGON, "#3F434E")
    for course in range(-2, 2):
        top, bottom = course * _EDGE / 2, (course + 1) * _EDGE / 2
        sketch.line([(-1, top), (1, top)], _MORTAR, 0.07)
        for joint in (-0.75, 0, 0.75) if course % 2 else (-0.375, 0.375):
            sketch.line([(joint, top), (joint, bottom)], _MORTAR, 0.07)
    sketch.outline(HEXAGON, _MORTAR, 0.2)
    sketch.clip(HEXAGON)


def _cover(sketch: Sketch) -> None:
    """A ring of bushes."""
    sketch.fill(HEXAGON, "#B5D096D0")
    for bush in ring(12, 0.92):
        sketch.line([bush], "#4C7F3A", 0.5)
    sketch.clip(HEXAGON)


def _rough(sketch: Sketch) -> None:
    """Zigzags."""
    sketch.fill(HEXAGON, "#D9B97FD0")
    for y in (-0.54, 0.54):
        sketch.line([(n * 0.16, y + (0.1 if n % 2 else -0.1)) for n in range(-3, 4)], "#7D5520", 0.08)


TERRAINS = {Terrain.WALL: _wall, Terrain.COVER: _cover, Terrain.ROUGH: _rough}


def tint(sketch: Sketch, zone: Zone) -> None:
    sketch.fill(HEXAGON, zone.tint)
    if zone.hatched:
        for offset in range(-4, 5):
            sketch.line([(offset / 2 - 1, 1), (offset / 2 + 1, -1)], "#F0600099", 0.08)
        sketch.clip(HEXAGON)


def border(sketch: Sketch, zone: Zone, side: int) -> None:
    for start, end in ((-0.36, -0.16), (0.16, 0.36)) if zone.dashed else ((-0.5, 0.5),):
        stroke = turned([(start, -_EDGE), (end, -_EDGE)], 60 * side)
        if zone.dashed:
            sketch.line(stroke, _PAPER, 0.22)
        sketch.line(stroke, zone.ink, 0.11)


def _start(sketch: Sketch) -> None:
    sketch.outline(ring(36, 0.68), WHITE, 0.17)
    sketch.outline(ring(36, 0.68), INK, 0.09)


def step(sketch: Sketch, side: int) -> None:
    """An arrow across the side that was left by."""
    for colour, width in ((WHITE, 0.24), (INK, 0.13)):
        sketch.line(turned([(0, -0.56), (0, -1.12)], 60 * side), colour, width)
        sketch.line(turned([(-0.22, -0.88), (0, -1.14), (0.22, -0.88)], 60 * side), colour, width)
