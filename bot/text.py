"""Making typed text safe to keep and easy to compare."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

from bot import limits
from bot.errors import RefusalError

# Controls, direction marks, invisible spaces, lone surrogates and the noncharacters that cards use as
# markup. Joiners stay, because emoji and several scripts need them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_PHONE_PUNCTUATION = str.maketrans("’‘“”−–—‐‑×", "''\"\"-----*")
_SEPARATORS = re.compile(r"[\s_'-]+")
_BRITISH = {"armour": "armor", "defence": "defense", "sabre": "saber", "speciality": "specialty"}
_BRITISH_WORD = re.compile("|".join(_BRITISH))


def clean(text: str) -> str:
    """One printable line, otherwise as its author wrote it."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def plain(text: str) -> str:
    """For parsers: phone punctuation and full-width forms become ASCII. Case and line breaks stay."""
    return unicodedata.normalize("NFKC", _UNPRINTABLE.sub("", text)).translate(_PHONE_PUNCTUATION)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: no case, spacing or national spelling."""
    joined = _SEPARATORS.sub("", plain(name).casefold())
    return _BRITISH_WORD.sub(lambda word: _BRITISH[word[0]], joined)


def checked(text: str, what: str, limit: int) -> str:
    """The cleaned text, refused if it is longer than `limit`."""
    cleaned = clean(text)
    if len(cleaned) > limit:
        raise RefusalError(f"{what} can have at most {limit} characters; that has {len(cleaned)}.")
    return cleaned


def checked_name(text: str) -> str:
    name = checked(text, "A name", limits.NAME)
    if not fold(name).strip("\u200c\u200d"):
        raise RefusalError("A name needs at least one letter, digit or symbol.")
    return name


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(typed: str) -> str:
    """Somebody's input, fit to repeat in a refusal."""
    return f"“{shorten(clean(typed), limits.NAME)}”"


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 die`, `3 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def in_few_words(names: Sequence[str], most: int = 3) -> str:
    return listed(names) if len(names) <= most else f"{names[0]} and {len(names) - 1} others"


def checksum(text: str) -> str:
    """Short enough for a button, which can then tell whether what it was shown has changed."""
    return f"{crc32(text.encode()):08x}"
