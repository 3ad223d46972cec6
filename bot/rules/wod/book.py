"""The game's tables."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, Self, cast

from pydantic import model_validator

from bot.rules.common.track import DAMAGE_TYPES
from bot.rules.modifiers import ATTACK, DEFENSE, Modifier
from bot.rules.names import NO_ENTRIES, Catalog
from bot.rules.powers.checking import PowerWords
from bot.rules.rulebook import Detail, Rulebook, Trait
from bot.rules.sheet import Sheet
from bot.rules.wod.kinds import Kind, Lineage, Pool, Possession
from bot.rules.wod.powers import (
    CLOSE,
    MODIFIER_TARGETS,
    RANGED,
    RUN_PERCENT,
    RUN_YARDS,
    STRENGTH,
    TIMES,
    Action,
    Knack,
    Rote,
    SpellEffect,
    Technique,
    WodCreature,
)
from bot.rules.wod.references import check_references
from bot.rules.wod.tables import Armour, Creation, Experience, Level, Merit, Run, Weapon
from bot.text import fold, listed

KIND = "kind"
SPECIALTY_SPHERE = "specialty sphere"
SOAKS_AGGRAVATED = "soaks aggravated"
MERIT, FLAW, GIFT = "merit", "flaw", "gift"
_BUILT_IN_POOLS = ("willpower", "quintessence", "paradox")


class Book(Rulebook):
    homebrew_tables: ClassVar[tuple[str, ...]] = (
        "things",
        "weapons",
        "armour",
        "merits",
        "flaws",
        "conditions",
        "effects",
        "rotes",
        "manoeuvres",
        "actions",
        "kinds",
        "lineages",
        "pools",
        "powers",
        "creatures",
    )

    levels: tuple[Level, ...]
    run: Run
    kinds: Catalog[Kind]
    lineages: Catalog[Lineage]
    pools: Catalog[Pool]
    powers: Catalog[Knack]
    creatures: Catalog[WodCreature]  # type: ignore[assignment]
    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    merits: Catalog[Merit]
    flaws: Catalog[Merit] = NO_ENTRIES
    effects: Catalog[SpellEffect]
    rotes: Catalog[Rote]
    manoeuvres: Catalog[Technique]
    actions: Catalog[Action]
    creation: Creation
    experience: Experience

    @model_validator(mode="after")
    def _entries_name_what_exists(self) -> Self:
        traits = [*(trait.key for trait in self.traits), *self._kinds_traits]
        groups = [group.name.lower() for kind in self.kinds.root for group in kind.groups]
        known: dict[str, Collection[str]] = {
            **{kind: [trait.key for trait in self.traits_of(kind)] for kind in ("sphere", "attribute")},
            **{
                what: [entry.key for entry in self.tables[f"{what}s"].root]
                for what in ("weapon", "kind", "power", "detail")
            },
            "pool": [*(pool.key for pool in self.pools.root), "willpower", "quintessence"],
            "group": [group.name for group in self.groups_of("ability", "background")],
            "trait": traits,
            "trait or group": [*traits, *groups],
        }
        check_references(self.tables, known)
        for name in (pool.name for pool in self.pools if pool.key in _BUILT_IN_POOLS):
            raise ValueError(f"In pools, {name}: every sheet has that pool already")
        for kind in self.kinds:
            for name in filter(self.traits.get, kind.trait_names):
                raise ValueError(f"In kinds, {kind.name}: every sheet has {name} already")
            if len({*map(fold, kind.trait_names)}) < len(kind.trait_names):
                raise ValueError(f"In kinds, {kind.name}: a trait is listed twice")
        return self

    @cached_property
    def _kinds_traits(self) -> list[str]:
        return [name.lower() for kind in self.kinds.root for name in kind.trait_names]

    def power_words(self) -> PowerWords:
        spheres, own = [trait.key for trait in self.traits_of("sphere")], self._kinds_traits
        banes = [bane for kind in self.kinds.root for bane in kind.banes]
        states = (
            "dead",
            "down",
            "aimed",
            "shoots",
            "unloaded",
            "fresh",
            "fighting",
            "mapped",
            "mendable",
            "aggravated",
        )
        return PowerWords(
            values=(STRENGTH, TIMES, "spheres", *spheres, "weapon", "might", "dice"),
            derived=(*states, *own, *(kind.key for kind in self.kinds.root)),
            targets=(*MODIFIER_TARGETS, RUN_YARDS, RUN_PERCENT, *own),
            circumstances=(ATTACK, DEFENSE, CLOSE, RANGED, *DAMAGE_TYPES, *own, *banes),
            damage_types=DAMAGE_TYPES,
            resistances=("willpower", "balance", "grip", "notice", "strength"),
            resources=_BUILT_IN_POOLS,
            deeds=("reload", "mending", "extra action", "celerity"),
        )

    def kind_of(self, sheet: Sheet[Any]) -> Kind:
        typed = sheet.details.get(KIND, "")
        return self._kinds_by_key.get(typed) or self._kinds_by_key["mortal"]

    @cached_property
    def _kinds_by_key(self) -> dict[str, Kind]:
        kinds = self.kinds.root
        by_alias = {alias.lower(): kind for kind in kinds for alias in kind.aliases}
        return by_alias | {kind.key: kind for kind in kinds}

    def lineages_of(self, sheet: Sheet[Any]) -> Iterator[Lineage]:
        for detail in self.kind_of(sheet).lineages:
            typed = sheet.details.get(detail, "")
            if (found := self.lineages.get(typed) or self.lineages.exactly(typed)) and found.detail == detail:
                yield found

    def own_traits(self, sheet: Sheet[Any]) -> Iterator[Trait]:
        """One that was a custom trait before its kind had it keeps a custom trait's wider limits."""
        kind, custom = self.kind_of(sheet), {fold(name): name for name in sheet.custom_traits}
        shared = ((group, kind.adds[group.name]) for group in self.groups if group.name in kind.adds)
        for group, names in (*shared, *((each.group, each.traits) for each in kind.groups)):
            for name in names:
                was_custom = custom.pop(fold(name), None)
                wider = {"maximum": self.custom.maximum, "specialties": True}
                yield Trait(
                    name=was_custom or name, group=group.model_copy(update=wider) if was_custom else group
                )
        yield from (Trait(name=name, group=self.custom) for name in custom.values())

    def vocabulary(self, sheet: Sheet[Any]) -> Catalog[Trait]:
        if sheet.custom_traits:
            return super().vocabulary(sheet)
        if (kind := self.kind_of(sheet).key) not in self._vocabularies:
            self._vocabularies[kind] = super().vocabulary(sheet)
        return self._vocabularies[kind]

    @cached_property
    def _vocabularies(self) -> dict[str, Catalog[Trait]]:
        return {}

    def creature_of(self, sheet: Sheet[Any]) -> WodCreature | None:
        return cast(WodCreature | None, super().creature_of(sheet))

    def modifiers(self, sheet: Sheet[Any]) -> Iterator[tuple[str, Modifier]]:
        yield from self.kind_of(sheet).modifiers_for(sheet)
        yield from ((each.name, modifier) for each in self._possessions(sheet) for modifier in each.modifiers)

    def immunities(self, sheet: Sheet[Any]) -> Iterator[tuple[str, str]]:
        return ((each.name, tag) for each in self._possessions(sheet) for tag in each.immune)

    def _possessions(self, sheet: Sheet[Any]) -> Iterator[Possession]:
        yield self.kind_of(sheet)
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
        if detail.key in (KIND, SPECIALTY_SPHERE):
            return self.kinds.names if detail.key == KIND else self.spheres.names
        return [lineage.name for lineage in self.lineages if lineage.detail == detail.key]

    def about_choice(self, detail: Detail, choice: str) -> str:
        if detail.key == KIND and (kind := self.kinds.get(choice)):
            return kind.about
        lineage = self.lineages.get(choice)
        if lineage is None:
            return ""
        cheaper = [f"Cheaper to raise: {listed(map(str.title, lineage.xp))}"] if lineage.xp else []
        return ", ".join([*(f"{trait.title()} {dots}" for trait, dots in lineage.free.items()), *cheaper])


@cache
def read_book() -> Book:
    return Book.load(
        "wod", "traits", "gear", "costs", "magic", "fighting", "kinds", "lineages", "powers", "creatures"
    )
