"""What fallen foes carried. It outlasts them and their fight, and isn't read with an ordinary action."""

from collections.abc import Iterable
from typing import ClassVar

from pydantic import Field

from bot.play.records.base import Record
from bot.play.records.waiting import KEPT_SECONDS
from bot.rules.facts import Who
from bot.rules.sheet import Item
from bot.store.records import Row


class Leavings(Record):
    """Goods that one fight left."""

    channel: int
    fight: str
    game: str
    at: int
    fallen: list[Who] = Field(default_factory=list)
    gear: list[Item] = Field(default_factory=list)
    things: dict[str, int] = Field(default_factory=dict)
    money: int = 0

    @property
    def key(self) -> str:
        return self.key_for(self.channel, self.fight)

    @staticmethod
    def key_for(channel: int, fight: str) -> str:
        return f"{channel}:{fight}:"

    @staticmethod
    def bounds(channel: int, fight: str = "") -> tuple[str, str]:
        """The keys of a channel's, or of one of its fights', lie between these, the oldest fight first."""
        return f"{channel}:{fight}", f"{channel}:{fight}~"

    def row(self) -> Row:
        return super().row()._replace(expires=self.at + KEPT_SECONDS)


class Spoils(Leavings):
    """One foe's belongings, still secret."""

    kind: ClassVar[str] = "spoils"

    id: str
    owner: int
    """Who ran that foe."""
    sheet: str | None = None
    """A foe whose sheet outlasts the fight keeps its belongings there, until the GM gives leave."""

    @property
    def key(self) -> str:
        return super().key + self.id

    def concerns(self) -> Iterable[str | int | None]:
        return self.owner, self.sheet

    def row(self) -> Row:
        return super().row()._replace(owner=self.owner)


class Pile(Leavings):
    """What a fight's players may take from."""

    kind: ClassVar[str] = "pile"

    vetted: bool = True
    """All of it was released by a GM, not by a player who ran the fight."""
