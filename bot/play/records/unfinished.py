"""What a person has begun and not yet finished. Neither undo nor history sees it."""

from functools import cache
from typing import Any, ClassVar, Generic, Self, cast

from pydantic import ConfigDict, Field

from bot.play.records.base import Record
from bot.play.records.waiting import KEPT_SECONDS
from bot.rules.game import AnyGame
from bot.rules.sheet import Saved, Sheet, StateT
from bot.store.records import Row

CONFIRM_SECONDS = 15 * 60
"""How long the question before an overwrite or a deletion stays open."""


class Draft(Record, Generic[StateT]):
    """A character part of the way through `/sheet build`. A person has one for each game."""

    kind: ClassVar[str] = "draft"
    journaled: ClassVar[bool] = False

    user: int
    version: int
    """Its controls carry this, so that those of an older page change nothing."""
    at: int
    sheet: Sheet[StateT]
    named: bool = False
    step: int = 0
    refused: list[str] = Field(default_factory=list)
    """What was typed into this step's form and turned down, kept for correcting."""
    refused_by: str = ""
    """Which form that was, where a step has several."""

    @property
    def key(self) -> str:
        return f"{self.user}:{self.sheet.game}"

    def row(self) -> Row:
        return super().row()._replace(game=self.sheet.game, owner=self.user, expires=self.at + KEPT_SECONDS)

    @classmethod
    def decode(cls, body: str, game: AnyGame | None) -> Self:
        return cast(Self, draft_type(game.state if game else Saved).model_validate_json(body))


AnyDraft = Draft[Any]


@cache
def draft_type(state: type[Saved]) -> type[AnyDraft]:
    return cast(type[AnyDraft], Draft.__class_getitem__(state))


class Upload(Saved):
    """A file, with the options that came with it."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    filename: str
    content: bytes
    name: str | None = None
    game: str | None = None
    npc: bool | None = None


class HeldUpload(Record):
    """A file that would overwrite something, kept until its sender says yes or no. Or a refused paste."""

    kind: ClassVar[str] = "upload"
    journaled: ClassVar[bool] = False

    user: int
    version: int
    at: int
    upload: Upload

    @property
    def key(self) -> str:
        return str(self.user)

    def row(self) -> Row:
        return super().row()._replace(owner=self.user, expires=self.at + CONFIRM_SECONDS)
