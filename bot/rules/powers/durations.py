"""How long something lasts: `3 rounds`, `15 + 15 * rank minutes`, `scene`."""

import re
from typing import NamedTuple, Self, cast, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from bot.dice.source import RollDie
from bot.rules.modifiers import LONGEST_SECONDS, MOST_ROUNDS, Until
from bot.rules.powers.formulas import Formula, Values
from bot.text import plain, quoted

MINUTE, HOUR, DAY = 60, 3600, 86_400
UNITS = {
    "year": 365 * DAY,
    "month": 30 * DAY,
    "week": 7 * DAY,
    "day": DAY,
    "hour": HOUR,
    "minute": MINUTE,
    "second": 1,
}
_ROUNDS = ("round", "turn", "pulse")
_SHORT = {
    "yr": "year",
    "wk": "week",
    "d": "day",
    "h": "hour",
    "hr": "hour",
    "min": "minute",
    "m": "minute",
    "sec": "second",
    "s": "second",
}
_COUNTED = re.compile(
    rf"(?:an?|one|(?P<count>.*?)) ?(?<![a-z_.])(?P<unit>{'|'.join([*_ROUNDS, *UNITS, *_SHORT])})s?"
)
_ARTICLE = re.compile(r"^(?:for |until )?(?:(?:the|this|a|one|1) (?=scene|fight|night))?")
_THIS_ROUND = tuple(f"this {word}" for word in _ROUNDS)
_LONGEST_TEXT = 250


class Span(NamedTuple):
    """With nothing set, it lasts until it is lifted."""

    rounds: int | None = None
    """Whole ones to come. With 0, it ends with the round under way."""
    seconds: int | None = None
    until: Until | None = None


class Duration(str):
    """Text that is known to parse. Raises `ValueError`, in words fit for its author, if it doesn't."""

    __slots__ = ()

    def __new__(cls, text: object) -> Self:
        duration = super().__new__(cls, _ARTICLE.sub("", " ".join(plain(str(text)).lower().split())))
        duration._counted()
        return duration

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls, serialization=core_schema.to_string_ser_schema()
        )

    @property
    def formula(self) -> Formula | None:
        counted = self._counted()
        return counted[0] if counted else None

    def span(self, values: Values, roll_die: RollDie, magnitude: float = 1) -> Span:
        """What is counted is never less than 1."""
        counted = self._counted()
        if counted is None:
            return Span(rounds=0) if self in _THIS_ROUND else Span(until=cast(Until, str(self)))
        count = max(1, counted[0].value(values, roll_die)) * magnitude
        if counted[1] in _ROUNDS:
            return Span(rounds=min(max(1, int(count)), MOST_ROUNDS))
        return Span(seconds=min(max(1, int(count * UNITS[counted[1]])), LONGEST_SECONDS))

    def _counted(self) -> tuple[Formula, str] | None:
        if self in (*get_args(Until), *_THIS_ROUND):
            return None
        found = _COUNTED.fullmatch(self) if len(self) <= _LONGEST_TEXT else None
        if found is None:
            raise ValueError(f"{quoted(self)} is not a duration, like scene, 3 rounds, 2 hours or 1 day")
        return Formula(found["count"] or 1), _SHORT.get(found["unit"], found["unit"])
