"""Class types, class templates, their upgrades, prestige classes and advantages, as `data/` declares them."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from bot import limits
from bot.rules.dnd.benefits import Benefits, Feature
from bot.rules.modifiers import Word, Words
from bot.rules.names import NO_ENTRIES, Catalog, Data, Named
from bot.rules.rulebook import Trait
from bot.rules.sheet import Name
from bot.text import listed

Area = Literal["mental", "physical", "social"]
Kind = Literal["attribute", "skill"]
Magic = Literal["wizard", "themed"]
CombatSkill = Literal["archery", "athletics", "brawl", "firearms", "weaponry"]
Points = Annotated[int, Field(ge=0, le=100)]
Rating = Annotated[int, Field(ge=1, le=10)]

AREAS: tuple[Area, ...] = ("mental", "physical", "social")
_MOST_UPGRADES = 25


def area_of(trait: Trait) -> str:
    return trait.group.name.partition(" ")[0].lower()


class Dot(Data):
    """Where a dot may go."""

    kind: Kind
    among: tuple[Area, ...] = Field(default=AREAS, min_length=1, max_length=len(AREAS))

    def fits(self, trait: Trait) -> bool:
        return trait.group.kind == self.kind and area_of(trait) in self.among

    @property
    def where(self) -> str:
        return "any" if set(self.among) == set(AREAS) else listed(map(str.capitalize, self.among), "or")


class Dots(Dot):
    count: int = Field(ge=1, le=20)


class Benefactor(Named):
    """Anything on a sheet that brings benefits."""

    about: tuple[Annotated[str, Field(max_length=limits.COMMENT)], ...] = Field(default=(), max_length=10)
    """Lines for the sheet, and the only place for what is pure story."""
    modifiers: Benefits = ()
    immune: Words = ()
    features: tuple[Feature, ...] = Field(default=(), max_length=len(Feature))
    magic: Magic | None = None
    dots: tuple[Dots, ...] = Field(default=(), max_length=6)
    """Added to the creation budgets."""


class Upgrade(Benefactor):
    cost: Points
    summary: str = Field(default="", max_length=limits.COMMENT)
    """What it does, for `/help`."""
    limit: int = Field(default=1, ge=1, le=limits.SPECIALTIES)
    dot: Dot | None = None
    """It raises a trait of the buyer's choice."""
    specialty_of: tuple[CombatSkill, ...] = Field(default=(), max_length=5)
    """It is bought for one specialty of these skills, and its modifiers need that specialty."""
    choices: tuple[Name, ...] = Field(default=(), max_length=10)
    """It is bought for one of these, once each."""
    immune_to_choice: bool = False

    @model_validator(mode="after")
    def _asks_for_one_choice(self) -> Self:
        if sum(map(bool, (self.dot, self.specialty_of, self.choices))) > 1:
            raise ValueError("give only one of dot, specialty_of and choices")
        return self


class ClassTemplate(Benefactor):
    cost: Points = 3
    summary: str = Field(default="", max_length=limits.COMMENT)
    """One line, for choosing it by."""
    upgrades: Catalog[Upgrade] = NO_ENTRIES

    @field_validator("upgrades")
    @classmethod
    def _few_enough(cls, upgrades: Catalog[Upgrade]) -> Catalog[Upgrade]:
        if len(upgrades.root) > _MOST_UPGRADES:
            raise ValueError(f"a class has at most {_MOST_UPGRADES} upgrades")
        return upgrades


class PrestigeClass(Benefactor):
    cost: Points = 0


class Technique(Benefactor):
    """One step of a fighting style."""

    rating: Rating


class Advantage(Benefactor):
    category: Literal["all", "magic", "racial"] = "all"
    cost: Points | None = None
    """Without one, the GM names the price."""
    template: bool = False
    ratings: tuple[Rating, ...] = Field(default=(), max_length=10)
    """It is bought at one of these, for a point a dot. Its modifiers count once for each up to that."""
    techniques: tuple[Technique, ...] = Field(default=(), max_length=10)
    requires: tuple[dict[Word, Rating], ...] = Field(default=(), max_length=5)
    """Least ratings of traits or advantages. Any one of these sets will do."""
    at_creation: bool = False

    @property
    def requirement(self) -> str:
        sets = (listed(f"{name.title()} {dots}" for name, dots in least.items()) for least in self.requires)
        return listed(sets, "or")
