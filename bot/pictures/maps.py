"""A picture of the battle map, with a key to what is on it, that can be read at a phone's width."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from PIL import Image

from bot.pictures import map_ground, map_tokens
from bot.pictures.lettering import can_write, stencil
from bot.pictures.map_frame import RULER, Frame, frame
from bot.pictures.map_view import MapView, Token
from bot.pictures.sprites import GOLD, WHITE, Canvas, Pixel, Sketch
from bot.rules.ground import Terrain
from bot.text import shorten

MOST_BYTES = 150_000
_FINE, _FAIR, _COARSE = 62, 45, 25
"""JPEG qualities."""
_HUGE = 1_000_000
"""With more pixels, no quality that can be read would fit."""
_SURROUND, _KEY_INK = "#23262D", "#E3E6EE"
_KEY_LINE, _KEY_TYPE, _SWATCH, _GAP, _LEAST_WIDTH = 40, 23, 16, 18, 520
_LONGEST_NAME, _MOST_CONDITIONS = 22, 8

Entry = tuple[Callable[[Canvas, Pixel], None] | None, str]
"""In the key: what draws a sign, and what the sign means."""


def jpeg(view: MapView) -> bytes:
    """A PNG would take several times as long, and be huge with a photograph in it."""
    image = picture(view)
    if image.width * image.height > _HUGE:
        return _encoded(image, _FAIR)
    for quality in (_FAIR,) if view.background else (_FINE, _FAIR):
        if len(content := _encoded(image, quality)) <= MOST_BYTES:
            return content
    return _encoded(image, _COARSE)


def _encoded(image: Image.Image, quality: int) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=quality)
    return saved.getvalue()


def picture(view: MapView) -> Image.Image:
    shown = frame(view)
    tokens = [token for token in map_tokens.readable(view.tokens) if token.hex in shown.centres]
    marks, painted = map_tokens.badges(tokens), map_ground.painted_in(view, shown)
    width, height = (side + 2 * RULER for side in shown.size)
    width = max(width, _LEAST_WIDTH)
    entries = chain(
        _turn_key(tokens),
        _ground_key(view, shown, set(painted.values())),
        _token_key(tokens, marks, unseen=len(view.tokens) - len(tokens)),
    )
    key = list(_laid_out(entries, width, height))
    bottom = key[-1][0][1] + _KEY_LINE * 2 // 3 if key else height
    canvas = Canvas(Image.new("RGB", (width, bottom), _SURROUND))
    map_ground.draw_ground(canvas, view, shown, painted)
    map_tokens.draw_tokens(canvas, tokens, shown, marks)
    for (x, y), (sign, meaning) in key:
        if sign:
            sign(canvas, (x + _SWATCH, y))
        words = stencil(meaning, _KEY_TYPE)
        canvas.pen.bitmap((x + _indent(sign), y - words.height // 2), words, _KEY_INK if sign else GOLD)
    return canvas.image


def _turn_key(tokens: list[Token]) -> Iterator[Entry]:
    if actors := [token for token in tokens if token.has_the_turn]:
        name = _written(actors[0].name) or actors[0].initials
        yield _sign(map_tokens.spotlight), "their turn" if actors[1:] else f"{name}'s turn"


def _ground_key(view: MapView, shown: Frame, present: set[Terrain]) -> Iterator[Entry]:
    for zone, places in reversed(map_ground.zones(view).items()):
        if not places.isdisjoint(shown.centres):
            yield _sign(_zone, zone), zone.name
    if view.trail[1:]:
        yield _sign(_move), "last move"
    for terrain, shape in map_ground.TERRAINS.items():
        if terrain in present:
            yield _sign(shape), terrain


def _token_key(tokens: list[Token], marks: dict[str, str], unseen: int) -> Iterator[Entry]:
    for condition, mark in list(marks.items())[:_MOST_CONDITIONS]:
        if name := _written(condition):
            yield partial(map_tokens.draw_badge, radius=3 * _SWATCH, mark=mark), name
    if any(token.hidden for token in tokens):
        yield None, "dashed: hidden"
    if unseen:
        yield None, f"{unseen} more out of view"


def _laid_out(key: Iterator[Entry], width: int, top: int) -> Iterator[tuple[Pixel, Entry]]:
    x, y = _GAP, top + _KEY_LINE // 2
    for sign, meaning in key:
        length = _indent(sign) + stencil(meaning, _KEY_TYPE).width + _GAP
        if x > _GAP and x + length > width:
            x, y = _GAP, y + _KEY_LINE
        yield (x, y), (sign, meaning)
        x += length


def _indent(sign: object) -> int:
    return 2 * _SWATCH + 10 if sign else 0


def _written(name: str) -> str:
    name = shorten(" ".join(name.split()), _LONGEST_NAME)
    return name if can_write(name) else ""


def _sign(shape: Callable[..., None], *details: map_ground.Zone) -> Callable[[Canvas, Pixel], None]:
    def draw(canvas: Canvas, at: Pixel) -> None:
        canvas.stamp(at, _SWATCH, _blank)
        canvas.stamp(at, _SWATCH, shape, *details)

    return draw


def _blank(sketch: Sketch) -> None:
    sketch.fill([(x * 1.15, y * 1.15) for x, y in map_ground.HEXAGON], WHITE)


def _zone(sketch: Sketch, zone: map_ground.Zone) -> None:
    if zone.dashed:
        # Round so small a hex, its dashes would run together.
        for left in (-0.85, -0.15, 0.55):
            sketch.line([(left, 0), (left + 0.3, 0)], zone.ink, 0.24)
        return
    map_ground.tint(sketch, zone)
    for side in range(6):
        map_ground.border(sketch, zone, side)


def _move(sketch: Sketch) -> None:
    sketch.line([(-0.6, 0), (0.6, 0)], _SURROUND, 0.22)
    sketch.line([(0.2, -0.4), (0.6, 0), (0.2, 0.4)], _SURROUND, 0.22)
