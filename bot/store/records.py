"""Reading and writing one server's records."""

# Only constants are ever formatted into these statements.
# ruff: noqa: S608

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.transaction import Transaction

SERVER_SETTINGS = "server"


class Row(NamedTuple):
    kind: str
    key: str
    body: str
    game: str | None = None
    owner: int | None = None
    channel: int | None = None
    name: str | None = None
    search: str | None = None
    public: bool = False
    expires: int | None = None
    giver: int | None = None


_COLUMNS = ", ".join(Row._fields)
_SELECT = f"SELECT {_COLUMNS} FROM records"
AFTER_ANY_TEXT = "\U0010ffff"

_AROUND = f"""
    {_SELECT} WHERE server = :server AND channel = :channel
    UNION ALL {_SELECT} INDEXED BY records_by_owner
        WHERE server = :server AND owner = :user AND search NOT NULL AND channel IS NOT :channel
    UNION ALL {_SELECT} WHERE server = :server AND kind = 'choice' AND key = :user || ':' || :campaign
    UNION ALL {_SELECT} WHERE server = :server AND kind = 'settings'
        AND key IN ('{SERVER_SETTINGS}', :campaign)
"""
_NAMED = f"""
    {_SELECT} WHERE server = :server AND search >= :start AND search < :start || '{AFTER_ANY_TEXT}'
    AND (public OR owner = :user OR :everything OR search = :start) ORDER BY search LIMIT :most
"""
_UPSERT = f"""
    INSERT INTO records (server, {_COLUMNS}) VALUES (?{", ?" * len(Row._fields)})
    ON CONFLICT (server, kind, key) DO UPDATE SET
    {", ".join(f"{column} = excluded.{column}" for column in Row._fields[2:])}
"""


class Records:
    """No query here crosses servers."""

    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def around(self, channel: int, campaign: int, user: int) -> list[Row]:
        """What most actions need, in one trip: the settings, the channel's fight and the caller's sheets."""
        return await self._rows(_AROUND, channel=channel, campaign=str(campaign), user=user)

    async def in_channel(self, channel: int) -> list[Row]:
        return await self._rows(f"{_SELECT} WHERE server = :server AND channel = :channel", channel=channel)

    async def by_keys(self, kind: str, keys: Iterable[str]) -> list[Row]:
        return await self._rows(
            f"""{_SELECT} WHERE server = :server AND kind = :kind
            AND key IN (SELECT value FROM json_each(:keys))""",
            kind=kind,
            keys=json.dumps(list(keys)),
        )

    async def sheets_named(self, start: str, user: int, *, everything: bool, most: int) -> list[Row]:
        """Sheets whose folded name begins so: the public ones, the user's own, and any exact match."""
        return await self._rows(_NAMED, start=start, user=user, everything=everything, most=most)

    async def party(self, campaign: int) -> list[Row]:
        return await self._rows(
            f"""{_SELECT} WHERE server = :server AND search NOT NULL AND instr(body, :digits)
            AND :campaign IN (SELECT value FROM json_each(body, '$.parties')) ORDER BY search""",
            campaign=campaign,
            digits=str(campaign),
        )

    async def companions(self, owner: int, master: str) -> list[Row]:
        return await self._rows(
            f"""{_SELECT} INDEXED BY records_by_owner WHERE server = :server AND owner = :owner
            AND search NOT NULL AND json_extract(body, '$.master') = :master ORDER BY search""",
            owner=owner,
            master=master,
        )

    async def owned(self, kind: str, owner: int) -> list[Row]:
        return await self._rows(
            f"{_SELECT} WHERE server = :server AND kind = :kind AND owner = :owner ORDER BY key",
            kind=kind,
            owner=owner,
        )

    async def count(self, kind: str) -> int:
        sql = "SELECT count(*) FROM records WHERE server = ? AND kind = ?"
        [(found,)] = await self._database.read(sql, (self._server, kind))
        return int(found)

    async def count_sheets(self, owner: int) -> tuple[int, int]:
        """The owner's, and the whole server's. Until it is accepted, a gift counts as its giver's."""
        [(owned, everyones)] = await self._database.read(
            """SELECT
            (SELECT count(*) FROM records INDEXED BY records_by_owner
             WHERE server = :server AND owner = :owner AND search NOT NULL AND giver IS NULL)
            + (SELECT count(*) FROM records WHERE server = :server AND giver = :owner),
            (SELECT count(*) FROM records WHERE server = :server AND search NOT NULL)""",
            {"server": self._server, "owner": owner},
        )
        return owned, everyones

    async def count_gifts(self, receiver: int) -> int:
        """Those not yet accepted."""
        sql = """SELECT count(*) FROM records INDEXED BY records_by_owner
            WHERE server = ? AND owner = ? AND giver NOT NULL"""
        [(waiting,)] = await self._database.read(sql, (self._server, receiver))
        return int(waiting)

    async def last_key(self, kind: str, after: str, before: str) -> str | None:
        sql = "SELECT max(key) FROM records WHERE server = ? AND kind = ? AND key > ? AND key < ?"
        [(key,)] = await self._database.read(sql, (self._server, kind, after, before))
        return str(key) if key else None

    async def between(self, kind: str, after: str, before: str, *, last: int = -1) -> list[Row]:
        """In the order of their keys: all of them, or only the `last` so many."""
        sql = f"""{_SELECT} WHERE server = :server AND kind = :kind AND key > :after AND key < :before
            ORDER BY key DESC LIMIT :last"""
        return (await self._rows(sql, kind=kind, after=after, before=before, last=last))[::-1]

    async def count_between(self, kind: str, after: str, before: str) -> int:
        sql = "SELECT count(*) FROM records WHERE server = ? AND kind = ? AND key > ? AND key < ?"
        [(found,)] = await self._database.read(sql, (self._server, kind, after, before))
        return int(found)

    async def of_kind(self, kind: str) -> list[Row]:
        return await self._rows(f"{_SELECT} WHERE server = :server AND kind = :kind", kind=kind)

    def write_many(self, transaction: Transaction, rows: Iterable[Row]) -> None:
        transaction.run_for_each(_UPSERT, ((self._server, *row) for row in rows))

    def write(
        self, transaction: Transaction, rows: Sequence[Row], deleted: Sequence[tuple[str, str]]
    ) -> None:
        # Deleting first frees a name for the record that takes it.
        transaction.run_for_each(
            "DELETE FROM records WHERE server = ? AND kind = ? AND key = ?",
            [(self._server, kind, key) for kind, key in deleted],
        )
        self.write_many(transaction, rows)

    async def _rows(self, sql: str, **parameters: object) -> list[Row]:
        return list(map(Row._make, await self._database.read(sql, {"server": self._server, **parameters})))
