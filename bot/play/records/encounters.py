"""Groups of foes that a GM has prepared."""

from collections.abc import Iterable
from typing import ClassVar

from pydantic import Field

from bot import limits
from bot.play.records.base import Record
from bot.rules.ground import Ground, Spot
from bot.rules.sheet import Name, Saved
from bot.store.records import Row
from bot.text import fold


class Foes(Saved):
    """Copies of a creature, of a sheet, or else of an average person."""

    creature: Name | None = None
    sheet: str | None = Field(default=None, max_length=limits.NAME)
    """By id, so that they follow the sheet as it changes."""
    name: Name | None = None
    count: int = Field(default=1, ge=1, le=limits.COMBATANTS)
    hidden: bool = False


class PreparedEncounter(Record):
    kind: ClassVar[str] = "encounter"

    owner: int
    name: Name
    game: str
    foes: list[Foes] = Field(default_factory=list)
    ground: Ground | None = None
    spots: dict[Name, Spot] = Field(default_factory=dict, max_length=limits.COMBATANTS)
    """Where its foes begin on that, by name."""

    @property
    def key(self) -> str:
        return f"{self.owner}:{fold(self.name)}"

    @property
    def size(self) -> int:
        return sum(each.count for each in self.foes)

    def concerns(self) -> Iterable[str | int | None]:
        return (self.owner,)

    def row(self) -> Row:
        return super().row()._replace(game=self.game, owner=self.owner, name=self.name)
