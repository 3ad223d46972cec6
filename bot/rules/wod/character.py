"""What play changes on a character, and the values that follow from its sheet."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from bot.rules.common.gear import checked_stats
from bot.rules.common.track import Wounds
from bot.rules.figure import Figure
from bot.rules.modifiers import INITIATIVE, SOAK
from bot.rules.sheet import Place, Saved, Sheet
from bot.rules.terms import Term, nonzero
from bot.rules.wod.book import KIND, SOAKS_AGGRAVATED, ArmourStats, Book

MOST_QUINTESSENCE = 20
MOST_PARADOX = 100


_NO_ARMOUR = ArmourStats(rating=0)


class State(Wounds):
    willpower: int = Field(default=0, ge=0, le=10)
    quintessence: int = Field(default=0, ge=0, le=MOST_QUINTESSENCE)
    paradox: int = Field(default=0, ge=0, le=MOST_PARADOX)
    dead: bool = False


class Turn(Saved):
    actions: int = 1
    used: int = 0
    spent_willpower: bool = False
    acted_in: int | None = None
    """The last pass in which it took an action on its own turn. A dodge doesn't count."""

    @property
    def left(self) -> int:
        return self.actions - self.used

    @property
    def is_split(self) -> bool:
        return self.actions > 1

    @property
    def can_split(self) -> bool:
        return not (self.used or self.is_split)

    @property
    def penalty(self) -> list[Term]:
        """On the next action: the number of actions, and one more for each already used."""
        return [Term("split", -self.actions - self.used)] if self.is_split and self.left else []


WodFigure = Figure[State, Turn, Book]


def is_mage(figure: WodFigure) -> bool:
    return figure.sheet.details.get(KIND) == "mage"


def before_experience(sheet: Sheet[Any], trait: str) -> int:
    """The rating that play began with, the GM's free dots included."""
    return max(0, sheet.traits.get(trait, 0) - sheet.bought.get(trait, 0))


def with_points_held(figure: WodFigure) -> WodFigure:
    """A view for rolling, in which each pool of points is rated at what it holds now."""
    held = {trait.key: getattr(figure.state, trait.key) for trait in figure.book.traits_of("points")}
    return replace(figure, sheet=figure.sheet.model_copy(update={"traits": figure.sheet.traits | held}))


def levels_left(figure: WodFigure) -> int:
    return len(figure.book.levels) - figure.state.marked


def is_dead(figure: WodFigure) -> bool:
    return figure.state.dead


def is_down(figure: WodFigure) -> bool:
    return levels_left(figure) <= 0


def wound_penalty(figure: WodFigure) -> list[Term]:
    marked = figure.state.marked
    return nonzero(figure.term("wounds", -figure.book.levels[marked - 1].penalty)) if marked else []


def worn_armour(figure: WodFigure) -> ArmourStats:
    worn = figure.sheet.held(Place.BODY)
    return checked_stats(ArmourStats, worn.stats) if worn and worn.kind == "armour" else _NO_ARMOUR


def armour_penalty(figure: WodFigure) -> list[Term]:
    """On pools that use Dexterity."""
    return nonzero(figure.term("armour", -worn_armour(figure).penalty))


def soak(figure: WodFigure, damage_type: str) -> list[Term]:
    if damage_type == "bashing" or SOAKS_AGGRAVATED in figure.sheet.details:
        body = figure.trait("stamina")
    elif damage_type == "lethal":
        body = figure.term("half Stamina", figure.rating("stamina") // 2)
    else:
        return []
    armour = figure.term("armour", worn_armour(figure).rating)
    return [body, *nonzero(armour), *figure.modifiers(SOAK)]


def initiative(figure: WodFigure) -> list[Term]:
    return [figure.trait("dexterity"), figure.trait("wits"), *figure.modifiers(INITIATIVE)]
