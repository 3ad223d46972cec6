"""A move is something that a character does, with its options. A table is where it is played.

Moves are plain data, so one class serves the slash command, a button, a macro and `/odds`.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self

from pydantic import BaseModel, ConfigDict

from bot.dice.odds import Distribution
from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.battlefield import Battlefield
from bot.rules.cards import Card
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import AnsweredApply, AwaitsApply, Worded
from bot.rules.figure import FigureT
from bot.rules.harm import Change, Harm, Healing, Landed, Lifting, amounts_in
from bot.rules.modifiers import Effect
from bot.rules.movement import Range
from bot.rules.sheet import SavedMove
from bot.rules.sight import Sighting, sighting
from bot.rules.switches import HouseRules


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
    model_config = ConfigDict(frozen=True, extra="forbid")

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
        """In a fight, doing it on another's turn is worth a note."""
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


@dataclass
class Question(Generic[FigureT]):
    """Buttons that wait for whoever plays `asked`. It plays the chosen move, with `other` as target."""

    asked: FigureT
    answers: Sequence[Offer]
    other: FigureT | None = None
    lapses: bool = False
    """It is an option, not a hold-up: nobody is pinged, and it goes when the next turn starts."""
    further: Sequence[FigureT] = ()
    """More targets for the answer, after `other`."""


class Wounding(Protocol[FigureT]):
    """As much of a game's `HealthRules` as a table needs."""

    @property
    def damage_types(self) -> tuple[str, ...]: ...

    def is_immune(self, figure: FigureT, harm: Harm) -> bool: ...

    def land(
        self, table: "Table[FigureT]", figure: FigureT, changes: Sequence[Change], giver: FigureT | None
    ) -> Facts: ...

    def standing(self, figure: FigureT) -> Fact: ...


@dataclass
class Table(Generic[FigureT]):
    health: Wounding[FigureT]
    house: HouseRules
    roll_die: RollDie
    maybe_actor: FigureT | None = None
    maybe_target: FigureT | None = None
    further_targets: Sequence[FigureT] = ()
    """After the first, for a move whose `targeting` takes several."""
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
    turn_has_come: Callable[[FigureT], bool] = lambda _: True
    """Whether this round has no whole turn left for that figure."""
    others: Mapping[str, FigureT] = field(default_factory=dict)
    """What `Move.involves` asked for, less any sheet that no longer exists."""
    questions: list[Question[FigureT]] = field(default_factory=list)
    battlefield: Battlefield[FigureT] | None = None
    """If the fight has a map."""

    @property
    def actor(self) -> FigureT:
        if self.maybe_actor is None:
            raise RefusalError(
                "That needs a character. Make one with /sheet new, or name an NPC as the character."
            )
        return self.maybe_actor

    @property
    def target(self) -> FigureT:
        if self.maybe_target is None:
            raise RefusalError("That needs a target. Name one in the target option.")
        return self.maybe_target

    @property
    def targets(self) -> list[FigureT]:
        return [self.maybe_target, *self.further_targets] if self.maybe_target else []

    def in_round(self, figure: FigureT) -> bool:
        """Whether its actions are counted. Otherwise each command is a turn of its own."""
        return figure.fighting and self.round > 0

    def sighting(self, attacker: FigureT, target: FigureT) -> Sighting | None:
        """If both are on the map. A hidden figure's place is nobody's business, so it has none."""
        if self.battlefield and attacker.spot and target.spot and not target.hidden:
            return sighting(self.battlefield.ground, attacker.spot, target.spot)
        return None

    def approach(self, move: Move[FigureT]) -> list[Fact]:
        """Bring the actor into the move's range, if it is on a map."""
        actor = self.maybe_actor
        if self.battlefield and actor and actor.spot and (wanted := move.range(self)):
            return self.battlefield.approach(actor, self.targets, wanted, by_gm=self.by_gm)
        return []

    def check(self, move: Move[FigureT]) -> None:
        """Refuse what `play` would, and change nothing."""
        table = self.rehearsal() if self.battlefield else self
        table.approach(move)
        move.check(table)

    def _begin(self, move: Move[FigureT]) -> tuple[list[Fact], Facts | Card]:
        spot = self.maybe_actor.spot if self.maybe_actor else None
        stood = dict(vars(spot)) if spot else {}
        try:
            return self.approach(move), move.begin(self)
        except RefusalError:
            if spot:
                vars(spot).update(stood)
            raise

    def play(self, move: Move[FigureT]) -> list[Fact]:
        """The one way in: a move that is refused has changed nothing."""
        actor = self.maybe_actor
        used_up = [effect for effect in actor.effects if move.role in effect.ends_on] if actor else []
        facts, played = self._begin(move)
        facts += [Worded(None, played)] if isinstance(played, Card) else played
        if actor and actor.spot and not self.in_round(actor):
            actor.spot.rest()
        return (
            [*facts, *bearing.end(actor, lambda e: any(e is each for each in used_up))]
            if actor and used_up
            else facts
        )

    def ask(self, question: Question[FigureT]) -> None:
        self.questions.append(question)

    def land(self, figure: FigureT, change: Change, giver: FigureT | None) -> Facts:
        return self.land_all(figure, [change], giver)

    def land_all(self, figure: FigureT, changes: Sequence[Change], giver: FigureT | None) -> Facts:
        """At once, or by Apply if the caller has no say over `figure`."""
        if self.may_wound(figure):
            yield from self.health.land(self, figure, changes, giver)
        elif changes:
            apply = Apply(change=changes[0], further=tuple(changes[1:]))
            self.ask(Question(figure, [Offer("Apply", apply), Offer("Decline", Apply())], giver))
            effects = [change for change in changes if isinstance(change, Effect)]
            lifted = [change.lifted for change in changes if isinstance(change, Lifting)]
            names = [effect.name for effect in effects]
            yield AwaitsApply(figure.who, list(amounts_in(changes)), names, effects, lifted)

    def deliver(self, figure: FigureT, change: Harm | Healing, giver: FigureT | None) -> Landed:
        """`land`, for a game that words its own moves."""
        from bot.words.telling import tell  # noqa: PLC0415 (nothing else here needs words)

        card = tell(list(self.land(figure, change, giver)))
        return Landed(card.title, card.lines)

    def rehearsal(self) -> "Table[FigureT]":
        """The same table with copies at it, and dice that all show 1: those never explode."""
        copy = cache(lambda figure: figure and figure.copy())

        def fighters() -> list[FigureT]:
            return list(map(copy, self.fighters()))

        return replace(
            self,
            battlefield=self.battlefield and replace(self.battlefield, fighters=fighters),
            roll_die=lambda _: 1,
            maybe_actor=copy(self.maybe_actor),
            maybe_target=copy(self.maybe_target),
            further_targets=list(map(copy, self.further_targets)),
            fighters=fighters,
            others={key: copy(each) for key, each in self.others.items()},
            questions=[],
        )


class Apply(Move[Any]):
    """The answer that lets waiting damage, healing or effects land, in any game."""

    name: ClassVar[str] = "apply"

    change: Change | None = None
    """None declines it."""
    further: tuple[Change, ...] = ()

    @property
    def is_default_answer(self) -> bool:
        return self.change is not None

    def check(self, table: Table[Any]) -> None:
        pass

    def play(self, table: Table[Any]) -> Facts:
        yield AnsweredApply(table.actor.who, applied=self.change is not None)
        if self.change is not None:
            yield from table.land_all(table.actor, [self.change, *self.further], table.maybe_target)
