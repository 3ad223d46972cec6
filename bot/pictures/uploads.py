"""Turning a picture that someone sent into a small WebP that holds nothing but its pixels."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from bot import limits
from bot.errors import RefusalError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_ADVICE = "Send a PNG, JPEG, WebP or GIF."
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")
_METADATA = ("exif", "xmp", "icc_profile")
_QUALITIES = (82, 60, 35, 10)


class Size(NamedTuple):
    """The most that is kept."""

    side: int
    weight: int
    """In bytes."""


SIZES = {"portrait": Size(256, 24 << 10), "background": Size(1600, 400 << 10)}


def shrunk(content: bytes, size: Size) -> bytes:
    """Upright, and of an animation only the first frame."""
    with _refusing_damage(), _opened(content, limits.PICTURE_PIXELS) as picture:
        return _encoded(_pixels(picture, size.side), size.weight)


def imported(content: bytes, size: Size) -> bytes:
    """One from an export. If it is already as we keep them, it doesn't lose quality a second time."""
    with _refusing_damage(), _opened(content, size.side**2) as picture:
        picture.load()
        fits = max(picture.size) <= size.side and len(content) <= size.weight
        bare = picture.info.keys().isdisjoint(_METADATA) and not getattr(picture, "is_animated", False)
        return content if picture.format == "WEBP" and fits and bare else shrunk(content, size)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise RefusalError("That picture is damaged or cut short. Save it again, and send that.") from error


def _opened(content: bytes, most_pixels: int) -> Image.Image:
    """Reads only the header."""
    if len(content) > limits.PICTURE_BYTES:
        raise RefusalError(f"A picture can be at most {limits.PICTURE_BYTES >> 20} MiB. Send a smaller copy.")
    too_large = RefusalError(
        f"A picture can have at most {most_pixels / 1e6:g} megapixels. Send a smaller copy."
    )
    try:
        picture = Image.open(io.BytesIO(content), formats=_FORMATS)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        if content[4:].startswith(_HEIF_BRANDS):
            raise RefusalError(
                "That is a HEIC picture, which I can't read. Send a screenshot of it, or export it as a JPEG."
            ) from None
        raise RefusalError(f"That file isn't a picture that I can read. {_ADVICE}") from None
    if picture.width * picture.height > most_pixels:
        raise too_large
    return picture


def _pixels(picture: Image.Image, side: int) -> Image.Image:
    picture.draft(None, (side, side))  # A JPEG can be decoded at a fraction of its size.
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        picture = picture.point(lambda level: level / 256)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.info.clear()
    return picture


def _encoded(picture: Image.Image, weight: int) -> bytes:
    for quality in _QUALITIES:
        webp = io.BytesIO()
        picture.save(webp, "WEBP", quality=quality, alpha_quality=quality, method=2)
        if webp.tell() <= weight:
            return webp.getvalue()
    return _encoded(picture.reduce(2), weight)
