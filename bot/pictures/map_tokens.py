"""The figures on a map. A side has a shape as well as a colour."""

import io
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import copysign

from PIL import Image, ImageOps

from bot.pictures.lettering import can_write, stencil
from bot.pictures.map_frame import Frame
from bot.pictures.map_view import Token
from bot.pictures.sprites import GOLD, INK, WHITE, Canvas, Pixel, Point, Sketch, polar, ring, turned
from bot.rules.hexes import Facing, Hex

_SQUARE = [(copysign(abs(x) ** 0.3, x) * 0.63, copysign(abs(y) ** 0.3, y) * 0.63) for x, y in ring(48, 1)]
_SHIELD = [(-0.64, -0.6), (0.64, -0.6), (0.64, 0.25), (0.4, 0.56), (0, 0.76), (-0.4, 0.56), (-0.64, 0.25)]
_BURST = [polar(0.64 if corner % 2 else 0.8, 18 * corner) for corner in range(20)]
_SHAPES = (ring(48, 0.7), _SQUARE, ring(4, 0.84), _BURST, _SHIELD)
_COLOURS = ("#1763C6", "#C2281F", "#7B3FB5", "#0B7A66", "#9A5B00", "#B0287A", "#4A5568")
_FALLEN, _BADGE = "#77787D", "#FFE9A8"
_HEALTH = ((0.6, "#5BE07C"), (0.3, GOLD), (0, "#FF7A66"))
_POINTER = ((0, -1.08), (0.43, -0.5), (0, -0.64), (-0.43, -0.5))
_RIM_POINTER = ((0, -1.12), (0.34, -0.74), (0, -0.8), (-0.34, -0.74))
_MOST_ON_A_HEX, _MOST_BADGES = 4, 2
_BADGE_SEATS = {Facing.N: (-62, 62), Facing.NE: (-45, 0), Facing.NW: (45, 0)}
"""In degrees, where the top corners would hide the pointer."""


def readable(tokens: Iterable[Token]) -> list[Token]:
    """Initials that the font lacks become a number."""
    return [
        token
        if token.initials.strip() and can_write(token.initials)
        else token._replace(initials=f"#{place}")
        for place, token in enumerate(tokens, 1)
    ]


def badges(tokens: Iterable[Token]) -> dict[str, str]:
    """A character for each condition: the first of its letters that is still free."""
    marks: dict[str, str] = {}
    for condition in sorted({each for token in tokens if not token.down for each in token.conditions}):
        letters = (each for each in f"{condition.upper()}123456789" if each.isalnum() and can_write(each))
        marks[condition] = next((each for each in letters if each not in marks.values()), "!")
    return marks


def draw_tokens(canvas: Canvas, tokens: list[Token], frame: Frame, marks: dict[str, str]) -> None:
    crowds: dict[Hex, list[Token]] = defaultdict(list)
    for token in sorted(tokens, key=lambda token: (token.down, not token.has_the_turn)):
        crowds[token.hex].append(token)
    for place, crowd in crowds.items():
        if crowd[0].has_the_turn:
            canvas.stamp(frame.centres[place], frame.radius, spotlight)
    for place, crowd in reversed(crowds.items()):
        (x, y), shown = frame.centres[place], crowd[:_MOST_ON_A_HEX]
        for token, ((across, down), scale) in reversed(list(zip(shown, _seats(shown), strict=True))):
            at, radius = _beside((x, y), frame.radius, across, down), round(frame.radius * scale)
            if token.has_the_turn and shown[1:]:
                canvas.stamp(at, radius, _glow)
            _draw_token(canvas, at, radius, token)
            _draw_badges(canvas, at, radius, token, marks)
        if more := len(crowd) - len(shown):
            canvas.write((x, y), f"+{more}", round(frame.radius * 0.55), WHITE, INK)


def _seats(crowd: list[Token]) -> list[tuple[Point, float]]:
    """Where each stands in the hex, and its size. One who stands over a body keeps most of the room."""
    if len(crowd) == 1:
        return [((0, 0), 1)]
    if len(crowd) == 2 and crowd[1].down and not crowd[0].down:
        return [((0.16, -0.1), 0.9), ((-0.6, 0.45), 0.6)]
    spread, scale = (0.48, 0.7) if len(crowd) == 2 else (0.55, 0.58)
    return [(seat, scale) for seat in ring(len(crowd), spread, -55)]


def _beside(at: Pixel, radius: int, across: float, down: float) -> Pixel:
    return at[0] + round(across * radius), at[1] + round(down * radius)


