"""The game's tables, and which of their entries a sheet holds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, ClassVar, Self, cast, get_args

from pydantic import Field, model_validator

from bot import limits
from bot.rules import creatures
from bot.rules.common.gear import checked_stats
from bot.rules.common.track import DAMAGE_TYPES
from bot.rules.dnd.benefits import LASTING, ON_A_BLOW, To, When, invoking, with_specialty
from bot.rules.dnd.classes import Advantage, Benefactor, ClassTemplate, PrestigeClass, Upgrade
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.equipment import Armour, GearStats, Shield, Weapon
from bot.rules.dnd.powers import CreaturePower, Manoeuvre, Resistance, Spell
from bot.rules.modifiers import Modifier
from bot.rules.names import NO_ENTRIES, Catalog, Data, unknown
from bot.rules.powers.checking import PowerWords
from bot.rules.powers.steps import Afflict, Bonus, Damage, PowerStep
from bot.rules.rulebook import Detail, Rulebook
from bot.rules.sheet import Entry, Name, Sheet
from bot.text import counted

UPGRADE = "upgrade"
ADVANTAGE = "advantage"
TEMPLATE = "template"
PRESTIGE_CLASS = "prestige class"
ENTRY_CATEGORIES = (UPGRADE, ADVANTAGE, TEMPLATE, PRESTIGE_CLASS)
DOT = "●"

_OF_A_FIGURE = (
    "health",
    "wounds",
    "down",
    "defense",
    "willpower",
    "living",
    "armed",
    "acted",
    "attacked",
    "aim",
)


class Creature(creatures.Creature):
    powers: tuple[Name, ...] = Field(default=(), max_length=limits.MODIFIERS)
    manoeuvres: tuple[Name, ...] = Field(default=(), max_length=limits.MODIFIERS)
    """It has these whatever they need."""


class Creation(Data):
    attribute: tuple[int, int, int]
    skill: tuple[int, int, int]
    specialties: int
    advantage_points: int


class Experience(Data):
    multipliers: dict[str, int]
    specialty: int


def rating_of(entry: Entry) -> int:
    """The dots that open its detail. One with none is its player's own, whatever its name."""
    return len(entry.detail) - len(entry.detail.lstrip(DOT))


