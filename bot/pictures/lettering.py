"""The font that the bot ships, so that a picture is the same on every host."""

from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

_FILE = files("data") / "fonts" / "DejaVuSansCondensed-Bold.ttf"
_NO_SUCH_LETTER = "\uffff"


@lru_cache(maxsize=2)
def font(size: int) -> ImageFont.FreeTypeFont:
    """Few are kept open, since each maps the whole file into memory again."""
    return ImageFont.truetype(str(_FILE), size, layout_engine=ImageFont.Layout.BASIC)


def can_write(text: str) -> bool:
    return all(map(_has, text))


@lru_cache(maxsize=256)
def _has(letter: str) -> bool:
    """A font draws the same box for every letter that it lacks."""
    return stencil(letter, 16).tobytes() != stencil(_NO_SUCH_LETTER, 16).tobytes()


@lru_cache(maxsize=512)
def stencil(text: str, size: int, halo: int = 0) -> Image.Image:
    """A mask, with the capitals in the middle of its height. Setting type costs far more than pasting it."""
    face = font(size)
    mask = Image.new("L", (round(face.getlength(text)) + 2 * halo, size * 3 // 2 + 2 * halo))
    baseline = round(mask.height / 2 + size * 0.365)
    ImageDraw.Draw(mask).text((halo, baseline), text, 255, face, anchor="ls", stroke_width=halo)
    return mask
