"""Sizes, hexes and facings as people type them."""

import re
from itertools import product, starmap

from bot import limits
from bot.errors import RefusalError
from bot.rules.ground import Ground
from bot.rules.hexes import Facing, Hex
from bot.text import fold, listed, plain, quoted

SMALLEST = 4
_SIZE = re.compile(r"\s*([0-9]{1,4})\s*(?:[x×*, ]|by)\s*([0-9]{1,4})\s*", re.IGNORECASE)
_LISTED = re.compile(r"[a-z]+ ?[0-9]+(?: *[-:] *[a-z]* ?[0-9]+)?|[^\s,;.]+", re.IGNORECASE)
_COMPASS = {"north": "n", "south": "s", "east": "e", "west": "w", "up": "n", "down": "s"}


def size(typed: str) -> tuple[int, int]:
    found = _SIZE.fullmatch(plain(typed))
    if found is None:
        raise RefusalError(f"{quoted(typed)} isn't a size. Give columns and rows, as in 16x12.")
    columns, rows = map(int, found.groups())
    if not all(SMALLEST <= side <= limits.MAP_SIDE for side in (columns, rows)):
        raise RefusalError(f"A map has {SMALLEST} to {limits.MAP_SIDE} columns, and as many rows.")
    return columns, rows


def place(ground: Ground, typed: str) -> Hex:
    found = Hex.named(plain(typed))
    columns, rows = ground.size
    if found is None or found not in ground:
        raise RefusalError(
            f"{quoted(typed)} isn't a hex of this map, which goes from A1 to {Hex.at(columns - 1, rows - 1)}."
        )
    return found


def places(ground: Ground, typed: str) -> set[Hex]:
    """`C4, D4-D9`. A range takes in the whole block between its corners."""
    found: set[tuple[int, int]] = set()
    for part in _LISTED.findall(plain(typed)):
        first, *other = map(str.strip, re.split("[-:]", part, maxsplit=1))
        last = other[0] if other else first
        start = place(ground, first)
        end = place(ground, first.rstrip("0123456789") + last if last.isdigit() else last)
        (left, right), (top, bottom) = sorted((start.column, end.column)), sorted((start.row, end.row))
        found.update(product(range(left, right + 1), range(top, bottom + 1)))
    if not found:
        raise RefusalError("Which hexes? List them as in C4, D4-D9.")
    return set(starmap(Hex.at, found))


def facing(typed: str | None) -> Facing | None:
    if typed is None:
        return None
    if side := as_facing(typed):
        return side
    raise RefusalError(f"{quoted(typed)} isn't a facing. A hex's sides are {listed(Facing)}.")


def as_facing(typed: str) -> Facing | None:
    letters = re.sub("|".join(_COMPASS), lambda word: _COMPASS[word[0]], fold(typed))
    return Facing(letters) if letters in list(Facing) else None
