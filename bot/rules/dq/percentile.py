"""The D100, against a chance made of terms."""

from collections.abc import Sequence

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules.dq.character import DqFigure
from bot.rules.modifiers import ROLLS
from bot.rules.terms import Term, modifier_terms, total
from bot.words.markup import bold
from bot.words.sums import arithmetic

D100 = 100
D10 = 10
LARGEST_MODIFIER = 1000


def probability(chance: int) -> float:
    return min(max(chance, 0), D100) / D100


def adjustments(figure: DqFigure | None, modifier: int = 0) -> list[Term]:
    """What changes any chance: timed effects, and the roller's own number."""
    if abs(modifier) > LARGEST_MODIFIER:
        raise RefusalError(f"A modifier goes up to {LARGEST_MODIFIER:,} either way.")
    return [*(figure.modifiers(ROLLS) if figure else []), *modifier_terms(modifier)]


def chance_line(terms: Sequence[Term], label: str = "Chance") -> str:
    return arithmetic(label, terms, "%")


def rolled_line(roll: int) -> str:
    return f"🎲 {bold(roll)}"


def check(roll_die: RollDie, terms: Sequence[Term]) -> tuple[int, list[str]]:
    """Roll, and return the margin, which is 0 or more for a success, with the lines that show it."""
    roll = roll_die(D100)
    return total(terms) - roll, [rolled_line(roll), chance_line(terms)]
