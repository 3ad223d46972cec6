"""Sheets, and what is kept beside them."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, Generic, Self, cast

from pydantic import Field

from bot import limits
from bot.play.records.base import Record
from bot.rules.game import AnyGame
from bot.rules.sheet import Number, Saved, Sheet, StateT
from bot.store.records import Row
from bot.text import fold


class Character(Record, Generic[StateT]):
    """A sheet with its standing on this server, none of which travels in an export."""

    kind: ClassVar[str] = "sheet"

    id: str
    owner: int
    sheet: Sheet[StateT]
    npc: bool = False
    approved: bool = False
    parties: list[int] = Field(default_factory=list)
    fight: int | None = None
    """The channel of the fight that it is in."""
    hidden: bool = False
    temporary: bool = False
    """It was made for that fight, and goes when it leaves."""
    approved_in: int | None = None
    """The channel whose GM last approved it."""
    given_by: int | None = None
    """Who gave it to its owner, until the owner accepts it. 0 if the giver's data has been erased."""
    log: str = ""
    """Which XP log is its own. Replacing the sheet from a file begins another."""
    side: str = ""
    """In its fight, if that isn't its usual one."""
    master: str = ""
    """The sheet whose companion it is. The two have one owner."""
    portrait: str | None = None
    """The id of a stored picture."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def game(self) -> str:
        return self.sheet.game

    @property
    def holder(self) -> int:
        """Whose quota it counts against."""
        return self.owner if self.given_by is None else self.given_by

    def concerns(self) -> Iterable[str | int | None]:
        return self.id, self.owner, self.given_by

    def row(self) -> Row:
        return Row(
            self.kind,
            self.key,
            self.body(),
            game=self.game,
            owner=self.owner,
            channel=self.fight,
            name=self.name,
            search=None if self.temporary else fold(self.name),
            public=not self.npc,
            giver=self.given_by,
        )

    @classmethod
    def decode(cls, body: str, game: AnyGame | None) -> Self:
        return cast(Self, character_type(game.state if game else Saved).model_validate_json(body))


AnyCharacter = Character[Any]


@cache
def character_type(state: type[Saved]) -> type[AnyCharacter]:
    return cast(type[AnyCharacter], Character.__class_getitem__(state))


class LedgerLine(Saved):
    at: int
    amount: Number
    reason: str = Field(max_length=limits.COMMENT)


class Ledger(Record):
    """One part of a sheet's XP log. It is never pruned, and never rewritten: each action adds a part."""

    kind: ClassVar[str] = "ledger"

    sheet: str
    log: str = ""
    part: int = 0
    lines: list[LedgerLine] = Field(default_factory=list)

    @property
    def key(self) -> str:
        whole = f"{self.sheet}~{self.log}" if self.log else self.sheet
        return f"{whole}:{self.part:010d}" if self.part else whole

    @property
    def later_parts(self) -> tuple[str, str]:
        """For a log's first part: the bounds of the others' keys."""
        return f"{self.key}:", f"{self.key};"

    @staticmethod
    def sheet_of(key: str) -> str:
        return key.partition(":")[0].partition("~")[0]

    @staticmethod
    def part_of(key: str) -> int:
        return int(key.partition(":")[2] or 0)

    def concerns(self) -> Iterable[str | int | None]:
        return (self.sheet,)


class Choice(Record):
    """Whom a person plays in one channel."""

    kind: ClassVar[str] = "choice"

    user: int
    campaign: int
    sheets: list[str] = Field(default_factory=list)
    """One for each game, the latest choice first."""

    @property
    def key(self) -> str:
        return self.key_for(self.user, self.campaign)

    @staticmethod
    def key_for(user: int, campaign: int) -> str:
        return f"{user}:{campaign}"

    def row(self) -> Row:
        return super().row()._replace(owner=self.user)
