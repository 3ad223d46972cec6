"""The entries of the bestiary. A sheet keeps its rolled stats, and reads the rest from its entry."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot import limits
from bot.dice.source import RollDie
from bot.rules import creatures
from bot.rules.dq.action_tables import Manoeuvre
from bot.rules.dq.tables import HIGHEST_SPELL_RANK, Bonus, Score, WeaponStats
from bot.rules.names import Catalog, Named
from bot.rules.powers.steps import Steps
from bot.rules.powers.tables import About, Power

_MOST_STRIKES = 10


def _in_order(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise ValueError("give the lowest first")
    return span


_Stat = Annotated[int, Field(ge=0, le=1000)]
Span = Annotated[
    tuple[_Stat, _Stat],
    BeforeValidator(lambda given: (given, given) if isinstance(given, int) else given),
    AfterValidator(_in_order),
]
"""The lowest and the highest, or one number. 0 is a stat that the creature lacks."""


def within(span: Span, roll_die: RollDie | None) -> int:
    """Rolled, or else the middle."""
    low, high = span
    return low - 1 + roll_die(high - low + 1) if roll_die and high > low else (low + high) // 2


class NaturalAttack(Named):
    """Teeth, claws and the like, which are never readied, dropped or broken."""

    about: About = ""
    chance: Score
    damage: Bonus | None = None
    multiple: int = Field(default=1, ge=1, le=10)
    """Of the whole damage roll."""
    use: str = Field(default="mc", pattern="^[rmc]{1,3}$")
    range: Score = 0
    """In hexes. With 0, as far as it can see."""
    missile: bool = False
    """Distance counts against it as for a bow, and not as for a throw."""
    rank: int = Field(default=0, ge=0, le=HIGHEST_SPELL_RANK)
    times: int = Field(default=1, ge=1, le=_MOST_STRIKES)
    alone: bool = False
    """It shares its pulse with no other attack."""
    steps: Steps = ()
    """Taken on a hit, unless armour stops all of its damage."""
    venom: Score = 0
    """For its steps to read."""

    @cached_property
    def stats(self) -> WeaponStats:
        shared = self.model_dump(include={"chance", "damage", "use", "range"})
        return WeaponStats(category="missile" if self.missile else "special", **shared)


class NaturalPower(Power):
    """A breath or a gaze, which takes the pulse."""

    daily: int | None = Field(default=None, ge=1, le=100)

    @cached_property
    def action(self) -> Manoeuvre:
        shared = {field: getattr(self, field) for field in Power.model_fields}
        return Manoeuvre(kind="action", at="foe", use="rmc", **shared)


class Creature(creatures.Creature):
    stats: dict[Literal["ps", "md", "ag", "en", "ma", "wp", "ft", "pc", "pb"], Span] = Field(
        default_factory=dict
    )
    tmr: Score | None = None
    hide: Score = 0
    """Natural armour, which adds to any that is worn."""
    attacks: Annotated[tuple[NaturalAttack, ...], Field(max_length=limits.MODIFIERS)] = ()
    """In the order that it makes them."""
    strikes: int = Field(default=_MOST_STRIKES, ge=1, le=_MOST_STRIKES)
    """The most in one pulse, of all its attacks together."""
    powers: Annotated[tuple[NaturalPower, ...], Field(max_length=limits.MODIFIERS)] = ()
    spell_rank: int | None = Field(default=None, ge=0, le=HIGHEST_SPELL_RANK)
    """In all of the college that its traits name."""

    @model_validator(mode="after")
    def _names_are_unique(self) -> Self:
        Catalog[Named]((*self.attacks, *self.powers))
        return self
