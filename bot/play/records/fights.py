"""A fight, those in it, and the message that shows it."""

from functools import cache
from typing import Any, ClassVar, Generic, Self, cast

from pydantic import Field

from bot.play.records.base import Record
from bot.rules.fight.state import CombatantState, FightState
from bot.rules.figure import TurnT
from bot.rules.game import AnyGame
from bot.rules.sheet import Saved, SavedMove
from bot.store.records import Row


class Fight(Record, FightState):
    kind: ClassVar[str] = "fight"

    id: str
    channel: int
    game: str
    runner: int
    """Who started it."""
    version: int
    """Of the turn under way. Buttons carry it, so that a late click does nothing."""
    campaign: int | None = None
    """The channel that it is in, or for a thread its parent. The first release didn't keep this."""

    @property
    def key(self) -> str:
        return str(self.channel)

    def row(self) -> Row:
        return super().row()._replace(game=self.game, channel=self.channel)

    def restored(self, replacing: Self | None, version: int) -> None:
        same_turn = replacing is not None and replacing.turn == self.turn
        self.version = replacing.version if replacing and same_turn else version

    @property
    def turn(self) -> tuple[int, int, list[str]]:
        return self.round, self.turn_pass, self.current


class Aim(Saved):
    """An attack or a cast that one tap can repeat."""

    move: SavedMove
    target: str = ""
    further: list[str] = Field(default_factory=list)

    @property
    def targets(self) -> list[str]:
        return [self.target, *self.further] if self.target else []


class Combatant(Record, CombatantState[TurnT], Generic[TurnT]):
    kind: ClassVar[str] = "combatant"

    channel: int
    game: str
    aim: Aim | None = None
    presses: int = 0
    """How many moves it has made by button. With the latest of them, this tells a double click."""
    pressed: str = ""

    @property
    def key(self) -> str:
        return self.sheet

    def row(self) -> Row:
        return Row(self.kind, self.key, self.body(), game=self.game, channel=self.channel)

    @classmethod
    def decode(cls, body: str, game: AnyGame | None) -> Self:
        return cast(Self, combatant_type(game.turn if game else Saved).model_validate_json(body))


AnyCombatant = Combatant[Any]


@cache
def combatant_type(turn: type[Saved]) -> type[AnyCombatant]:
    return cast(type[AnyCombatant], Combatant.__class_getitem__(turn))


class Obstacle(Saved):
    """How things stood when Discord refused the tracker. Until that changes, asking again is useless."""

    round: int
    permissions: int


class Tracker(Record):
    kind: ClassVar[str] = "tracker"
    journaled: ClassVar[bool] = False

    channel: int
    fight: str
    message: int | None = None
    obstacle: Obstacle | None = None
    may_attach: bool = True
    """False once the table has been told that the map's picture needs Attach Files."""

    @property
    def key(self) -> str:
        return str(self.channel)

    def row(self) -> Row:
        return super().row()._replace(channel=self.channel)
