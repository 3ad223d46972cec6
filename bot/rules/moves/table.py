"""What a move is played on: the dice, the house rules, the actor and the targets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Generic, Protocol

from bot.dice.source import RollDie
from bot.errors import RefusalError
from bot.rules import aiming, bearing
from bot.rules.battlefield import Battlefield
from bot.rules.cards import Card
from bot.rules.facts import Fact, Facts
from bot.rules.facts.movement import CaughtNobody
from bot.rules.facts.shared import AnsweredApply, AwaitsApply, Worded
from bot.rules.figure import FigureT
from bot.rules.harm import Change, Harm, Healing, Landed, Lifting, amounts_in
from bot.rules.hexes import Hex
from bot.rules.modifiers import Effect
from bot.rules.moves.move import Move, Offer, Role
from bot.rules.sight import Sighting, sighting
from bot.rules.switches import HouseRules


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
    aim: Hex | None = None
    """Where an area was aimed, if that is what found the targets."""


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
    round_name: str = "Round"
    aim: Hex | None = None
    """The hex that the move is aimed at. Its targets are those who were found there, and may be none."""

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

    @property
    def recipients(self) -> list[FigureT]:
        """The targets. A move that is aimed at nobody and nowhere is for the actor."""
        return self.targets if self.targets or self.aim else [self.actor]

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
            return aiming.approach(self.battlefield, actor, self.targets, wanted, by_gm=self.by_gm)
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
        stood = actor.spot.hex if actor and actor.spot else None
        facts, played = self._begin(move)
        facts += [Worded(None, played)] if isinstance(played, Card) else played
        if actor and self.aim and not self.targets:
            facts.append(CaughtNobody(actor.who, self.aim))
        if self.battlefield and actor and actor.spot and actor.spot.hex != stood:
            facts += self.battlefield.rules.leave(actor, self.fighters())
        if actor and actor.spot and not self.in_round(actor):
            actor.spot.rest()
        return (
            [*facts, *bearing.end(actor, lambda e: any(e is each for each in used_up))]
            if actor and used_up
            else facts
        )

    def ask(self, question: Question[FigureT]) -> None:
        if not self.targets and any(each.move.role is Role.CAST for each in question.answers):
            # A cast at empty ground that goes on, as a ritual does, is still aimed there.
            question.aim = question.aim or self.aim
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
            yield AwaitsApply(figure.who, list(amounts_in(changes)), names, effects, lifted, self.round_name)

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
