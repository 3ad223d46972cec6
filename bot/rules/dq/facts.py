"""The facts that only this game has."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from bot.dice.evaluation import Rolled
from bot.rules.dq.character import Activity, Device, Invested, Stance
from bot.rules.facts import Fact, Private, Who
from bot.rules.facts.stored import AnyFact
from bot.rules.terms import Term

Landing = Literal["miss", "hit", "endurance", "grievous"]
ChanceOf = Literal["check", "strike", "cast", "resistance"]
Befalling = Literal["death", "stun", "fall", "lost pulse", "break away", "revival"]


class Secret(Fact):
    private: ClassVar[bool] = True


# Checks and actions


class Attempts(Fact):
    checks: Sequence[str]
    """The standard checks that the chance names."""


class TaskDescribed(Fact):
    about: str
    unsaid: str = ""
    """A number that its chance reads, and that wasn't given."""


class Chance(Fact):
    of: ChanceOf
    terms: Sequence[Term]


class Checked(Fact):
    roll: int
    margin: int

    @property
    def passed(self) -> bool:
        return self.margin >= 0


class TriedToRecover(Fact):
    recovered: bool


class ExtraAction(Fact):
    spent_on: Activity


class TookStance(Fact):
    stance: Stance | None
    stunned: bool | None


class Draws(Fact):
    """Readying a weapon is its whole action."""

    weapon: Private[str]


class Meditated(Fact):
    hours: int
    perception: int


class TranceLasts(Secret):
    hours: int
    die: int
    rank: int
    hours_counted: int


class EndedTrance(Fact):
    pass


class Allowance(NamedTuple):
    """What a roll for points lets a new character's stats be."""

    points: int
    lowest: int
    ceiling: int
    at_ceiling: int


class RolledPoints(Fact):
    dice: Private[Sequence[int]]
    allowance: Private[Allowance]


# Strikes


class StrikeRolled(Fact):
    roll: int
    landing: Landing


class Defends(Secret):
    terms: Sequence[Term]


class Ranges(Fact):
    """The highest rolls that go straight to EN, and that may be grievous. 0 where none does."""

    endurance: int
    grievous: int
    endurance_bonuses: Private[Sequence[Term]]
    grievous_bonuses: Private[Sequence[Term]]


class GuardsRear(Secret):
    every_hex: bool


class InjuryRolled(Fact):
    roll: int
    lowest: int
    highest: int

    @property
    def grievous(self) -> bool:
        return self.lowest <= self.roll <= self.highest


class GrievouslyInjured(Fact):
    name: str = ""
    """Empty when it is left to the GM."""
    about: str = ""


class StrikeDamage(Fact):
    terms: Sequence[Term]
    past_armour: bool


class DamageLeftToGm(Fact):
    pass


class Fumbled(Fact):
    weapon: Private[str]
    risk: Literal["break", "drop"]
    roll: int
    chance: Private[int]
    held: bool


class Manoeuvred(Fact):
    """The manoeuvres of a strike."""

    names: Sequence[str]


class Acts(Fact):
    """An action or a cure begins."""

    name: str
    target: Who | None = None
    about: str = ""


class Strove(Fact):
    """A D10 that has to beat a number."""

    roll: int
    needed: int


class Parried(Fact):
    terms: Sequence[Term]


class Struck(Fact):
    """A further strike on the same card."""

    why: Literal["riposte", "off hand"]
    facts: Sequence[AnyFact]


class GripTested(Fact):
    roll: int
    chance: Private[int]
    held: bool


class Dropped(Fact):
    items: Private[Sequence[str]]


class ArmourRent(Fact):
    protection: Private[int]


class Loading(Secret):
    pulses: int
    """How many it still takes."""


# Health


class MetArmour(Fact):
    terms: Sequence[Term]
    physical: bool = True
    """Otherwise it met only wards."""


class Befell(Fact):
    what: Befalling


class ExcessLost(Secret):
    """Damage beyond its last FT."""


class RegainedFatigue(Fact):
    hours: int
    amount: Private[int]
    now: Private[int]


class WoreOff(Fact):
    what: Literal["stun", "trance"]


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
