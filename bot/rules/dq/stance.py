"""Evading, lying prone, and readying a weapon."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.common.gear import equip, find_item, stowed_weapons
from bot.rules.dq import actions, footwork
from bot.rules.dq.character import CLOSE_COMBAT, LAME, PRONE, STUNNED, USELESS_ARMS, DqFigure, is_low
from bot.rules.dq.facts import Draws, TookStance
from bot.rules.dq.state import Stance
from bot.rules.facts import Fact, Facts
from bot.rules.facts.shared import Readied
from bot.rules.modifiers import Effect
from bot.rules.movement import Range
from bot.rules.moves import Move, Table
from bot.rules.sheet import Item, Place

_UPRIGHT = ("standing", "evading", "kneeling")


def free_hand(figure: DqFigure) -> Place:
    """The hand that it takes up a weapon with."""
    return Place.OFF_HAND if figure.has(USELESS_ARMS[Place.MAIN_HAND]) else Place.MAIN_HAND


def draw(figure: DqFigure, item: Item) -> Fact:
    figure.turn.drawn.append(item.label)
    off = free_hand(figure) is Place.OFF_HAND and not item.two_handed
    put_away = equip(figure.sheet, item, "off" if off else None)
    return Readied(figure.who, item.label, [other.label for other in put_away])


def kept_down_by(figure: DqFigure) -> Effect | None:
    return figure.has(CLOSE_COMBAT) or figure.has(LAME)


class TakeStance(Move[DqFigure]):
    name: ClassVar[str] = "stance"

    stance: Stance | None = None
    stunned: bool | None = None

    @property
    def belongs_on_own_turn(self) -> bool:
        return self.stance in _UPRIGHT

    def range(self, table: Table[DqFigure]) -> Range | None:
        if self.stance == "evading":
            return footwork.paced(table, "evade")
        return footwork.paced(table, "pass") if self._is_a_pass(table.actor) else None

    def check(self, table: Table[DqFigure]) -> None:
        actor = table.actor
        if self.stunned is None and self.stance is None:
            raise RefusalError("Choose a stance: standing, evading, kneeling, prone or helpless.")
        if self.stunned is False and not table.by_gm:
            raise RefusalError("Only a GM can lift a stun without the roll. Use /dq roll unstun.")
        if self.stance in _UPRIGHT and (effect := kept_down_by(actor)):
            raise RefusalError(f"{actor} stays on the ground until {effect.name} ends.")
        if self.stance == "evading" or (self._is_a_pass(actor) and not table.by_gm):
            actions.require_able(actor, stunned=self.stunned)
            actions.require_pulse(table)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor = table.actor
        if self.stunned is not None:
            actor.state.stunned = self.stunned
            actions.stop_evading(actor)
        if self.stance == "evading":
            yield from actions.take_action(table, "evade")
        elif self._is_a_pass(actor):
            yield from actions.take_action(table, "pass")
        actor.state.stance = self.stance or actor.state.stance
        yield TookStance(actor.who, self.stance, self.stunned)
        if self.stance in ("standing", "kneeling"):
            yield from bearing.end(actor, lambda effect: effect.answers_to(PRONE))
        if self.stunned is False:
            yield from bearing.end(actor, lambda effect: effect.answers_to(STUNNED))

    def _is_a_pass(self, actor: DqFigure) -> bool:
        """Kneeling and rising take the pulse. Dropping flat doesn't."""
        return self.stance == "kneeling" or (self.stance == "standing" and is_low(actor))


class Ready(Move[DqFigure]):
    name: ClassVar[str] = "ready"
    belongs_on_own_turn: ClassVar[bool] = True

    weapon: str

    def range(self, table: Table[DqFigure]) -> Range:
        return footwork.paced(table, "ready")

    def check(self, table: Table[DqFigure]) -> None:
        actions.require_action(table)
        self._item(table.actor)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor = table.actor
        item, spent = self._item(actor), actions.spent_on(actor)
        yield Draws(actor.who, item.label)
        yield draw(actor, item)
        yield from actions.extra_action(table, spent)
        actions.finish_action(actor)

    def _item(self, actor: DqFigure) -> Item:
        return find_item(stowed_weapons(actor), self.weapon)
