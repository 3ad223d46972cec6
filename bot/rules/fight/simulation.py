"""Playing a whole fight by tactics, on copies of those in it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from random import Random
from typing import Any, NamedTuple, Self, cast

from bot.dice.source import RollDie
from bot.rules.creatures import Tactic
from bot.rules.facts import Fact
from bot.rules.fight import autoplay
from bot.rules.fight.autoplay import Step
from bot.rules.fight.combat import Combat
from bot.rules.fight.roster import Lineup
from bot.rules.fight.state import AnyCombatantState, CombatantState, FightState
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.sheet import Saved
from bot.rules.switches import HouseRules

MOST_ROUNDS = 50
_REBUILT = {"sheet", "turn", "book", "house", "fight_effects", "id", "hidden", "spot", "memo"}
"""A figure's other fields are copied as they are."""


class Fighter(NamedTuple):
    """One figure as text, from which a fresh copy is quickly made, in any process."""

    id: str
    name: str
    sheet: str
    combatant: str
    standing: Mapping[str, Any]

    @classmethod
    def of(cls, figure: AnyFigure, combatant: AnyCombatantState | None = None) -> Self:
        """Without `combatant`, it has yet to join."""
        combatant = combatant or CombatantState(sheet=figure.id, turn=type(figure.turn)(), spot=figure.spot)
        return cls(
            figure.id,
            figure.sheet.name,
            figure.sheet.model_dump_json(exclude_defaults=True),
            combatant.model_dump_json(include=set(CombatantState.model_fields), exclude_defaults=True),
            {each.name: getattr(figure, each.name) for each in fields(figure) if each.name not in _REBUILT},
        )


@dataclass(frozen=True)
class Setup:
    """How every fight of a forecast begins."""

    house: HouseRules
    party: Sequence[Fighter]
    """With its allies."""
    foes: Sequence[Fighter]
    state: str = "{}"
    tactics: Mapping[str, Tactic] = field(default_factory=dict)
    """For those who aren't to go by their own."""

    def stage(self, game: AnyGame, roll_die: RollDie, foes: int | None = None) -> Combat:
        """With everyone in sight and automatic. `foes` is how many there are to be, in the same mix."""
        state = FightState.model_validate_json(self.state)
        figures, combatants = [], []
        for key, fighter in self._cast(foes or len(self.foes)):
            combatant = _combatant_type(game.turn).model_validate_json(fighter.combatant)
            combatant.sheet, combatant.auto = key, True
            if key != fighter.id:
                combatant.spot = None
            sheet = game.sheet_type.model_validate_json(fighter.sheet)
            figures.append(Figure(sheet, combatant.turn, game.book, self.house, key, **fighter.standing))
            combatants.append(combatant)
        keys = [figure.id for figure in figures]
        state.order = [key for key in state.order if key in keys]
        state.current = [key for key in state.current if key in keys]
        combat = Combat(
            game, self.house, roll_die, state, Lineup(state, figures, combatants), {**self.tactics}
        )
        if joining := [key for key in keys if key not in state.order]:
            for key in joining:
                combat.enter([key], None)
            combat.sort()
        return combat

    def _cast(self, foes: int) -> Iterator[tuple[str, Fighter]]:
        yield from ((fighter.id, fighter) for fighter in self.party)
        for place, copies in Counter(each * len(self.foes) // foes for each in range(foes)).items():
            fighter = self.foes[place]
            yield from ((f"{fighter.id}+{copy}" if copy else fighter.id, fighter) for copy in range(copies))


@cache
def _combatant_type(turn: type[Saved]) -> type[AnyCombatantState]:
    return cast(type[AnyCombatantState], CombatantState.__class_getitem__(turn))


def seeded_die(seed: int) -> RollDie:
    fraction = Random(seed).random  # noqa: S311 (no real roll is made with it)
    return lambda sides: int(fraction() * sides) + 1


def fight_out(combat: Combat, party: Sequence[str]) -> Iterator[Step | list[Fact]]:
    """Each move, and the news of each turn's passing, until a side is down or `MOST_ROUNDS` have gone by."""
    last_round, is_down = combat.state.round + MOST_ROUNDS, combat.is_down
    foes = [key for key in combat.state.order if key not in party]
    while not (all(map(is_down, party)) or all(map(is_down, foes))) and combat.state.round <= last_round:
        # A turn that passes without news has felled nobody.
        while not (event := autoplay.step(combat) or combat.advance()):
            yield event
        yield event
