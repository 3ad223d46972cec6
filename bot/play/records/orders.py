"""A purchase, which may have to wait for a GM."""

from collections.abc import Iterable
from typing import ClassVar

from bot.play.records.base import Record
from bot.play.records.waiting import KEPT_SECONDS
from bot.store.records import Row


class Order(Record):
    """It is stored only while it waits. A sheet has one at a time."""

    kind: ClassVar[str] = "order"

    buyer: str
    version: int
    at: int
    ware: str
    count: int = 1
    price: int | None = None
    """For each, if one was named."""
    improving: bool = False

    @property
    def key(self) -> str:
        return self.buyer

    def concerns(self) -> Iterable[str | int | None]:
        return (self.buyer,)

    def row(self) -> Row:
        return super().row()._replace(expires=self.at + KEPT_SECONDS)
