"""What the map says of a shot or a throw. It says it in the manoeuvres that a player would have named."""

from collections.abc import Sequence

from bot.rules.dnd import character
from bot.rules.dnd.character import HEX_YARDS, DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.gear import Ranges
from bot.rules.dnd.powers import Manoeuvre
from bot.rules.moves import Table

_COVER_DICE = -2


def decided(
    table: Table[DndFigure], target: DndFigure, ranges: Ranges, named: Sequence[Manoeuvre]
) -> list[Manoeuvre]:
    """One that was named takes the place of any of its kind."""
    actor = table.actor
    seen = table.sighting(actor, target)
    if seen is None:
        return []
    yards = seen.distance * HEX_YARDS
    holds = {
        "Point blank": seen.distance <= 1,
        "Medium range": seen.distance > 1 and ranges.short < yards <= ranges.medium,
        "Long range": seen.distance > 1 and yards > ranges.medium,
        "Partly concealed": seen.cover and _concealment(target) > _COVER_DICE,
        "Into melee": seen.distance > 1 and _is_engaged(table, target),
    }
    taken = {each.kind or each.key for each in named}
    found = (actor.book.manoeuvres.get(name) for name, true in holds.items() if true)
    return [each for each in found if each and (each.kind or each.key) not in taken]


def _concealment(target: DndFigure) -> int:
    """What it has without the ground's help. Only the better of the two counts."""
    effects = (each for each in target.effects if each.answers_to(Tag.CONCEALED))
    return sum(modifier.amount for each in effects for modifier in each.modifiers if modifier.attackers)


def _is_engaged(table: Table[DndFigure], target: DndFigure) -> bool:
    """A friend of the shooter's stands next to it."""
    beside = (each for each in table.fighters() if each.distance(target) == 1 and not each.hidden)
    return any(not (table.actor.opposes(each) or character.is_down(each)) for each in beside)
