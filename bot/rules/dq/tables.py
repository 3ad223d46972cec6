"""The kinds of entry in the game's tables."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Field

from bot.rules.names import Data, Named
from bot.rules.powers.steps import Steps
from bot.rules.powers.tables import About, Modifiers
from bot.rules.sheet import Count, Name

HIGHEST_RANK = 10
HIGHEST_SPELL_RANK = 20
_LOWERED = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)

Bonus = Annotated[int, Field(ge=-100, le=100)]
Score = Annotated[int, Field(ge=0, le=500)]
Costs = Annotated[tuple[Count, ...], Field(max_length=HIGHEST_RANK + 1)]
"""The XP for each rank, from 0."""
WeaponCategory = Literal["swords", "hafted", "thrown", "pole", "missile", "entangling", "special"]


class WeaponStats(Data):
    chance: Score
    damage: Bonus | None = None
    """Added to a D10. Without it, what a hit does is for the GM to say."""
    category: Annotated[WeaponCategory, _LOWERED] = "special"
    hands: int = Field(default=1, ge=1, le=2)
    ps: Score = 0
    md: Score = 0
    range: Score = 0
    injury_class: Annotated[Literal["a", "b", "c"] | None, _LOWERED] = Field(default=None, alias="class")
    use: Annotated[str, Field(pattern="^[rmc]{1,3}$"), _LOWERED] = "m"
    """Ranged, melee, close."""
    parry: Score = 0
    """Defence for each rank, while it is in the off hand."""
    parries_in_either_hand: bool = False
    skill: Name | None = None
    """The rank that it is wielded with, if not the one of its own name."""
    silver: bool = False
    enchanted: bool = False

    @property
    def only_ranged(self) -> bool:
        return "r" in self.use and "m" not in self.use


class Modifying(Named):
    """An entry that can change the figures of whoever has it."""

    modifiers: Modifiers = ()


class Weapon(Modifying, WeaponStats):
    costs: Costs = ()
    load: int = Field(default=0, ge=0, le=10)
    """The pulses that it takes to load."""
    reach: int = Field(default=1, ge=1, le=10)
    """In melee, in hexes."""

    @property
    def highest_rank(self) -> int:
        """With any special training that it allows. Below 0 if it has no ranks."""
        listed = len(self.costs) - 1
        extends = self.category == "swords" or (self.category == "hafted" and listed >= 7)
        return HIGHEST_RANK if extends and self.costs else listed


class ShieldStats(Data):
    defence: Score
    """For each rank."""
    md: Bonus = 0


class Shield(Modifying, ShieldStats):
    costs: Costs = ()


class ArmourStats(Data):
    protection: Score
    ag: Bonus = 0
    stealth: Bonus = 0
    weight: float = Field(default=0, ge=0, le=1000)
    cost: Count = 0
    iron: bool = True
    improvable: bool = True


class Armour(Modifying, ArmourStats):
    pass


class Improvement(Data):
    """What an armourer does for one wearer. `cost` and `weight` multiply, and the rest come off penalties."""

    cost: int
    ag: int
    stealth: int
    weight: float


class Skill(Modifying):
    costs: Costs = ()
    multiple: int | None = Field(default=None, ge=0, le=10_000)
    maximum: int = Field(default=HIGHEST_RANK, ge=0, le=HIGHEST_SPELL_RANK)
    requires: str = Field(default="", max_length=100)
    """What the GM must see to before it is learned."""


class Race(Modifying):
    about: About = ""
    chance: int = Field(default=100, ge=0, le=100)
    """Of being allowed to play one."""
    experience: int = Field(default=100, ge=1, le=1000)
    """The percentage that it pays of every price."""


class Technique(Named):
    about: About = ""
    rank: int = 0
    categories: tuple[WeaponCategory, ...] = ()
    """Empty for a magical technique."""
    one_handed: bool = False
    cost: int | None = None
    requires: str = ""


class Explained(Named):
    in_words: About = ""
    """What `/help` gives in place of its formulas and steps."""


class Outcome(Explained):
    """A row of a table that is rolled on with D100."""

    rolls: tuple[Annotated[int, Field(ge=1, le=100)], Annotated[int, Field(ge=1, le=100)]]
    """The lowest and the highest."""
    about: About = ""
    steps: Steps = ()


class Injury(Outcome):
    """Its steps are taken on the victim."""

    damage: Score = 0
    """Further EN."""
    lot: int = Field(default=0, ge=0, le=100)
    """The sides of a die that its steps read as `lot`."""


OutcomeT = TypeVar("OutcomeT", bound=Outcome)


def outcome_of(rows: Iterable[OutcomeT], roll: int) -> OutcomeT | None:
    """The last that covers the roll, so that homebrew overrules a built-in row."""
    return next((row for row in reversed(list(rows)) if row.rolls[0] <= roll <= row.rolls[1]), None)


class Level(Data):
    name: str
    abilities: int
    rank: int
    award: int
    daily: int


class Experience(Data):
    language: Costs
    most_past_listed_rank: int
    stats: dict[str, tuple[int, int]]


class Creation(Data):
    points: int
    lowest_stat: int
    xp: int
    adept_xp: int
    ceilings: tuple[tuple[int, int], ...]

    def ceiling(self, roll: int) -> int:
        """The most that one stat can be."""
        return next((most for highest, most in self.ceilings if roll <= highest), self.ceilings[-1][1])


class Materials(Data):
    precious: tuple[str, ...]
    wooden: tuple[str, ...]
    common: tuple[str, ...]
    ironless: tuple[str, ...]
