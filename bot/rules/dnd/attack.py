"""Attacking with a weapon or bare hands, with any manoeuvres."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from bot.dice.distribution import Distribution
from bot.errors import RefusalError
from bot.rules.common.attacks import require_target, take_up
from bot.rules.common.willpower import pay_willpower, require_willpower
from bot.rules.dnd import actions, character, loading, manoeuvres
from bot.rules.dnd.attempt import Extra, Spending
from bot.rules.dnd.benefits import Feature
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.facts import DrewInHaste, Manoeuvred
from bot.rules.dnd.strike import Strike, chance_to_drop
from bot.rules.dnd.swing import Swing, weapon_for
from bot.rules.dnd.working import DndWorking
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Attacks, Reached, Summed
from bot.rules.movement import Range
from bot.rules.moves import Odds, PlannedMove, Role, Table, Targeting
from bot.rules.sheet import Item


class Attack(PlannedMove[DndFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"
    carried_over: ClassVar[tuple[str, ...]] = ("specialty", "manoeuvre")
    belongs_on_own_turn: ClassVar[bool] = True

    weapon: str | None = None
    willpower: Spending | None = None
    specialty: str | None = None
    all_out: bool = False
    surprise: bool = False
    thrown: bool = False
    modifier: Extra = 0
    manoeuvre: str | None = None
    """One name, or several with commas."""

    def targeting(self, actor: DndFigure) -> Targeting:
        named = map(actor.book.manoeuvres.match, (self.manoeuvre or "").split(","))
        counts = (DndWorking.worked_out(each.targets, actor) for each in named if each)
        return Targeting(hostile=True, most=max([1, *counts]))

    def range(self, table: Table[DndFigure]) -> Range | None:
        return self.swing(table.actor, table.maybe_target).range

    def begin(self, table: Table[DndFigure]) -> Facts:
        actor, target = table.actor, table.target
        actions.require_action(actor)
        swing = self.swing(actor, target)
        foreseen = self._foreseen(table, swing)
        for strike in foreseen:
            strike.attempt.check()
        # A manoeuvre's formulas can read what the attack changes before it strikes.
        holds_good = _is_simple(table, swing) and not swing.used
        return self._make(table, swing, foreseen if holds_good else self._strikes(table, swing))

    def _make(self, table: Table[DndFigure], swing: Swing, strikes: Iterable[Strike]) -> Facts:
        actor = table.actor
        yield from self._opening(table, swing)
        if stowed := _stowed(swing):
            yield take_up(actor, stowed)
            if table.in_round(actor) and not (
                swing.in_grip or character.granted_by(actor, Feature.QUICK_DRAW)
            ):
                yield DrewInHaste(actor.who)
        if any(each.costs_willpower for each in swing.used):
            yield pay_willpower(actor)
        yield from actions.take_action(actor)
        several = swing.strikes > 1 or bool(table.further_targets)
        for strike in strikes:
            target = strike.target or table.target
            swing.toward(table, target).wear_down(target)
            yield from strike.attempt.pay()
            facts = list(strike.land(table, target))
            yield from [Reached(target.who, facts)] if several else facts
        actor.turn.all_out |= self.all_out
        actor.turn.reckless |= any(each.reckless for each in swing.used)
        yield from loading.shoot(table, swing.weapon)

    def odds(self, table: Table[DndFigure]) -> Odds:
        """With several strikes, the chances to hit and botch are the first one's, and the damage is all."""
        swing, target = self.swing(table.actor, table.maybe_target), table.maybe_target
        first, *_ = strikes = self._foreseen(table, swing)
        dealt = sum((each.damage_odds(table) for each in strikes), Distribution.certain(0))
        facts = [*self._opening(table, swing), *first.attempt.workings()]
        if first.bonus:
            facts.append(Summed(table.actor.who, "extra damage", first.bonus))
        chances = {"Hit": first.chance_to_hit}
        if target:
            chances["Drop"] = chance_to_drop(target, dealt, first.harm.type)
        return Odds(facts, chances | {"Botch": first.attempt.odds().botch}, dealt, "Damage")

    def swing(self, actor: DndFigure, target: DndFigure | None) -> Swing:
        used = manoeuvres.chosen(actor, self.manoeuvre)
        weapon = weapon_for(actor, target, self.weapon, used)
        return Swing(actor, weapon, used, self.all_out, self.surprise, self.thrown)

    def _foreseen(self, table: Table[DndFigure], swing: Swing) -> list[Strike]:
        """On copies, since a drawn weapon may put a shield away, and each strike wears Defense down."""
        simple = _is_simple(table, swing)
        if not simple:
            table = table.rehearsal()
            swing = self.swing(table.actor, table.maybe_target)
        actor = table.actor
        for target in _targets(table):
            require_target(actor, target, character.is_dead)
            swing.check(target)
        if any(each.costs_willpower for each in swing.used):
            require_willpower(actor)
            if self.willpower:
                raise RefusalError(
                    "That manoeuvre takes this turn's point of Willpower. Leave out willpower."
                )
        if stowed := _stowed(swing):
            take_up(actor, stowed)
        strikes = []
        for strike in self._strikes(table, swing):
            strikes.append(strike)
            if strike.target and not simple:
                swing.toward(table, strike.target).wear_down(strike.target)
        return strikes

    def _strikes(self, table: Table[DndFigure], swing: Swing) -> Iterator[Strike]:
        """Each is worked out when it is asked for, against the Defense that the last has left."""
        targets = _targets(table)
        for number in range(max(swing.strikes, len(targets))):
            target = targets[number % len(targets)]
            swing.struck = number
            willpower = None if number else self.willpower
            yield swing.toward(table, target).at(table, target, self.specialty, willpower, self.modifier)

    def _opening(self, table: Table[DndFigure], swing: Swing) -> list[Fact]:
        who, target = table.actor.who, None if table.further_targets else table.maybe_target
        turned = any(each.weapon == "theirs" for each in swing.used)
        opening = Attacks(
            who, target.who if target else None, "their weapon" if turned else swing.weapon.label
        )
        used = swing.used if who.hidden else swing.toward(table, target).used
        trained = [each.name for each in used if each.needs or each.innate]
        plain = [each.name for each in used if each.name not in trained]
        return [opening, *([Manoeuvred(who, plain, trained)] if used else [])]


def _is_simple(table: Table[DndFigure], swing: Swing) -> bool:
    return swing.strikes == 1 and not (table.further_targets or _stowed(swing))


def _targets(table: Table[DndFigure]) -> list[DndFigure | None]:
    """Odds can be asked with none."""
    return [table.maybe_target, *table.further_targets]


def _stowed(swing: Swing) -> Item | None:
    item = swing.weapon.item
    return item if item and not (item.place or swing.weapon.stats.natural) else None
