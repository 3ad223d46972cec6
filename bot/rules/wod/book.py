"""The game's tables."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from bot import limits
from bot.rules.common.track import DamageType
from bot.rules.names import Catalog, Data, Named
from bot.rules.rulebook import Detail, Rulebook, Trait

KIND = "kind"
SPECIALTY_SPHERE = "specialty sphere"
SOAKS_AGGRAVATED = "soaks aggravated"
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

    @property
    def adds_strength(self) -> bool:
        return not self.fixed and self.ability != "firearms"


class Weapon(WeaponStats, Named):
    natural: bool = False
    """It can be used without being on the sheet."""


class ArmourStats(Data):
    rating: int = Field(ge=0, le=20)
    penalty: int = Field(default=0, ge=0, le=10)


class Armour(ArmourStats, Named):
    pass


class Merit(Named):
    """Or a flaw, which gives its cost instead of taking it."""

    cost: int = Field(ge=1, le=MOST_POINTS)


class Level(Data):
    name: str
    penalty: int


class Allowance(Data):
    """What one kind of character starts with."""

    free: dict[str, int]
    backgrounds: int
    spheres: int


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
    mage: Allowance
    others: Allowance
    kinain: Kinain
    prices: dict[str, int]

    def allowance(self, kind: str | None) -> Allowance:
        return self.mage if kind == "mage" else self.others


class Experience(Data):
    specialty: int
    specialty_sphere: int
    multipliers: dict[str, int]
    first_dots: dict[str, int]


class Book(Rulebook):
    homebrew_tables: ClassVar[tuple[str, ...]] = ("weapons", "armour", "merits", "flaws")

    levels: tuple[Level, ...]
    hardy_kinds: tuple[str, ...]
    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    merits: Catalog[Merit]
    flaws: Catalog[Merit] = Catalog[Merit]()
    creation: Creation
    experience: Experience

    @cached_property
    def spheres(self) -> Catalog[Trait]:
        return Catalog[Trait](tuple(self.traits_of("sphere")))

    def choices(self, detail: Detail) -> Sequence[str]:
        return self.spheres.names if detail.key == SPECIALTY_SPHERE else detail.choices


BOOK = Book.load("wod", "traits", "gear", "costs")
