"""What days of downtime leave for the GM."""

from collections.abc import Iterable
from typing import ClassVar

from bot.play.records.base import Record
from bot.play.records.waiting import KEPT_SECONDS
from bot.store.records import Row


class UnpaidDays(Record):
    """Days whose XP is on offer. Awarding it deletes this, so it is awarded once."""

    kind: ClassVar[str] = "unpaid"

    id: str
    at: int
    days: int
    sheets: list[str]

    @property
    def key(self) -> str:
        return self.id

    def concerns(self) -> Iterable[str | int | None]:
        return self.sheets

    def row(self) -> Row:
        return super().row()._replace(expires=self.at + KEPT_SECONDS)
