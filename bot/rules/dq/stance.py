"""Evading, lying prone, and readying a weapon."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.cards import Card
from bot.rules.common.attacks import ready
from bot.rules.common.gear import find_item, stowed_weapons
from bot.rules.dq import actions
from bot.rules.dq.character import DqFigure, Stance
from bot.rules.moves import Move, Table
from bot.rules.sheet import Item
from bot.text import listed


def draw(figure: DqFigure, item: Item) -> str:
    figure.turn.drawn.append(item.label)
    return ready(figure, item)


class TakeStance(Move[DqFigure]):
    name: ClassVar[str] = "stance"

    stance: Stance | None = None
    stunned: bool | None = None

    def play(self, table: Table[DqFigure]) -> Card:
        actor, changes, lines = table.actor, [], []
        if self.stunned is not None:
            if not (self.stunned or table.by_gm):
                raise RefusalError("Only a GM can lift a stun without the roll. Use /dq roll unstun.")
            actor.state.stunned = self.stunned
            actions.stop_evading(actor)
            changes.append("stunned" if self.stunned else "not stunned")
        if self.stance:
            lines = self._take(table, self.stance)
            changes.append(self.stance)
        if not changes:
            raise RefusalError("Choose a stance: standing, evading, prone or helpless.")
        return Card(listed(changes).capitalize(), str(actor), lines)

    @staticmethod
    def _take(table: Table[DqFigure], stance: Stance) -> list[str]:
        actor, lines = table.actor, []
        if stance == "evading":
            lines = [*actions.take_action(table, "evading"), "Harder to hit until their next action."]
        elif stance == "standing" and actor.state.stance == "prone" and not table.by_gm:
            actions.require_able(actor)
        actor.state.stance = stance
        return lines


class Ready(Move[DqFigure]):
    name: ClassVar[str] = "ready"

    weapon: str

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def play(self, table: Table[DqFigure]) -> Card:
        actor = table.actor
        actions.require_able(actor)
        item = find_item(stowed_weapons(actor), self.weapon)
        notes = actions.further_action(table, actions.spent_on(actor))
        actions.stop_evading(actor)
        return Card(
            actor.private(f"{item.label} ready", "Weapon ready"), str(actor), [draw(actor, item), *notes]
        )
