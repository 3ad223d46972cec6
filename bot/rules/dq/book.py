"""The game's tables, and the traits that they give a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Self, get_args

from pydantic import model_validator

from bot.rules.dq import keywords
from bot.rules.dq.action_tables import Cure, Manoeuvre, Task, Use
from bot.rules.dq.creatures import Creature
from bot.rules.dq.grimoire import SPELL, Grimoire
from bot.rules.dq.magic_tables import Backfire
from bot.rules.dq.modifying import declared_by, in_use, with_modifiers
from bot.rules.dq.tables import (
    HIGHEST_RANK,
    HIGHEST_SPELL_RANK,
    Armour,
    Creation,
    Experience,
    Improvement,
    Injury,
    Level,
    Materials,
    Modifying,
    Race,
    Shield,
    Skill,
    Technique,
    Weapon,
    WeaponCategory,
)
from bot.rules.modifiers import LARGEST_AMOUNT, Modifier
from bot.rules.names import Catalog, Named, unknown
from bot.rules.powers.checking import PowerWords
from bot.rules.powers.steps import Bonus
from bot.rules.rulebook import Detail, Trait, TraitGroup, read_data
from bot.rules.sheet import Sheet
from bot.text import fold, signed

PRIMARY_STATS = ("ps", "md", "ag", "en", "ma", "wp")
STATS = (*PRIMARY_STATS, "ft", "pc", "pb")
RACE, _HUMAN = "race", "human"
POINTS_ROLL = "points roll"
LANGUAGE, TECHNIQUE = "language", "technique"
"""With `SPELL`, the categories of a sheet's entries."""
_FILES = (
    *("traits", "gear", "costs", "materials", "conditions", "backfires"),
    *("manoeuvres", "injuries", "races", "tasks", "cures"),
)
_COLLEGES = (
    *("enchanter", "air", "fire", "mind", "illusions", "naming", "water"),
    *("earth", "celestial", "necromancy", "summoning", "shaping", "rune"),
)
_BESTIARY = ("beasts", "mounts", "water", "crawlers", "peoples", "monsters", "dragons", "summoned", "undead")


def _ranks(name: str, kind: str, maximum: int) -> TraitGroup:
    return TraitGroup(name=name, kind=kind, maximum=maximum, npc_maximum=HIGHEST_SPELL_RANK, zero_counts=True)


_WEAPONS = _ranks("Weapons", "weapon", HIGHEST_RANK)
_SHIELDS = _ranks("Weapons", "shield", HIGHEST_RANK)
_SPELLS = _ranks("Magic", SPELL, HIGHEST_SPELL_RANK)
_LANGUAGES = _ranks("Languages", LANGUAGE, HIGHEST_RANK)


