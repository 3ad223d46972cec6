"""The connections to one SQLite file: one that reads and one that writes."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite

_BUSY_TIMEOUT_SECONDS = 1.0


class StorageError(Exception):
    """The database could not be read or written. Nothing was saved."""


class Database:
    """Readers have a connection of their own, so they never wait for a write or see half of one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[aiosqlite.Connection] = []
        self._write_lock = asyncio.Lock()

    async def open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._writer = await self._connect("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
        await self._migrate()
        self._reader = await self._connect("query_only = ON")

    async def close(self) -> None:
        async with self._write_lock:
            while self._connections:
                await self._connections.pop().close()

    async def read(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.OperationalError as error:
            raise StorageError(str(error)) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """All or nothing, and on disk when the block ends. The first write in it opens BEGIN IMMEDIATE."""
        async with self._write_lock:
            try:
                yield self._writer
                await self._writer.commit()
            except BaseException as error:
                # A cancelled statement still runs, and the next commit would keep it.
                await asyncio.shield(self._writer.rollback())
                if isinstance(error, sqlite3.OperationalError):
                    raise StorageError(str(error)) from error
                raise

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(
            self.path, isolation_level="IMMEDIATE", timeout=_BUSY_TIMEOUT_SECONDS
        )
        self._connections.append(connection)
        for pragma in pragmas:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        return connection

    async def _migrate(self) -> None:
        [(version,)] = await self._writer.execute_fetchall("PRAGMA user_version")
        scripts = sorted(resources.files("bot.store").joinpath("migrations").iterdir(), key=lambda f: f.name)
        for number, script in enumerate(scripts[version:], start=version + 1):
            sql = script.read_text(encoding="utf-8")
            await self._writer.executescript(f"BEGIN; {sql} PRAGMA user_version = {number}; COMMIT;")
