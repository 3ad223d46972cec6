"""The servers that the bot is no longer in, and since when."""

from collections.abc import Collection

from bot.store.archive import Archive
from bot.store.database import Database


class Removals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stored_servers(self) -> set[int]:
        rows = await self._database.read("SELECT server FROM records UNION SELECT server FROM journal")
        return {server for (server,) in rows}

    async def dates(self) -> dict[int, int]:
        return dict(await self._database.read("SELECT server, at FROM removals"))

    async def note(self, servers: Collection[int], at: int) -> None:
        async with self._database.transaction() as connection:
            await connection.executemany(
                "INSERT OR REPLACE INTO removals (server, at) VALUES (?, ?)",
                [(server, at) for server in servers],
            )

    async def cancel(self, servers: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await connection.executemany("DELETE FROM removals WHERE server = ?", [(s,) for s in servers])

    async def purge(self, server: int, removed_by: int) -> bool:
        """Erase all of a server, unless its removal has meanwhile been cancelled or renewed."""
        async with self._database.transaction() as connection:
            cursor = await connection.execute(
                "DELETE FROM removals WHERE server = ? AND at <= ?", (server, removed_by)
            )
            if cursor.rowcount:
                await Archive(self._database, server).replacing([])(connection)
            return bool(cursor.rowcount)
