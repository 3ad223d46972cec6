"""Several rolls typed at once, each with its label: `6 4d6d1`, `1d20+5 to hit; 2d6 damage`."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot import limits
from bot.dice.expressions import has_dice, parse
from bot.dice.grammar import check_length
from bot.dice.labels import split_label
from bot.errors import RefusalError
from bot.text import clean, quoted

# `6 d6` is six dice in one roll, so what is repeated has to begin with a number or a bracket.
_REPEATED = re.compile(r"(\d+) (?=[\d(])")


class Typed(NamedTuple):
    dice: str
    """Text that `parse` reads."""
    label: str = ""
    times: int = 1


@lru_cache(maxsize=1024)
def read_series(text: str) -> tuple[Typed, ...]:
    check_length(text)
    pieces = [piece for piece in map(clean, text.split(";")) if piece] or [""]
    if pieces[1:] and (other := next((piece for piece in pieces if not has_dice(piece)), None)):
        raise RefusalError(f"Only dice can be rolled several at once. Roll {quoted(other)} by itself.")
    series = tuple(map(_read, pieces))
    if not all(each.times for each in series) or sum(each.times for each in series) > limits.ROLLS_AT_ONCE:
        raise RefusalError(f"You can make from 1 to {limits.ROLLS_AT_ONCE} rolls at once, as in 6 4d6.")
    return series


def without_labels(text: str) -> str:
    return ";".join(dice if times == 1 else f"{times} {dice}" for dice, _, times in read_series(text))


def _read(piece: str) -> Typed:
    times = 1
    if repeated := _REPEATED.match(piece):
        times, piece = int(repeated[1]), piece[repeated.end() :]
    try:
        parse(piece)
    except RefusalError:
        dice, label = split_label(piece)
        if not has_dice(dice):
            raise
        parse(dice)
        return Typed(dice, label, times)
    return Typed(piece, times=times)
