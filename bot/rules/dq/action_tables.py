"""The entries of the tables of things to do: manoeuvres, skills' tasks and a Healer's cures."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.rules.dq.tables import Bonus, Explained, Score
from bot.rules.modifiers import ATTACK, DAMAGE, Word, Words
from bot.rules.names import Data, Named
from bot.rules.powers import tables
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Steps

Use = Literal["r", "m", "c"]
"""Ranged, melee or close combat."""
_FOR_ALL = {*Explained.model_fields, "kind", "about"}
_FOR_STRIKES = {"use", "weapons", "not_with", "rank", "group", "modifiers"}
_FOR_BOTH = {"targets", "steps", "steps_back"}
_FIELDS = {
    "circumstance": _FOR_STRIKES,
    "strike": {*_FOR_STRIKES, "base", "chance", "damage", "wounds", "both_hands", *_FOR_BOTH},
    "action": {
        "use",
        "weapons",
        "not_with",
        "rank",
        "at",
        "under",
        "free",
        "then_strike",
        *_FOR_BOTH,
        *("range", "area", "shape"),
    },
    "parry": {"riposte", "steps"},
}


def _without_dice(formula: Formula) -> Formula:
    if formula.has_dice:
        raise ValueError("it can't have dice")
    return formula


Fixed = Annotated[Formula, AfterValidator(_without_dice)]


class Manoeuvre(tables.Manoeuvre, Explained):
    kind: Literal["strike", "circumstance", "action", "parry"] = "strike"
    use: str = Field(default="m", pattern="^[rmc]{1,3}$")
    weapons: Words = ()
    """The weapon must answer to one of these: a name, a category, `class b`."""
    not_with: Words = ()
    rank: Score = 0
    """The least in that weapon."""
    group: Word | None = None
    """A strike takes only one of a group."""
    steps_back: bool = False
    """On a map, it ends with a step into a rear hex."""

    base: Score | None = None
    """In place of the weapon's base chance."""
    chance: Fixed | None = None
    """In place of the whole strike chance, which it can read as `chance`."""
    damage: Bonus | None = None
    """In place of what the weapon adds to the D10."""
    wounds: bool = True
    both_hands: bool = False

    at: Literal["self", "foe", "ally"] = "self"
    under: Word | None = None
    """An effect that the actor or the ally must bear. The steps read its `rank`."""
    free: bool = False
    """It leaves the pulse's action, and can be done once a pulse."""
    then_strike: bool = False
    """Unless it is resisted, the pulse still has room for a strike."""

    riposte: Fixed | None = None
    """Above 0, the parry is followed by a strike."""

    @model_validator(mode="after")
    def _every_field_is_read(self) -> Self:
        for field in sorted(self.model_fields_set - _FOR_ALL - _FIELDS[self.kind]):
            if getattr(self, field) != type(self).model_fields[field].default:
                raise ValueError(f"{field}: it does nothing in a manoeuvre whose kind is {self.kind}")
        for each in self.modifiers:
            if each.to not in (ATTACK, DAMAGE) or each.attackers or each.amount.has_dice:
                raise ValueError("modifiers: they change its own attack or damage, without dice")
        return self

    @property
    def is_special(self) -> bool:
        """It changes what a strike is, so a strike can be only one such."""
        replaces = any(each is not None for each in (self.base, self.chance, self.damage))
        return replaces or bool(self.steps) or self.both_hands or not self.wounds or self.targets != "1"


class Way(Data):
    skill: Word
    rank: Score = 0
    """The least that it takes."""
    chance: Fixed


class Task(Named):
    """Something that a skill can attempt."""

    about: tables.About = ""
    against: str = Field(default="", max_length=100)
    """What its chances mean by `against`: `the lock's rank`."""
    ways: tuple[Way, ...] = Field(min_length=1, max_length=10)


class Cure(Explained):
    about: tables.About = ""
    rank: Score = 0
    cost: Fixed = Formula.constant(0)
    """In FT."""
    chance: Fixed | None = None
    """Without one, it always works."""
    in_fight: bool = False
    for_the_dead: bool = False
    mends: Words = ()
    """The tags of the effects that it lifts."""
    steps: Steps = ()
