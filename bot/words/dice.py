"""Dice and dots, as a card shows them."""

import re
from collections.abc import Iterable
from itertools import pairwise

from bot.dice.expressions import Rolled
from bot.dice.source import Die
from bot.words.markup import bold, d10s, struck

_OF_D10S = re.compile(r"\d*d10(?!\d)")


def faces(dice: Iterable[Die]) -> str:
    """`[10 8 3, extra 7]`: successes bold, dropped dice struck out, and last the dice that others earned."""
    rolled = list(dice)
    first = " ".join(_face(die) for die in rolled if not die.extra)
    extra = " ".join(_face(die) for die in rolled if die.extra)
    return f"[{first}, extra {extra}]" if extra else f"[{first}]"


def _face(die: Die) -> str:
    return struck(die.value) if die.dropped else bold(die.value) if die.hit else str(die.value)


def dice_line(dice: Iterable[Die], note: str = "") -> str:
    """Of d10s."""
    return f"{d10s(f'🎲 {faces(dice)}')} {note}".rstrip()


def expression_line(rolled: Rolled) -> str:
    return "🎲 " + "".join(_part(before, part) for before, part in pairwise(("", *rolled.parts)))


def _part(before: object, part: str | Iterable[Die]) -> str:
    """A set of dice comes after its notation."""
    if isinstance(part, str):
        return part
    return f" {d10s(faces(part)) if _OF_D10S.match(str(before)) else faces(part)}"


def dots(rating: int, out_of: int = 5) -> str:
    return "●" * rating + "○" * (out_of - rating)
