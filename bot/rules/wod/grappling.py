"""Who holds whom. A hold is an effect on the one who is held, and remembers whose it is."""

from collections.abc import Iterable

from bot.rules import bearing
from bot.rules.facts import Facts
from bot.rules.moves import Table
from bot.rules.wod.character import WodFigure, is_down
from bot.rules.wod.powers import Tag


def holder_ids(figure: WodFigure) -> list[str]:
    return [effect.by for effect in figure.effects if Tag.HELD in effect.tags and effect.by]


def holder_of(table: Table[WodFigure], figure: WodFigure) -> WodFigure | None:
    holders = (table.others.get(key) for key in holder_ids(figure))
    return next((holder for holder in holders if holder and not is_down(holder)), None)


def let_go(table: Table[WodFigure], holder: WodFigure, but: WodFigure | None = None) -> Facts:
    return release(holder, (each for each in table.fighters() if each is not but) if holder.fighting else ())


def release(holder: WodFigure, figures: Iterable[WodFigure]) -> Facts:
    for figure in figures:
        if figure.effects:
            yield from bearing.end(figure, lambda effect: Tag.HELD in effect.tags and effect.by == holder.id)
