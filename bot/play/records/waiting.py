"""What waits behind a button."""

from typing import ClassVar, Self

from pydantic import Field

from bot.play.records.base import Record
from bot.rules.cards import Card
from bot.rules.hexes import Hex
from bot.rules.sheet import Saved, SavedMove
from bot.store.records import Row

KEPT_SECONDS = 90 * 24 * 60 * 60


class Answer(Saved):
    label: str
    move: SavedMove
    gm_only: bool = False


class Prompt(Record):
    """A question to whoever plays a sheet: dodge or take it, apply, rage."""

    kind: ClassVar[str] = "prompt"

    id: str
    version: int
    at: int
    game: str
    asked: str
    other: str | None = None
    answers: list[Answer]
    fight: int | None = None
    """The channel of the fight that it belongs to, and ends with."""
    lapses: bool = False
    private: bool = False
    """It follows a private action on the asker's own NPC, so the channel doesn't hear of it."""
    origin: int | None = None
    """The request of the action that began the exchange."""
    shares_card: bool = False
    """Its buttons are on that action's card."""
    ends_turn: int | None = None
    """The version of the turn that can pass by itself once this is answered."""
    further: list[str] = Field(default_factory=list)
    aim: Hex | None = None
    """Where an area was aimed, if that is what found the targets."""

    @property
    def key(self) -> str:
        return self.id

    def row(self) -> Row:
        expires = None if self.fight else self.at + KEPT_SECONDS
        return super().row()._replace(game=self.game, channel=self.fight, expires=expires)

    def restored(self, replacing: Self | None, version: int) -> None:
        self.version = version


class UnlandedHit(Saved):
    asked: str
    other: str | None
    move: SavedMove
    stand_in: str | None = None
    """An NPC attacker's record as it stood, since it may go with the fight."""


class Unlanded(Record):
    """What was still waiting for an answer when a fight ended."""

    kind: ClassVar[str] = "unlanded"

    id: str
    at: int
    by: int
    """Who ended the fight."""
    hits: list[UnlandedHit]

    @property
    def key(self) -> str:
        return self.id

    def row(self) -> Row:
        return super().row()._replace(expires=self.at + KEPT_SECONDS)


class SealedCard(Record):
    """A result that only a GM can open."""

    kind: ClassVar[str] = "sealed"
    journaled: ClassVar[bool] = False

    id: str
    at: int
    roller: int
    card: Card

    @property
    def key(self) -> str:
        return self.id

    def row(self) -> Row:
        return super().row()._replace(owner=self.roller, expires=self.at + KEPT_SECONDS)
