"""The words in which a class, an upgrade or an advantage says what it does."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from bot import limits
from bot.rules import modifiers
from bot.rules.names import unknown
from bot.rules.rulebook import Rulebook
from bot.text import fold


class To(StrEnum):
    """What a modifier can change."""

    ROLLS = modifiers.ROLLS
    ATTACK = modifiers.ATTACK
    DAMAGE = modifiers.DAMAGE
    DEFENSE = modifiers.DEFENSE
    INITIATIVE = modifiers.INITIATIVE
    HEALTH = "health"
    WILLPOWER = "willpower"
    SPEED = "speed"
    SLOTS = "slots"
    SOAK = modifiers.SOAK
    REDUCTION = "reduction"
    WILLPOWER_DICE = "willpower dice"
    UNTRAINED = "untrained"
    CHANCE_DICE = "chance dice"
    AUTOMATIC = "automatic"
    AUTOMATIC_LIMIT = "automatic limit"
    UNROLLED = "unrolled"
    REFRESH = "refresh"
    HEALING = "healing"
    AURA = "aura"
    ALLIES_REST = "allies rest"
    SIZE = "size"
    RESISTANCE = "resistance"
    WOUND_PENALTY = "wound penalty"
    WEAPON_STRENGTH = "weapon strength"
    RELOAD = "reload"


LASTING = (To.HEALTH, To.WILLPOWER, To.SLOTS, To.SIZE)
"""What the sheet's tracks are sized by, and so neither a circumstance nor an effect can change."""
ON_A_BLOW = (To.ROLLS, To.ATTACK, To.DAMAGE)
"""All that a manoeuvre, or a modifier on attackers, can change."""


class When(StrEnum):
    """Circumstances. So are the traits in a pool, `weapon:` with a weapon's name, and `tag:`."""

    SKILL = "skill"
    MENTAL = "mental"
    PHYSICAL = "physical"
    SOCIAL = "social"
    SPECIALTY = "specialty"
    WILLPOWER = "willpower"
    ATTACK = "attack"
    UNARMED = "unarmed"
    RANGED = "ranged"
    THROWN = "thrown"
    CLOSE = "close"
    LATER_STRIKE = "later strike"
    INVOKED = "invoked"
    ALL_OUT = "all-out"
    SPELL = "spell"
    WIZARD_MAGIC = "wizard magic"
    THEMED_MAGIC = "themed magic"
    EVIL_TARGET = "evil target"
    UNDEAD_TARGET = "undead target"
    LIVING_TARGET = "living target"
    DEFENSELESS_TARGET = "defenseless target"
    PHYSICAL_DAMAGE = "physical damage"
    MAGIC_DAMAGE = "magic damage"
    ENERGY_DAMAGE = "energy damage"
    EVIL_ATTACKER = "evil attacker"
    RAGING = "raging"
    ARMOURED = "armoured"
    SHIELD = "shield"
    NATURAL_TERRAIN = "natural terrain"


class Feature(StrEnum):
    """What a character either can do or can't."""

    RAGE = "rage"
    LEND = "lend"
    FINESSE = "finesse"
    WILLPOWER_SUCCESS = "willpower success"
    PRESENCE_FOR_COMPOSURE = "presence for composure"
    PRACTISED_SPELLS = "practised spells"
    DETECT_EVIL = "detect evil"
    DETECT_MAGIC = "detect magic"
    INSPIRE = "inspire"
    WEAPON_FINESSE = "weapon finesse"
    QUICK_DRAW = "quick draw"
    BRAWLING_DODGE = "brawling dodge"
    WEAPONRY_DODGE = "weaponry dodge"
    TIRELESS_DODGE = "tireless dodge"
    WEAVING = "weaving"


_WEAPON, _TAG = "weapon:", "tag:"


@cache
def _rolled_traits() -> list[str]:
    return [trait.key for trait in Rulebook.load("dnd", "traits").traits if trait.group.kind]


def with_weapon(name: str) -> str:
    return _WEAPON + fold(name)


def tagged(tags: Iterable[str]) -> set[str]:
    """As circumstances. An effect's modifier names a tag bare, and an entry's after `tag:`."""
    return {form for tag in tags for form in (str(tag), _TAG + fold(tag))}


def invoking(advantage: str) -> str:
    return f"{When.INVOKED}:{fold(advantage)}"


def with_specialty(name: str) -> str:
    """`name` is as an upgrade's entry holds it: `Weaponry.swords`."""
    return f"specialty:{fold(name)}"


def _one_of(typed: str, words: Iterable[str], what: str) -> str:
    by_key = {fold(word): str(word) for word in words}
    if fold(typed) not in by_key:
        raise ValueError(str(unknown(typed, what, by_key.values(), "See /help for the list.")))
    return by_key[fold(typed)]


def _circumstance(typed: str) -> str:
    for prefix in (_WEAPON, _TAG):
        if fold(typed).startswith(prefix) and fold(typed) != prefix:
            return fold(typed)
    return _one_of(typed, (*When, *_rolled_traits()), "circumstance")


_Circumstance = Annotated[str, Field(max_length=2 * limits.NAME), AfterValidator(_circumstance)]


class Benefit(modifiers.Modifier):
    """A modifier that this game is sure to read."""

    amount: int = Field(ge=-20, le=20)
    when: tuple[_Circumstance, ...] = Field(default=(), max_length=10)
    unless: tuple[_Circumstance, ...] = Field(default=(), max_length=10)

    @field_validator("to")
    @classmethod
    def _is_a_target(cls, to: str) -> str:
        return _one_of(to, To, "modifier target")

    @model_validator(mode="after")
    def _lasting_values_are_unconditional(self) -> Self:
        if self.to in LASTING and (self.when or self.unless):
            raise ValueError(f"a modifier to {self.to} takes no circumstances")
        if self.attackers and self.to not in ON_A_BLOW:
            raise ValueError("a modifier on attackers can change rolls, attack or damage")
        return self


Benefits = Annotated[tuple[Benefit, ...], Field(max_length=20)]
