"""A character sheet, in the shape that every game shares and that exports keep."""

from enum import StrEnum
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from bot import limits
from bot.errors import RefusalError
from bot.rules.modifiers import LONGEST_SECONDS, Effect

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
FreeText = Annotated[str, Field(min_length=1, max_length=limits.FREE_DETAIL)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Hand = Literal["main", "off"]
ItemKind = Literal["weapon", "armour", "shield"]


class Saved(BaseModel):
    """Something kept in the database. Defaults are left out there, so a field's default never changes."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class Changing(Saved):
    """What every turn writes to. Pydantic's note of which fields were set costs more than setting them."""

    __setattr__ = object.__setattr__


class Place(StrEnum):
    MAIN_HAND = "main hand"
    OFF_HAND = "off hand"
    BODY = "body"


class Item(Saved):
    """A piece of gear. It carries its own figures, so it outlives the table that it came from."""

    kind: ItemKind
    base: Name
    """What it is: `broadsword`."""
    name: Name | None = None
    """What its owner calls it."""
    stats: dict[str, JsonValue] = Field(default_factory=dict)
    made_up: bool = False
    two_handed: bool = False
    place: Place | None = None

    @property
    def label(self) -> str:
        return self.name or self.base


class Entry(Saved):
    """A merit, an advantage, a technique or whatever else a game lists by name."""

    category: Name
    name: Name
    cost: Number = 0
    detail: str = Field(default="", max_length=limits.COMMENT)


class SavedMove(Saved):
    name: Name
    options: dict[str, JsonValue] = Field(default_factory=dict)


class Mending(Saved):
    """Time that has gone toward healing the next wound of one type."""

    seconds: int = Field(ge=0, le=LONGEST_SECONDS)
    wounds: Count
    """How many there were. With fewer, the one that was mending has been healed some other way."""


StateT = TypeVar("StateT", bound=Saved)


class Sheet(Saved, Generic[StateT]):
    game: str
    name: Name
    traits: dict[str, Number] = Field(default_factory=dict)
    """Ratings, by lower-case name."""
    custom_traits: list[Name] = Field(default_factory=list)
    specialties: dict[str, list[Name]] = Field(default_factory=dict)
    details: dict[str, Name] = Field(default_factory=dict)
    """Words, not numbers: `kind: mage`, `evil: yes`. Lower-case."""
    free_details: dict[Name, FreeText] = Field(default_factory=dict)
    """Words that no rule reads, as they were typed: `Concept: Night nurse`."""
    description: str = Field(default="", max_length=limits.DESCRIPTION)
    entries: list[Entry] = Field(default_factory=list)
    gear: list[Item] = Field(default_factory=list)
    things: dict[Name, Annotated[Count, Field(gt=0)]] = Field(default_factory=dict)
    """How many of each ordinary thing. What one does is in the game's table, under its name."""
    money: Count = 0
    macros: dict[str, SavedMove] = Field(default_factory=dict)
    granted: dict[str, Number] = Field(default_factory=dict)
    """How much of each rating the GM gave, outside the creation budgets."""
    bought: dict[str, Number] = Field(default_factory=dict)
    """How much of each rating came from experience, outside the creation budgets."""
    xp: Count = 0
    state: StateT
    """What play changes. Each game has its own."""
    effects: list[Effect] = Field(default_factory=list, max_length=limits.EFFECTS)
    mending: dict[Name, Mending] = Field(default_factory=dict, max_length=limits.DAMAGE_TYPES)
    """By type of wound."""

    def at_creation(self, trait: str) -> int:
        """The part of a rating that the creation budgets must pay for."""
        return max(0, self.traits.get(trait, 0) - self.granted.get(trait, 0) - self.bought.get(trait, 0))

    def has(self, trait: str) -> bool:
        """It is rated, has a specialty, or is one of the sheet's own traits, even at 0."""
        return (
            trait in self.traits or trait in self.specialties or trait in map(str.lower, self.custom_traits)
        )

    def entries_of(self, category: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.category == category]

    def held(self, place: Place) -> Item | None:
        return next((item for item in self.gear if item.place == place), None)

    def check_limits(self) -> None:
        for what, count, limit in (
            ("traits", len({*self.traits, *map(str.lower, self.custom_traits)}), limits.TRAITS),
            ("specialties", sum(map(len, self.specialties.values())), limits.SPECIALTIES),
            ("free details", len(self.free_details), limits.FREE_DETAILS),
            ("entries", len(self.entries), limits.ENTRIES),
            ("pieces of gear", len(self.gear), limits.GEAR),
            ("kinds of thing", len(self.things), limits.THINGS),
            ("macros", len(self.macros), limits.MACROS),
        ):
            if count > limit:
                raise RefusalError(f"A sheet holds at most {limit} {what}. Remove one first.")
