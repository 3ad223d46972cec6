"""How one attack roll becomes damage, and whatever else its manoeuvres do."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.dice.distribution import Distribution
from bot.rules.dnd import character, track
from bot.rules.dnd.attempt import Attempt
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.facts import Dealt, StillPinned
from bot.rules.dnd.health import protection
from bot.rules.dnd.powers import Manoeuvre
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Facts
from bot.rules.facts.shared import Hit, Missed
from bot.rules.health import Harm
from bot.rules.moves import Table
from bot.rules.terms import Term, total


@dataclass
class Strike:
    attempt: Attempt
    actor: DndFigure
    target: DndFigure | None
    harm: Harm
    """All but its amount."""
    bonus: list[Term]
    manoeuvres: Sequence[Manoeuvre]
    to_beat: int
    """It hits with more successes than this."""

    def land(self, table: Table[DndFigure], target: DndFigure) -> Facts:
        who = self.actor.who
        rolled = yield from self.attempt.roll(table.roll_die)
        if rolled.successes <= self.to_beat:
            yield from [StillPinned(who, self.to_beat)] if self.to_beat else ()
            yield Missed(who, rolled.botch)
            return
        yield Hit(who)
        if self._wounds(rolled.successes):
            damage = [Term("successes", rolled.successes), *self.bonus]
            if self.bonus or not table.may_wound(target):
                yield Dealt(who, "damage", damage)
            harm = self.harm.model_copy(update={"amount": max(0, total(damage))})
            yield from table.land(target, harm, self.actor)
        if self.manoeuvres:
            yield from self._working(rolled.successes).on(table, self.actor, target)

    @property
    def chance_to_hit(self) -> float:
        return self.attempt.odds().successes.at_least(self.to_beat + 1)

    def damage_odds(self, table: Table[DndFigure]) -> Distribution:
        target, nothing = self.target, Distribution.certain(0)
        stopped = protection(table, target, self.harm, self.actor).odds() if target else nothing
        immune = target is not None and table.health.is_immune(target, self.harm)

        def dealt(successes: int) -> Distribution:
            if successes <= self.to_beat:
                return nothing
            amount = max(0, successes + total(self.bonus)) * (self._wounds(successes) and not immune)
            usual = stopped.map(lambda less: max(0, amount - less)) if amount else nothing
            return usual + self._working(successes).damage_odds(table, self.actor, target)

        return self.attempt.odds().successes.then(dealt)

    def _wounds(self, successes: int) -> bool:
        formulas = (manoeuvre.wounds for manoeuvre in self.manoeuvres)
        return all(
            DndWorking.worked_out(each, self.actor, self.target, successes=successes) > 0 for each in formulas
        )

    def _working(self, successes: int) -> DndWorking:
        steps = tuple(step for manoeuvre in self.manoeuvres for step in manoeuvre.steps)
        # Each manoeuvre's steps are already checked, and together they may pass the limit on one.
        return DndWorking.model_construct(steps=steps, values={"successes": successes})


def chance_to_drop(target: DndFigure, dealt: Distribution, type_: str) -> float:
    boxes = character.health(target)
    return dealt.chance(
        lambda amount: track.fells(track.with_damage(target.state, boxes, amount, type_), boxes)
    )
