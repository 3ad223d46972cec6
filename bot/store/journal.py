"""One server's journal: an entry for each action, with the before and after of all that it touched."""

# Only constants are ever formatted into these statements.
# ruff: noqa: S608

from collections.abc import Sequence
from typing import NamedTuple

import aiosqlite

from bot.store.database import Database


class Entry(NamedTuple):
    request: int
    channel: int
    user: int
    at: int
    summary: str
    private: bool
    undoes: int | None = None
    undone: bool = False


class Change(NamedTuple):
    kind: str
    key: str
    game: str | None
    before: str | None
    after: str | None


class RepeatedRequestError(Exception):
    """This interaction has already been carried out."""


_COLUMNS = ", ".join(Entry._fields)
_SELECT = f"SELECT {_COLUMNS} FROM journal WHERE server = :server"
_STANDING = "NOT undone AND undoes IS NULL"
_ENTRY_ID = "(SELECT id FROM journal WHERE server = :server AND request = :request)"


class Journal:
    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def entry(self, request: int) -> Entry | None:
        return next(iter(await self._entries(f"{_SELECT} AND request = :request", request=request)), None)

    async def recent(self, channel: int, most: int) -> list[Entry]:
        """Newest first."""
        sql = f"{_SELECT} AND channel = :channel ORDER BY id DESC LIMIT :most"
        return await self._entries(sql, channel=channel, most=most)

    async def last_standing(self, channel: int, user: int | None) -> Entry | None:
        """The latest action that could be undone, by `user` or else by anyone."""
        sql = f"""{_SELECT} AND channel = :channel AND {_STANDING} AND (:user IS NULL OR user = :user)
            ORDER BY id DESC LIMIT 1"""
        return next(iter(await self._entries(sql, channel=channel, user=user)), None)

    async def overwriter(self, request: int) -> Entry | None:
        """The latest standing action that has since touched anything that this one wrote."""
        sql = f"""SELECT {_COLUMNS} FROM changes AS own
            CROSS JOIN changes AS later ON (later.key, later.kind) = (own.key, own.kind)
                AND later.entry > own.entry
            CROSS JOIN journal ON journal.id = later.entry
            WHERE own.entry = {_ENTRY_ID} AND server = :server AND {_STANDING} ORDER BY id DESC LIMIT 1"""
        return next(iter(await self._entries(sql, request=request)), None)

    async def changes(self, request: int) -> list[Change]:
        rows = await self._database.read(
            f"SELECT {', '.join(Change._fields)} FROM changes WHERE entry = {_ENTRY_ID}",
            {"server": self._server, "request": request},
        )
        return list(map(Change._make, rows))

    async def write(self, connection: aiosqlite.Connection, entry: Entry, changes: Sequence[Change]) -> None:
        cursor = await connection.execute(
            f"INSERT OR IGNORE INTO journal (server, {_COLUMNS}) VALUES (?{', ?' * len(entry)})",
            (self._server, *entry),
        )
        if not cursor.rowcount:
            raise RepeatedRequestError
        await connection.executemany(
            "INSERT INTO changes (entry, kind, key, game, before, after) VALUES (?, ?, ?, ?, ?, ?)",
            [(cursor.lastrowid, *change) for change in changes],
        )
        if entry.undoes is not None:
            await connection.execute("UPDATE journal SET undone = 1 WHERE request = ?", (entry.undoes,))

    async def _entries(self, sql: str, **parameters: object) -> list[Entry]:
        return list(map(Entry._make, await self._database.read(sql, {"server": self._server, **parameters})))
