"""The colleges and their spells, and which of them a sheet can learn."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from bot.errors import RefusalError
from bot.rules.dq.magic_tables import College, Spell, Spells, own_spell
from bot.rules.names import Catalog
from bot.rules.rulebook import Rulebook
from bot.rules.sheet import Sheet
from bot.text import fold

SPELL = "spell"
"""The category of a sheet's entry for a spell of its own."""
_COLLEGE_OF = re.compile(r"^(the )?(college )?of (the )?", re.IGNORECASE)


class Grimoire(Rulebook):
    colleges: Catalog[College]
    spells: Spells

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


def _code_taken(spell: Spell, holder: Spell) -> RefusalError:
    return RefusalError(
        f"In spells, {spell.name}: code: {spell.code} is already {holder.name}. Give another code."
    )
