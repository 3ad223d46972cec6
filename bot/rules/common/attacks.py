"""What reads alike in every game's attack: its subject, its title, and who can't make or take one."""

from collections.abc import Callable

from bot.errors import RefusalError
from bot.rules.common.gear import equip
from bot.rules.facts.shared import Readied
from bot.rules.figure import AnyFigure, FigureT
from bot.rules.sheet import Item
from bot.text import listed


def cannot_act(figure: AnyFigure, condition: str, advice: str = "") -> RefusalError:
    return RefusalError(f"{figure} is {condition} and can't act. {advice or 'See /heal.'}")


def require_target(attacker: FigureT, target: FigureT | None, is_dead: Callable[[FigureT], bool]) -> None:
    if target is attacker:
        raise RefusalError(f"{attacker} can't be their own target. To mark a wound, use /damage.")
    if target and is_dead(target):
        raise RefusalError(f"{target} is already dead. Choose another target.")


def attack_subject(attacker: AnyFigure, target: AnyFigure | None, weapon: str = "") -> str:
    """`Selena attacks Kyla (Knife)`. What an NPC carries is a secret."""
    subject = f"{attacker} attacks {target}" if target else f"{attacker} attacks"
    return subject + attacker.private(f" ({weapon})") if weapon else subject


def hit_title(outcome: str, verdict: str = "Hit") -> str:
    """`Hit: no damage`."""
    return f"{verdict}: {outcome[0].lower()}{outcome[1:]}"


def ready(figure: AnyFigure, item: Item) -> str:
    """Take up a stowed weapon, and return the line for the card."""
    put_away = listed(other.label for other in equip(figure.sheet, item))
    instead = f", putting away {put_away}" if put_away else ""
    return figure.private(f"Readies {item.label}{instead}.", "Readies a weapon.")


def take_up(figure: AnyFigure, item: Item) -> Readied:
    """Ready a stowed weapon."""
    return Readied(figure.who, item.label, [other.label for other in equip(figure.sheet, item)])
