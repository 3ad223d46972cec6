"""The grammar of typed pools: `7@6`, `dex+melee-1`, `melee.knives`, `dex+melee+wp`, `6 9again`, `6 rote`."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bot import limits
from bot.errors import RefusalError
from bot.text import fold, plain, quoted

T = TypeVar("T")
_AGAIN = re.compile(r"(?<!\w)(\d{1,2})[ -]?again\b")
_ROTE = re.compile(r"\brote\b")
_DIFFICULTY = re.compile(r"(?:@|\bdiff(?:iculty)?(?![a-z])) ?(\d{1,3})(?!\d)")
_TRAILING_NUMBER = re.compile(r"(?<=[\w)]) (\d{1,2})$")
_OPERATOR = re.compile(r"([+-])")
# In `two-handed` the hyphen is part of a specialty's name; in `dex-melee` it is a minus.
_HYPHEN_IN_SPECIALTY = re.compile(r"[.(][^+()]*[^\W\d]-(?=[^\W\d])")
_PART = re.compile(
    r"(?P<number>\d{1,7})(?: ?dice)?|(?P<name>[^\W\d][^.()]*)(?:[.(](?P<specialty>[^()]+)\)?)?"
)


class Part(NamedTuple):
    sign: int
    number: int = 0
    name: str | None = None
    specialty: str | None = None


class TypedPool(NamedTuple):
    parts: tuple[Part, ...]
    willpower: bool = False
    difficulty: int | None = None
    """After `@`."""
    trailing_number: int | None = None
    """The 6 of `7 6`, which means something in some games only."""
    again: int | None = None
    rote: bool = False


@lru_cache(maxsize=1024)
def read_pool(text: str) -> TypedPool:
    if len(text) > limits.ROLL_TEXT:
        raise RefusalError(f"A roll can have at most {limits.ROLL_TEXT} characters.")
    rest = " ".join(plain(text).lower().replace(",", " ").split())
    rest, again = _take(_AGAIN, rest)
    rest, difficulty = _take(_DIFFICULTY, rest)
    rest, rotes = _ROTE.subn("", rest)
    rest, trailing_number = _take(_TRAILING_NUMBER, rest.strip(" +") if again or rotes else rest.strip())
    parts = _parts(rest, text)
    dice = tuple(part for part in parts if not (part.name and fold(part.name) == "wp" and part.sign > 0))
    if not dice:
        raise RefusalError("wp spends Willpower on a pool: 5+wp. To roll the rating, type willpower.")
    return TypedPool(dice, len(dice) < len(parts), difficulty, trailing_number, again, rotes > 0)


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, int | None]:
    found = pattern.search(text)
    if found is None:
        return text, None
    return text[: found.start()] + text[found.end() :], int(found[1])


def _parts(rest: str, typed: str) -> list[Part]:
    rest = _HYPHEN_IN_SPECIALTY.sub(lambda found: found[0].replace("-", " "), rest)
    pieces = _OPERATOR.split(rest if rest.startswith(("+", "-")) else f"+{rest}")[1:]
    parts = []
    for operator, piece in zip(pieces[::2], pieces[1::2], strict=True):
        found = _PART.fullmatch(piece.strip())
        if found is None:
            raise RefusalError(
                f"I can't read {quoted(typed)} as a pool. Try 7, or traits such as dex+wits-1."
            )
        name = found["name"] and found["name"].strip()
        parts.append(Part(int(f"{operator}1"), int(found["number"] or 0), name, found["specialty"]))
    return parts


def agreed(what: str, *given: T | None) -> T | None:
    """The one value that the text and the options give, if they give any."""
    values = [value for value in given if value is not None]
    if any(value != values[0] for value in values):
        raise RefusalError(f"The text and the options disagree about {what}. Give it once.")
    return values[0] if values else None
