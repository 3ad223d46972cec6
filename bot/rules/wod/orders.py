"""A standing answer to hits."""

from typing import ClassVar

from bot.rules.facts import Facts
from bot.rules.moves import Move, Table
from bot.rules.wod.character import WodFigure
from bot.rules.wod.facts import GaveOrders, Orders


class GiveOrders(Move[WodFigure]):
    name: ClassVar[str] = "orders"

    answer: Orders

    @property
    def is_private(self) -> bool:
        return True

    def play(self, table: Table[WodFigure]) -> Facts:
        table.actor.state.orders = self.answer
        yield GaveOrders(table.actor.who, self.answer)
