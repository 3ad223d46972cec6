"""The Resources that gear needs, and the action that using a thing takes."""

from typing import ClassVar

from bot.rules.common.using import UseThing
from bot.rules.facts import Facts
from bot.rules.game import ThingRules
from bot.rules.movement import Range
from bot.rules.moves import Table
from bot.rules.sheet import Item
from bot.rules.sight import ALL_ROUND
from bot.rules.things import Price
from bot.rules.wod import actions
from bot.rules.wod.character import WodFigure
from bot.rules.wod.resisting import WodWorking


class UseWodThing(UseThing[WodFigure]):
    working: ClassVar = WodWorking

    @staticmethod
    def has_action(figure: WodFigure) -> bool:
        return actions.can_act(figure)

    def range(self, table: Table[WodFigure]) -> Range:
        return super().range(table) or Range(sides=ALL_ROUND)

    def require_action(self, table: Table[WodFigure]) -> None:
        actions.require_able(table.actor)
        actions.require_action(table)

    def take_action(self, table: Table[WodFigure]) -> Facts:
        return actions.take_action(table)


def _price(figure: WodFigure, item: Item) -> Price:
    entry = figure.book.weapons.get(item.base) or figure.book.armour.get(item.base)
    return Price(rating=entry.wealth if entry else None)


THING_RULES = ThingRules[WodFigure]("resources", _price, offers=UseWodThing.offers)
