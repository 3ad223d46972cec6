"""Long reads of one server's data, a little at a time. All of this blocks."""

# Only constants are ever formatted into these statements.
# ruff: noqa: S608

import json
import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.store.journal import Change, JournalEntry
from bot.store.records import AFTER_ANY_TEXT, Row

_PAGE = 20
_ROWS = f"SELECT {', '.join(Row._fields)} FROM records WHERE server = :server AND kind = :kind"
# CROSS JOIN makes SQLite begin with the ids, and not with the whole journal.
_CONCERNING = """SELECT DISTINCT entry FROM concerns CROSS JOIN journal ON journal.id = entry
    WHERE concerns.id IN (SELECT value FROM json_each(?)) AND server = ? ORDER BY entry"""


class SheetVersion(NamedTuple):
    key: str
    owner: int
    name: str


class Reader:
    """No statement stays open between rows, since that would keep the write-ahead log from being emptied."""

    def __init__(self, connection: sqlite3.Connection, server: int) -> None:
        self._connection = connection
        self._server = server

    def kinds(self) -> list[str]:
        sql = "SELECT DISTINCT kind FROM records WHERE server = ?"
        return [kind for (kind,) in self._connection.execute(sql, (self._server,))]

    def keys(self, kind: str) -> list[str]:
        sql = "SELECT key FROM records WHERE server = ? AND kind = ?"
        return [key for (key,) in self._connection.execute(sql, (self._server, kind))]

    def row(self, kind: str, key: str) -> Row | None:
        wanted = {"server": self._server, "kind": kind, "key": key}
        found = self._connection.execute(f"{_ROWS} AND key = :key", wanted).fetchall()
        return Row._make(found[0]) if found else None

    def rows(self, kind: str, after: str = "", before: str = AFTER_ANY_TEXT) -> Iterator[Row]:
        """In the order of their keys, between two bounds."""
        sql = f"{_ROWS} AND key > :after AND key < :before ORDER BY key LIMIT {_PAGE}"
        wanted = {"server": self._server, "kind": kind, "after": after, "before": before}
        while page := list(map(Row._make, self._connection.execute(sql, wanted))):
            yield from page
            wanted["after"] = page[-1].key

    def size(self, kind: str, first: str, before: str) -> int:
        """The bytes in the records from one key up to another."""
        sql = """SELECT total(length(CAST(body AS BLOB))) FROM records
            WHERE server = ? AND kind = ? AND key >= ? AND key < ?"""
        [(size,)] = self._connection.execute(sql, (self._server, kind, first, before))
        return int(size)

    def entry_ids(self) -> list[int]:
        sql = "SELECT id FROM journal WHERE server = ?"
        return [entry for (entry,) in self._connection.execute(sql, (self._server,))]

    def concerning(self, ids: Collection[str]) -> list[int]:
        """The entries about any of these people and sheets, oldest first."""
        found = self._connection.execute(_CONCERNING, (json.dumps(list(ids)), self._server))
        return [entry for (entry,) in found]

    def mentioning(self, words: Collection[str], campaign: int, channel: int) -> list[int]:
        """The standing entries of a campaign whose facts' JSON has any of these strings, newest first."""
        sql = """SELECT id FROM journal WHERE id IN (
                SELECT id FROM journal WHERE server = :server AND channel IN (:campaign, :channel)
                UNION ALL SELECT id FROM journal WHERE parent = :campaign AND +server = :server)
            AND NOT undone AND EXISTS (SELECT 1 FROM json_each(:words) WHERE instr(facts, json_quote(value)))
            ORDER BY id DESC"""
        place = {"server": self._server, "campaign": campaign, "channel": channel}
        found = self._connection.execute(sql, {**place, "words": json.dumps(list(words))})
        return [entry for (entry,) in found]

    def entry(self, entry: int) -> JournalEntry | None:
        """None if it has just been pruned."""
        sql = f"SELECT {', '.join(JournalEntry._fields)} FROM journal WHERE id = ?"
        return next(map(JournalEntry._make, self._connection.execute(sql, (entry,)).fetchall()), None)

    def concerns(self, entry: int) -> set[str]:
        found = self._connection.execute("SELECT id FROM concerns WHERE entry = ?", (entry,))
        return {each for (each,) in found}

    def changes(self, entry: int) -> list[Change]:
        """Parts of an XP log come only if the entry deleted them: format 1 copied the log at each award."""
        sql = """SELECT kind, key, game, before, after FROM changes
            WHERE entry = ? AND (kind != 'ledger' OR after IS NULL)"""
        return list(map(Change._make, self._connection.execute(sql, (entry,))))

    def sheet_versions(self, entry: int) -> list[SheetVersion]:
        """Of the sheets that an entry changed: first as they were, then as they became."""
        sql = " UNION ALL ".join(
            f"""SELECT key, json_extract({body}, '$.owner'), json_extract({body}, '$.sheet.name')
            FROM changes WHERE entry = :entry AND kind = 'sheet' AND {body} NOT NULL"""
            for body in ("before", "after")
        )
        return list(map(SheetVersion._make, self._connection.execute(sql, {"entry": entry})))
