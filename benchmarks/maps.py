"""What a picture of the map costs to draw and encode, against the floor's reply."""

import io
import random
import time
from collections.abc import AsyncIterator
from statistics import median

from PIL import Image

from benchmarks.commands import floor_work
from benchmarks.rig import FLOOR, Row, by_turns, ratio_row, running
from bot.pictures import uploads
from bot.pictures.map_view import MapView, Token
from bot.pictures.maps import MOST_BYTES, jpeg
from bot.rules.ground import Ground, Terrain
from bot.rules.hexes import Facing

TURNS = 40


def photograph(use: str, seed: int = 0) -> bytes:
    """Noise at every scale, which compresses about as badly as a photograph, stored as an upload is."""
    chance, picture = random.Random(seed), Image.new("RGB", (1600, 1200))
    for octave, side in enumerate((4, 16, 64, 256, 800), 1):
        noise = Image.frombytes("RGB", (side, side), chance.randbytes(3 * side * side))
        picture = Image.blend(picture, noise.resize(picture.size, Image.Resampling.BICUBIC), 1 / octave)
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=90)
    return uploads.shrunk(saved.getvalue(), uploads.SIZES[use])


def turns(columns: int, rows: int, count: int, background: bytes | None = None) -> list[MapView]:
    """Uncropped, with a fifth of the ground painted and four portraits. Everyone moves each turn."""
    chance, ground = random.Random(1), Ground.clear(columns, rows)
    places = list(ground.hexes())
    for terrain in (Terrain.WALL, Terrain.COVER, Terrain.ROUGH):
        ground = ground.painted(chance.sample(places, len(places) // 15), terrain)
    portraits = [photograph("portrait", seed) for seed in range(4)]
    views = []
    for turn in range(TURNS):
        tokens = [
            Token(
                f"Ogre {n}",
                f"O{n}",
                place,
                chance.choice(list(Facing)),
                side=n % 2,
                health=chance.random(),
                conditions=() if n % 4 else ("stunned",),
                portrait=portraits[n] if n < len(portraits) else None,
                has_the_turn=n == turn % count,
            )
            for n, place in enumerate(chance.sample(places, count))
        ]
        here = tokens[turn % count].hex
        near, far = (frozenset(filter(ground.__contains__, here.within(steps))) for steps in (3, 6))
        trail = (*tokens[0].hex.between(here)[-5:], here)
        views.append(MapView(ground, tuple(tokens), background, near, far - near, trail, whole=True))
    return views


def cost(views: list[MapView]) -> tuple[float, float, int]:
    """Milliseconds of CPU for the first and for the median, and the bytes of the largest."""
    spent, sizes = [], []
    for view in views:
        before = time.process_time()
        sizes.append(len(jpeg(view)))
        spent.append((time.process_time() - before) * 1000)
    return spent[0], median(spent), max(sizes)


async def maps() -> AsyncIterator[Row]:
    async with running(FLOOR) as floor:
        [bare] = await by_turns(floor_work(floor))
    medians = []
    for on, background in (("", None), (" on a photograph", photograph("background"))):
        work = f"A 20 × 16 map with 10 tokens{on}"
        first, usual, size = cost(turns(20, 16, 10, background))
        medians.append(usual)
        yield ratio_row(f"{work}: CPU, against the floor (the first: {first:.0f} ms)", usual, bare.cpu, 25)
        yield Row(f"{work}: size", f"{size / 1000:.0f} KB", "at most 150 KB", size <= MOST_BYTES)
    _, usual, size = cost(turns(52, 52, 100))
    work = f"All of a 52 × 52 map with 100 tokens ({size / 1000:.0f} KB), against the small one: CPU"
    yield ratio_row(work, usual, medians[0], 5)
