"""Who shares a hex in close combat. Their effects carry the same number."""

from bot.rules import bearing
from bot.rules.dq.character import CLOSE_COMBAT, RESTRAINED, DqFigure, is_down, is_helpless, rating
from bot.rules.facts import Facts
from bot.rules.moves import Table

HEX = "hex"


def hex_of(figure: DqFigure) -> int | None:
    effect = figure.has(CLOSE_COMBAT)
    return effect.values.get(HEX, 0) if effect else None


def _everyone(table: Table[DqFigure]) -> list[DqFigure]:
    present = filter(None, (*table.fighters(), table.maybe_actor, *table.targets))
    return list({each.id: each for each in present}.values())


def hex_for(table: Table[DqFigure], foe: DqFigure) -> int:
    """The one that closing with this foe leads into."""
    joined = hex_of(foe)
    return 1 + max((hex_of(each) or 0 for each in _everyone(table)), default=0) if joined is None else joined


def others_in_hex(table: Table[DqFigure], figure: DqFigure) -> list[DqFigure]:
    own = hex_of(figure)
    if own is None:
        return []
    return [each for each in _everyone(table) if each.id != figure.id and hex_of(each) == own]


def advantage(table: Table[DqFigure], figure: DqFigure) -> int:
    """The PS of its side in the hex, less that of the other. Among one side, it stands alone."""
    others = others_in_hex(table, figure)
    foes = [each for each in others if each.opposes(figure)] or others
    able = (each for each in (figure, *others) if not (is_down(each) or is_helpless(each)))
    return sum(rating(each, "ps") * (-1 if each in foes else 1) for each in able)


def let_go(table: Table[DqFigure], holder: DqFigure) -> Facts:
    for held in others_in_hex(table, holder):
        yield from bearing.end(held, lambda effect: RESTRAINED in effect.tags and effect.by == holder.id)


def leave(table: Table[DqFigure], figure: DqFigure) -> Facts:
    """Whoever is left alone in the hex is out of close combat too. Both are on the ground."""
    others = others_in_hex(table, figure)
    yield from let_go(table, figure)
    for each in (figure, *(() if others[1:] else others)):
        bearing.end(each, lambda effect: CLOSE_COMBAT in effect.tags)
        if each.state.stance != "helpless":
            each.state.stance = "prone"
