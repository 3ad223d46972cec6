"""Dice and dots, as a card shows them."""

from collections.abc import Iterable

from bot.dice.expressions import Rolled
from bot.dice.source import Die
from bot.words.markup import bold, struck


def faces(dice: Iterable[Die]) -> str:
    """`[10 8 3 +7]`: successes bold, dropped dice struck out, a plus before each die that another earned."""
    return f"[{' '.join(map(_face, dice))}]"


def _face(die: Die) -> str:
    shown = struck(die.value) if die.dropped else bold(die.value) if die.hit else str(die.value)
    return f"+{shown}" if die.extra else shown


def dice_line(dice: Iterable[Die], note: str = "") -> str:
    return f"🎲 {faces(dice)} {note}".rstrip()


def expression_line(rolled: Rolled) -> str:
    return "🎲 " + "".join(part if isinstance(part, str) else f" {faces(part)}" for part in rolled.parts)


def dots(rating: int, out_of: int = 5) -> str:
    return "●" * rating + "○" * (out_of - rating)
