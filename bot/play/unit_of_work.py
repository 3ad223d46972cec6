"""The unit of work: the records that one action has read, and what it has made of them."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeVar, cast

from bot.play.records.base import Record
from bot.play.records.unfinished import HeldUpload
from bot.rules.game import AnyGame
from bot.store.records import Records, Row

RecordT = TypeVar("RecordT", bound=Record)
T = TypeVar("T")

_MANY = 1_000


class Edit(NamedTuple):
    """One record as it was stored and as it is to be. Either may be missing."""

    record: Record
    before: Row | None
    after: Row | None


class UnitOfWork:
    """Records are decoded when first used and edited in place; `edits` finds what differs."""

    def __init__(self, records: Records, games: Mapping[str, AnyGame]) -> None:
        self.records = records
        self.bulk: Iterable[Row] = ()
        self._games = games
        self._stored: dict[tuple[str, str], Row] = {}
        self._live: dict[tuple[str, str], Record] = {}
        self._deleted: set[tuple[str, str]] = set()
        self._touched: set[tuple[str, str]] = set()

    def take(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._stored.setdefault((row.kind, row.key), row)

    async def unhurried(self, work: Callable[[], T]) -> T:
        """For work on each record read. If they are many it gets a thread, so that no other server waits."""
        return await asyncio.to_thread(work) if len(self._stored) > _MANY else work()

    def rows(self, type_: type[Record]) -> Iterator[Row]:
        """Those read so far, as they were stored."""
        kind = type_.kind
        return (row for at, row in self._stored.items() if at[0] == kind and at not in self._deleted)

    def every(self, type_: type[RecordT], channel: int) -> list[RecordT]:
        """Those of a channel that have been read, and those that this action has made there."""
        read = self.adopt(type_, [row for row in self.rows(type_) if row.channel == channel])
        made = (each for at, each in self._live.items() if at not in self._stored and at not in self._deleted)
        return [*read, *(each for each in made if isinstance(each, type_) and each.row().channel == channel)]

    def stored(self, type_: type[Record], key: str) -> Row | None:
        return self._stored.get((type_.kind, key))

    def peek(self, type_: type[RecordT], key: str) -> RecordT | None:
        """A record that has been read already."""
        at = (type_.kind, key)
        if at in self._deleted:
            return None
        record = self._live.get(at)
        if record is None and (row := self._stored.get(at)):
            record = self._live[at] = self.decode(type_, row.body, row.game)
        return cast("RecordT | None", record)

    def adopt(self, type_: type[RecordT], rows: Iterable[Row]) -> list[RecordT]:
        """The records for some rows that a query found."""
        found = list(rows)
        self.take(found)
        return [record for row in found if (record := self.peek(type_, row.key)) is not None]

    async def get(self, type_: type[RecordT], key: str) -> RecordT | None:
        await self.fetch(type_, [key])
        return self.peek(type_, key)

    async def fetch(self, type_: type[Record], keys: Iterable[str]) -> None:
        kind = type_.kind
        if missing := [
            key for key in keys if (kind, key) not in self._stored and (kind, key) not in self._live
        ]:
            self.take(await self.records.by_keys(kind, missing))

    def put(self, record: RecordT) -> RecordT:
        """Add a record. If one might exist under its key, read that first, or undo would lose it."""
        self._live[record.kind, record.key] = record
        self._deleted.discard((record.kind, record.key))
        return record

    def touch(self, record: Record) -> None:
        """Count it as edited even if it isn't, so that the action is journaled and can be undone."""
        self._touched.add((record.kind, record.key))

    def save_in_bulk(self, rows: Iterable[Row]) -> None:
        """With the edits, but not journaled: a picture or an imported XP log, which undo leaves in place."""
        self.bulk = chain(self.bulk, rows)

    def delete(self, record: Record) -> None:
        self._deleted.add((record.kind, record.key))

    def decode(self, type_: type[RecordT], body: str, game: str | None) -> RecordT:
        return type_.decode(body, self._games[game] if game else None)

    def take_as_stored(self, edits: Iterable[Edit]) -> None:
        """So that `edits` will hold only what comes after these."""
        self._touched.clear()
        for record, _, after in edits:
            at = (record.kind, record.key)
            if after:
                self._stored[at] = after
            else:
                del self._stored[at], self._live[at]

    def _is_unchanged(self, record: Record, before: Row | None, after: Row | None) -> bool:
        """An earlier version may have stored the same fields in another order, which is no change."""
        if not (before and after):
            return before is after
        if before.body == after.body:
            return True
        # Reordering keeps the sum of the bytes, so nearly every real change is spared the decoding.
        same_letters = sum(before.body.encode()) == sum(after.body.encode())
        return same_letters and self.decode(type(record), before.body, before.game) == record

    def edits(self) -> list[Edit]:
        edits = []
        for at, record in self._live.items():
            before = self._stored.get(at)
            after = None if at in self._deleted else record.row()
            if at not in self._touched and self._is_unchanged(record, before, after):
                continue
            if after and not isinstance(record, HeldUpload):
                # Never save what couldn't be read back: that would lose the sheet. A file is just bytes.
                self.decode(type(record), after.body, after.game)
            edits.append(Edit(record, before, after))
        return edits
