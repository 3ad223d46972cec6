"""Attacking with a weapon or bare hands, with any manoeuvres."""

from collections.abc import Iterator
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
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Attacks, Reached, Summed
from bot.rules.moves import Move, Odds, Role, Table, Targeting
from bot.rules.sheet import Item


class Attack(Move[DndFigure]):
    name: ClassVar[str] = "attack"
    role: ClassVar[Role] = Role.ATTACK
    text_option: ClassVar[str | None] = "weapon"
    carried_over: ClassVar[tuple[str, ...]] = ("specialty", "manoeuvre")

    weapon: str | None = None
    willpower: Spending | None = None
    specialty: str | None = None
    all_out: bool = False
    surprise: bool = False
    thrown: bool = False
    modifier: Extra = 0
    manoeuvre: str | None = None
    """One name, or several with commas."""

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def targeting(self, actor: DndFigure) -> Targeting:
        named = map(actor.book.manoeuvres.match, (self.manoeuvre or "").split(","))
        counts = (manoeuvres.worked_out(each.targets, actor, None) for each in named if each)
        return Targeting(hostile=True, most=max([1, *counts]))

    def check(self, table: Table[DndFigure]) -> None:
        actor, _ = table.actor, table.target
        actions.require_action(actor)
        for strike in self._foreseen(table):
            strike.attempt.check()

    def play(self, table: Table[DndFigure]) -> Facts:
        actor, swing = table.actor, self.swing(table.actor, table.target)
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
        for strike in self._strikes(table, swing):
            target = strike.target or table.target
            yield from strike.attempt.pay()
            facts = list(strike.land(table, target))
            yield from [Reached(target.who, facts)] if several else facts
        actor.turn.all_out |= self.all_out
        actor.turn.reckless |= any(each.reckless for each in swing.used)
        yield from loading.shoot(table, swing.weapon)

    def odds(self, table: Table[DndFigure]) -> Odds:
        """With several strikes, the chances to hit and botch are the first one's, and the damage is all."""
        strikes = self._foreseen(table)
        first, target = strikes[0], table.maybe_target
        dealt = sum((each.damage_odds(table) for each in strikes), Distribution.certain(0))
        facts = [*self._opening(table, self.swing(table.actor, target)), *first.attempt.workings()]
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

    def _foreseen(self, table: Table[DndFigure]) -> list[Strike]:
        """On copies, since a drawn weapon may put a shield away, and each strike wears Defense down."""
        swing = self.swing(table.actor, table.maybe_target)
        simple = swing.strikes == 1 and not (table.further_targets or _stowed(swing))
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
        if simple:
            return [swing.at(table, table.maybe_target, self.specialty, self.willpower, self.modifier)]
        return list(self._strikes(table, swing))

    def _strikes(self, table: Table[DndFigure], swing: Swing) -> Iterator[Strike]:
        """Each is worked out when it is asked for, against the Defense that the last has left."""
        targets = _targets(table)
        for number in range(max(swing.strikes, len(targets))):
            target = targets[number % len(targets)]
            swing.struck = number
            strike = swing.at(
                table, target, self.specialty, None if number else self.willpower, self.modifier
            )
            if target and not swing.in_grip:
                target.turn.attacks_met += 1
                if swing.meets_defense(target):
                    target.state.defending = target.state.dodging = False
            yield strike

    def _opening(self, table: Table[DndFigure], swing: Swing) -> list[Fact]:
        who, target = table.actor.who, None if table.further_targets else table.maybe_target
        turned = any(each.weapon == "theirs" for each in swing.used)
        opening = Attacks(
            who, target.who if target else None, "their weapon" if turned else swing.weapon.label
        )
        trained = [each.name for each in swing.used if each.needs or each.innate]
        plain = [each.name for each in swing.used if each.name not in trained]
        return [opening, *([Manoeuvred(who, plain, trained)] if swing.used else [])]


def _targets(table: Table[DndFigure]) -> list[DndFigure | None]:
    """Odds can be asked with none."""
    return [table.maybe_target, *table.further_targets]


def _stowed(swing: Swing) -> Item | None:
    item = swing.weapon.item
    return item if item and not (item.place or swing.weapon.stats.natural) else None
