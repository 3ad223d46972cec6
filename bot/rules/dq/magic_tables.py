"""The entries of the tables of magic: colleges, spells and backfires."""

import re
from functools import lru_cache
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from bot.rules.dq.tables import Bonus, Modifying, Outcome, Score
from bot.rules.modifiers import Words
from bot.rules.names import Catalog, Data
from bot.rules.powers.durations import Duration
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Afflict, Bonuses, Steps
from bot.rules.powers.tables import Power
from bot.rules.sheet import Name
from bot.text import fold

SPELL_CODE = re.compile(r"\b([TGQSR])[ -]?(\d{1,2})\b", re.IGNORECASE)
OWN = "own"
"""The college of a spell that only one sheet has."""
_NUMBER = re.compile(r"-?\d{1,7}")


class College(Modifying):
    fatigue_divisor: int = Field(default=3, ge=1, le=10)
    """Its adepts can put full EN divided by this into one spell."""
    fixed_codes: bool = False
    """The house rules go by its codes, so no other spell can take one."""


class Variant(Data):
    """A second way to cast a spell: a curse for a blessing."""

    name: Name
    steps: Steps


class Spell(Power):
    college: Name
    code: str = Field(pattern=r"^([TGQSR]-[1-9]\d?|[GS]-C)$")
    base: Bonus = 0
    multiple: int | None = Field(default=None, ge=0, le=10_000)
    """Without it, the GM prices its ranks."""
    per_rank: Score | None = None
    """With this, the chance is its own formula: base, stats and this much a rank."""
    stats: dict[Literal["ma", "wp", "pc"], Score] = Field(default_factory=dict)
    adds_wp: bool = False
    bonus: Formula | None = None
    """Anything else in its chance."""
    cost: Formula | None = None
    """Its FT, if not the usual for its kind."""
    range: Formula | None = None
    """In feet. 0 is a touch."""
    miles: Formula | None = None
    never_on_self: bool = False
    tags: Words = ()
    """A ward against one of these stops the whole spell."""
    lot: int = Field(default=0, ge=0, le=100)
    """The sides of a die that is rolled for each target, which its steps read as `lot`."""
    variant: Variant | None = None
    backfires: bool = True
    backfire_margin: Score = 30
    backfire: Steps = ()
    """In place of a roll on the table."""
    always: bool = False
    """A talent that needs no roll. Its `modifiers` and `immune` hold for every adept who knows it."""
    modifiers: Bonuses = ()
    immune: Words = ()
    ward: bool = False
    """It lasts days on an adept of its college, and minutes on anyone else."""
    note: str = Field(default="", max_length=200)
    """Said to the whole table when it works."""

    @model_validator(mode="after")
    def _always_on_means_a_talent(self) -> Self:
        if self.always and (self.kind != "talent" or self.steps):
            raise ValueError("always: it is for a talent that has no steps")
        if (self.modifiers or self.immune) and not self.always:
            raise ValueError("modifiers and immune need always = true. Otherwise put them in an apply step")
        if any(each.amount.has_dice or each.amount.names - {"rank"} for each in self.modifiers):
            raise ValueError("modifiers: a talent's amounts can use only numbers and rank")
        return self

    @property
    def label(self) -> str:
        return f"{self.code} {self.name}"

    @property
    def kind(self) -> Literal["talent", "general", "special", "ritual"]:
        match self.code[0]:
            case "T":
                return "talent"
            case "G":
                return "general"
            case "S":
                return "special"
        return "ritual"

    @property
    def is_spell(self) -> bool:
        """As opposed to a talent or a ritual."""
        return self.kind in ("general", "special")

    @property
    def number(self) -> int | None:
        """A counterspell has no place in its college's order."""
        return None if self.code[2:] == "C" else int(self.code[2:])

    @property
    def comes_with_college(self) -> bool:
        """Every adept of the college knows it, at rank 0 if the sheet gives none."""
        return self.code[0] in "TGQ"

    @property
    def usual_cost(self) -> int:
        return {"general": 1, "special": 2}.get(self.kind, 0)

    def steps_of(self, *, variant: bool) -> Steps:
        if variant and self.variant:
            return self.variant.steps
        lengths = {"days": "kindred", "minutes": "kindred = 0"} if self.ward else {}
        wards = (
            Afflict(apply=self.name, lasts=Duration(f"d10 * max(1, rank) {unit}"), only=Formula(only))
            for unit, only in lengths.items()
        )
        return (*self.steps, *wards)


class Spells(Catalog[Spell]):
    """Two colleges can each have a spell of one name."""

    @model_validator(mode="after")
    def _names_are_unique(self) -> Self:
        seen: dict[tuple[str, str], Spell] = {}
        for spell in self.root:
            if seen.setdefault((spell.college, fold(spell.name)), spell) is not spell:
                raise ValueError(f"{spell.name} is listed twice")
        return self


class Backfire(Outcome):
    """Its steps are taken on the caster."""

    strikes: Literal["caster", "anyone", "targets"] | None = None
    """Whom the spell takes effect on after all."""
    magnitude: float = Field(default=1, ge=0.5, le=3, multiple_of=0.5)


@lru_cache(maxsize=1024)
def own_spell(name: str, figures: str) -> Spell | None:
    """A sheet's own spell, from its code, base chance and multiple: `G-1, base 40, multiple 200`."""
    code = SPELL_CODE.search(figures)
    numbers = _NUMBER.findall(SPELL_CODE.sub(" ", figures, count=1))
    if code is None or len(numbers) != 2:
        return None
    base, multiple = map(int, numbers)
    try:
        return Spell(
            name=name, college=OWN, code=f"{code[1].upper()}-{int(code[2])}", base=base, multiple=multiple
        )
    except ValidationError:
        return None