def _draw_token(canvas: Canvas, at: Pixel, radius: int, token: Token) -> None:
    canvas.stamp(at, radius, _body, token.side, token.down, token.hidden)
    if token.down:
        _draw_initials(canvas, at, radius * 0.62, token.initials, WHITE, INK)
        return
    side = Facing.N.sides_to(token.facing)
    if token.portrait:
        face = _face(token.portrait, radius, token.side)
        canvas.image.paste(face, (at[0] - face.width // 2, at[1] - face.height // 2), face)
        # All else keeps to the rim, clear of the face.
        _draw_health(canvas, at, radius, token.health, 0.6, 0.76)
        canvas.stamp(at, radius, _pointer, side, _RIM_POINTER)
        _draw_initials(canvas, _beside(at, radius, 0, 0.42), radius * 0.38, token.initials, WHITE, INK)
        return
    ink = _colour(token.side) if token.hidden else WHITE
    _draw_initials(canvas, _beside(at, radius, 0, -0.12), radius * 0.72, token.initials, ink)
    _draw_health(canvas, at, radius, token.health, 0.28, 0.5)
    canvas.stamp(at, radius, _pointer, side, _POINTER)


def _draw_initials(
    canvas: Canvas, at: Pixel, size: float, text: str, ink: str, halo: str | None = None
) -> None:
    width = stencil(text, round(size)).width
    canvas.write(at, text, round(size * min(1, 1.45 * size / max(width, 1))), ink, halo)


def _draw_health(canvas: Canvas, at: Pixel, radius: int, health: float, upper: float, lower: float) -> None:
    (left, top), (right, bottom) = _beside(at, radius, -0.42, upper), _beside(at, radius, 0.42, lower)
    rim = round(radius / 24)
    canvas.pen.rectangle((left, top, right, bottom), INK)
    if health > 0:
        end = left + rim + round((right - left - 2 * rim) * min(health, 1))
        colour = next(colour for least, colour in _HEALTH if health > least)
        canvas.pen.rectangle((left + rim, top + rim, end, bottom - rim), colour)


def _draw_badges(canvas: Canvas, at: Pixel, radius: int, token: Token, marks: dict[str, str]) -> None:
    shown = [] if token.down else [marks[each] for each in token.conditions]
    if len(shown) > _MOST_BADGES:
        shown[_MOST_BADGES - 1 :] = "+"
    for degrees, mark in zip(_BADGE_SEATS.get(token.facing, (-45, 45)), shown, strict=False):
        draw_badge(canvas, _beside(at, radius, *polar(0.8, degrees)), radius, mark)


def draw_badge(canvas: Canvas, at: Pixel, radius: int, mark: str) -> None:
    canvas.stamp(at, radius, _badge)
    canvas.write(at, mark, round(radius * 0.48), INK)


@lru_cache(maxsize=24)
def _face(portrait: bytes, radius: int, side: int) -> Image.Image:
    """Cut to the side's shape, inside a rim of its colour."""
    sketch = Sketch(radius)
    sketch.fill(_shape(side, 0.88), WHITE)
    mask = sketch.image.getchannel("A").resize((2 * sketch.half,) * 2, Image.Resampling.BOX)
    mask = ImageOps.crop(mask, sketch.half - round(radius * 0.7))
    face = Image.new("RGBA", mask.size, WHITE)
    face.alpha_composite(ImageOps.fit(Image.open(io.BytesIO(portrait)).convert("RGBA"), mask.size))
    face.putalpha(mask)
    return face


def _shape(side: int, scale: float = 1) -> list[Point]:
    return [(x * scale, y * scale) for x, y in _SHAPES[side % len(_SHAPES)]]


def _colour(side: int) -> str:
    return _COLOURS[side % len(_COLOURS)]


def _body(sketch: Sketch, side: int, down: bool, hidden: bool) -> None:
    shape, colour = _shape(side, 0.88 if down else 1), _FALLEN if down else _colour(side)
    sketch.outline(shape, WHITE, 0.11)
    sketch.fill(shape, WHITE if hidden else colour)
    if hidden:
        sketch.outline(shape, colour, 0.13)
        for gap in ring(12, 1.2, 15):
            sketch.line([(0, 0), gap], WHITE, 0.13)
        sketch.clip(_shape(side, 1.1))
    if down:
        for degrees in (45, 135):
            sketch.line([polar(0.85, degrees), polar(-0.85, degrees)], INK, 0.15)


def _pointer(sketch: Sketch, side: int, corners: tuple[Point, ...]) -> None:
    arrow = turned(list(corners), 60 * side)
    sketch.outline(arrow, WHITE, 0.11)
    sketch.fill(arrow, INK)


def spotlight(sketch: Sketch) -> None:
    hexagon = ring(6, 1.13, 30)
    sketch.fill(hexagon, GOLD)
    sketch.outline(hexagon, INK, 0.1)


def _glow(sketch: Sketch) -> None:
    sketch.outline(ring(36, 0.9), INK, 0.1)


def _badge(sketch: Sketch) -> None:
    sketch.line([(0, 0)], INK, 0.62)
    sketch.line([(0, 0)], _BADGE, 0.52)
