"""Declared modifiers: what a class benefit, an advantage or a timed effect changes, by how much and when."""

from collections.abc import Collection, Iterable

from pydantic import BaseModel, Field

from bot import limits
from bot.rules.names import Data

ROLLS = "rolls"
"""What every game lets a modifier change: the pool or chance of anything that a character attempts."""
ATTACK, DEFENSE, DAMAGE, SOAK, INITIATIVE = "attack", "defense", "damage", "soak", "initiative"
COMBAT_TARGETS = (ROLLS, ATTACK, DEFENSE, DAMAGE, SOAK, INITIATIVE)


class Modifier(Data):
    to: str = ROLLS
    amount: int = Field(ge=-1000, le=1000)
    when: tuple[str, ...] = ()
    """Circumstances that must all hold. Each game names its own."""
    unless: tuple[str, ...] = ()

    def applies(self, to: str, circumstances: Collection[str]) -> bool:
        return (
            self.to == to
            and all(needed in circumstances for needed in self.when)
            and not any(barred in circumstances for barred in self.unless)
        )


class Effect(BaseModel):
    """A condition on a combatant."""

    name: str = Field(max_length=limits.NAME)
    rounds: int | None = None
    """How many more rounds it lasts, counting the one under way. Without a number, until it is lifted."""
    modifier: Modifier | None = None


def evaluate(
    declared: Iterable[tuple[str, Modifier]], to: str, circumstances: Collection[str]
) -> dict[str, int]:
    """What each named source adds to `to`. A source that applies twice is added up."""
    amounts: dict[str, int] = {}
    for source, modifier in declared:
        if modifier.applies(to, circumstances):
            amounts[source] = amounts.get(source, 0) + modifier.amount
    return amounts
