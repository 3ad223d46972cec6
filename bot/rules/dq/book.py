"""The game's tables, and the traits that they give a sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from bot.errors import RefusalError
from bot.rules.dq.tables import (
    HIGHEST_RANK,
    HIGHEST_SPELL_RANK,
    Armour,
    College,
    Creation,
    Experience,
    Level,
    Materials,
    Shield,
    Skill,
    Spell,
    Technique,
    Weapon,
    own_spell,
)
from bot.rules.names import Catalog, Named
from bot.rules.rulebook import Detail, Rulebook, Trait, TraitGroup
from bot.rules.sheet import Sheet
from bot.text import fold

PRIMARY_STATS = ("ps", "md", "ag", "en", "ma", "wp")
POINTS_ROLL = "points roll"
SPELL, LANGUAGE, TECHNIQUE = "spell", "language", "technique"
"""The categories of a sheet's entries."""
_COLLEGE_OF = re.compile(r"^(the )?(college )?of (the )?", re.IGNORECASE)


def _ranks(name: str, kind: str, maximum: int) -> TraitGroup:
    return TraitGroup(name=name, kind=kind, maximum=maximum, npc_maximum=HIGHEST_SPELL_RANK, zero_counts=True)


_WEAPONS = _ranks("Weapons", "weapon", HIGHEST_RANK)
_SHIELDS = _ranks("Weapons", "shield", HIGHEST_RANK)
_SPELLS = _ranks("Magic", SPELL, HIGHEST_SPELL_RANK)
_LANGUAGES = _ranks("Languages", LANGUAGE, HIGHEST_RANK)


class Book(Rulebook):
    homebrew_tables: ClassVar[tuple[str, ...]] = (
        *("weapons", "armour", "shields"),
        *("skills", "colleges", "spells"),
    )

    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    shields: Catalog[Shield]
    skills: Catalog[Skill]
    techniques: Catalog[Technique]
    colleges: Catalog[College]
    spells: Catalog[Spell]
    materials: Materials
    levels: tuple[Level, ...]
    experience: Experience
    creation: Creation

    def list_traits(self) -> Iterable[Trait]:
        return _distinct(
            [
                *super().list_traits(),
                *(_trait(skill, _ranks("Skills", "skill", skill.maximum)) for skill in self.skills.root),
                *(_trait(weapon, _WEAPONS) for weapon in self.weapons.root if not weapon.skill),
                *(_trait(shield, _SHIELDS) for shield in self.shields.root),
            ]
        )

    def own_traits(self, sheet: Sheet[Any]) -> Iterable[Trait]:
        return _distinct(
            [
                *(_trait(spell, _SPELLS, spell.code, spell.label) for spell in self.spells_of(sheet)),
                *(Trait(name=entry.name, group=_LANGUAGES) for entry in sheet.entries_of(LANGUAGE)),
                *super().own_traits(sheet),
            ]
        )

    def vocabulary(self, sheet: Sheet[Any]) -> Catalog[Trait]:
        if sheet.custom_traits or any(entry.category != TECHNIQUE for entry in sheet.entries):
            return super().vocabulary(sheet)
        college = self.college_key(sheet.details.get("college", ""))
        if college not in self._spells_by_college:
            return self.traits
        if any(spell.retired for spell in self._spells_by_college[college]):
            return super().vocabulary(sheet)
        if college not in self._vocabularies:
            self._vocabularies[college] = super().vocabulary(sheet)
        return self._vocabularies[college]

    def choices(self, detail: Detail) -> Sequence[str]:
        unlisted = (spell.college for spell in self.spells if not self.colleges.exactly(spell.college))
        return list(dict.fromkeys(["None", *self.colleges.names, *unlisted]))

    def with_homebrew(self, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> Self:
        """Sheets know a spell by name and players by code, so neither may be taken by accident."""
        brewed = super().with_homebrew(tables)
        by_code: dict[tuple[str, str], Spell] = {}
        for spell in brewed.spells:
            college, namesake = brewed.college_key(spell.college), self.spells.get(spell.name)
            if namesake and brewed.college_key(namesake.college) != college:
                raise RefusalError(
                    f"In spells, {spell.name}: name: the {namesake.college} college already has one. "
                    f"Give another name, such as {spell.college} {spell.name}."
                )
            if (first := by_code.setdefault((college, spell.code), spell)) is not spell:
                raise RefusalError(
                    f"In spells, {spell.name}: code: {spell.code} is already {first.name}. Give another code."
                )
        return brewed

    def college(self, name: str) -> College | None:
        return self.colleges.exactly(name) or self.colleges.exactly(_COLLEGE_OF.sub("", name))

    def college_key(self, name: str) -> str:
        """The same for every name that one college goes by."""
        known = self.college(name)
        return fold(known.name if known else name)

    def spells_of(self, sheet: Sheet[Any]) -> list[Spell]:
        """Its college's, then its own, whether or not it has learned them."""
        college = self.college_key(sheet.details.get("college", ""))
        tabled = self._spells_by_college.get(college, [])
        own = (own_spell(entry.name, entry.detail) for entry in sheet.entries_of(SPELL))
        return [
            *(spell for spell in tabled if not spell.retired or spell.key in sheet.traits),
            *filter(None, own),
        ]

    @cached_property
    def _spells_by_college(self) -> dict[str, list[Spell]]:
        by_college: dict[str, list[Spell]] = {}
        for spell in self.spells.root:
            by_college.setdefault(self.college_key(spell.college), []).append(spell)
        return by_college

    @cached_property
    def _vocabularies(self) -> dict[str, Catalog[Trait]]:
        return {}


def _trait(entry: Named, group: TraitGroup, *aliases: str) -> Trait:
    retired = entry.retired and group is not _SPELLS
    aliases = (*entry.aliases, *aliases, f"{entry.name} rank")
    return Trait(name=entry.name, aliases=aliases, retired=retired, group=group)


def _distinct(traits: Iterable[Trait]) -> Iterator[Trait]:
    """Homebrew can reuse a name from another table. The first to have it keeps it."""
    seen = set()
    for trait in traits:
        if fold(trait.name) not in seen:
            seen.add(fold(trait.name))
            yield trait


BOOK = Book.load("dq", "traits", "gear", "costs", "spells")
