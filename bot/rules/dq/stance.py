"""Evading, lying prone, and readying a weapon."""

from typing import ClassVar

from bot.errors import RefusalError
from bot.rules.cards import Card
from bot.rules.dq import pulse
from bot.rules.dq.character import Character, Stance
from bot.rules.gear import equip, find_item
from bot.rules.moves import Move, Table
from bot.rules.sheet import Item
from bot.text import listed


def stowed_weapons(figure: Character) -> list[Item]:
    return [item for item in figure.sheet.gear if item.kind == "weapon" and item.place is None]


def draw(figure: Character, item: Item) -> str:
    displaced = equip(figure.sheet, item)
    figure.turn.drawn.append(item.label)
    instead = f", putting away {listed(other.label for other in displaced)}" if displaced else ""
    return f"Readies {item.label}{instead}."


class TakeStance(Move[Character]):
    name: ClassVar[str] = "stance"

    stance: Stance | None = None
    stunned: bool | None = None

    def play(self, table: Table[Character]) -> Card:
        actor, changes, lines = table.actor, [], []
        if self.stunned is not None:
            if not (self.stunned or table.by_gm):
                raise RefusalError("Only a GM can lift a stun without the roll. Use /dq roll unstun.")
            actor.state.stunned = self.stunned
            pulse.stop_evading(actor)
            changes.append("stunned" if self.stunned else "not stunned")
        if self.stance:
            lines = self._take(table, self.stance)
            changes.append(self.stance)
        if not changes:
            raise RefusalError("Choose a stance: standing, evading, prone or helpless.")
        return Card(listed(changes).capitalize(), str(actor), lines)

    @staticmethod
    def _take(table: Table[Character], stance: Stance) -> list[str]:
        actor, lines = table.actor, []
        if stance == "evading":
            lines = [*pulse.spend(table, "evading"), "Harder to hit until their next action."]
        elif stance == "standing" and actor.state.stance == "prone" and not table.by_gm:
            pulse.require_able(actor)
        actor.state.stance = stance
        return lines


class Ready(Move[Character]):
    name: ClassVar[str] = "ready"

    weapon: str

    @property
    def belongs_on_own_turn(self) -> bool:
        return True

    def play(self, table: Table[Character]) -> Card:
        actor = table.actor
        pulse.require_able(actor)
        item = find_item(stowed_weapons(actor), self.weapon)
        notes = pulse.further_action(table, pulse.spent_on(actor))
        pulse.stop_evading(actor)
        return Card(f"{item.label} ready", str(actor), [draw(actor, item), *notes])
