"""A character's pools of points: the three that every sheet has, and those of the table."""

from bot.rules.game import Resource
from bot.rules.wod.character import MOST_PARADOX, MOST_QUINTESSENCE, WodFigure, kind_of


def resources(figure: WodFigure) -> list[Resource]:
    idle = not (figure.rating("arete") or figure.state.quintessence or figure.state.paradox)
    return [
        Resource("Willpower", "willpower", figure.rating("willpower"), ("wp",)),
        *own_pools(figure),
        Resource("Quintessence", "quintessence", MOST_QUINTESSENCE, starts_full=False, idle=idle),
        Resource("Paradox", "paradox", MOST_PARADOX, starts_full=False, idle=idle),
    ]


def own_pools(figure: WodFigure) -> list[Resource]:
    kind = kind_of(figure).key
    return [
        Resource(pool.name, pool.key, size, pool.aliases, in_pools=True)
        for pool in figure.book.pools.root
        if (not pool.kinds or kind in pool.kinds) and (size := pool.size_for(figure.sheet))
    ]
