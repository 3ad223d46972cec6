"""The statements of one transaction."""

from collections.abc import Iterable, Sequence

import aiosqlite

Values = Sequence[object]

_ROWS_A_STATEMENT = 10


class Transaction:
    """Every cursor is closed before a method returns.

    If Python collected an open one on the event loop's thread, that would reset its cached statement,
    which the database's thread may be running for another action.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, values: Values = ()) -> None:
        await self._connection.execute_fetchall(sql, values)

    async def run_and_count(self, sql: str, values: Values) -> int:
        """How many rows it changed."""
        async with self._connection.execute(sql, values) as cursor:
            return cursor.rowcount

    async def run_for_each(self, sql: str, rows: Iterable[Values]) -> None:
        """`rows` is iterated in the database's thread, so a slow generator doesn't hold the event loop."""
        if rows:
            async with self._connection.executemany(sql, rows):
                pass

    async def insert(self, sql: str, row_sql: str, rows: Sequence[Values]) -> None:
        """`sql` has `{rows}` after VALUES. The few rows of most actions take one trip to the thread."""
        if len(rows) > _ROWS_A_STATEMENT:
            await self.run_for_each(sql.format(rows=row_sql), rows)
        elif rows:
            values = [value for row in rows for value in row]
            await self.run(sql.format(rows=", ".join([row_sql] * len(rows))), values)
