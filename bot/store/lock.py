"""One bot to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.errors import HostingError
from bot.store.live_files import OWNER_ONLY
from bot.store.schema import explained


class DatabaseInUseError(HostingError):
    def __init__(self, database: Path) -> None:
        super().__init__(
            f"Another Ten Again is already running on {database}.",
            "Stop that one first. A second bot needs its own token and its own TENAGAIN_DATABASE.",
        )


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system drops the lock with the process, so a crash leaves nothing to clean up."""
    lock = filelock.FileLock(f"{database}.lock", mode=OWNER_ONLY, blocking=False)
    with explained(database):
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise DatabaseInUseError(database) from None
    try:
        yield
    finally:
        lock.release()
