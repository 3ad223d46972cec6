"""The entries of the tables that say what a character is: its kind, its lineages and its pools."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from bot import limits
from bot.rules.modifiers import LARGEST_AMOUNT, Modifier, Word, Words
from bot.rules.names import Data, Named
from bot.rules.powers.tables import About, Modifiers
from bot.rules.rulebook import TraitGroup
from bot.rules.sheet import Name, Sheet

MOST_POOL_POINTS = 100
GENERATION = "generation"
_YOUNGEST_GENERATION = 13
_MOST_DOTS = 5
_MOST_TRAITS = 30

Points = Annotated[int, Field(ge=0, le=MOST_POOL_POINTS)]
Dots = dict[Word, Annotated[int, Field(ge=1, le=10)]]
TraitName = Annotated[str, StringConstraints(pattern=r"^\p{L}+( \p{L}+)*$", max_length=limits.NAME)]
TraitNames = Annotated[tuple[TraitName, ...], Field(min_length=1, max_length=_MOST_TRAITS)]
ByRating = Annotated[tuple[Points, ...], Field(max_length=11)]
"""A figure for each rating from 0 up. The last holds for any higher."""


def dots_in(sheet: Sheet[Any], trait: str) -> int:
    """A Generation that a player made up as a custom trait is an ordinal, if it is too high to be dots."""
    rating = sheet.traits.get(trait, 0)
    is_ordinal = trait == GENERATION and rating > _MOST_DOTS and trait in map(str.lower, sheet.custom_traits)
    return max(0, _YOUNGEST_GENERATION - rating if is_ordinal else rating)


class Possession(Named):
    """An entry that does something for the sheet that lists, wields or wears it."""

    modifiers: Modifiers = ()
    immune: Words = ()


class KindGroup(Data):
    """Traits that only one kind has, and what they cost. Without a price, that is the GM's to say."""

    name: Name
    traits: TraitNames
    maximum: int = Field(default=5, ge=1, le=10)
    dots: Points = 0
    """To share among them at creation."""
    freebies: Points | None = None
    xp: Points | None = None
    first_dot: Points | None = None

    @cached_property
    def group(self) -> TraitGroup:
        return TraitGroup(name=self.name, traits=self.traits, maximum=self.maximum)


class GiftPrices(Data):
    free: Points
    """How many a new character has."""
    freebies: Points
    xp: Points
    """For each level."""


class Kind(Possession):
    about: About = ""
    free: Dots = Field(default_factory=lambda: {"willpower": 3})
    sums: dict[Word, Words] = Field(default_factory=dict)
    """Traits that start at the sum of some others, if that is more than is `free`."""
    backgrounds: Points = 5
    spheres: Points = 0
    """With any, it is a mage."""
    fae: bool = False
    """It has the Kinain merit, and pays for it."""
    adds: dict[Name, TraitNames] = Field(default_factory=dict)
    """More traits for the groups that everyone has."""
    groups: Annotated[tuple[KindGroup, ...], Field(max_length=5)] = ()
    lineages: Words = ()
    """The details that its builder asks for: `clan`."""
    gifts: GiftPrices | None = None
    xp: dict[Word, Points] = Field(default_factory=dict)
    """Multipliers of its own, for traits that it already has a dot in."""
    per_dot: dict[Word, Modifiers] = Field(default_factory=dict)
    soaks: Literal["bashing", "lethal", "aggravated"] = "bashing"
    """The worst damage that all of its Stamina counts against."""
    banes: Words = ()
    """Damage with one of these tags is aggravated, and nothing of its own soaks it."""
    regenerates: bool = False
    """Any rest clears its bashing and lethal wounds, and a night one aggravated level."""
    torpor: bool = False
    """Only aggravated damage kills it."""

    @property
    def trait_names(self) -> list[str]:
        lists = (*self.adds.values(), *(group.traits for group in self.groups))
        return [name for names in lists for name in names]

    def group_of(self, trait: str) -> KindGroup | None:
        return next((each for each in self.groups if trait in map(str.lower, each.traits)), None)

    def modifiers_for(self, sheet: Sheet[Any]) -> Iterator[tuple[str, Modifier]]:
        for trait, modifiers in self.per_dot.items():
            if rating := sheet.traits.get(trait):
                yield from ((trait.title(), _multiplied(each, rating)) for each in modifiers)


@lru_cache(maxsize=1024)
def _multiplied(modifier: Modifier, rating: int) -> Modifier:
    amount = max(-LARGEST_AMOUNT, min(modifier.amount * rating, LARGEST_AMOUNT))
    return modifier.model_copy(update={"amount": amount})


class Lineage(Named):
    """One choice for a detail: a clan, a breed, an auspice, a tribe."""

    detail: Word
    free: Dots = Field(default_factory=dict)
    xp: dict[Word, Points] = Field(default_factory=dict)
    """Multipliers in place of its kind's, by the name of a trait or of a group."""


class Pool(Named):
    """Points to spend. A sheet has it if its kind may, and its size comes to more than 0."""

    kinds: Words = ()
    """Left out, any."""
    trait: Word | None = None
    """Whose rating is its size, or else picks from `size`. Left out, the trait of its own name."""
    size: ByRating = ()
    per_round: ByRating = ()
    nightly: int = Field(default=0, ge=-MOST_POOL_POINTS, le=MOST_POOL_POINTS)
    """What a night's rest adds to it."""

    def size_for(self, sheet: Sheet[Any]) -> int:
        return self._pick(self.size, sheet) if self.size else self._rating(sheet)

    def most_in_a_round(self, sheet: Sheet[Any]) -> int:
        return self._pick(self.per_round, sheet) if self.per_round else MOST_POOL_POINTS

    def _rating(self, sheet: Sheet[Any]) -> int:
        return dots_in(sheet, self.trait or self.key)

    def _pick(self, figures: Sequence[int], sheet: Sheet[Any]) -> int:
        return figures[min(self._rating(sheet), len(figures) - 1)]
