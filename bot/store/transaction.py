"""The statements of one transaction, gathered first so that they take one trip to the database's thread."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence

Values = Sequence[object]
Step = Callable[[sqlite3.Connection], object]


class Transaction:
    """Nothing runs until the block that opened it ends. Then each step does, in the database's thread."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.counted = 0
        """Once it is committed: how many rows were changed by what `run_and_count` was given."""

    def run(self, sql: str, values: Values = ()) -> None:
        self.steps.append(lambda connection: connection.execute(sql, values))

    def run_and_count(self, sql: str, values: Values) -> None:
        def step(connection: sqlite3.Connection) -> None:
            self.counted += connection.execute(sql, values).rowcount

        self.steps.append(step)

    def run_for_each(self, sql: str, rows: Iterable[Values]) -> None:
        """`rows` is iterated in that thread too, so a slow generator doesn't hold the event loop."""
        if rows:
            self.steps.append(lambda connection: connection.executemany(sql, rows))

    def if_any_counted(self, gather: Callable[["Transaction"], None]) -> None:
        """What `gather` adds runs only if a row has been counted by then."""
        rest = Transaction()
        gather(rest)
        self.steps.append(lambda connection: rest.carry_out(connection) if self.counted else None)

    def carry_out(self, connection: sqlite3.Connection) -> None:
        for step in self.steps:
            step(connection)
