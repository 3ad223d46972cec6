"""The steps that a power takes. In TOML each is a table, whose kind is the key that it opens with."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from bot import limits
from bot.rules.harm import Source
from bot.rules.modifiers import ROLLS, Ending, Word, Words
from bot.rules.names import Data
from bot.rules.powers.durations import Duration
from bot.rules.powers.formulas import Formula
from bot.text import listed

_MOST_STEPS = 12


class Bonus(Data):
    """A `Modifier` whose amount is a formula, worked out when it takes hold."""

    to: Word = ROLLS
    amount: Formula
    when: Words = ()
    unless: Words = ()
    attackers: bool = False


Bonuses = Annotated[tuple[Bonus, ...], Field(max_length=limits.MODIFIERS)]


class Bearing(Data):
    """What it means to be under an effect."""

    modifiers: Bonuses = ()
    tags: Words = ()
    """What rules, wards and cures know it by: `fear`, `prone`."""
    immune: Words = ()
    """Damage and conditions with any of these tags do nothing to the bearer."""
    ends_on: tuple[Ending, ...] = ()
    lasts: Duration | None = None


class BaseStep(Data):
    on: Literal["target", "self"] = "target"
    """A step on oneself is taken once for each target."""
    only: Formula | None = None
    """It is skipped unless this comes to more than 0."""


class Resist(BaseStep):
    """The target resists in one of its game's ways. Later steps can read `resisted`."""

    resist: Word
    modifier: Formula | None = None
    then: Literal["stop", "half", "continue"] = "stop"
    """If it does. With `half`, damage is halved and later steps of other kinds are skipped."""


class Damage(BaseStep):
    """Later steps can read the amount as `dealt`."""

    damage: Formula
    type: Word | None = None
    source: Source = "magic"
    tags: Words = ()
    exact: bool = False
    pool: bool = False


class Heal(BaseStep):
    heal: Formula
    type: Word | None = None


class Afflict(BaseStep, Bearing):
    """A condition from the table, with whatever the step adds to it, or else an effect of that name."""

    apply: str = Field(min_length=1, max_length=limits.NAME)


class Lift(BaseStep):
    """Ends every effect with that name or tag."""

    lift: Word


class Spend(BaseStep):
    """Takes points from a resource, as far as they go."""

    spend: Word
    amount: Formula


class Cause(BaseStep):
    """Something that only its game knows how to do: `death`, `disarm`."""

    cause: Word


_KINDS = ("resist", "damage", "heal", "apply", "lift", "spend", "cause")


def _kind_of(step: Any) -> str | None:  # noqa: ANN401 (raw TOML, or a step)
    keys = step if isinstance(step, dict) else getattr(step, "__dict__", ())
    return next((f"as {kind}" for kind in _KINDS if kind in keys), None)


PowerStep = Annotated[
    Annotated[Resist, Tag("as resist")]
    | Annotated[Damage, Tag("as damage")]
    | Annotated[Heal, Tag("as heal")]
    | Annotated[Afflict, Tag("as apply")]
    | Annotated[Lift, Tag("as lift")]
    | Annotated[Spend, Tag("as spend")]
    | Annotated[Cause, Tag("as cause")],
    Discriminator(
        _kind_of,
        custom_error_type="step",
        custom_error_message="no kind of step",
        custom_error_context={"kinds": listed(_KINDS, "or")},
    ),
]
Steps = Annotated[tuple[PowerStep, ...], Field(max_length=_MOST_STEPS)]
