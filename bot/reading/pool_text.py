"""The grammar of typed pools: `7@6`, `dex+melee-1`, `melee.knives`, `dex+melee+wp`, `6 9again`, `6 rote`.

A pool written as for another bot (`7d10>=6`, `4cod9`, `5wod6`) is first put into those forms.
"""

import re
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bot import limits
from bot.dice.expressions import parse
from bot.dice.labels import split_label
from bot.dice.nodes import Dice
from bot.dice.pools import SIDES
from bot.errors import RefusalError
from bot.text import fold, plain, quoted

T = TypeVar("T")
NO_AGAIN = SIDES + 1
"""As `again`: no face is high enough."""

_AS_DICE = re.compile(
    r"(?<![\w.(])\d+ ?d ?\d+(?: ?(?:!\d*|(?:cs|d?f)?[<>=≥≤]+ ?\d+|(?!x)[a-z]{1,2}\d+|t \d+))*"
)
_COD = re.compile(r"(?<![\w.(])(\d+) ?cod(\d{1,2}|r)?\b")
_WOD = re.compile(r"(?<![\w.(])(\d+) ?wod(?: ?(\d+))?\b")
_NO_AGAIN = re.compile(r"\b(?:no|without)[ -]?(?:(?:10|ten)s?(?:[ -]?again)?|again)\b")
_ONES_CANCEL = re.compile(r"\b(?:ones|1s)[ -](?:cancel|subtract)\b")
_AFTER_DIFFICULTY = re.compile(r"(?:@|\bdiff[a-z]*) ?\d+ *([+-]) ?(\d{1,7})\b")
# After a bare number or a trait, more words are as likely a slip as a label.
_TAKES_A_LABEL = re.compile(r"@|\d ?(?:d ?10|[cw]od|-?again)", re.IGNORECASE)
_NO_LABEL = re.compile(r"(?:willpower|spec(?:ial[a-z]*)?|ones|diff(?:iculty)?)\b", re.IGNORECASE)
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
    ones_cancel: bool = False
    as_dice: bool = False
    """It was written in another bot's notation."""
    after_difficulty: int = 0
    """The 1 of `7@6+1`, which is among the parts too."""
    label: str = ""


@lru_cache(maxsize=1024)
def read_pool(text: str) -> TypedPool:
    if len(text) > limits.ROLL_TEXT:
        raise RefusalError(f"A roll can have at most {limits.ROLL_TEXT} characters.")
    try:
        return _read(text)
    except RefusalError:
        if not _TAKES_A_LABEL.search(text):
            raise
        pool, label = split_label(text)
        if not label or _NO_LABEL.match(label) or not _TAKES_A_LABEL.search(pool):
            raise
        return _read(pool)._replace(label=label)


def _read(text: str) -> TypedPool:
    typed = " ".join(plain(text).lower().replace(",", " ").split())
    ours = _in_our_forms(typed)
    rest, again = _take(_AGAIN, _NO_AGAIN.sub(f"{NO_AGAIN}again", ours))
    rest, ones = _ONES_CANCEL.subn("", rest)
    after = _AFTER_DIFFICULTY.search(_ROTE.sub("", rest))
    rest, difficulty = _take(_DIFFICULTY, rest)
    rest, rotes = _ROTE.subn("", rest)
    rest = rest.strip(" +") if again or rotes or ones else rest.strip()
    rest, trailing_number = _take(_TRAILING_NUMBER, rest)
    parts = _parts(rest, text)
    dice = tuple(part for part in parts if not (part.name and fold(part.name) == "wp" and part.sign > 0))
    if not dice:
        raise RefusalError("wp spends Willpower on a pool: 5+wp. To roll the rating, type willpower.")
    return TypedPool(
        dice,
        willpower=len(dice) < len(parts),
        difficulty=difficulty,
        trailing_number=trailing_number,
        again=again,
        rote=rotes > 0,
        ones_cancel=ones > 0,
        as_dice=ours != typed,
        after_difficulty=int(after[1] + after[2]) if after else 0,
    )


def _in_our_forms(text: str) -> str:
    text = _COD.sub(lambda cod: f"{cod[1]}@8 " + ("rote" if cod[2] == "r" else f"{cod[2] or 10}again"), text)
    text = _WOD.sub(lambda wod: f"{wod[1]}@{wod[2]}" if wod[2] else wod[1], text)
    return _AS_DICE.sub(lambda found: _as_pool(found[0]), text)


def _as_pool(typed: str) -> str:
    match parse(typed).root:
        case Dice(sides=10, keep=None, rerolls=None, hits=hits, fails=fails) as dice if (
            not hits or hits[-1] == SIDES
        ) and fails in (None, range(1, 2)):
            difficulty = f"@{hits[0]}" if hits else ""
            again = f" {dice.explode_from}again" if dice.explode_from else ""
            return f"{dice.count}{difficulty}{again}{' ones cancel' if fails else ''}"
    raise RefusalError(f"{quoted(typed)} isn't a pool of d10s, such as 7 or 7d10. Roll it with /roll.")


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
                f"I can't read {quoted(typed)} as a pool. Try 7, or traits such as dex+wits-1. "
                + ("Roll one pool at a time." if ";" in typed else "A comment can follow a #.")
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
