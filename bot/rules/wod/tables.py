"""The entries of the tables of gear, merits, health levels and prices."""

from typing import Annotated

from pydantic import Field, StringConstraints

from bot import limits
from bot.rules.common.track import DamageType
from bot.rules.names import Data
from bot.rules.wod.kinds import Possession

MOST_POINTS = 20

TraitKey = Annotated[str, StringConstraints(to_lower=True, min_length=1, max_length=limits.NAME)]


class WeaponStats(Data):
    damage: int = Field(ge=0, le=30)
    type: DamageType = "lethal"
    ability: TraitKey = "melee"
    needed: int = Field(default=1, ge=1, le=10)
    fixed: bool = False
    """Like a firearm, it takes nothing from Strength."""
    two_handed: bool = False
    range: int = Field(default=0, ge=0, le=10_000)
    """In yards."""
    rate: int = Field(default=0, ge=0, le=10)
    """Attacks a round. With 0, there is no limit."""
    clip: int = Field(default=0, ge=0, le=1000)
    reload: int = Field(default=1, ge=1, le=10)
    """In actions."""
    automatic: bool = False
    scope: bool = False
    material: TraitKey | None = None
    """A tag of its damage: `silver`."""

    @property
    def tags(self) -> tuple[str, ...]:
        return (self.material,) if self.material else ()

    @property
    def ranged(self) -> bool:
        return self.ability == "firearms" or self.range > 0

    @property
    def adds_strength(self) -> bool:
        return not self.fixed and self.ability != "firearms"


class Ware(Possession):
    wealth: int | None = Field(default=None, ge=0, le=10)
    """The Resources that cover it. Without any, its price is for the GM to say."""


class Weapon(WeaponStats, Ware):
    natural: bool = False
    """It can be used without being on the sheet."""


class ArmourStats(Data):
    rating: int = Field(ge=0, le=20)
    penalty: int = Field(default=0, ge=0, le=10)


class Armour(ArmourStats, Ware):
    pass


class Merit(Possession):
    """Or a flaw, which gives its cost instead of taking it."""

    cost: int = Field(ge=1, le=MOST_POINTS)


class Level(Data):
    name: str
    penalty: int
    runs: bool = True
    yards: int | None = None
    """The most that one who can't run moves in a round, if that is less than its free move."""


class Run(Data):
    yards: int
    for_each_dot: int
    """Of Dexterity."""


class Kinain(Data):
    merit: int
    first_blood: int
    further_blood: int
    highest_gift: int
    highest_banality: int


class Creation(Data):
    attributes: tuple[tuple[int, int, int], ...]
    abilities: tuple[tuple[int, int, int], ...]
    freebies: int
    highest_ability: int
    highest_magic: int
    most_merits: int
    quintessence_per_freebie: int
    kinain: Kinain
    prices: dict[str, int]


class Experience(Data):
    specialty: int
    specialty_sphere: int
    multipliers: dict[str, int]
    first_dots: dict[str, int]
