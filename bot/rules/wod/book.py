"""The game's tables."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, StringConstraints, model_validator

from bot import limits
from bot.rules.common.track import DAMAGE_TYPES, DamageType
from bot.rules.modifiers import ATTACK, DEFENSE, Modifier, Words
from bot.rules.names import Catalog, Data, Named, unknown
from bot.rules.powers.checking import PowerWords
from bot.rules.powers.tables import Modifiers
from bot.rules.rulebook import Detail, Rulebook, Trait
from bot.rules.sheet import Sheet
from bot.rules.wod.powers import (
    CLOSE,
    MODIFIER_TARGETS,
    RANGED,
    STRENGTH,
    Action,
    Rote,
    SpellEffect,
    Technique,
)
from bot.text import fold

KIND = "kind"
SPECIALTY_SPHERE = "specialty sphere"
SOAKS_AGGRAVATED = "soaks aggravated"
MERIT, FLAW = "merit", "flaw"
MOST_POINTS = 20
_NAMING_FIELDS = (
    ("rotes", "spheres", "sphere"),
    ("effects", "needs", "sphere"),
    ("effects", "needs_for_another", "sphere"),
    ("manoeuvres", "attribute", "attribute"),
    ("manoeuvres", "weapon", "weapon"),
)
"""A table, one of its fields, and what that field must name."""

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

    @property
    def ranged(self) -> bool:
        return self.ability == "firearms" or self.range > 0

    @property
    def adds_strength(self) -> bool:
        return not self.fixed and self.ability != "firearms"


class Possession(Named):
    """An entry that does something for the sheet that lists, wields or wears it."""

    modifiers: Modifiers = ()
    immune: Words = ()


class Weapon(WeaponStats, Possession):
    natural: bool = False
    """It can be used without being on the sheet."""


class ArmourStats(Data):
    rating: int = Field(ge=0, le=20)
    penalty: int = Field(default=0, ge=0, le=10)


class Armour(ArmourStats, Possession):
    pass


class Merit(Possession):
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
    homebrew_tables: ClassVar[tuple[str, ...]] = (
        "weapons",
        "armour",
        "merits",
        "flaws",
        "conditions",
        "effects",
        "rotes",
        "manoeuvres",
        "actions",
    )

    levels: tuple[Level, ...]
    hardy_kinds: tuple[str, ...]
    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    merits: Catalog[Merit]
    flaws: Catalog[Merit] = Catalog[Merit]()
    effects: Catalog[SpellEffect]
    rotes: Catalog[Rote]
    manoeuvres: Catalog[Technique]
    actions: Catalog[Action]
    creation: Creation
    experience: Experience

    @model_validator(mode="after")
    def _powers_name_what_exists(self) -> Self:
        keys = {kind: [trait.key for trait in self.traits_of(kind)] for kind in ("sphere", "attribute")}
        keys["weapon"] = [weapon.key for weapon in self.weapons.root]
        for table, field, kind in _NAMING_FIELDS:
            for entry in getattr(self, table):
                given = getattr(entry, field) or ()
                for name in sorted(({given} if isinstance(given, str) else {*given}) - {*keys[kind]}):
                    raise ValueError(f"In {table}, {entry.name}: {field}: {unknown(name, kind, keys[kind])}")
        return self

    def power_words(self) -> PowerWords:
        spheres = [trait.key for trait in self.traits_of("sphere")]
        return PowerWords(
            values=(STRENGTH, "spheres", *spheres, "weapon", "might", "dice"),
            derived=("dead", "down", "aimed", "shoots", "unloaded", "fresh"),
            targets=MODIFIER_TARGETS,
            circumstances=(ATTACK, DEFENSE, CLOSE, RANGED, *DAMAGE_TYPES),
            damage_types=DAMAGE_TYPES,
            resistances=("willpower", "balance", "grip", "notice", "strength"),
            resources=("willpower", "quintessence", "paradox"),
            deeds=("reload",),
        )

    def modifiers(self, sheet: Sheet[Any]) -> Iterator[tuple[str, Modifier]]:
        return ((each.name, modifier) for each in self._possessions(sheet) for modifier in each.modifiers)

    def immunities(self, sheet: Sheet[Any]) -> Iterator[tuple[str, str]]:
        return ((each.name, tag) for each in self._possessions(sheet) for tag in each.immune)

    def _possessions(self, sheet: Sheet[Any]) -> Iterator[Possession]:
        if active := self._active_possessions:
            held = [(item.kind, item.base) for item in sheet.gear if item.place]
            for kind, name in dict.fromkeys(
                [*held, *((entry.category, entry.name) for entry in sheet.entries)]
            ):
                yield from filter(None, [active.get((kind, fold(name)))])

    @cached_property
    def _active_possessions(self) -> dict[tuple[str, str], Possession]:
        tables: dict[str, Sequence[Possession]] = {
            "weapon": self.weapons.root,
            "armour": self.armour.root,
            MERIT: self.merits.root,
            FLAW: self.flaws.root,
        }
        return {
            (kind, fold(each.name)): each
            for kind, entries in tables.items()
            for each in entries
            if each.modifiers or each.immune
        }

    @cached_property
    def spheres(self) -> Catalog[Trait]:
        return Catalog[Trait](tuple(self.traits_of("sphere")))

    def choices(self, detail: Detail) -> Sequence[str]:
        return self.spheres.names if detail.key == SPECIALTY_SPHERE else detail.choices


BOOK = Book.load("wod", "traits", "gear", "costs", "magic", "fighting")
