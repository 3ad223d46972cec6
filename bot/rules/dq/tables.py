"""The kinds of entry in the game's tables."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError

from bot.rules.names import Data, Named
from bot.rules.sheet import Count, Name

HIGHEST_RANK = 10
HIGHEST_SPELL_RANK = 20
_LOWERED = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
SPELL_CODE = re.compile(r"\b([TGQSR])[ -]?(\d{1,2})\b", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d{1,7}")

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

    @property
    def only_ranged(self) -> bool:
        return "r" in self.use and "m" not in self.use


class Weapon(Named, WeaponStats):
    costs: Costs = ()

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


class Shield(Named, ShieldStats):
    costs: Costs = ()


class ArmourStats(Data):
    protection: Score
    ag: Bonus = 0
    stealth: Bonus = 0
    weight: float = Field(default=0, ge=0, le=1000)
    cost: Count = 0
    iron: bool = True
    improvable: bool = True


class Armour(Named, ArmourStats):
    pass


class Skill(Named):
    costs: Costs = ()
    multiple: int | None = Field(default=None, ge=0, le=10_000)
    maximum: int = Field(default=HIGHEST_RANK, ge=0, le=HIGHEST_SPELL_RANK)
    requires: str = Field(default="", max_length=100)
    """What the GM must see to before it is learned."""


class Technique(Named):
    rank: int = 0
    categories: tuple[WeaponCategory, ...] = ()
    """Empty for a magical technique."""
    one_handed: bool = False
    cost: int | None = None
    requires: str = ""


class College(Named):
    fatigue_divisor: int = Field(default=3, ge=1, le=10)
    """Its adepts can put full EN divided by this into one spell."""


class Spell(Named):
    college: Name
    code: str = Field(pattern=r"^[TGQSR]-[1-9]\d?$")
    base: Bonus = 0
    multiple: int = Field(ge=0, le=10_000)
    per_rank: Score | None = None
    """With this, the chance is its own formula: base, stats and this much a rank."""
    stats: dict[Literal["ma", "wp", "pc"], Score] = Field(default_factory=dict)
    adds_wp: bool = False
    ward: bool = False
    """It lasts days on an adept of its college, and minutes on anyone else."""
    note: str = Field(default="", max_length=200)

    @property
    def label(self) -> str:
        return f"{self.code} {self.name}"

    @property
    def kind(self) -> Literal["talent", "general", "special", "ritual"]:
        match self.code[0]:
            case "T":
                return "talent"
            case "G":
                return "general"
            case "S":
                return "special"
        return "ritual"

    @property
    def number(self) -> int:
        return int(self.code[2:])

    @property
    def comes_with_college(self) -> bool:
        """Every adept of the college knows it, at rank 0 if the sheet gives none."""
        return self.code[0] in "TGQ"

    @property
    def fatigue(self) -> int:
        return {"general": 1, "special": 2}.get(self.kind, 0)


@lru_cache(maxsize=1024)
def own_spell(name: str, figures: str) -> Spell | None:
    """A sheet's own spell, from its code, base chance and multiple: `G-1, base 40, multiple 200`."""
    code = SPELL_CODE.search(figures)
    numbers = _NUMBER.findall(SPELL_CODE.sub(" ", figures, count=1))
    if code is None or len(numbers) != 2:
        return None
    base, multiple = map(int, numbers)
    try:
        return Spell(
            name=name, college="own", code=f"{code[1].upper()}-{int(code[2])}", base=base, multiple=multiple
        )
    except ValidationError:
        return None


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
