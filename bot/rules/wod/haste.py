"""Extra actions, from Rage or Celerity."""

from bot.rules.facts import Facts
from bot.rules.moves import Table
from bot.rules.wod.character import WodFigure, is_down
from bot.rules.wod.facts import Hastened

_MOST_EXTRA = 10


def extra_action(table: Table[WodFigure], figure: WodFigure, _cause: WodFigure | None) -> Facts:
    return _hasten(table, figure, 1)


def celerity(table: Table[WodFigure], figure: WodFigure, _cause: WodFigure | None) -> Facts:
    return _hasten(table, figure, figure.rating("celerity"))


def _hasten(table: Table[WodFigure], figure: WodFigure, actions: int) -> Facts:
    actions = min(actions, _MOST_EXTRA - figure.turn.extra)
    if actions and table.in_round(figure) and not is_down(figure):
        figure.turn.extra += actions
        yield Hastened(figure.who, actions)
