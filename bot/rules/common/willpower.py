"""Points of Willpower, for the games that have them: `state.willpower` and `turn.spent_willpower`."""

from bot.errors import RefusalError
from bot.rules.facts.shared import Spent
from bot.rules.figure import AnyFigure


def can_spend_willpower(figure: AnyFigure) -> bool:
    return bool(figure.state.willpower) and not figure.turn.spent_willpower


def require_willpower(figure: AnyFigure) -> None:
    if not figure.state.willpower:
        raise RefusalError(f"{figure} has no Willpower left. A night's rest restores a point.")
    if figure.turn.spent_willpower:
        raise RefusalError(f"{figure} has already spent Willpower this round, and it is one point a turn.")


def pay_willpower(figure: AnyFigure) -> Spent:
    """After `require_willpower`."""
    figure.state.willpower -= 1
    figure.turn.spent_willpower = True
    return Spent(figure.who, "Willpower", 1, figure.state.willpower)
