"""The entries of a game's tables of powers. A game adds its own fields by subclassing them."""

from typing import Annotated

from pydantic import Field

from bot import limits
from bot.rules.modifiers import Modifier
from bot.rules.names import Named
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Afflict, Bearing, Bonuses, Damage, Resist, Steps
from bot.rules.sight import Shape

About = Annotated[str, Field(max_length=limits.COMMENT)]
Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=limits.MODIFIERS)]
"""For any entry that a sheet can hold: a merit, a weapon, a race."""


class Condition(Named, Bearing):
    about: About = ""
    each_round: Steps = ()
    """Taken on the bearer as each round opens, with the values of the power that applied it."""


class Power(Named):
    about: About = ""
    targets: Formula = Formula(1)
    """The most that it can reach."""
    range: Formula | None = None
    """On a map, in its game's feet or yards. 0 is a touch."""
    area: Formula | None = None
    """Its radius or length, likewise. On a map it reaches all who are in that, however many."""
    shape: Shape = "burst"
    steps: Steps = ()

    @property
    def hostile(self) -> bool:
        return any(isinstance(step, Damage | Resist) and step.on == "target" for step in self.steps)

    @property
    def deals_damage(self) -> bool:
        return any(isinstance(step, Damage) and step.on == "target" for step in self.steps)

    @property
    def effects(self) -> list[Afflict]:
        return [step for step in self.steps if isinstance(step, Afflict)]


class Manoeuvre(Power):
    """A way to attack, or a circumstance of one. Its steps are taken on a hit."""

    modifiers: Bonuses = ()
    """On this attack alone."""
