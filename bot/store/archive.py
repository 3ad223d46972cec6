"""All that one server has stored, read and erased wholesale."""

# Only constants are ever formatted into these statements.
# ruff: noqa: S608

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence

from bot.store.database import Database
from bot.store.journal import Change, JournalEntry
from bot.store.records import Records, Row
from bot.store.transaction import Transaction

Sweep = Callable[[Transaction], Awaitable[None]]
"""Work that joins an action's transaction."""

# Every server reads through one connection, so nothing here asks it for much at a time.
_PAGE = 200


class Archive:
    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def counts(self) -> dict[str, int]:
        """How many records there are of each kind."""
        sql = "SELECT kind, count(*) FROM records WHERE server = ? GROUP BY kind"
        return dict(await self._database.read(sql, (self._server,)))

    async def rows(self) -> AsyncIterator[Row]:
        sql = f"""SELECT {", ".join(Row._fields)} FROM records
            WHERE server = ? AND (kind, key) > (?, ?) ORDER BY kind, key LIMIT {_PAGE}"""
        after = ("", "")
        while page := list(map(Row._make, await self._database.read(sql, (self._server, *after)))):
            for row in page:
                yield row
            after = (page[-1].kind, page[-1].key)

    async def history(self) -> AsyncIterator[tuple[JournalEntry, list[Change]]]:
        """The whole journal, oldest first."""
        found = await self._database.read("SELECT id FROM journal WHERE server = ?", (self._server,))
        ids = sorted(entry_id for (entry_id,) in found)
        for start in range(0, len(ids), _PAGE):
            page = (json.dumps(ids[start : start + _PAGE]),)
            changes: dict[int, list[Change]] = {}
            for entry_id, *change in await self._database.read(
                f"""SELECT entry, {", ".join(Change._fields)} FROM changes
                WHERE entry IN (SELECT value FROM json_each(?))""",
                page,
            ):
                changes.setdefault(entry_id, []).append(Change._make(change))
            for entry_id, *entry in await self._database.read(
                f"""SELECT id, {", ".join(JournalEntry._fields)} FROM journal
                WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id""",
                page,
            ):
                yield JournalEntry._make(entry), changes.get(entry_id, [])

    def erasing(self, records: Sequence[tuple[str, str]], requests: Collection[int]) -> Sweep:
        """Some records, by kind and key, and some journal entries."""

        async def sweep(transaction: Transaction) -> None:
            await Records(self._database, self._server).write(transaction, [], records)
            await transaction.run_for_each(
                "DELETE FROM journal WHERE server = ? AND request = ?",
                [(self._server, request) for request in requests],
            )

        return sweep

    def replacing(self, rows: Sequence[Row], *, sparing: str = "") -> Sweep:
        """The journal and every record, except those of one kind, make way for `rows`."""

        async def sweep(transaction: Transaction) -> None:
            await transaction.run("DELETE FROM journal WHERE server = ?", (self._server,))
            await transaction.run(
                "DELETE FROM records WHERE server = ? AND kind != ?", (self._server, sparing)
            )
            await Records(self._database, self._server).write(transaction, rows, [])
            # A purge that was pending was for the data that has just gone, not for these rows.
            await transaction.run(
                "DELETE FROM memberships WHERE server = ? AND left_at NOT NULL", (self._server,)
            )

        return sweep
