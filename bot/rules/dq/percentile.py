"""The D100, against a chance made of terms."""

from collections.abc import Collection

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules.dq import facts
from bot.rules.dq.character import DqFigure, bonuses
from bot.rules.facts import Yielding
from bot.rules.modifiers import ROLLS
from bot.rules.terms import Term, modifier_terms, total

D100 = 100
D10 = 10
LARGEST_MODIFIER = 1000


def probability(chance: int) -> float:
    return min(max(chance, 0), D100) / D100


def require_modifier(modifier: int) -> None:
    if abs(modifier) > LARGEST_MODIFIER:
        raise RefusalError(f"A modifier goes up to {LARGEST_MODIFIER:,} either way.")


def adjustments(
    figure: DqFigure | None, modifier: int = 0, circumstances: Collection[str] = ()
) -> list[Term]:
    """What changes any chance: timed effects, and the roller's own number."""
    return [*(bonuses(figure, ROLLS, circumstances) if figure else []), *modifier_terms(modifier)]


def roll_under(roll_die: RollDie, chance: facts.Chance) -> Yielding[bool]:
    roll = roll_die(D100)
    checked = facts.Checked(chance.who, roll, total(chance.terms) - roll)
    yield checked
    yield chance
    return checked.passed
