"""The facts of spells and of invested items."""

from collections.abc import Sequence
from typing import Literal

from bot.dice.evaluation import Rolled
from bot.rules.dq.facts import ChanceOf, Secret
from bot.rules.dq.state import Device, Invested
from bot.rules.facts import Fact, Private, Who
from bot.rules.facts.stored import AnyFact

# Spells


class Casts(Fact):
    spell: Private[str]
    target: Who | None


class CastRolled(Fact):
    roll: int
    strength: int
    """How many times over the spell takes effect. 0 is a failure."""
    at_victims: bool = False
    """It is a spell that deals damage, and has somebody to deal it to."""


class Backfired(Fact):
    roll: int | None
    """None for a spell that has a backfire of its own."""
    name: str = ""
    """Empty when it is left to the GM."""
    about: str = ""


class Prepares(Fact):
    spell: Private[str]


class AlwaysOn(Fact):
    talent: Private[str]


class Untargeted(Fact):
    """The spell worked, but nobody was named for it to land on."""


class SpellDescribed(Secret):
    about: str
    feet: int | None = None
    miles: int | None = None


class ResistanceRolled(Fact):
    roll: int
    resisted: bool
    of: ChanceOf = "resistance"


class SpellNoted(Fact):
    note: str
    """The spell's own, from the tables."""


class SpellDamage(Fact):
    amount: int
    rolled: Rolled
    strength: float
    halved: bool = False


class DrewStored(Secret):
    amount: int
    left: int


class WearsIron(Secret):
    held: str = ""
    """The weapon that is to blame, if it isn't the armour."""


# Items


class BeginsRitual(Fact):
    purpose: Literal["invest", "store"]
    item: str


class ItemInvested(Secret):
    item: str
    spell: str
    charges: int


class FatigueStored(Secret):
    item: str
    rank: int
    half_fatigue: int


class UsesItem(Fact):
    item: str
    target: Who | None


class ChargeSpent(Secret):
    item: str
    left: int


class ItemGiven(Fact):
    item: str
    receiver: Who
    to_maker: bool


class ItemLost(Fact):
    item: str


class ItemDestroyed(Fact):
    item: str
    invested: bool


class Backlash(Fact):
    """What a destroyed storage device did to its maker."""

    facts: Sequence[AnyFact]


class ListsItems(Fact):
    pass


class Holdings(Secret):
    carried: Sequence[Invested]
    made: Sequence[Invested]
    devices: Sequence[Device]
    may_carry: int
    may_make: int
