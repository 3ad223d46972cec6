"""Facts about things and money. What a party won is `Looted`, or else marked as `granted`."""

from dataclasses import dataclass

from bot.rules.facts import Fact, Private, Who


@dataclass(frozen=True)
class Lot:
    """So many of one thing, or a sum of money: `Lot("Rope", 2)`, `Lot("sp", 40, money=True)`."""

    name: str
    count: int = 1
    money: bool = False

    def __str__(self) -> str:
        if self.money:
            return f"{self.count:,} {self.name.removesuffix('s') if self.count == 1 else self.name}"
        return self.name if self.count == 1 else f"{self.name} × {self.count:,}"


class Looted(Fact):
    """`who` took these from the fallen. None is the party's purse."""

    lots: list[Lot]
    fallen: list[Who]


class Handed(Fact):
    """`who` gave this to `to`. None, on either side, is the party's purse."""

    lot: Lot
    to: Who | None
    granted: bool = False
    """A GM gave it to the players, by an NPC's hand."""


class Stocked(Fact):
    """`who`, or with None the party's purse, has more or less, from or to nobody on the books."""

    private = True

    lot: Lot
    """Its count is the change: above 0 for something found."""
    now: int
    granted: bool = False
    """A GM gave it to the players. Anything else is their own bookkeeping."""


class Bought(Fact):
    private = True

    lot: Lot
    paid: Lot | None
    """None where a rating stands for wealth."""
    left: Lot | None = None
    rating: str = ""
    """The rating that covered it: `Treasure 2`. Empty if it needed none."""
    improved: bool = False
    """It was theirs already, and they paid to improve it."""


class UsedUp(Fact):
    """`who` used one of a thing that holds a power."""

    name: str
    left: Private[int]
    on: list[Who]
    """Anyone else that it was used on."""
