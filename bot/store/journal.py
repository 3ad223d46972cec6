"""One server's journal: an entry for each action, holding each changed record as it was and as it became."""

# Only constants are ever formatted into these statements.
# ruff: noqa: S608

import json
import sqlite3
from collections.abc import Collection, Sequence
from functools import partial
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
    undone: int = 0
    """The request that undid it. The first release wrote 1."""
    facts: str | None = None
    """What happened, as a JSON list. An entry without facts is shown by its summary."""
    part_of: int | None = None
    """The action that it answers or follows from."""
    passes_turn: bool = False
    parent: int | None = None
    """The channel of the public thread that it was made in."""

    @property
    def automatic(self) -> bool:
        """A turn that passed by itself. What the bot does after a request has that number with a minus."""
        return self.request < 0 and bool(self.passes_turn)

    @property
    def origin(self) -> int:
        """The request that began its exchange."""
        return self.part_of or self.request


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
_NOT_AUTOMATIC = "(request > 0 OR NOT passes_turn)"
_UNDOABLE = f"""{_SELECT} AND channel = :channel AND {_STANDING}
    AND EXISTS (SELECT 1 FROM changes WHERE entry = journal.id)"""
_ENTRY_ID = "(SELECT id FROM journal WHERE server = :server AND request = :request)"
_NEWEST = "(SELECT max(id) FROM journal)"
_CHANGE = f"INSERT INTO changes (entry, {', '.join(Change._fields)}) VALUES ({_NEWEST}, ?, ?, ?, ?, ?)"
_CONCERN = f"INSERT OR IGNORE INTO concerns (entry, id) VALUES ({_NEWEST}, ?)"
_INHERIT_CONCERNS = f"""INSERT OR IGNORE INTO concerns (entry, id)
    SELECT {_NEWEST}, id FROM concerns WHERE entry = (SELECT id FROM journal WHERE request = ?)"""


class Journal:
    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def entry(self, request: int) -> JournalEntry | None:
        return next(iter(await self._entries(f"{_SELECT} AND request = :request", request=request)), None)

    async def recent(
        self, channel: int, user: int, *, secrets: bool, most: int, skipping: int
    ) -> list[JournalEntry]:
        """Newest first, without the undos. `secrets` admits the private entries of others than `user`."""
        sql = f"""{_SELECT} AND channel = :channel AND {_NOT_AUTOMATIC} AND undoes IS NULL
            AND (:secrets OR NOT private OR user = :user) ORDER BY id DESC LIMIT :most OFFSET :skipping"""
        return await self._entries(
            sql, channel=channel, user=user, secrets=secrets, most=most, skipping=skipping
        )

    async def last_standing(self, channel: int, user: int | None, *, secrets: bool) -> JournalEntry | None:
        """The latest action that could be undone, by `user` or anyone. `secrets` admits private ones."""
        sql = f"""{_UNDOABLE} AND (:user IS NULL OR user = :user) AND (:secrets OR NOT private)
            AND {_NOT_AUTOMATIC} ORDER BY id DESC LIMIT 1"""
        return next(iter(await self._entries(sql, channel=channel, user=user, secrets=secrets)), None)

    async def last_seen(self, channel: int, besides: Collection[int]) -> JournalEntry | None:
        """The latest public entry that would stand if those requests were undone. It may be automatic."""
        sql = f"""{_UNDOABLE} AND NOT private AND request NOT IN (SELECT value FROM json_each(:besides))
            ORDER BY id DESC LIMIT 1"""
        return next(iter(await self._entries(sql, channel=channel, besides=json.dumps(list(besides)))), None)

    async def later(self, request: int, most: int) -> list[JournalEntry]:
        """The standing actions that have since touched anything that this one wrote, newest first."""
        sql = f"""SELECT {_COLUMNS} FROM journal WHERE id IN (
                SELECT later.entry FROM changes AS own
                CROSS JOIN changes AS later ON (later.key, later.kind) = (own.key, own.kind)
                    AND later.entry > own.entry
                WHERE own.entry = {_ENTRY_ID})
            AND +server = :server AND {_STANDING} ORDER BY id DESC LIMIT :most"""
        return await self._entries(sql, request=request, most=most)

    async def exchange(self, request: int) -> list[JournalEntry]:
        """An action and all that is part of it, as far as they stand, oldest first."""
        sql = f"""SELECT {_COLUMNS} FROM journal WHERE (request = :request OR part_of = :request)
            AND +server = :server AND {_STANDING} ORDER BY id"""
        return await self._entries(sql, request=request)

    async def newest_first(self, entries: Sequence[JournalEntry]) -> list[JournalEntry]:
        sql = f"""SELECT {_COLUMNS} FROM journal WHERE request IN (SELECT value FROM json_each(:requests))
            AND +server = :server ORDER BY id DESC"""
        return (
            await self._entries(sql, requests=json.dumps([each.request for each in entries]))
            if entries
            else []
        )

    async def changes(self, request: int) -> list[Change]:
        rows = await self._database.read(
            f"SELECT {', '.join(Change._fields)} FROM changes WHERE entry = {_ENTRY_ID}",
            {"server": self._server, "request": request},
        )
        return list(map(Change._make, rows))

    def write(
        self,
        transaction: Transaction,
        entry: JournalEntry,
        changes: Sequence[Change],
        concerns: Collection[str],
        undone: Sequence[int],
    ) -> None:
        """`concerns` are the ids of people and sheets. An undo also gets those of the entries `undone`."""
        transaction.steps.append(partial(self._insert, entry))
        transaction.run_for_each(_CHANGE, changes)
        transaction.run_for_each(_CONCERN, zip(concerns))
        transaction.run_for_each(_INHERIT_CONCERNS, [(each,) for each in undone])
        transaction.run_for_each(
            "UPDATE journal SET undone = ? WHERE request = ?", [(entry.request, each) for each in undone]
        )

    def _insert(self, entry: JournalEntry, connection: sqlite3.Connection) -> None:
        try:
            connection.execute(_INSERT, (self._server, *entry))
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorname == "SQLITE_CONSTRAINT_UNIQUE":
                raise RepeatedRequestError from error
            raise

    def strike_out(self, transaction: Transaction, request: int) -> None:
        """Remove what a request wrote, without trace. Whatever it undid stands again."""
        transaction.run(
            "UPDATE journal SET undone = 0 WHERE server = ? AND undone = ?", (self._server, request)
        )
        transaction.run("DELETE FROM journal WHERE request IN (?, ?)", (request, -request))

    async def _entries(self, sql: str, **parameters: object) -> list[JournalEntry]:
        return list(
            map(JournalEntry._make, await self._database.read(sql, {"server": self._server, **parameters}))
        )
