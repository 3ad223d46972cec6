"""The facts of this game's checks, strikes and wounds."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from bot.rules.dq.state import Activity, Stance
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
