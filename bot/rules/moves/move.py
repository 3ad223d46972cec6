"""Moves are plain data, so one class serves the slash command, a button, a macro and `/odds`."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from bot.dice.odds import Distribution
from bot.errors import RefusalError
from bot.rules.cards import Card
from bot.rules.facts import Fact, Facts
from bot.rules.figure import FigureT
from bot.rules.movement import Range
from bot.rules.sheet import SavedMove

if TYPE_CHECKING:
    from bot.rules.moves.table import Table


class Role(StrEnum):
    """What shared code needs to know of a move. All but `OTHER` can be typed ahead, saved and given odds."""

    ROLL = auto()
    ATTACK = auto()
    CAST = auto()
    OTHER = auto()


class Targeting(NamedTuple):
    hostile: bool
    """It is meant for foes, so menus list them first."""
    most: int = 1
    """With 0 it takes none, and no button asks for one."""


@dataclass
class Odds:
    facts: Sequence[Fact]
    """Who would do what, and the same arithmetic that the roll would show."""
    chances: dict[str, float]
    """By name, the headline first: `Success`, `Botch`."""
    spread: Distribution | None = None
    spread_of: str = ""
    """What `spread` counts: `Successes`, `Damage`."""


class Move(BaseModel, Generic[FigureT]):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: ClassVar[str]
    """Unique in its game, and stored in macros and waiting questions."""
    role: ClassVar[Role] = Role.OTHER
    """Every game has a `ROLL`. Left unsaid, it is the role that the move is named after, if any."""
    text_option: ClassVar[str | None] = None
    """The option that bare text fills: a roll's pool, an attack's weapon."""
    names_freely: ClassVar[bool] = False
    """Any text will do for that option, so text alone is no sign that this move is meant."""
    carried_over: ClassVar[tuple[str, ...]] = ()
    """The options, beside the text, that hold when it is repeated. The rest were for that one time."""

    def __init_subclass__(cls, **kwargs: Any) -> None:  # noqa: ANN401
        super().__init_subclass__(**kwargs)
        if "name" in vars(cls) and "role" not in vars(cls):
            cls.role = next((role for role in Role if role == cls.name), Role.OTHER)

    def check(self, table: "Table[FigureT]") -> None:
        """Raise whatever `RefusalError` there is to raise, and change nothing.

        For a move that doesn't say, this plays it on copies.
        """
        played = self.play(table.rehearsal())
        if not isinstance(played, Card):
            list(played)

    @abstractmethod
    def play(self, table: "Table[FigureT]") -> Facts | Card:
        """Once it has passed its check: roll, edit the figures, and yield what happened."""

    def begin(self, table: "Table[FigureT]") -> Facts | Card:
        """Check it, and play it."""
        self.check(table)
        return self.play(table)

    def odds(self, table: "Table[FigureT]") -> Odds:
        raise RefusalError("That has no odds to work out.")

    def targeting(self, actor: FigureT) -> Targeting:
        return Targeting(hostile=self.role in (Role.ATTACK, Role.CAST))

    def range(self, table: "Table[FigureT]") -> Range | None:
        """Asked only on a map, before its check. None where distance doesn't matter, as for an answer."""
        return None

    def repeated(self) -> Self | None:
        """What one tap does to repeat it at the same targets."""
        if self.role not in (Role.ATTACK, Role.CAST):
            return None
        return self.model_validate(self.model_dump(include={self.text_option or "", *self.carried_over}))

    def repeated_by(self, actor: FigureT) -> Self | None:
        """For a game in which that depends on who made it."""
        return self.repeated()

    @property
    def belongs_on_own_turn(self) -> bool:
        """In a fight, doing it on another's turn is worth a note. A class attribute will do."""
        return False

    @property
    def is_private(self) -> bool:
        """What it finds out is for its player alone."""
        return False

    @property
    def is_default_answer(self) -> bool:
        """It is what happens when its question goes unanswered. Where no answer says so, that is the last."""
        return False

    def involves(self, table: "Table[FigureT]") -> Iterable[str]:
        """The ids of any further sheets that it needs in `table.others`."""
        return ()

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls.model_validate({cls.text_option: text} if cls.text_option and text else {})

    @classmethod
    def texts(cls, figure: FigureT) -> Iterable[str]:
        """What autocomplete offers this character for the text option: a cast's spells."""
        return ()

    def saved(self) -> SavedMove:
        return SavedMove(name=self.name, options=self.model_dump(mode="json", exclude_defaults=True))


class PlannedMove(Move[FigureT], Generic[FigureT]):
    """One whose check works out what its play needs, and hands that on."""

    @abstractmethod
    def begin(self, table: "Table[FigureT]") -> Facts:
        """Refuse at once, or else return a generator: nothing may change until that is read."""

    def check(self, table: "Table[FigureT]") -> None:
        self.begin(table)

    def play(self, table: "Table[FigureT]") -> Facts:
        return self.begin(table)


class Offer(NamedTuple):
    """A move on a button."""

    label: str
    move: Move[Any]
    needs_target: bool = False
    gm_only: bool = False
    formerly: Move[Any] | None = None
    """The move that an earlier release put on this button, so that one it posted still works."""
