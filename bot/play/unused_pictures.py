"""Finding the pictures that neither a record nor the journal refers to. All of this blocks."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

from bot.play.records.characters import Character
from bot.play.records.encounters import PreparedEncounter
from bot.play.records.fights import Fight
from bot.play.records.pictures import StoredPicture
from bot.store.reader import Reader

At = tuple[str, str]
"""A record's kind and key."""

_REFERENCE = re.compile(r'"(?:portrait|background)":"([0-9a-f]{32})"')
_TEMPORARY = '"temporary":true'


def referred_to(body: str) -> set[str]:
    return set(_REFERENCE.findall(body))


def find(reader: Reader) -> list[At]:
    return _unused(set(reader.keys(StoredPicture.kind)), _bodies(reader, (), ()))


def freed(reader: Reader, records_going: Collection[At], entries_going: Collection[int]) -> list[At]:
    """Those that an erasure leaves unused. A copy in a fight only borrows its portrait, and can't keep it."""
    going = chain(
        (row.body for at in records_going if (row := reader.row(*at))),
        (f"{change.before}{change.after}" for entry in entries_going for change in reader.changes(entry)),
    )
    staying = (body for body in _bodies(reader, records_going, entries_going) if _TEMPORARY not in body)
    return _unused({picture for body in going for picture in referred_to(body)}, staying)


def _unused(pictures: set[str], bodies: Iterator[str]) -> list[At]:
    while pictures and (body := next(bodies, None)):
        pictures -= referred_to(body)
    return [(StoredPicture.kind, key) for key in pictures]


def _bodies(reader: Reader, records_going: Collection[At], entries_going: Collection[int]) -> Iterator[str]:
    """The journal comes last, since it is long and seldom needed."""
    for kind in (Character.kind, Fight.kind, PreparedEncounter.kind):
        yield from (row.body for row in reader.rows(kind) if (kind, row.key) not in records_going)
    for entry in reader.entry_ids():
        if entry not in entries_going:
            yield from (change.before for change in reader.changes(entry) if change.before)
