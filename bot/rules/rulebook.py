"""A game's tables, read from `data/`. Each game adds its own to these."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import resources
from typing import Any, ClassVar, Self

from pydantic import Field, TypeAdapter, model_validator

from bot.rules.creatures import CREATURE, Creature
from bot.rules.facts.things import Lot
from bot.rules.modifiers import Modifier
from bot.rules.names import NO_ENTRIES, Catalog, Data, Named
from bot.rules.powers.checking import PowerWords, check_tables, words_under
from bot.rules.powers.tables import Condition
from bot.rules.sheet import Sheet
from bot.rules.things import Currency, Thing
from bot.text import fold


class TraitGroup(Data):
    name: str
    kind: str = ""
    """What the game calls its members when it prices them: `attribute`, `skill`."""
    traits: tuple[str, ...] = ()
    start: int = 0
    average: int | None = None
    """An ordinary person's rating, for NPCs made in a hurry. Without it, `start`."""
    minimum: int = 0
    maximum: int = 5
    npc_maximum: int = 10
    specialties: bool = False
    zero_counts: bool = False
    """Having the trait at 0 is not the same as lacking it."""


class Trait(Named):
    group: TraitGroup


class Detail(Named):
    """A word on a sheet: `kind=mage`, or with `mark` just `evil`."""

    mark: bool = False
    choices: tuple[str, ...] = ()
    open: bool = False
    """Any other word will do as well as `choices`."""


class Rulebook(Data):
    homebrew_tables: ClassVar[tuple[str, ...]] = ()
    """The fields, each a `Catalog`, that a server can add to."""

    groups: tuple[TraitGroup, ...]
    custom: TraitGroup = TraitGroup(name="Custom", kind="custom", maximum=10, specialties=True)
    abbreviations: dict[str, str] = Field(default_factory=dict)
    details: Catalog[Detail] = NO_ENTRIES
    derived: tuple[str, ...] = ()
    """What a paper sheet lists beside its traits, and the bot works out for itself."""
    conditions: Catalog[Condition] = NO_ENTRIES
    creatures: Catalog[Creature] = NO_ENTRIES
    things: Catalog[Thing] = NO_ENTRIES
    currency: Currency = Field(default_factory=lambda: Currency(name="coins"))

    @model_validator(mode="after")
    def _powers_use_known_words(self) -> Self:
        traits = [
            *(trait.key for trait in self.traits.root),
            *(each.key for each in self.details if each.mark),
        ]
        check_tables(self.tables, self.conditions, self.power_words(), traits)
        return self

    @classmethod
    def load(cls, game: str, *files: str) -> Self:
        """From `data/<game>/<file>.toml`, whose top-level keys are this model's fields."""
        tables: dict[str, Any] = {}
        for file in files:
            tables |= read_data(game, f"{file}.toml")
        return cls.from_tables(tables)

    @classmethod
    def from_tables(cls, tables: Mapping[str, Any]) -> Self:
        """`model_validate` would keep its validator: a megabyte or two that only homebrew needs again."""
        return TypeAdapter(cls).validate_python(tables)

    def with_homebrew(self, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> Self:
        """A copy with a server's own entries, which replace any built-in ones of the same names."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        for table, entries in tables.items():
            replaced = {fold(entry["name"]) for entry in entries}
            fields[table] = [
                *(entry for entry in fields[table] if fold(entry.name) not in replaced),
                *entries,
            ]
        return self.model_validate(fields)

    @property
    def tables(self) -> dict[str, Catalog[Any]]:
        return {
            name: value
            for name, value in self
            if isinstance(value, Catalog) and name in type(self).model_fields
        }

    @cached_property
    def warded_tags(self) -> list[str]:
        """Those that something in its tables makes a figure proof against."""
        return sorted(words_under("immune", self.tables))

    def money(self, amount: int) -> Lot:
        return Lot(self.currency.name, amount, money=True)

    def power_words(self) -> PowerWords:
        return PowerWords()

    @cached_property
    def traits(self) -> Catalog[Trait]:
        return Catalog[Trait](tuple(self.list_traits()))

    def list_traits(self) -> Iterable[Trait]:
        """The traits that any sheet can have."""
        for group in self.groups:
            for name in group.traits:
                aliases = tuple(short for short, full in self.abbreviations.items() if full == name)
                yield Trait(name=name, aliases=aliases, group=group)

    def groups_of(self, *kinds: str) -> list[TraitGroup]:
        return [group for kind in kinds for group in self.groups if group.kind == kind]

    def traits_of(self, *kinds: str) -> list[Trait]:
        return [trait for trait in self.traits if trait.group.kind in kinds]

    def own_traits(self, sheet: Sheet[Any]) -> Iterable[Trait]:
        """The traits that only this sheet can have."""
        return (Trait(name=name, group=self.custom) for name in sheet.custom_traits)

    def vocabulary(self, sheet: Sheet[Any]) -> Catalog[Trait]:
        own = [trait for trait in self.own_traits(sheet) if not self.traits.get(trait.name)]
        return Catalog[Trait]((*self.traits.root, *own)) if own else self.traits

    def choices(self, detail: Detail) -> Sequence[str]:
        return detail.choices

    def creature_of(self, sheet: Sheet[Any]) -> Creature | None:
        return next((self.creatures.get(entry.name) for entry in sheet.entries_of(CREATURE)), None)

    def about_choice(self, detail: Detail, choice: str) -> str:
        """One line for the builder: what the choice brings, and what it costs."""
        return ""

    def modifiers(self, sheet: Sheet[Any]) -> Iterable[tuple[str, Modifier]]:
        """All that its traits, details, entries and gear declare, with the names that replies give them."""
        return ()

    def immunities(self, sheet: Sheet[Any]) -> Iterable[tuple[str, str]]:
        """Each class or entry that makes it proof against a tag, with that tag."""
        return ()


def read_data(*path: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("data").joinpath("/".join(path)).read_text(encoding="utf-8"))
