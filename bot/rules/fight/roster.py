"""Where a fight finds those in it."""

from collections.abc import Iterable
from typing import Protocol

from bot.rules.fight.state import AnyCombatantState, FightState, seat
from bot.rules.figure import AnyFigure


class Roster(Protocol):
    """Live play decodes each record only when it is asked for."""

    def combatant(self, key: str) -> AnyCombatantState: ...

    def figure(self, key: str) -> AnyFigure:
        """Seated in the fight as it is now."""


class Lineup:
    """A roster held in memory."""

    def __init__(
        self, fight: FightState, figures: Iterable[AnyFigure], combatants: Iterable[AnyCombatantState]
    ) -> None:
        self._fight = fight
        self._figures = {figure.id: figure for figure in figures}
        self._combatants = {combatant.sheet: combatant for combatant in combatants}

    def combatant(self, key: str) -> AnyCombatantState:
        return self._combatants[key]

    def figure(self, key: str) -> AnyFigure:
        return seat(self._figures[key], self._combatants[key], self._fight)
