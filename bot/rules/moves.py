"""A move is something that a character does, with its options. A table is where it is played.

Moves are plain data, so one class serves the slash command, a button, a macro and `/odds`.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from bot.dice.odds import Distribution
from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules.cards import Card
from bot.rules.figure import FigureT
from bot.rules.health import Harm, Healing, HealthRules, Landed
from bot.rules.sheet import SavedMove
from bot.rules.switches import HouseRules


@dataclass
class Odds:
    subject: str
    chances: dict[str, float]
    """By name, the headline first: `Success`, `Botch`."""
    lines: list[str] = field(default_factory=list)
    """The same arithmetic that the roll would show."""
    spread: Distribution | None = None
    spread_of: str = ""
    """What `spread` counts: `Successes`, `Damage`."""


class Move(BaseModel, Generic[FigureT]):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: ClassVar[str]
    """Unique in its game, and stored in macros and waiting questions. Every game has a `roll`."""
    text_option: ClassVar[str | None] = None
    """The option that bare text fills: a roll's pool, an attack's weapon."""

    @abstractmethod
    def play(self, table: "Table[FigureT]") -> Card: ...

    def odds(self, table: "Table[FigureT]") -> Odds:
        raise RefusalError("That has no odds to work out.")

    @property
    def belongs_on_own_turn(self) -> bool:
        """In a fight, doing it on another's turn is worth a note."""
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


class Offer(NamedTuple):
    """A move on a button."""

    label: str
    move: Move[Any]
    needs_target: bool = False
    gm_only: bool = False


@dataclass
class Question(Generic[FigureT]):
    """Buttons that wait for whoever plays `asked`. It plays the chosen move, with `other` as target."""

    asked: FigureT
    answers: Sequence[Offer]
    other: FigureT | None = None
    lapses: bool = False
    """It is an option, not a hold-up: nobody is pinged, and it goes when the next turn starts."""


@dataclass
class Table(Generic[FigureT]):
    health: HealthRules[FigureT]
    house: HouseRules
    roll_die: RollDie
    maybe_actor: FigureT | None = None
    maybe_target: FigureT | None = None
    by_gm: bool = False
    """The caller is a GM of the actor, or runs the fight that it is in."""
    round: int = 0
    """0 outside a fight, and before its first round."""
    actors_turn: bool = False
    contested: bool = False
    """The roll is opposed or extended, so how well it goes matters, not just whether."""
    fighters: Callable[[], Sequence[FigureT]] = tuple
    """Everyone in this channel's fight."""
    may_wound: Callable[[FigureT], bool] = lambda _: True
    others: Mapping[str, FigureT] = field(default_factory=dict)
    """What `Move.involves` asked for, less any sheet that no longer exists."""
    questions: list[Question[FigureT]] = field(default_factory=list)

    @property
    def actor(self) -> FigureT:
        if self.maybe_actor is None:
            raise RefusalError("That needs a character, and you have none here. Make one with /sheet new.")
        return self.maybe_actor

    @property
    def target(self) -> FigureT:
        if self.maybe_target is None:
            raise RefusalError("That needs a target. Name one in the target option.")
        return self.maybe_target

    def in_round(self, figure: FigureT) -> bool:
        """Whether its actions are counted. Otherwise each command is a turn of its own."""
        return figure.fighting and self.round > 0

    def ask(self, question: Question[FigureT]) -> None:
        self.questions.append(question)

    def deliver(self, figure: FigureT, change: Harm | Healing, giver: FigureT | None) -> Landed:
        """Land damage or healing, or have it wait for Apply if the caller has no say over `figure`."""
        if not self.may_wound(figure):
            self.ask(
                Question(figure, [Offer("Apply", Apply(change=change)), Offer("Decline", Apply())], giver)
            )
            return Landed("Waiting for Apply", [f"{figure}'s player or a GM must press Apply."])
        if isinstance(change, Harm):
            outcome, lines = self.health.wound(self, figure, change, giver)
        else:
            outcome, lines = self.health.heal(figure, change)
        return Landed(outcome, [*lines, self.health.status(figure)])


class Apply(Move[Any]):
    """The answer that lets waiting damage or healing land, in any game."""

    name: ClassVar[str] = "apply"

    change: Harm | Healing | None = None
    """None declines it."""

    def play(self, table: Table[Any]) -> Card:
        if self.change is None:
            return Card("Declined", f"Not applied to {table.actor}")
        outcome, lines = table.deliver(table.actor, self.change, table.maybe_target)
        return Card(outcome, f"Applied to {table.actor}", lines)
