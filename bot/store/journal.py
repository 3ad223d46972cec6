"""One server's journal: an entry for each action, holding each changed record as it was and as it became."""

# Only constants are ever formatted into these statements.
# ruff: noqa: S608

import json
import sqlite3
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.transaction import Transaction


class JournalEntry(NamedTuple):
    request: int
    channel: int
    user: int
    at: int
    summary: str
    private: bool
    undoes: int | None = None
    undone: bool = False
    facts: str | None = None
    """What happened, as a JSON list. An entry without facts is shown by its summary."""


class Change(NamedTuple):
    kind: str
    key: str
    game: str | None
    before: str | None
    after: str | None


class RepeatedRequestError(Exception):
    """This interaction has already been carried out."""


_COLUMNS = ", ".join(JournalEntry._fields)
_SELECT = f"SELECT {_COLUMNS} FROM journal WHERE server = :server"
_INSERT = f"INSERT INTO journal (server, {_COLUMNS}) VALUES (?{', ?' * len(JournalEntry._fields)})"
_STANDING = "NOT undone AND undoes IS NULL"
_ENTRY_ID = "(SELECT id FROM journal WHERE server = :server AND request = :request)"
_CONCERN = """INSERT INTO concerns (entry, id) SELECT (SELECT max(id) FROM journal), value FROM (
    SELECT value FROM json_each(?)
    UNION SELECT id FROM concerns WHERE entry = (SELECT id FROM journal WHERE request = ?))"""


class Journal:
    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def entry(self, request: int) -> JournalEntry | None:
        return next(iter(await self._entries(f"{_SELECT} AND request = :request", request=request)), None)

    async def recent(self, channel: int, most: int) -> list[JournalEntry]:
        """Newest first."""
        sql = f"{_SELECT} AND channel = :channel ORDER BY id DESC LIMIT :most"
        return await self._entries(sql, channel=channel, most=most)

    async def last_standing(self, channel: int, user: int | None, *, secrets: bool) -> JournalEntry | None:
        """The latest action that could be undone, by `user` or anyone. `secrets` admits private ones."""
        sql = f"""{_SELECT} AND channel = :channel AND {_STANDING} AND (:user IS NULL OR user = :user)
            AND (:secrets OR NOT private) AND EXISTS (SELECT 1 FROM changes WHERE entry = journal.id)
            ORDER BY id DESC LIMIT 1"""
        return next(iter(await self._entries(sql, channel=channel, user=user, secrets=secrets)), None)

    async def overwriter(self, request: int) -> JournalEntry | None:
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

    async def write(
        self,
        transaction: Transaction,
        entry: JournalEntry,
        changes: Sequence[Change],
        concerns: Collection[str],
    ) -> None:
        """`concerns` are the ids of people and sheets. An undo also gets those of the entry it undoes."""
        try:
            await transaction.run(_INSERT, (self._server, *entry))
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorname == "SQLITE_CONSTRAINT_UNIQUE":
                raise RepeatedRequestError from error
            raise
        await transaction.insert(
            "INSERT INTO changes (entry, kind, key, game, before, after) VALUES {rows}",
            "((SELECT max(id) FROM journal), ?, ?, ?, ?, ?)",
            changes,
        )
        await transaction.run(_CONCERN, (json.dumps(list(concerns)), entry.undoes))
        if entry.undoes is not None:
            await transaction.run("UPDATE journal SET undone = 1 WHERE request = ?", (entry.undoes,))

    async def strike_out(self, transaction: Transaction, request: int) -> None:
        """Remove an entry without trace. If it was an undo, the action that it undid stands again."""
        await transaction.run(
            "UPDATE journal SET undone = 0 WHERE request = (SELECT undoes FROM journal WHERE request = ?)",
            (request,),
        )
        await transaction.run("DELETE FROM journal WHERE request = ?", (request,))

    async def _entries(self, sql: str, **parameters: object) -> list[JournalEntry]:
        return list(
            map(JournalEntry._make, await self._database.read(sql, {"server": self._server, **parameters}))
        )
