"""`/wod use`: a form, a Discipline, a Gift, blood or Rage."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from bot import limits
from bot.errors import RefusalError
from bot.rules.common.attacks import cannot_act, require_target
from bot.rules.facts import Facts, Yielding
from bot.rules.facts.shared import Counted, OutOfTurn, Reached, Spent
from bot.rules.movement import Range
from bot.rules.moves import Move, Table, Targeting
from bot.rules.names import Catalog
from bot.rules.wod.actions import require_able, require_action, take_action
from bot.rules.wod.attempt import reflex
from bot.rules.wod.blow import Blow
from bot.rules.wod.book import GIFT
from bot.rules.wod.character import WodFigure, is_dead, kind_of
from bot.rules.wod.dodge import threaten
from bot.rules.wod.facts import Uses
from bot.rules.wod.pools import resources
from bot.rules.wod.powers import STRENGTH, TIMES, Knack
from bot.rules.wod.ranges import power_range
from bot.rules.wod.resisting import WodWorking
from bot.text import checked, counted, fold


def knacks(figure: WodFigure, wanted: Collection[str] = ()) -> Iterator[Knack]:
    """Those that it has, whether or not it can use them now."""
    kind, creature = kind_of(figure).key, figure.book.creature_of(figure.sheet)
    gifts = {fold(entry.name) for entry in figure.sheet.entries_of(GIFT)}
    for knack in figure.book.powers.among(wanted):
        if knack.learnt:
            has_it = bool(gifts) and fold(knack.name) in gifts
        else:
            has_it = kind in knack.kinds and (knack.trait is None or figure.rating(knack.trait) > 0)
        if has_it or (creature and knack.key in creature.powers):
            yield knack


def cannot_pay(figure: WodFigure, knack: Knack) -> str | None:
    """Why not, if it can't."""
    pools, turn = {each.field: each for each in resources(figure)}, figure.turn
    for key, cost in knack.costs.items():
        held, listed = pools[key].held(figure.state) if key in pools else 0, figure.book.pools.get(key)
        if held < cost:
            return f"{knack.name} takes {cost} {key.title()}, and {figure} has {held}."
        if listed and turn.spent.get(key, 0) + cost > (most := listed.most_in_a_round(figure.sheet)):
            return f"{figure} can spend {most} {listed.name} a round, and no more."
    return None


def used_up(figure: WodFigure, knack: Knack) -> str | None:
    if knack.per_round is None:
        return None
    most = WodWorking.worked_out(knack.per_round, figure)
    if figure.turn.uses.get(knack.key, 0) < most:
        return None
    return f"{figure} can use {knack.name} {counted(most, 'time')} a round, and no more."


def working_for(figure: WodFigure, knack: Knack, strength: int = 1) -> WodWorking:
    earlier = figure.has(knack.name)
    times = (earlier.values.get(TIMES, 0) if earlier else 0) + 1
    return WodWorking(steps=knack.steps, values={STRENGTH: strength, TIMES: times})


class Use(Move[WodFigure]):
    name: ClassVar[str] = "use"
    text_option: ClassVar[str | None] = "power"

    power: str = ""
    acts: bool = False
    """A turn's menu says so of one that will take an action. Typed, a power may come at any moment."""

    @classmethod
    def texts(cls, figure: WodFigure) -> list[str]:
        return [knack.name for knack in knacks(figure)]

    @property
    def belongs_on_own_turn(self) -> bool:
        return self.acts

    def targeting(self, actor: WodFigure) -> Targeting:
        knack = actor.book.powers.exactly(self.power)
        if knack is None:
            return Targeting(hostile=True)
        return Targeting(knack.hostile, WodWorking.of(knack).most_targets(knack, actor) * knack.takes_target)

    def range(self, table: Table[WodFigure]) -> Range | None:
        knack = self._knack(table.actor)
        return power_range(table, WodWorking.of(knack), knack) if knack.takes_target else None

    def check(self, table: Table[WodFigure]) -> None:
        actor, knack = table.actor, self._knack(table.actor)
        if is_dead(actor):
            raise cannot_act(actor, "dead", "")
        if not knack.while_down:
            require_able(actor)
        if knack.in_fight and not table.in_round(actor):
            raise RefusalError(f"{knack.name} is for a fight, once its first round has begun.")
        if knack.hostile:
            require_target(actor, table.maybe_target if table.aim else table.target, is_dead)
        elif table.maybe_target and not knack.aimed:
            raise RefusalError(f"{knack.name} takes no target. Leave it out.")
        working_for(actor, knack).require(knack, actor, table.maybe_target)
        if reason := used_up(actor, knack) or (_pays(table, knack) and cannot_pay(actor, knack)):
            raise RefusalError(reason)
        if _takes_an_action(table, knack):
            require_action(table)

    def play(self, table: Table[WodFigure]) -> Facts:
        actor, knack, target = table.actor, self._knack(table.actor), table.maybe_target
        acts, pays = _takes_an_action(table, knack), _pays(table, knack)
        yield Uses(actor.who, knack.name, target.who if target and not table.further_targets else None)
        strength = yield from _roll(table, knack)
        yield from _pay(table, knack) if pays else ()
        yield from take_action(table) if acts else ()
        # Only now is it known that a typed one takes an action.
        if acts and not (self.acts or table.actors_turn or actor.hidden) and table.in_round(actor):
            yield OutOfTurn(actor.who)
        if knack.per_round and table.in_round(actor):
            actor.turn.uses[knack.key] = actor.turn.uses.get(knack.key, 0) + 1
        if not strength:
            return
        working = working_for(actor, knack, strength)
        blow = Blow(successes=strength, needed=1, damage=[], type="lethal", harmless=True, working=working)
        for each in table.recipients:
            dodged = knack.dodged and each is not actor
            facts = list(threaten(table, actor, each, blow) if dodged else working.on(table, actor, each))
            yield from [Reached(each.who, facts)] if table.further_targets else facts

    def _knack(self, actor: WodFigure) -> Knack:
        typed, own = checked(self.power, "A power", limits.NAME), Catalog[Knack](tuple(knacks(actor)))
        if found := own.match(typed):
            return found
        if listed := actor.book.powers.exactly(typed):
            raise RefusalError(f"{actor} doesn't have {listed.name}. See /help {listed.key}.")
        return own.find(typed, "power on this sheet", "See /help kinds.")


def _pays(table: Table[WodFigure], knack: Knack) -> bool:
    return not knack.or_action or (table.in_round(table.actor) and not cannot_pay(table.actor, knack))


def _takes_an_action(table: Table[WodFigure], knack: Knack) -> bool:
    return knack.action or not _pays(table, knack)


def _roll(table: Table[WodFigure], knack: Knack) -> Yielding[int]:
    """Its strength: the successes, or 1 if it needs no roll."""
    if not knack.roll:
        return 1
    attempt = reflex(table.actor, knack.roll, "pool", table.actor.turn.penalty if knack.action else ())
    successes = yield from attempt.successes(table)
    if not successes:
        yield Counted(table.actor.who, 0, 1, botch=False)
    return successes


def _pay(table: Table[WodFigure], knack: Knack) -> Facts:
    actor = table.actor
    for pool in resources(actor):
        if cost := knack.costs.get(pool.field):
            pool.hold(actor.state, pool.held(actor.state) - cost)
            if table.in_round(actor):
                actor.turn.spent[pool.field] = actor.turn.spent.get(pool.field, 0) + cost
            yield Spent(actor.who, pool.name, cost, pool.held(actor.state))
