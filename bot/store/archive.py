"""All that one server has stored, read and erased wholesale."""

import asyncio
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.store.database import Database
from bot.store.reader import Reader
from bot.store.records import Records, Row
from bot.store.schema import connected
from bot.store.transaction import Transaction

T = TypeVar("T")
Sweep = Callable[[Transaction], None]
"""Work that joins an action's transaction."""


@dataclass
class Erasure:
    """What erasing one person deletes or rewrites. Journal entries are given by id."""

    user: int
    sheets: list[str]
    records: list[tuple[str, str]] = field(default_factory=list)
    """By kind and key."""
    entries: list[int] = field(default_factory=list)
    retold: list[tuple[str, str | None, int]] = field(default_factory=list)
    """The new summary and facts of other people's entries."""
    settled: list[int] = field(default_factory=list)
    """Entries that stay in history but lose their changes, and so can't be undone."""


_FORGET_GIVER = """UPDATE changes SET before = replace(before, ?2, ?3), after = replace(after, ?2, ?3)
    WHERE kind = 'sheet' AND (instr(before, ?2) OR instr(after, ?2)) AND entry IN
    (SELECT entry FROM concerns CROSS JOIN journal ON journal.id = entry
    WHERE concerns.id = ?1 AND server = ?4)"""
_FORGET_IDS = """DELETE FROM concerns WHERE id IN (SELECT value FROM json_each(?))
    AND (SELECT server FROM journal WHERE journal.id = entry) = ?"""


def as_giver(user: int) -> str:
    """How a stored sheet names its giver."""
    return f'"given_by":{user}'


class Archive:
    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def counts(self) -> dict[str, int]:
        """How many records there are of each kind."""
        sql = "SELECT kind, count(*) FROM records WHERE server = ? GROUP BY kind"
        return dict(await self._database.read(sql, (self._server,)))

    async def read(self, reading: Callable[[Reader], T]) -> T:
        """In a thread and on a connection of its own, so that no other server waits for it."""

        def run() -> T:
            with connected(self._database.path, "ro") as connection:
                return reading(Reader(connection, self._server))

        return await asyncio.to_thread(run)

    async def drop(self, records: Sequence[tuple[str, str]]) -> None:
        """By kind and key, outside any action."""
        async with self._database.transaction() as transaction:
            Records(self._database, self._server).write(transaction, [], records)
        await self._database.scrub()

    def erasing(self, erasure: Erasure) -> Sweep:
        def sweep(transaction: Transaction) -> None:
            server, user = self._server, str(erasure.user)
            Records(self._database, server).write(transaction, [], erasure.records)
            transaction.run_for_each("DELETE FROM journal WHERE id = ?", zip(erasure.entries))
            transaction.run_for_each("DELETE FROM changes WHERE entry = ?", zip(erasure.settled))
            transaction.run_for_each("UPDATE journal SET summary = ?, facts = ? WHERE id = ?", erasure.retold)
            transaction.run(_FORGET_GIVER, (user, as_giver(erasure.user), as_giver(0), server))
            transaction.run(_FORGET_IDS, (json.dumps([user, *erasure.sheets]), server))

        return sweep

    def replacing(self, rows: Iterable[Row], *, sparing: str = "") -> Sweep:
        """Delete the journal and all records but those of the kind `sparing`, then write `rows`."""

        def sweep(transaction: Transaction) -> None:
            transaction.run("DELETE FROM journal WHERE server = ?", (self._server,))
            transaction.run("DELETE FROM records WHERE server = ? AND kind != ?", (self._server, sparing))
            Records(self._database, self._server).write_many(transaction, rows)
            # A purge that was pending was for the data that has just gone, not for these rows.
            transaction.run("DELETE FROM memberships WHERE server = ? AND left_at NOT NULL", (self._server,))

        return sweep
