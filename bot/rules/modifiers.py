"""Declared modifiers, and the effects that carry them: what changes, by how much, when and for how long."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from bot import limits
from bot.rules.names import Data
from bot.text import fold

ROLLS = "rolls"
"""What every game lets a modifier change: the pool or chance of anything that a character attempts."""
ATTACK, DEFENSE, DAMAGE, SOAK, INITIATIVE = "attack", "defense", "damage", "soak", "initiative"
COMBAT_TARGETS = (ROLLS, ATTACK, DEFENSE, DAMAGE, SOAK, INITIATIVE)
LARGEST_AMOUNT = 1000
MOST_ROUNDS = 999
LONGEST_SECONDS = 100 * 365 * 86_400

Word = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=limits.NAME)
]
Words = Annotated[tuple[Word, ...], Field(max_length=limits.MODIFIERS)]
Until = Literal["fight", "scene", "night"]
Ending = Literal["attack", "cast", "roll", "damage"]
"""The bearer's next move of that role, or its next wound."""


class Modifier(Data):
    to: Word = ROLLS
    amount: int = Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)
    when: Words = ()
    """Circumstances that must all hold. Each game names its own."""
    unless: Words = ()
    attackers: bool = False
    """It changes the numbers of whoever attacks its bearer, not the bearer's own."""

    def applies(self, to: str, circumstances: Collection[str]) -> bool:
        holds = circumstances.__contains__
        return self.to == to and all(map(holds, self.when)) and not any(map(holds, self.unless))


class Effect(BaseModel):
    """A condition on a sheet. Like gear, it carries its own figures. It may have no end."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: str = Field(min_length=1, max_length=limits.NAME)
    rounds: int | None = Field(default=None, ge=0, le=MOST_ROUNDS + 1)
    """How many more rounds it lasts, counting the one under way. Outside a fight, one is counted as such."""
    modifier: Modifier | None = None
    """One that was typed, which everyone may read."""
    seconds: int | None = Field(default=None, ge=0, le=LONGEST_SECONDS)
    until: Until | None = None
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=2 * limits.MODIFIERS)
    tags: tuple[Word, ...] = Field(default=(), max_length=3 * limits.MODIFIERS)
    immune: tuple[Word, ...] = Field(default=(), max_length=2 * limits.MODIFIERS)
    ends_on: tuple[Ending, ...] = Field(default=(), max_length=limits.MODIFIERS)
    acts: bool = False
    """The condition of this name has steps for each round."""
    values: dict[Word, Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]] = Field(
        default_factory=dict, max_length=2 * limits.MODIFIERS
    )
    """Those of the power that applied it: its rank, its successes."""
    by: str = Field(default="", max_length=limits.NAME)
    """The id of the figure that applied it."""
    secret: bool = False
    """Players don't know that this NPC bears it."""

    @property
    def every_modifier(self) -> tuple[Modifier, ...]:
        return (self.modifier, *self.modifiers) if self.modifier else self.modifiers

    def answers_to(self, word: str) -> bool:
        """By its name or by a tag."""
        return word in self.tags or fold(word) == fold(self.name)


def evaluate(
    declared: Iterable[tuple[str, Modifier]],
    to: str,
    circumstances: Collection[str],
    *,
    attackers: bool = False,
) -> dict[str, int]:
    """What each named source adds to `to`. A source that applies twice is added up."""
    amounts: dict[str, int] = {}
    for source, modifier in declared:
        if modifier.attackers == attackers and modifier.applies(to, circumstances):
            amounts[source] = amounts.get(source, 0) + modifier.amount
    return amounts


def changes_initiative(modifiers: Iterable[Modifier]) -> bool:
    return any(modifier.to == INITIATIVE and not modifier.attackers for modifier in modifiers)
