"""Spells, themes, creatures' powers and manoeuvres, as `data/` declares them."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bot import limits
from bot.rules.common.track import DamageType
from bot.rules.dnd.benefits import ON_A_BLOW
from bot.rules.dnd.classes import CombatSkill
from bot.rules.modifiers import MOST_ROUNDS, Word, Words
from bot.rules.powers import tables
from bot.rules.powers.formulas import Formula
from bot.rules.powers.steps import Damage
from bot.rules.sheet import Name

Resistance = Literal["resolve", "stamina", "composure"]


class Castable(tables.Power):
    """What is rolled once, and then does to each target what its successes allow."""

    aim: Literal["foe", "ally", "self"] | None = None
    """Left out: a foe if it deals damage or is resisted, and otherwise an ally."""
    resisted_by: Resistance | None = None
    """The target's rating comes off the pool."""
    range: Formula | None = Formula(30)

    @property
    def is_magic(self) -> bool:
        return True

    @property
    def hostile(self) -> bool:
        return self.aim == "foe" if self.aim else bool(self.resisted_by) or super().hostile

    @property
    def damage_type(self) -> str:
        return next((step.type for step in self.steps if isinstance(step, Damage) and step.type), "lethal")


class Spell(Castable):
    themes: Words = ()
    wizard: bool = True
    """It is on the wizards' list."""


class CreaturePower(Castable):
    """A breath, a gaze or a howl. It takes no magic, no slot and no words."""

    pool: Formula = Formula.constant("actor.resolve + actor.composure")
    recharge: int = Field(default=0, ge=0, le=MOST_ROUNDS)
    """The rounds that must pass between two uses."""
    magical: bool = False

    @property
    def is_magic(self) -> bool:
        return self.magical


class Manoeuvre(tables.Manoeuvre):
    action: Literal["attack", "turn", "free"] = "attack"
    """Unless it is an attack, nothing is rolled, and its steps are taken on its user."""
    kind: Word | None = None
    """An attack can have one of each kind, which is also a tag of that attack."""
    skills: tuple[CombatSkill, ...] = Field(default=(), max_length=5)
    needs: tuple[Name, ...] = Field(default=(), max_length=limits.MODIFIERS)
    """Any one of these advantages, techniques or classes."""
    innate: bool = False
    """It is only for the creatures that list it."""
    only: Formula | None = None
    """It can't be used unless this comes to more than 0."""
    weapon: Literal["none", "small", "theirs"] | None = None
    close: bool = False
    """Even a shot is made from arm's length, where Defense counts."""
    grip: bool = False
    """It is made within a grapple, against Strength in place of Defense."""
    wounds: Formula = Formula.constant(1)
    """The hit deals its usual damage only if this comes to more than 0."""
    type: DamageType | None = None
    strikes: Formula = Formula.constant(1)
    """Each after the first has one die fewer than the last."""
    reckless: bool = False
    """It gives up Defense for the round."""
    costs_willpower: bool = False
    charges: bool = False
    """On a map, its user runs to the target."""
    mapless: bool = False
    """A map decides this, so with one no menu offers it."""

    @model_validator(mode="after")
    def _changes_only_the_blow(self) -> Self:
        if any(bonus.to not in ON_A_BLOW or bonus.attackers for bonus in self.modifiers):
            raise ValueError("modifiers: a manoeuvre's can change its user's rolls, attack or damage")
        if self.modifiers and self.action != "attack":
            raise ValueError("modifiers: only an attack has any. Apply an effect in a step instead")
        return self
