"""House-rule switches: the rulings that a server can change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from bot.errors import RefusalError
from bot.text import fold, plain, quoted

ValueT_co = TypeVar("ValueT_co", bound=int, covariant=True)

_YES = {"on", "yes", "true", "y", "1"}
_NO = {"off", "no", "false", "n", "0"}


def yes_or_no(typed: str, what: str) -> bool:
    word = fold(typed)
    if word not in _YES | _NO:
        raise RefusalError(f"{what} is either on or off (yes or no), not {quoted(typed)}.")
    return word in _YES


@dataclass(frozen=True)
class Switch(Generic[ValueT_co]):
    name: str
    default: ValueT_co
    about: str
    numbers: range | None = None
    """What it can be set to, if it isn't just on or off."""

    @property
    def choices(self) -> list[str]:
        return ["on", "off"] if self.numbers is None else [str(number) for number in self.numbers]

    @property
    def meaning(self) -> str:
        return self.about if self.numbers else f"When on: {self.about}"

    def parse(self, typed: str) -> int:
        if self.numbers is None:
            return yes_or_no(typed, self.name)
        digits = plain(typed).strip()
        if digits not in self.choices:
            raise RefusalError(
                f"{self.name} is a number from {self.numbers[0]} to {self.numbers[-1]}, not {quoted(typed)}."
            )
        return int(digits)

    def show(self, value: int) -> str:
        if self.numbers is None:
            return "on" if value else "off"
        return str(value)


AUTO_PASS = Switch(
    "auto-pass", True, "The turn passes once a button has used the last action and nothing waits."
)
BUY_GEAR = Switch(
    "buy-gear", False, "An approved character gains gear and money only by trade, loot or a GM."
)
COMMON_SWITCHES = (AUTO_PASS, BUY_GEAR)
"""Every game has these."""


@dataclass(frozen=True)
class HouseRules:
    """One server's switches for one game: `house[SWITCH]`."""

    changed: Mapping[str, int] = field(default_factory=dict)

    def __getitem__(self, switch: Switch[ValueT_co]) -> ValueT_co:
        return cast("ValueT_co", self.changed.get(switch.name, switch.default))
