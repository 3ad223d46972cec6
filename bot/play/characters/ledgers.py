"""A sheet's XP log, kept in parts so that no action reads or writes the whole of it."""

from collections.abc import Iterable, Iterator
from itertools import islice

import ijson  # type: ignore[import-untyped]
from pydantic import TypeAdapter

from bot.play.records.characters import AnyCharacter, Ledger, LedgerLine
from bot.play.scene import Scene
from bot.store.reader import Reader
from bot.store.records import Row

_LINES_A_PART = 500
_LINES = TypeAdapter(list[LedgerLine])


async def append(scene: Scene, character: AnyCharacter, line: LedgerLine) -> None:
    """Once in an action, for each sheet."""
    first = Ledger(sheet=character.id, log=character.log)
    last = await scene.work.records.last_key(Ledger.kind, *first.later_parts)
    part = Ledger.part_of(last) + 1 if last else 1
    scene.work.put(Ledger(sheet=character.id, log=character.log, part=part, lines=[line]))


def lines(reader: Reader, character: AnyCharacter) -> Iterator[LedgerLine]:
    """Oldest first."""
    first = Ledger(sheet=character.id, log=character.log)
    if row := reader.row(Ledger.kind, first.key):
        yield from lines_in(row.body)
    for row in reader.rows(Ledger.kind, *first.later_parts):
        yield from lines_in(row.body)


def lines_in(body: str) -> Iterator[LedgerLine]:
    # Format 1 kept a whole log as one part, which may be too long to parse at once.
    return map(LedgerLine.model_validate, ijson.items(body.encode(), "lines.item"))


class PackedLog:
    """A whole log on its way in from a file. As JSON it takes a tenth of the memory."""

    def __init__(self, log: Iterable[LedgerLine] = ()) -> None:
        rest = iter(log)
        self._parts = [_LINES.dump_json(part) for part in iter(lambda: list(islice(rest, _LINES_A_PART)), [])]

    def __iter__(self) -> Iterator[LedgerLine]:
        return (line for part in self._parts for line in _LINES.validate_json(part))

    def rows(self, character: AnyCharacter) -> Iterator[Row]:
        for number, part in enumerate(self._parts):
            empty = Ledger(sheet=character.id, log=character.log, part=number).row()
            yield empty._replace(body=f'{empty.body.removesuffix("}")},"lines":{part.decode()}}}')
