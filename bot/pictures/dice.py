"""The faces of a d10, drawn to be read at the height of a line of text, on a dark theme or a light one."""

import io
from math import cos, sin, tau

from PIL import Image, ImageDraw, ImageFont

from bot.dice.source import Die

_SIZE = 128
_CANVAS = 4 * _SIZE
"""Pillow draws jagged edges, so a face is drawn large and then shrunk."""
_CENTRE = _CANVAS // 2
_GOLD, _INK, _SLATE, _SILVER, _WHITE, _RED = "#FFC83D", "#231A00", "#3B4252", "#A9B1C2", "#FFFFFF", "#F0524F"

Point = tuple[float, float]
"""From the centre, where 1 is the edge of the picture."""

_D10: list[Point] = [(0, -0.97), (0.94, -0.3), (0.94, 0.36), (0, 0.97), (-0.94, 0.36), (-0.94, -0.3)]
_BURST: list[Point] = [
    (reach * sin(tau * corner / 20), -reach * cos(tau * corner / 20))
    for corner, reach in enumerate([1, 0.74] * 10)
]


def face(die: Die) -> bytes:
    """A PNG. A hit is a burst, any other die has a d10's outline, and a dropped one is struck through."""
    picture = Image.new("RGBA", (_CANVAS, _CANVAS))
    pen = ImageDraw.Draw(picture)
    shape, body, rim, ink = (_BURST, _GOLD, "#B87A00", _INK) if die.hit else (_D10, _SLATE, _SILVER, _WHITE)
    pen.polygon(_placed(shape), fill=body, outline=rim, width=_CANVAS // 40)
    digits = str(die.value)
    # The font that is built into Pillow. It has no bold, so its strokes are thickened.
    font = ImageFont.load_default(_CANVAS * (0.54 if digits[1:] else 0.66))
    ink = _SILVER if die.dropped else ink
    pen.text((_CENTRE, _CENTRE), digits, ink, font, anchor="mm", stroke_width=_CANVAS // 56)
    if die.dropped:
        pen.line(_placed([(-0.85, 0.85), (0.85, -0.85)]), _RED, _CANVAS // 13)
    png = io.BytesIO()
    picture.resize((_SIZE, _SIZE), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()


def _placed(points: list[Point]) -> list[Point]:
    return [(_CENTRE * (1 + x), _CENTRE * (1 + y)) for x, y in points]
