"""The entries of this game's tables of powers, and the words that they can use."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from bot.rules.common.track import DamageType
from bot.rules.creatures import Creature
from bot.rules.modifiers import ATTACK, COMBAT_TARGETS, DAMAGE, Word, Words
from bot.rules.powers.formulas import Formula
from bot.rules.powers.tables import About, Manoeuvre, Power

Vulgarity = Literal["coincidental", "vulgar", "witnessed"]
Purpose = Literal["damage", "heal", "ward", "boost", "hinder", "counter"]
Lasts = Literal["turn", "scene", "day", "story"]
Position = Literal["flank", "rear", "point blank", "long range", "cover"]
SphereLevels = dict[Word, Annotated[int, Field(ge=1, le=10)]]

DURATIONS: tuple[Lasts, ...] = get_args(Lasts)
NEEDED, DIFFICULTY = "successes needed", "difficulty"
SURE_SUCCESSES, SURE_DAMAGE = "sure successes", "sure damage"
RUN_YARDS, RUN_PERCENT = "run yards", "run percent"
MODIFIER_TARGETS = (*COMBAT_TARGETS, NEEDED, DIFFICULTY, SURE_SUCCESSES, SURE_DAMAGE)
HEX_YARDS = 2
CLOSE, RANGED = "close", "ranged"
STRENGTH = "strength"
"""Of a spell, or of a hit: 1, and 1 for each success to spare."""
TIMES = "times"
"""Of a power that leaves an effect of its own name: 1, and 1 for each use since that effect began."""


class Tag(StrEnum):
    """The tags that the rules themselves look for."""

    AIMING = "aiming"
    AMBUSH = "ambush"
    COUNTER = "counter"
    COVER = "cover"
    DEFENDING = "defending"
    DISARMED = "disarmed"
    HELD = "held"
    PINNED = "pinned"
    PRONE = "prone"
    STUNNED = "stunned"
    WARD = "ward"
    IGNORES_ARMOUR = "ignores armour"


class Magic(Power):
    dodged: bool = False
    harmful: bool = False
    """It is meant for foes, though it deals no damage and isn't resisted."""

    @property
    def hostile(self) -> bool:
        return self.harmful or super().hostile


class SpellEffect(Magic):
    """What a cast's effect option does. Of those for one effect, one whose `only` holds comes first."""

    effect: Purpose
    only: Formula | None = None
    needs: SphereLevels = Field(default_factory=dict)
    needs_for_another: SphereLevels = Field(default_factory=dict)


class Rote(Magic):
    """A cast with a name. It has an effect, or else steps of its own."""

    spheres: SphereLevels = Field(min_length=1)
    effect: Purpose | None = None
    vulgarity: Vulgarity = "coincidental"
    lasts: Lasts = "turn"
    aggravated: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.effect and (self.steps or self.dodged or self.harmful):
            raise ValueError("a rote with an effect takes no steps, dodged or harmful")
        return self


class Feat(Power):
    """Whatever a turn's menus can list: an action, a knack or a technique."""

    only: Formula | None = None
    """It is refused unless this comes to more than 0."""
    needs: About = ""
    """What `only` asks for, in words."""
    offered: Formula = Formula.constant(1)
    """It is in a turn's menu when this comes to more than 0."""


class Action(Feat):
    """Something that `/wod act` does by name."""


class Knack(Feat):
    """Something that `/wod use` does."""

    kinds: Words = ()
    trait: Word | None = None
    """Those kinds have it only with a dot in this."""
    learnt: bool = False
    """It is had by a gift of its name, whatever the kind."""
    costs: dict[Word, Annotated[int, Field(ge=1, le=100)]] = Field(default_factory=dict)
    action: bool = False
    or_action: bool = False
    """The cost only buys speed: outside a fight it is free, and without the points it takes an action."""
    roll: Words = ()
    """The traits whose successes are its strength."""
    dodged: bool = False
    aimed: bool = False
    """It can be used on another."""
    per_round: Formula | None = None
    in_fight: bool = False
    while_down: bool = False
    button: bool = False
    """It is on a turn's card, not in its menu."""

    @property
    def hostile(self) -> bool:
        return self.dodged or super().hostile

    @property
    def takes_target(self) -> bool:
        return self.aimed or self.hostile


class WodCreature(Creature):
    powers: Words = ()
    """Beside those of its kind."""
    matches: float | None = Field(default=None, ge=0.2, le=100)
    """About how many starting characters make an even fight against one."""
    speed: float = Field(default=1, ge=0.1, le=10)
    """It multiplies its run."""
    unofficial: bool = False
    """It comes from no book."""

    @property
    def even_fight(self) -> tuple[int, int]:
        """How many starting characters, against how many of it."""
        return Fraction(self.matches or 1).limit_denominator(5).as_integer_ratio()


class Technique(Feat, Manoeuvre):
    """A manoeuvre, or a circumstance of an attack."""

    group: Word | None = None
    """An attack can have one of each group."""
    abilities: Words = ()
    """Those of the weapons that it goes with. Left out, any."""
    ranged: bool = False
    """It goes only with what is fired or thrown."""
    on_map: Position | None = None
    """A map adds it to an attack from there, unless another of its group was typed."""
    weapon: Word | None = None
    """The weapon that it is made with."""
    attribute: Word | None = None
    type: DamageType | None = None
    harmless: bool = False
    harder_to_dodge: int = Field(default=0, ge=0, le=10)
    shots: Annotated[int, Field(ge=2, le=100)] | Literal["clip"] | None = None
    """It takes an automatic weapon, and so many of its rounds."""

    @model_validator(mode="after")
    def _changes_the_attack(self) -> Self:
        if any(each.attackers or each.to not in (ATTACK, DAMAGE, NEEDED) for each in self.modifiers):
            raise ValueError("its modifiers can change its own attack, damage or successes needed")
        return self
