"""Turning a reply's map into its picture, off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.pictures.map_view import MapView
from bot.play.replies import Picture, Reply

log = logging.getLogger(__name__)

NAME = "map.jpg"
_PAINTER = ThreadPoolExecutor(1, "maps")
"""One, so that pictures are finished in the order asked, and only one canvas is in memory."""


async def drawn(view: MapView) -> Picture | None:
    """The words stand without it, so a failure is only logged."""
    try:
        return Picture(
            NAME, await asyncio.get_running_loop().run_in_executor(_PAINTER, _jpeg, view), view.alt
        )
    except Exception:
        log.exception("A map could not be drawn")
        return None


async def with_picture(reply: Reply) -> Reply:
    picture = await drawn(reply.map) if reply.map else None
    return replace(reply, map=None, pictures=[*reply.pictures, picture] if picture else reply.pictures)


def fingerprint(view: MapView) -> int:
    """A hex goes in by its name: Python hashes −1 and −2 alike, and so would two hexes."""
    tokens = tuple((*token, str(token.hex)) for token in view.tokens)
    zones = (frozenset(map(str, zone)) for zone in (view.reach, view.further, view.area))
    return hash((view, tokens, *zones, *map(str, view.trail)))


def _jpeg(view: MapView) -> bytes:
    from bot.pictures.maps import jpeg  # noqa: PLC0415 (a table without maps needs no Pillow)

    return jpeg(view)
