"""Rolls that gather on one card: called, opposed and extended."""

from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.play.records.base import Record
from bot.play.records.waiting import KEPT_SECONDS
from bot.rules.cards import Result
from bot.rules.sheet import Saved, SavedMove
from bot.store.records import Row


class ContestRoll(Saved):
    by: str
    """The sheet's id, or the person's if they rolled without one."""
    name: str
    outcome: str
    lines: list[str]
    result: Result


class Contest(Record):
    """It is journaled, so that undoing an attempt also gives back whatever the attempt spent."""

    kind: ClassVar[str] = "contest"

    id: str
    version: int
    at: int
    opener: int
    form: Literal["call", "opposed", "extended"]
    game: str | None
    move: SavedMove
    """What the button rolls."""
    subject: str
    comment: str = ""
    secret: bool = False
    """Only a GM sees the results, until one reveals them."""
    roller: str | None = None
    """The one sheet that the button rolls for, if there is one."""
    awaited: dict[str, str] = Field(default_factory=dict)
    """The names of those who have yet to roll, by sheet."""
    total: int = 0
    most_rolls: int
    attempts: list[ContestRoll] = Field(default_factory=list)

    @property
    def key(self) -> str:
        return self.id

    @property
    def progress(self) -> int:
        return sum(attempt.result.progress for attempt in self.attempts)

    @property
    def botched(self) -> bool:
        return any(attempt.result.botch for attempt in self.attempts)

    @property
    def settled(self) -> bool:
        decided = self.form == "extended" and (self.botched or self.progress >= self.total)
        return decided or len(self.attempts) >= self.most_rolls

    def row(self) -> Row:
        return super().row()._replace(owner=self.opener, expires=self.at + KEPT_SECONDS)

    def restored(self, replacing: Self | None, version: int) -> None:
        self.version = version
