"""Dice expressions such as `2d6+3`, `4d6kh3` and `6d10>=7`: the way in to reading and rolling them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.dice import grammar
from bot.dice.evaluation import Rolled, evaluate
from bot.dice.nodes import Node
from bot.dice.source import RollDie
from bot.text import plain

__all__ = ["Expression", "Rolled", "has_dice", "parse"]

# A “d” before a number, unless it ends a word (speed10). An “x” for times doesn't begin a word (3xd6).
_DICE_TOKEN = re.compile(
    r"(?<!\w)(?:(?:[0-9]*x)*[0-9]*d\s*[0-9%]|[0-9]+(?: ?[cw]od|df)(?![a-z]))", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Expression:
    root: Node

    def roll(self, roll_die: RollDie) -> Rolled:
        """Draws from left to right; each set of dice is drawn whole before its re-rolls and explosions."""
        return evaluate(self.root, roll_die)

    def __str__(self) -> str:
        return str(self.root)


def has_dice(text: str) -> bool:
    """Whether the text is meant as dice, valid or not, rather than as a pool or a chance."""
    return _DICE_TOKEN.search(plain(text)) is not None


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    return Expression(grammar.read(text))