class Book(Rulebook):
    homebrew_tables: ClassVar[tuple[str, ...]] = (
        "things",
        "weapons",
        "armour",
        "shields",
        "classes",
        "prestige_classes",
        "advantages",
        "spells",
        "themes",
        "manoeuvres",
        "conditions",
        "creatures",
        "powers",
    )

    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    shields: Catalog[Shield]
    types: Catalog[Benefactor]
    classes: Catalog[ClassTemplate]
    prestige_classes: Catalog[PrestigeClass] = NO_ENTRIES
    advantages: Catalog[Advantage]
    spells: Catalog[Spell]
    themes: Catalog[Spell]
    """Each is the spell on its casters' button."""
    manoeuvres: Catalog[Manoeuvre]
    creatures: Catalog[Creature]  # type: ignore[assignment]
    powers: Catalog[CreaturePower]
    base_speed: int
    creation: Creation
    experience: Experience

    def power_words(self) -> PowerWords:
        kinds = (each.kind for each in self.manoeuvres if each.kind)
        return PowerWords(
            values=["successes"],
            derived=[*_OF_A_FIGURE, *Tag],
            targets=[to for to in To if to not in LASTING],
            circumstances=[*(when for when in When if when != When.INVOKED), *Tag, *DAMAGE_TYPES, *kinds],
            damage_types=DAMAGE_TYPES,
            resistances=get_args(Resistance),
            resources=["willpower"],
            deeds=["hold", "release", "disarm", "death", "courage"],
        )

    @model_validator(mode="after")
    def _nothing_goes_unread(self) -> Self:
        fixed = {each.key for each in (*self.details, *self.traits_of(""))}
        for place, steps, own in self._powers():
            effects = (step for step in steps if isinstance(step, Afflict))
            for bonus in (*own, *(bonus for effect in effects for bonus in effect.modifiers)):
                if bonus.to in fixed or (bonus.attackers and bonus.to not in ON_A_BLOW):
                    whose = "an attacker's " * bonus.attackers
                    raise ValueError(f"In {place}: modifiers: no effect can change {whose}{bonus.to}")
            if any(isinstance(step, Damage) and step.pool for step in steps):
                raise ValueError(f"In {place}: steps: pool: damage is never a pool in this game")
        known = [*(trait.key for trait in self.traits), *(each.key for each in self.advantages.root)]
        for advantage in self.advantages:
            for name in (name for least in advantage.requires for name in least if name not in known):
                raise ValueError(
                    f"In advantages, {advantage.name}: requires: {unknown(name, 'trait', known)}"
                )
        return self

    @model_validator(mode="after")
    def _creatures_have_known_powers(self) -> Self:
        for creature in self.creatures:
            for table, names in (("powers", creature.powers), ("manoeuvres", creature.manoeuvres)):
                for name in (name for name in names if not self.tables[table].get(name)):
                    problem = unknown(name, table.removesuffix("s"), self.tables[table].names)
                    raise ValueError(f"In creatures, {creature.name}: {table}: {problem}")
        return self

    def _powers(self) -> Iterator[tuple[str, Sequence[PowerStep], Sequence[Bonus]]]:
        for table in ("spells", "themes", "powers", "manoeuvres"):
            yield from ((f"{table}, {each.name}", each.steps, ()) for each in self.tables[table])
        yield from ((f"conditions, {each.name}", each.each_round, each.modifiers) for each in self.conditions)
        yield from ((f"creatures, {each.name}", each.effects, ()) for each in self.creatures)

    def creature_of(self, sheet: Sheet[Any]) -> Creature | None:
        return cast(Creature | None, super().creature_of(sheet))

    def tags_in(self, steps: Iterable[PowerStep]) -> Iterator[str]:
        """Those of the damage that they deal and the conditions that they apply."""
        for step in steps:
            if isinstance(step, Damage | Afflict):
                yield from step.tags
            if isinstance(step, Afflict) and (condition := self.conditions.get(step.apply)):
                yield from condition.tags

    def about_choice(self, detail: Detail, choice: str) -> str:
        if detail.key == "class" and (template := self.classes.get(choice)):
            return ". ".join(
                [
                    counted(template.cost, "point"),
                    *([template.summary] if template.summary else template.about[:1]),
                ]
            )
        type_ = self.types.get(choice) if detail.key == "type" else None
        return ". ".join(["Free", *type_.about]) if type_ else ""

    def choices(self, detail: Detail) -> Sequence[str]:
        return {"type": self.types.names, "class": self.classes.names}.get(detail.key, detail.choices)

    def class_of(self, sheet: Sheet[Any]) -> ClassTemplate | None:
        return self.classes.get(sheet.details.get("class", ""))

    def benefactor_of(self, sheet: Sheet[Any], entry: Entry) -> Benefactor | None:
        """None for an entry that is only a name and a price."""
        if entry.category == UPGRADE:
            template = self.class_of(sheet)
            return template.upgrades.get(entry.name) if template else None
        if entry.category == creatures.CREATURE:
            return None
        if entry.category == PRESTIGE_CLASS:
            return self.prestige_classes.get(entry.name)
        advantage = self.advantages.get(entry.name)
        return None if advantage and advantage.ratings and not rating_of(entry) else advantage

    def benefactors(self, sheet: Sheet[Any]) -> Iterator[tuple[Benefactor, str]]:
        """All that brings the sheet benefits, as often as it counts, with the choice made for it."""
        for chosen in (self.types.get(sheet.details.get("type", "")), self.class_of(sheet)):
            if chosen:
                yield chosen, ""
        for entry in sheet.entries:
            benefactor = self.benefactor_of(sheet, entry)
            if isinstance(benefactor, Advantage) and benefactor.ratings:
                rating, choice = rating_of(entry), entry.detail.lstrip(f"{DOT} ")
                yield from ((benefactor, choice) for each in benefactor.ratings if each <= rating)
                yield from ((each, choice) for each in benefactor.techniques if each.rating <= rating)
            elif benefactor:
                yield benefactor, entry.detail

    def modifiers(self, sheet: Sheet[Any]) -> Iterator[tuple[str, Modifier]]:
        for benefactor, choice in self.benefactors(sheet):
            narrowed = isinstance(benefactor, Upgrade) and benefactor.specialty_of
            for benefit in benefactor.modifiers:
                if narrowed or (benefit.when and When.INVOKED in benefit.when):
                    when = tuple(invoking(benefactor.name) if w == When.INVOKED else w for w in benefit.when)
                    when += (with_specialty(choice),) if narrowed else ()
                    yield benefactor.name, benefit.model_copy(update={"when": when})
                else:
                    yield benefactor.name, benefit
        for item in sheet.gear:
            if item.place and (declared := item.stats.get("modifiers")):
                yield from (
                    (item.label, benefit)
                    for benefit in checked_stats(GearStats, {"modifiers": declared}).modifiers
                )

    def immunities(self, sheet: Sheet[Any]) -> Iterator[tuple[str, str]]:
        for benefactor, choice in self.benefactors(sheet):
            yield from ((benefactor.name, tag) for tag in benefactor.immune)
            if isinstance(benefactor, Upgrade) and benefactor.immune_to_choice:
                yield benefactor.name, choice.lower()


@cache
def read_book() -> Book:
    return Book.load(
        "dnd",
        "traits",
        "gear",
        "classes",
        "advantages",
        "costs",
        "conditions",
        "spells",
        "manoeuvres",
        "creatures",
        "powers",
    )
