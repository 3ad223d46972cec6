"""Whether a figure can act, and the one action that each round gives it."""

from bot.errors import RefusalError
from bot.rules.common.attacks import cannot_act
from bot.rules.dnd.character import DndFigure, is_dead, is_down
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import ActedAgain
from bot.rules.facts import Facts


def require_able(figure: DndFigure) -> None:
    if is_down(figure):
        raise cannot_act(figure, "dead" if is_dead(figure) else "dying")


def is_alert(figure: DndFigure) -> bool:
    return not (is_down(figure) or figure.has(Tag.INCAPACITATED))


def require_alert(figure: DndFigure) -> None:
    require_able(figure)
    if effect := figure.has(Tag.INCAPACITATED):
        raise RefusalError(f"{figure} can't act while {effect.name} lasts. /effect can lift it.")


def require_calm(figure: DndFigure, doing: str) -> None:
    if figure.state.raging:
        raise RefusalError(
            f"{figure} can't {doing} in a rage, only move and make Weaponry attacks. "
            "Leaving it takes a turn: /dnd use calm."
        )


def require_action(figure: DndFigure) -> None:
    """A second attack in a round is only noted, but a turn that was given up stays given up."""
    require_alert(figure)
    turn = figure.turn
    if turn.dodging or turn.calmed or turn.ran:
        spent_on = "dodging" if turn.dodging else "leaving the rage" if turn.calmed else "moving"
        raise RefusalError(f"{figure} has spent this round's action on {spent_on}. Wait for the next round.")


def take_action(figure: DndFigure) -> Facts:
    if figure.turn.acted:
        yield ActedAgain(figure.who)
    figure.turn.acted, figure.state.dodging = True, False
    figure.turn.moved_first = bool(figure.spot and figure.spot.moved)
