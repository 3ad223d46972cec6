"""An entry of a game's table of things, and what it takes to buy something."""

from typing import NamedTuple

from pydantic import Field

from bot.rules.powers.tables import Power
from bot.rules.sheet import Count


class Price(NamedTuple):
    """Either will do. With neither, it is for the GM to say."""

    money: int | None = None
    rating: int | None = None
    """Whoever has this much of the game's wealth trait pays nothing."""


class Thing(Power):
    """With steps, it is used up to take them. Named after a piece of gear, it only sets that gear's price."""

    price: Count | None = None
    wealth: int | None = Field(default=None, ge=0, le=10)
