"""The connections to one SQLite file: one that reads and one that writes."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from bot.errors import HostingError
from bot.store import backups
from bot.store.connection import Connection
from bot.store.live_files import Watch
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

_BUSY_TIMEOUT_MS = 1000
_SCRUB_TIMEOUT_MS = 50
"""Short, because every write waits behind a scrub."""
_SCRUB_RETRY_SECONDS = 5.0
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


class _DisplacedError(Exception):
    """The file at the path is no longer the one that was opened."""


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
        self._connections: list[Connection] = []
        self._write_lock = asyncio.Lock()
        self._locked_out = False
        self._watch: Watch | None = None
        self._rescued: Path | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await asyncio.to_thread(backups.upgrade, self.path)
        self._writer = await self._connect(
            "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"
        )
        await self._writer.execute_fetchall(_REFUSE_STALE_CHANGES)
        self._reader = await self._connect("query_only = ON")
        self._watch = Watch(self.path)
        await self.scrub()  # The last run may have ended between an erasure and its scrub.

    async def close(self) -> None:
        async with self._write_lock:
            if self._scrubbing:
                self._scrubbing.cancel()
            try:
                await self._rescue_if_moved()
            finally:
                while self._connections:
                    await self._connections.pop().close()
                if self._watch:
                    self._watch.close()
                    self._watch = None

    async def read(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        self._require_open()
        with _as_storage_errors():
            return list(await self._reader.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, and on disk when the block ends. The first write in it opens BEGIN IMMEDIATE."""
        transaction = Transaction()
        yield transaction
        async with self._write_lock:
            self._require_open()
            try:
                with _as_storage_errors():
                    await self._commit(transaction)
            except _DisplacedError:
                await self._rescue_if_moved()
                copy = self._rescued.name if self._rescued else "<a backup>"
                raise StorageError(
                    f"{self.path} was deleted or replaced while the bot ran. "
                    f"Stop the bot, run `tenagain restore {copy}`, and start it again"
                ) from None
            self._rescued = None

    async def _commit(self, transaction: Transaction) -> None:
        """In one trip to the writer's thread."""
        abandoned = False

        def write(connection: sqlite3.Connection) -> None:
            self._refuse_if_displaced()
            transaction.carry_out(connection)
            self._refuse_if_displaced()
            if not abandoned:
                self._note_lockout(connection, locked_out=False)
                connection.commit()

        try:
            await self._writer.run(write)
        except BaseException as error:
            # A cancelled job still runs, and the next commit would keep what it wrote.
            abandoned = True
            await asyncio.shield(self._writer.rollback())
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                await self._writer.run(partial(self._note_lockout, locked_out=True))
            raise

    async def require_in_place(self) -> None:
        """Raises unless the file at `path` is still the one that was opened."""
        async with self.transaction():
            pass

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds whatever has just been erased.

        It never fails, since the erasure is already saved. If a reader or the disk is in the way, it goes on
        trying in the background.
        """
        if (obstacle := await self._try_scrub()) and (not self._scrubbing or self._scrubbing.done()):
            log.warning("Erased data stays in the write-ahead log until it can be emptied: %s", obstacle)
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        while True:
            await asyncio.sleep(_SCRUB_RETRY_SECONDS)
            if not await self._try_scrub():
                return

    async def _try_scrub(self) -> str | None:
        """What was in the way, if anything."""
        async with self._write_lock:
            if not self._watch or self._watch.overwritten():
                return None
            try:
                return None if await self._empty_log() else "it is being read"
            except sqlite3.Error as error:
                return str(error)

    async def _empty_log(self) -> bool:
        await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {_SCRUB_TIMEOUT_MS}")
        try:
            [(busy, _, _)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self._locked_out = False
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT_MS}")
        return not busy

    def _refuse_if_displaced(self) -> None:
        if self._watch and (self._watch.moved() or self._watch.overwritten()):
            raise _DisplacedError

    async def _rescue_if_moved(self) -> None:
        """A deleted file can be read for as long as it is open, so all that was saved can still be kept."""
        if not self._watch or not self._watch.moved():
            self._rescued = None
        elif not self._rescued and not self._watch.overwritten():
            try:
                # A log left behind would be played into whichever file takes the name next.
                await self._empty_log()
                with backups.new_copy(self.path, "rescue") as (copy, finished):
                    await self._writer.execute_fetchall("VACUUM INTO ?", [str(copy)])
            except (HostingError, sqlite3.Error) as error:
                log.warning("%s is gone, and could not be rescued: %s", self.path, error)
            else:
                self._rescued = finished
                log.warning("%s is gone. All that it held is saved in %s", self.path, finished)

    def _require_open(self) -> None:
        if not self._connections:
            raise StorageError("the database has been closed")

    def _note_lockout(self, connection: sqlite3.Connection, *, locked_out: bool) -> None:
        """Once one write has waited in vain for another program, those queued behind it fail at once."""
        if locked_out != self._locked_out:
            self._locked_out = locked_out
            patience = 0 if locked_out else _BUSY_TIMEOUT_MS
            connection.execute(f"PRAGMA busy_timeout = {patience}").fetchall()

    async def _connect(self, *pragmas: str) -> Connection:
        connection = Connection(self.path)
        await connection
        self._connections.append(connection)
        for pragma in (f"busy_timeout = {_BUSY_TIMEOUT_MS}", f"cache_size = -{_CACHE_KIB}", *pragmas):
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        return connection
