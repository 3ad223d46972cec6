"""The game's tables, and the traits that they give a sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self, get_args

from pydantic import model_validator

from bot.errors import RefusalError
from bot.rules.dq import keywords
from bot.rules.dq.action_tables import Cure, Manoeuvre, Task, Use
from bot.rules.dq.creatures import Creature
from bot.rules.dq.magic_tables import Backfire, College, Spell, Spells, own_spell
from bot.rules.dq.modifying import declared_by, in_use, with_modifiers
from bot.rules.dq.tables import (
    HIGHEST_RANK,
    HIGHEST_SPELL_RANK,
    Armour,
    Creation,
    Experience,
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
from bot.rules.rulebook import Detail, Rulebook, Trait, TraitGroup, read_data
from bot.rules.sheet import Sheet
from bot.text import fold, signed

PRIMARY_STATS = ("ps", "md", "ag", "en", "ma", "wp")
STATS = (*PRIMARY_STATS, "ft", "pc", "pb")
RACE, _HUMAN = "race", "human"
POINTS_ROLL = "points roll"
SPELL, LANGUAGE, TECHNIQUE = "spell", "language", "technique"
"""The categories of a sheet's entries."""
_FILES = (
    *("traits", "gear", "costs", "materials", "conditions", "backfires"),
    *("manoeuvres", "injuries", "races", "tasks", "cures"),
)
_COLLEGES = (
    *("enchanter", "air", "fire", "mind", "illusions", "naming", "water"),
    *("earth", "celestial", "necromancy", "summoning", "shaping", "rune"),
)
_BESTIARY = ("beasts", "mounts", "water", "crawlers", "peoples", "monsters", "dragons", "summoned", "undead")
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
        *("skills", "colleges", "spells", "conditions", "backfires"),
        *("manoeuvres", "injuries", "races", "tasks", "cures", "creatures"),
    )

    weapons: Catalog[Weapon]
    armour: Catalog[Armour]
    shields: Catalog[Shield]
    skills: Catalog[Skill]
    techniques: Catalog[Technique]
    colleges: Catalog[College]
    spells: Spells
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

    def with_homebrew(self, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> Self:
        """A spell replaces only its own college's of that name, and takes its code from any other."""
        brewed = super().with_homebrew(tables)
        if not tables.get("spells"):
            return brewed
        own = brewed.spells.root[-len(tables["spells"]) :]
        names = {(brewed.college_key(spell.college), fold(spell.name)) for spell in own}
        codes: dict[tuple[str, str], Spell] = {}
        for spell in (spell for spell in own if not spell.retired):
            if (
                first := codes.setdefault((brewed.college_key(spell.college), spell.code), spell)
            ) is not spell:
                raise _code_taken(spell, first)
        kept = []
        for spell in self.spells.root:
            college = brewed.college_key(spell.college)
            if (college, fold(spell.name)) in names:
                continue
            if (usurper := codes.get((college, spell.code))) and self.has_fixed_codes(spell.college):
                raise _code_taken(usurper, spell)
            kept.append(spell.model_copy(update={"retired": True}) if usurper else spell)
        fields = {name: getattr(brewed, name) for name in type(self).model_fields}
        return self.model_validate({**fields, "spells": (*kept, *own)})

    def has_fixed_codes(self, college: str) -> bool:
        known = self.college(college)
        return bool(known and known.fixed_codes)

    def college(self, name: str) -> College | None:
        return self.colleges.exactly(name) or self.colleges.exactly(_COLLEGE_OF.sub("", name))

    def college_key(self, name: str) -> str:
        """The same for every name that one college goes by."""
        known = self.college(name)
        return fold(known.name if known else name)

    def spells_of(self, sheet: Sheet[Any]) -> list[Spell]:
        """Its college's, then its own, whether or not it has learned them. Its own hide any namesakes."""
        tabled = self._spells_by_college.get(self.college_key(sheet.details.get("college", "")), [])
        own = list(filter(None, (own_spell(entry.name, entry.detail) for entry in sheet.entries_of(SPELL))))
        names = {fold(name) for name in (*sheet.custom_traits, *(spell.name for spell in own))}
        codes = {spell.code for spell in own}
        return [
            *(
                spell
                for spell in tabled
                if not (names and fold(spell.name) in names)
                and (spell.key in sheet.traits or not (spell.retired or spell.code in codes))
            ),
            *own,
        ]

    def spell_named(self, name: str, college: str) -> Spell | None:
        """Without a college, the first of that name."""
        spells = self._spells_by_college.get(self.college_key(college), []) if college else self.spells.root
        return next((spell for spell in spells if fold(spell.name) == fold(name)), None)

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

    def _always_on(self, sheet: Sheet[Any]) -> Sequence[Spell]:
        college = sheet.details.get("college")
        return self._lasting_talents.get(self.college_key(college), ()) if college else ()

    @cached_property
    def _lasting_talents(self) -> dict[str, list[Spell]]:
        return {
            college: [spell for spell in spells if spell.always and not spell.retired]
            for college, spells in self._spells_by_college.items()
        }

    @cached_property
    def _spells_by_college(self) -> dict[str, list[Spell]]:
        by_college: dict[str, list[Spell]] = {}
        for spell in self.spells.root:
            by_college.setdefault(self.college_key(spell.college), []).append(spell)
        return by_college

    @cached_property
    def _vocabularies(self) -> dict[str, Catalog[Trait]]:
        return {}


def _code_taken(spell: Spell, holder: Spell) -> RefusalError:
    return RefusalError(
        f"In spells, {spell.name}: code: {spell.code} is already {holder.name}. Give another code."
    )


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


def _read_book() -> Book:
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
    return Book.model_validate(tables)


BOOK = _read_book()
