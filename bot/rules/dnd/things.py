"""The Treasure that gear needs, and a potion's action."""

from typing import ClassVar

from bot.rules.common.using import UseThing
from bot.rules.dnd import actions
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Facts
from bot.rules.game import ThingRules
from bot.rules.moves import Table
from bot.rules.sheet import Item
from bot.rules.things import Price


class UseDndThing(UseThing[DndFigure]):
    working: ClassVar = DndWorking

    @staticmethod
    def has_action(figure: DndFigure) -> bool:
        turn = figure.turn
        return actions.is_alert(figure) and not (
            turn.acted or turn.dodging or turn.calmed or figure.state.raging
        )

    def require_action(self, table: Table[DndFigure]) -> None:
        actions.require_action(table.actor)
        actions.require_calm(table.actor, "use that")

    def take_action(self, table: Table[DndFigure]) -> Facts:
        return actions.take_action(table.actor)


def _price(_: DndFigure, item: Item) -> Price:
    """A weapon needs no Treasure. An enchantment has no listed price."""
    treasure = item.stats.get("treasure", 0)
    return (
        Price(rating=treasure) if isinstance(treasure, int) and not item.stats.get("enchanted") else Price()
    )


THING_RULES = ThingRules[DndFigure]("treasure", _price, offers=UseDndThing.offers)
