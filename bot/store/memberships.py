"""The servers that the bot has been a member of, and when it left those that it is no longer in."""

from collections.abc import Collection

from bot.store.archive import Archive
from bot.store.database import Database


class Memberships:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def known(self) -> dict[int, int | None]:
        return dict(await self._database.read("SELECT server, left_at FROM memberships"))

    async def keeping(self, kind: str) -> list[int]:
        """The servers that have any record of that kind, whether or not the bot is a member."""
        sql = "SELECT DISTINCT server FROM records WHERE kind = ?"
        return [server for (server,) in await self._database.read(sql, (kind,))]

    async def note(self, servers: Collection[int], *, left_at: int | None) -> None:
        if not servers:
            return
        async with self._database.transaction() as transaction:
            transaction.run_for_each(
                "INSERT OR REPLACE INTO memberships (server, left_at) VALUES (?, ?)",
                [(server, left_at) for server in servers],
            )

    async def forget_those_still_playing(self) -> None:
        """Call off the purge of servers that have used the commands since they removed the bot."""
        async with self._database.transaction() as transaction:
            transaction.run(
                """DELETE FROM memberships WHERE left_at NOT NULL AND EXISTS
                (SELECT 1 FROM journal WHERE journal.server = memberships.server AND at > left_at)"""
            )

    async def purge(self, server: int, left_by: int) -> bool:
        """Erase all of a server, unless the bot has meanwhile been back."""
        async with self._database.transaction() as transaction:
            transaction.run_and_count(
                "DELETE FROM memberships WHERE server = ? AND left_at <= ?", (server, left_by)
            )
            transaction.if_any_counted(Archive(self._database, server).replacing([]))
        if transaction.counted:
            await self._database.scrub()
        return bool(transaction.counted)
