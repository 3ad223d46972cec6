"""Deleting old journal entries and expired records, in batches small enough that play never waits long."""

from bot.store.database import Database

_BATCH = 200
# Ids rise with time, so the oldest entries are found without an index on `at`.
_OLD_ENTRIES = "DELETE FROM journal WHERE at < ? AND id IN (SELECT id FROM journal ORDER BY id LIMIT ?)"
_EXPIRED = "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE expires < ? LIMIT ?)"


async def prune_journal(database: Database, before: int) -> int:
    """Only undo, history and recaps lose by this. Sheets, notes and the XP log are records."""
    return await _in_batches(database, _OLD_ENTRIES, before)


async def drop_expired(database: Database, now: int) -> int:
    return await _in_batches(database, _EXPIRED, now)


async def _in_batches(database: Database, sql: str, moment: int) -> int:
    total = 0
    while True:
        async with database.transaction() as transaction:
            transaction.run_and_count(sql, (moment, _BATCH))
        if not transaction.counted:
            break
        total += transaction.counted
    if total:
        await database.scrub()
    return total
