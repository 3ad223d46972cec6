"""What every game's attack shares: who can't make or take one, and readying a weapon."""

from collections.abc import Callable

from bot.errors import RefusalError
from bot.rules.common.gear import equip
from bot.rules.facts.shared import Readied
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.sheet import Item


def cannot_act(figure: AnyFigure, condition: str, advice: str = "") -> RefusalError:
    return RefusalError(f"{figure} is {condition} and can't act. {advice or 'See /heal.'}")


def require_target(attacker: FigureT, target: FigureT | None, is_dead: Callable[[FigureT], bool]) -> None:
    if target is attacker:
        raise RefusalError(f"{attacker} can't be their own target. To mark a wound, use /damage.")
    if target and is_dead(target):
        raise RefusalError(f"{target} is already dead. Choose another target.")


def take_up(figure: AnyFigure, item: Item) -> Readied:
    """Ready a stowed weapon."""
    return Readied(figure.who, item.label, [other.label for other in equip(figure.sheet, item)])
