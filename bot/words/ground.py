"""A map's terrain in words, for those who can't see its picture."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from bot.rules.ground import Ground, Terrain
from bot.rules.hexes import Hex

_HEADINGS = {Terrain.WALL: "Walls", Terrain.COVER: "Cover", Terrain.ROUGH: "Rough"}
_MOST_BLOCKS = 8


@lru_cache(maxsize=8)
def terrain(ground: Ground) -> str:
    """`Walls: C6-N6, D2. Cover: F4.`, as a GM types them."""
    sentences = []
    for kind, heading in _HEADINGS.items():
        if blocks := list(islice(_blocks(ground, kind), _MOST_BLOCKS + 1)):
            more = " and more" if blocks[_MOST_BLOCKS:] else ""
            sentences.append(f"{heading}: {', '.join(blocks[:_MOST_BLOCKS])}{more}.")
    return " ".join(sentences)


def _blocks(ground: Ground, kind: Terrain) -> Iterator[str]:
    """From the top left, each as wide and then as deep as it will go."""
    untold = {(each.row, each.column) for each in ground.hexes() if ground[each] == kind}
    while untold:
        top, left = bottom, right = min(untold)
        while (top, right + 1) in untold:
            right += 1
        columns = range(left, right + 1)
        while untold.issuperset(product([bottom + 1], columns)):
            bottom += 1
        untold.difference_update(product(range(top, bottom + 1), columns))
        first, last = Hex.at(left, top), Hex.at(right, bottom)
        yield str(first) if first == last else f"{first}-{last}"
