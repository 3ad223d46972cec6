"""How far Speed carries a figure on a map."""

from collections.abc import Iterable, Sequence

from bot.rules import bearing
from bot.rules.dnd import actions
from bot.rules.dnd.character import HEX_YARDS, DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.gear import speed_terms
from bot.rules.facts import Fact, Facts
from bot.rules.movement import Pace
from bot.rules.terms import total

_CRAWL = 1


def pace(figure: DndFigure, _held: bool = False) -> Pace:
    """Speed in yards, before an action or after it, or twice that in place of one."""
    turn, terms = figure.turn, speed_terms(figure)
    # Before the first round a turn lasts on, while each command's movement is forgotten.
    is_spent = turn.moved_first and not turn.ran and figure.spot and figure.spot.moved
    if is_spent or not actions.is_alert(figure):
        return Pace(0, 0)
    free, full = total(terms) // HEX_YARDS, 2 * total(terms) // HEX_YARDS
    if figure.has(Tag.PRONE) or turn.rose:
        # Its action goes on standing up.
        free, full = min(free, _CRAWL), free
    return Pace(free, full if turn.ran or not turn.acted else free, terms, "Speed", "yards")


def run(figure: DndFigure) -> Facts:
    yield from actions.take_action(figure)
    figure.turn.ran, figure.turn.rose = True, bool(figure.has(Tag.PRONE))
    yield from bearing.end(figure, lambda effect: effect.answers_to(Tag.PRONE))


def leave(figure: DndFigure, _fighters: Sequence[DndFigure]) -> Iterable[Fact]:
    """Cover that it took stays behind. A spell's concealment goes with it."""
    return bearing.end(figure, lambda effect: Tag.CONCEALED in effect.tags and Tag.MAGIC not in effect.tags)
