"""What the players of one channel share between fights. Neither is read with an ordinary action."""

from collections.abc import Iterable
from typing import ClassVar

from pydantic import Field, NonNegativeInt

from bot import limits
from bot.play.records.base import Record


class Note(Record):
    """An entry in a campaign's log."""

    kind: ClassVar[str] = "note"

    id: str
    campaign: int
    author: int
    text: str = Field(min_length=1, max_length=limits.NOTE)
    secret: bool = False
    at: int

    @property
    def key(self) -> str:
        return self.key_for(self.campaign, self.id)

    @staticmethod
    def key_for(campaign: int, note: str) -> str:
        return f"{campaign}:{note}"

    @staticmethod
    def bounds(campaign: int) -> tuple[str, str]:
        """The keys of a campaign's notes lie between these, in the order of writing."""
        return f"{campaign}:", f"{campaign};"

    def concerns(self) -> Iterable[str | int | None]:
        return (self.author,)


class PartyPurse(Record):
    kind: ClassVar[str] = "purse"

    campaign: int
    game: str
    money: NonNegativeInt = 0

    @property
    def key(self) -> str:
        return self.key_for(self.campaign, self.game)

    @staticmethod
    def key_for(campaign: int, game: str) -> str:
        return f"{campaign}:{game}"
