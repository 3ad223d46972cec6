"""The party's chance against more and fewer foes, as bars that can be read at a phone's width."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import font

_WIDTH, _ROW, _TOP, _BOTTOM = 720, 60, 84, 64
_LEFT, _RIGHT = 200, 600
"""Where 0% and 100% are."""
_PAPER, _TRACK, _INK, _FAINT, _BAR, _GOLD = "#2B2D31", "#3B4252", "#FFFFFF", "#A9B1C2", "#6C8CD5", "#D9A21B"


class Bar(NamedTuple):
    label: str
    chance: float
    low: float
    high: float
    marked: bool


def chart(title: str, bars: Sequence[Bar]) -> bytes:
    """A PNG. Each bar has a line across its margin of error."""
    foot = _TOP + _ROW * len(bars)
    picture = Image.new("RGB", (_WIDTH, foot + _BOTTOM), _PAPER)
    pen, face = ImageDraw.Draw(picture), font(28)
    pen.text((24, 42), title, _INK, font(30), anchor="lm")
    for row, bar in enumerate(bars):
        middle = _TOP + _ROW * row + _ROW // 2
        pen.rectangle((_LEFT, middle - 20, _RIGHT, middle + 20), _TRACK)
        pen.rectangle((_LEFT, middle - 20, _at(bar.chance), middle + 20), _GOLD if bar.marked else _BAR)
        pen.line((_at(bar.low), middle, _at(bar.high), middle), _INK, 3)
        for end in (bar.low, bar.high):
            pen.line((_at(end), middle - 8, _at(end), middle + 8), _INK, 3)
        pen.text((_LEFT - 16, middle), bar.label, _INK, face, anchor="rm")
        pen.text((_WIDTH - 24, middle), f"{bar.chance:.0%}", _INK, face, anchor="rm")
    for top in range(_TOP, foot + 8, 12):
        pen.line((_at(0.5), top, _at(0.5), top + 5), _FAINT, 2)
    pen.text((_at(0.5), foot + 34), "even", _FAINT, face, anchor="mm")
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _at(chance: float) -> int:
    return round(_LEFT + (_RIGHT - _LEFT) * chance)
