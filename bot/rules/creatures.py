"""An entry of a game's bestiary. A game adds its own fields by subclassing it."""

from typing import Annotated, Literal

from pydantic import Field

from bot import limits
from bot.rules.names import Data, Named
from bot.rules.powers.steps import Afflict
from bot.rules.powers.tables import About
from bot.rules.sheet import Name

CREATURE = "creature"
"""The category of the entry by which a sheet remembers what it was made from."""


class Tactic(Data):
    """How a figure fights when nobody is choosing for it."""

    target: Literal["nearest", "weakest", "revenge"] = "nearest"
    """Without a map, the nearest is the one that it is fighting. Revenge is on whoever hurt it last."""
    uses: Annotated[tuple[Name, ...], Field(max_length=limits.MODIFIERS)] = ()
    """Its weapons and powers by name, the best first. Failing those, it makes its plain attack."""
    defends: Literal["always", "when hurt", "never"] = "when hurt"


class Equipment(Data):
    """As `/gear add` takes it. Teeth and hides are gear with stats."""

    item: Name
    stats: str | None = Field(default=None, max_length=limits.COMMENT)


class Creature(Named):
    about: About = ""
    traits: str = Field(default="", max_length=limits.TRAITS_TEXT)
    """As `/sheet new` takes them. The rest are an average person's."""
    gear: Annotated[tuple[Equipment, ...], Field(max_length=limits.MODIFIERS)] = ()
    """The first for each place is the one in use."""
    effects: Annotated[tuple[Afflict, ...], Field(max_length=limits.MODIFIERS)] = ()
    """What it always bears: regeneration, wards, weaknesses."""
    tactic: Tactic = Tactic()
    companion: bool = False
    """A player may take it as a familiar or a beast."""
