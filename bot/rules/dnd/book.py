"""The game's tables, and which of their entries a sheet holds."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from bot.rules.common.track import DamageType
from bot.rules.dnd.benefits import with_specialty
from bot.rules.dnd.classes import Advantage, Benefactor, ClassTemplate, CombatSkill, PrestigeClass, Upgrade
from bot.rules.modifiers import Modifier
from bot.rules.names import Catalog, Data, Named
from bot.rules.rulebook import Detail, Rulebook
from bot.rules.sheet import Entry, Sheet

UPGRADE = "upgrade"
ADVANTAGE = "advantage"
TEMPLATE = "template"
PRESTIGE_CLASS = "prestige class"
ENTRY_CATEGORIES = (UPGRADE, ADVANTAGE, TEMPLATE, PRESTIGE_CLASS)

_Small = Annotated[int, Field(ge=0, le=20)]
_Treasure = Annotated[int, Field(ge=0, le=5)]


class WeaponStats(Data):
    dice: _Small
    type: DamageType = "lethal"
    size: _Small = 2
    skill: CombatSkill = "weaponry"
    again: int = Field(default=10, ge=8, le=10)
    two_handed: bool = False

    @property
    def ranged(self) -> bool:
        return self.skill in ("archery", "firearms")


class ShieldStats(Data):
    stops: _Small
    treasure: _Treasure = 0
    enchanted: bool = False


class ArmourStats(ShieldStats):
    dice: _Small
    speed: int = Field(default=0, ge=-20, le=0)
    halves_speed: bool = False


class Weapon(WeaponStats, Named):
    pass


class Armour(ArmourStats, Named):
    pass


class Shield(ShieldStats, Named):
    pass


class Creation(Data):
    attribute: tuple[int, int, int]
    skill: tuple[int, int, int]
    specialties: int
    advantage_points: int


class Experience(Data):
    multipliers: dict[str, int]
    specialty: int


class Book(Rulebook):
    homebrew_tables: ClassVar[tuple[str, ...]] = (
        "weapons",
        "armour",
        "shields",
        "classes",
        "prestige_classes",
        "advantages",
    )

    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    shields: Catalog[Shield]
    types: Catalog[Benefactor]
    classes: Catalog[ClassTemplate]
    prestige_classes: Catalog[PrestigeClass] = Catalog[PrestigeClass]()
    advantages: Catalog[Advantage]
    creation: Creation
    experience: Experience

    def choices(self, detail: Detail) -> Sequence[str]:
        return {"type": self.types.names, "class": self.classes.names}.get(detail.key, detail.choices)

    def class_of(self, sheet: Sheet[Any]) -> ClassTemplate | None:
        return self.classes.get(sheet.details.get("class", ""))

    def benefactor_of(self, sheet: Sheet[Any], entry: Entry) -> Benefactor | None:
        """None for an entry that is only a name and a price."""
        if entry.category == UPGRADE:
            template = self.class_of(sheet)
            return template.upgrades.get(entry.name) if template else None
        return (self.prestige_classes if entry.category == PRESTIGE_CLASS else self.advantages).get(
            entry.name
        )

    def benefactors(self, sheet: Sheet[Any]) -> Iterator[tuple[Benefactor, str]]:
        """All that brings the sheet benefits, each with the choice that was made for it."""
        for chosen in (self.types.get(sheet.details.get("type", "")), self.class_of(sheet)):
            if chosen:
                yield chosen, ""
        for entry in sheet.entries:
            if benefactor := self.benefactor_of(sheet, entry):
                yield benefactor, entry.detail

    def modifiers(self, sheet: Sheet[Any]) -> Iterator[tuple[str, Modifier]]:
        for benefactor, choice in self.benefactors(sheet):
            for benefit in benefactor.modifiers:
                if isinstance(benefactor, Upgrade) and benefactor.specialty_of:
                    when = (*benefit.when, with_specialty(choice))
                    yield benefactor.name, benefit.model_copy(update={"when": when})
                else:
                    yield benefactor.name, benefit


BOOK = Book.load("dnd", "traits", "gear", "classes", "costs")
