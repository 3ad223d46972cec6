"""The connections to one SQLite file: one that reads and one that writes."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import backups
from bot.store.transaction import Transaction

_BUSY_TIMEOUT_MS = 1000
_CACHE_KIB = 512
"""Small, because each write empties the reader's cache anyway, and the system caches the file."""
_REPLACED = "the record was replaced while this action ran"
# `tenagain restore` can swap the content between an action's reading and its writing.
_REFUSE_STALE_CHANGES = f"""
    CREATE TEMP TRIGGER refuse_stale_changes BEFORE INSERT ON main.changes
    WHEN NEW.before NOT NULL AND NEW.before IS NOT (
        SELECT body FROM records
        WHERE server = (SELECT server FROM journal WHERE id = NEW.entry) AND kind = NEW.kind AND key = NEW.key
    )
    BEGIN SELECT raise(ABORT, '{_REPLACED}'); END
"""  # noqa: S608


class StorageError(Exception):
    """The database could not be read or written. Nothing was saved."""


@contextmanager
def _as_storage_errors() -> Iterator[None]:
    """Trouble with the file, as opposed to a mistake in a statement."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError) or str(error) == _REPLACED:
            raise StorageError(str(error)) from error
        raise


class Database:
    """Readers have a connection of their own, so they never wait for a write or see half of one."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        self._connections: list[aiosqlite.Connection] = []
        self._write_lock = asyncio.Lock()
        self._locked_out = False

    async def open(self) -> None:
        await asyncio.to_thread(backups.upgrade, self.path)
        self._writer = await self._connect(
            "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"
        )
        await self._writer.execute_fetchall(_REFUSE_STALE_CHANGES)
        self._reader = await self._connect("query_only = ON")

    async def close(self) -> None:
        async with self._write_lock:
            while self._connections:
                await self._connections.pop().close()

    async def read(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        self._require_open()
        with _as_storage_errors():
            return list(await self._reader.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, and on disk when the block ends. The first write in it opens BEGIN IMMEDIATE."""
        async with self._write_lock:
            self._require_open()
            with _as_storage_errors():
                try:
                    yield Transaction(self._writer)
                    await self._note_lockout(False)
                    await self._writer.commit()
                except BaseException as error:
                    # A cancelled statement still runs, and the next commit would keep it.
                    await asyncio.shield(self._writer.rollback())
                    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                        await self._note_lockout(True)
                    raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds whatever has just been erased."""
        async with self._write_lock:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def _require_open(self) -> None:
        if not self._connections:
            raise StorageError("the database has been closed")

    async def _note_lockout(self, locked_out: bool) -> None:
        """Once one write has waited in vain for another program, those queued behind it fail at once."""
        if locked_out != self._locked_out:
            self._locked_out = locked_out
            patience = 0 if locked_out else _BUSY_TIMEOUT_MS
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {patience}")

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, isolation_level="IMMEDIATE")
        self._connections.append(connection)
        for pragma in (f"busy_timeout = {_BUSY_TIMEOUT_MS}", f"cache_size = -{_CACHE_KIB}", *pragmas):
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        return connection
