"""A connection with a thread of its own, which can be given a whole job at once."""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite

T = TypeVar("T")


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, isolation_level="IMMEDIATE"), iter_chunk_size=64)

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """A trip to the thread costs more than most statements do."""
        return cast(T, await self._execute(job, self._conn))  # type: ignore[no-untyped-call]
