"""The armour chart's prices, and a potion's pulse."""

from typing import ClassVar

from bot.rules.common.using import UseThing
from bot.rules.dq import actions, footwork, gear
from bot.rules.dq.character import DqFigure, is_stunned
from bot.rules.dq.sorcery import Sorcery
from bot.rules.facts import Facts
from bot.rules.game import ThingRules
from bot.rules.movement import Range
from bot.rules.moves import Table
from bot.rules.sheet import Item
from bot.rules.things import Price


class UseDqThing(UseThing[DqFigure]):
    working: ClassVar = Sorcery

    @staticmethod
    def has_action(figure: DqFigure) -> bool:
        able = actions.can_act(figure) and not (is_stunned(figure) or actions.spent_on(figure))
        return able and footwork.allows(figure, "pass")

    def range(self, table: Table[DqFigure]) -> Range:
        return footwork.paced(table, "pass", super().range(table))

    def require_action(self, table: Table[DqFigure]) -> None:
        actions.require_action(table)

    def take_action(self, table: Table[DqFigure]) -> Facts:
        return actions.take_action(table, "use")


def _charted(item: Item, times: int) -> Price:
    """The chart prices armour alone."""
    cost = item.stats.get("cost")
    return Price(times * cost) if isinstance(cost, int) and cost else Price()


def _price(figure: DqFigure, item: Item) -> Price:
    return _charted(item, 1 + figure.book.improvement.cost if gear.is_improved(item) else 1)


def _improve(figure: DqFigure, item: Item) -> Price:
    gear.improve(figure, item)
    return _charted(item, figure.book.improvement.cost)


THING_RULES = ThingRules[DqFigure](
    price=_price, improve=_improve, passed_on=gear.lose_improvement, offers=UseDqThing.offers
)
