"""What a typed name of a thing means: `Rope.`, `ropes` and `3 ropes` are all rope."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.errors import RefusalError
from bot.rules.figure import AnyFigure
from bot.rules.names import Named, ambiguous, by_any_name, match
from bot.rules.things import Thing
from bot.text import checked_name, clean, fold, plain, quoted

_STRAY = ' .,;:!?"“”'
_PLURALS = (("s", ""), ("(?<=[sxzho])es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"))
_MEASURES = "ft|foot|feet|inch|yard|metre|meter|lb|pound|mm|gauge"
_COUNTED = (
    re.compile(rf"(?P<count>[1-9]\d{{0,6}}) ?[x×]? (?!(?:{_MEASURES})\b)(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+) [x×] ?(?P<count>[1-9]\d{0,6})", re.IGNORECASE),
)
_GEAR_TABLES = ("weapons", "armour", "shields")


@lru_cache(maxsize=4096)
def _spellings(name: str) -> frozenset[str]:
    """Folded, as it stands and as each singular that it could be the plural of."""
    words = plain(name).casefold().strip(_STRAY)
    singulars = (re.sub(rf"(?<=\w\w){many}(?= of |$)", one, words) for many, one in _PLURALS)
    return frozenset(map(fold, (words, *singulars)))


def among(typed: str, names: Iterable[str]) -> str | None:
    """The one that is the same whole name, in the singular or the plural."""
    alike = [name for name in names if _spellings(name) & _spellings(typed)]
    return min(alike, key=lambda name: fold(name) != fold(typed), default=None)


def closest(typed: str, names: Iterable[str]) -> str | None:
    """By its whole name, else by its beginning, else by one of its words."""
    index = {fold(name): name for name in names}
    if found := among(typed, index.values()) or match(typed, index, str):
        return found
    worded = [name for name in index.values() if among(typed, name.split())]
    if worded[1:]:
        raise ambiguous(typed, worded)
    return next(iter(worded), None)


def listed_thing(figure: AnyFigure, typed: str) -> Thing | None:
    things = figure.book.things
    thing: Thing | None = things.get(typed) or things.exactly(_listed_name(typed, things) or "")
    return thing


def listed_gear(figure: AnyFigure, typed: str, names: Iterable[str]) -> str | None:
    """One of a game's `gear_names`, by its whole name or an alias, but no mere part such as `chain`."""
    known, tables = list(names), figure.book.tables
    entries = [each for table in _GEAR_TABLES for each in tables.get(table, ()) if each.name in known]
    bare = re.sub(" armou?r$", "", typed, flags=re.IGNORECASE)
    name = _listed_name(typed, entries) or _listed_name(bare, entries)
    return among(typed, known) or (None if name is None or among(typed, name.split()) else name)


def _listed_name(typed: str, entries: Iterable[Named]) -> str | None:
    entries = list(entries)
    found = among(typed, (name for each in entries for name in (each.name, *each.aliases)))
    return by_any_name(entries)[fold(found)].name if found else None


def held(figure: AnyFigure, typed: str, names: Iterable[str]) -> str | None:
    """The one of these that is meant, which may be by a listed thing's alias."""
    names, thing = list(names), listed_thing(figure, typed)
    return among(typed, names) or (among(thing.name, names) if thing else None) or closest(typed, names)


def read_lot(figure: AnyFigure, typed: str, count: int) -> tuple[str, int]:
    """The name, and the count that it or the count option gives. Money is refused."""
    name = checked_name(clean(typed).strip(_STRAY))
    if figure.book.currency.is_meant_by(name):
        raise RefusalError(f"{quoted(name)} is money. /money changes a purse, or pays someone.")
    found = next(filter(None, (each.fullmatch(name) for each in _COUNTED)), None)
    if not found or among(name, figure.sheet.things) or listed_thing(figure, name):
        return name, count
    number = int(found["count"])
    if abs(count) not in (1, number):
        raise RefusalError(f"That gives two counts, {number:,} and {abs(count):,}. Give one.")
    return checked_name(found["name"]), number if count > 0 else -number
