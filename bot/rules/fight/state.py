"""All that a fight remembers, apart from the sheets."""

from typing import Any, Generic

from pydantic import Field

from bot.rules.figure import AnyFigure, TurnT
from bot.rules.game import DECLARATION_PASS
from bot.rules.ground import Ground, Spot
from bot.rules.modifiers import Effect
from bot.rules.sheet import Changing


class FightState(Changing):
    order: list[str] = Field(default_factory=list)
    round: int = 0
    turn_pass: int = 0
    current: list[str] = Field(default_factory=list)
    """Whose turn it is: one combatant, or several that share it."""
    been: list[str] = Field(default_factory=list)
    """Who has had a turn in this pass, including any who have since left."""
    auto: bool = False
    """NPCs play their own turns, unless their own `auto` says otherwise."""
    ground: Ground | None = None

    @property
    def declaring(self) -> bool:
        return self.round > 0 and self.turn_pass == DECLARATION_PASS


class CombatantState(Changing, Generic[TurnT]):
    sheet: str
    turn: TurnT
    initiative: int = 0
    edge: int = 0
    """Initiative without the die, which breaks ties."""
    roll_off: list[int] = Field(default_factory=list)
    """The dice that broke a tie in both."""
    last: bool = False
    fixed: bool = False
    group: str | None = None
    """Combatants of one group roll once and act together."""
    effects: list[Effect] = Field(default_factory=list)
    """Only in a fight that the first release began."""
    declared: str = ""
    acted_unseen: bool = False
    """It acted this round while hidden, so being revealed earns it no second turn."""
    auto: bool | None = None
    foe: str = ""
    """Whom it last went for."""
    hurt_by: str = ""
    done: list[str] = Field(default_factory=list)
    """The moves that its tactic has made in its latest turn."""
    finished: bool = False
    """Its tactic will make no more in that turn."""
    used_up: list[str] = Field(default_factory=list)
    """The powers that its tactic uses once in a fight, and has."""
    spot: Spot | None = None


AnyCombatantState = CombatantState[Any]


def seat(figure: AnyFigure, combatant: AnyCombatantState, fight: FightState) -> AnyFigure:
    """Bring a figure up to date with its place in the fight."""
    figure.turn, figure.fight_effects = combatant.turn, combatant.effects
    figure.fighting, figure.turn_pass = True, fight.turn_pass
    figure.spot = combatant.spot if fight.ground else None
    return figure
