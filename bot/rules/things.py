"""A game's money, an entry of its table of things, and what it takes to buy something."""

import re
from typing import NamedTuple

from pydantic import Field

from bot.rules.names import Named
from bot.rules.powers.tables import Power
from bot.rules.sheet import Count
from bot.text import fold, plain

_AMOUNT = re.compile(
    r"(?P<sign>[+-]?)(?P<symbol>\$?)(?P<digits>\d{1,9}|\d{1,3}(,\d{3}){1,2})(?P<unit>[a-z$]*)\.?"
)
_ANY_MONEY = ("money", "cash", "coins")


class Currency(Named):
    def read(self, typed: str) -> tuple[str, int] | None:
        """The sign and the number of `+50`, `50 gold` or `$1,200`. None for any other currency."""
        found = _AMOUNT.fullmatch("".join(plain(typed).lower().split()))
        if found and all(
            any(each.startswith(found[part]) for each in self._names) for part in ("symbol", "unit")
        ):
            return found["sign"], int(found["digits"].replace(",", ""))
        return None

    def is_meant_by(self, typed: str) -> bool:
        """It is one of its names, with or without a number."""
        return fold(typed).strip("+0123456789,") in self._names

    @property
    def _names(self) -> list[str]:
        return [fold(name) for name in (self.name, *self.aliases, *_ANY_MONEY)]


class Price(NamedTuple):
    """Either will do. With neither, it is for the GM to say."""

    money: int | None = None
    rating: int | None = None
    """Whoever has this much of the game's wealth trait pays nothing."""


class Thing(Power):
    """With steps, it is used up to take them. Named after a piece of gear, it only sets that gear's price."""

    price: Count | None = None
    wealth: int | None = Field(default=None, ge=0, le=10)
