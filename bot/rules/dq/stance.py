"""Evading, lying prone, and readying a weapon."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules import bearing
from bot.rules.common.attacks import take_up
from bot.rules.common.gear import find_item, stowed_weapons
from bot.rules.dq import actions
from bot.rules.dq.character import PRONE, STUNNED, DqFigure, Stance, is_prone
from bot.rules.dq.facts import Draws, TookStance
from bot.rules.facts import Fact, Facts
from bot.rules.moves import Move, Role, Table
from bot.rules.sheet import Item


def draw(figure: DqFigure, item: Item) -> Fact:
    figure.turn.drawn.append(item.label)
    return take_up(figure, item)


class TakeStance(Move[DqFigure]):
    name: ClassVar[str] = "stance"
    role: ClassVar[Role] = Role.OTHER

    stance: Stance | None = None
    stunned: bool | None = None

    def check(self, table: Table[DqFigure]) -> None:
        actor = table.actor
        if self.stunned is None and self.stance is None:
            raise RefusalError("Choose a stance: standing, evading, prone or helpless.")
        if self.stunned is False and not table.by_gm:
            raise RefusalError("Only a GM can lift a stun without the roll. Use /dq roll unstun.")
        if self.stance == "evading":
            actions.require_able(actor, stunned=self.stunned)
            actions.require_pulse(table)
        elif self.stance == "standing" and is_prone(actor) and not table.by_gm:
            actions.require_able(actor, stunned=self.stunned)

    def play(self, table: Table[DqFigure]) -> Facts:
        actor = table.actor
        if self.stunned is not None:
            actor.state.stunned = self.stunned
            actions.stop_evading(actor)
        if self.stance == "evading":
            yield from actions.take_action(table, "evade")
        actor.state.stance = self.stance or actor.state.stance
        yield TookStance(actor.who, self.stance, self.stunned)
        if self.stance == "standing":
            yield from bearing.end(actor, lambda effect: effect.answers_to(PRONE))
        if self.stunned is False:
            yield from bearing.end(actor, lambda effect: effect.answers_to(STUNNED))


class Ready(Move[DqFigure]):
    name: ClassVar[str] = "ready"
    role: ClassVar[Role] = Role.OTHER

    weapon: str

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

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