class Book(Grimoire):
    homebrew_tables: ClassVar[tuple[str, ...]] = (
        *("things", "weapons", "armour", "shields"),
        *("skills", "colleges", "spells", "conditions", "backfires"),
        *("manoeuvres", "injuries", "races", "tasks", "cures", "creatures"),
    )

    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    improvement: Improvement
    shields: Catalog[Shield]
    skills: Catalog[Skill]
    techniques: Catalog[Technique]
    backfires: Catalog[Backfire]
    manoeuvres: Catalog[Manoeuvre]
    situations: dict[str, dict[Use, int]]
    injuries: Catalog[Injury]
    races: Catalog[Race]
    tasks: Catalog[Task]
    cures: Catalog[Cure]
    creatures: Catalog[Creature]  # type: ignore[assignment]
    materials: Materials
    levels: tuple[Level, ...]
    experience: Experience
    creation: Creation

    def power_words(self) -> PowerWords:
        colleges = {fold(each.name) for each in self.colleges.root} | set(self._spells_by_college)
        others = [*self._weapon_words, *(each.key for each in (*self.tasks.root, *self.manoeuvres.root))]
        return keywords.power_words(colleges, (condition.key for condition in self.conditions.root), others)

    @model_validator(mode="after")
    def _entries_name_known_things(self) -> Self:
        skills = {skill.key for skill in self.skills.root}
        uses = [
            *(
                (f"tasks, {task.name}: ways", way.skill, "skill", skills)
                for task in self.tasks
                for way in task.ways
            ),
            *(
                (f"manoeuvres, {each.name}: {field}", word, "kind of weapon", self._weapon_words)
                for each in self.manoeuvres
                for field in ("weapons", "not_with")
                for word in getattr(each, field)
            ),
        ]
        for where, word, what, known in uses:
            if fold(word) not in map(fold, known):
                raise ValueError(f"In {where}: {unknown(word, what, known, 'See /help homebrew.')}")
        return self

    def race(self, sheet: Sheet[Any]) -> Race | None:
        return self.races.get(sheet.details.get(RACE, _HUMAN))

    def modifiers(self, sheet: Sheet[Any]) -> Iterable[tuple[str, Modifier]]:
        race, college = sheet.details.get(RACE, _HUMAN), sheet.details.get("college")
        own = self._modifying_races.get(race), self.college(college) if college else None
        skills = (skill for key, skill in self._modifying_skills.items() if key in sheet.traits)
        yield from declared_by((*own, *skills, *in_use(sheet, self._modifying_gear)))
        for talent in self._always_on(sheet):
            for bonus in talent.modifiers:
                yield talent.name, _at_rank(bonus, sheet.traits.get(talent.key, 0))

    def immunities(self, sheet: Sheet[Any]) -> Iterable[tuple[str, str]]:
        return ((talent.name, tag) for talent in self._always_on(sheet) for tag in talent.immune)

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

    def about_choice(self, detail: Detail, choice: str) -> str:
        race = self.races.get(choice) if detail.key == RACE else None
        if race is None:
            return ""
        changes = [f"{each.to.upper()} {signed(each.amount)}" for each in race.modifiers]
        return ", ".join([*changes, f"XP prices {race.experience}%"])

    def choices(self, detail: Detail) -> Sequence[str]:
        if detail.key != "college":
            return self.races.names if detail.key == RACE else detail.choices
        unlisted = (spell.college for spell in self.spells if not self.colleges.exactly(spell.college))
        return list(dict.fromkeys(["None", *self.colleges.names, *unlisted]))

    @cached_property
    def _modifying_races(self) -> dict[str, Modifying]:
        return with_modifiers(self.races.root)

    @cached_property
    def _modifying_skills(self) -> dict[str, Modifying]:
        return with_modifiers(self.skills.root)

    @cached_property
    def _modifying_gear(self) -> dict[str, Modifying]:
        return with_modifiers((*self.weapons.root, *self.armour.root, *self.shields.root))

    @cached_property
    def _weapon_words(self) -> set[str]:
        classes = (f"{hands}class {letter}" for hands in ("", "two-handed ") for letter in "abc")
        named = (each.key for each in (*self.weapons.root, *self.shields.root))
        return {*named, *get_args(WeaponCategory), *classes, "unarmed"}

    @cached_property
    def _vocabularies(self) -> dict[str, Catalog[Trait]]:
        return {}


@lru_cache(maxsize=1024)
def _at_rank(bonus: Bonus, rank: int) -> Modifier:
    amount = max(-LARGEST_AMOUNT, min(bonus.amount.value(lambda _: rank), LARGEST_AMOUNT))
    return Modifier(**{**dict(bonus), "amount": amount})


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


@cache
def read_book() -> Book:
    """Each college has a file, which holds its spells."""
    tables: dict[str, Any] = {"colleges": [], "spells": []}
    for file in _FILES:
        tables |= read_data("dq", f"{file}.toml")
    for file in _COLLEGES:
        college = read_data("dq", "colleges", f"{file}.toml")
        tables["spells"] += [{"college": college["name"], **spell} for spell in college.pop("spells")]
        tables["colleges"].append(college)
    tables["creatures"] = [
        each for file in _BESTIARY for each in read_data("dq", "creatures", f"{file}.toml")["creatures"]
    ]
    return Book.from_tables(tables)
