"""The database's files: lost, replaced, private, and rid of what was erased."""

import asyncio
import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from bot.errors import HostingError
from bot.store import backups, pruning
from bot.store import database as database_module
from bot.store.database import Database, StorageError
from bot.store.live_files import parts_of
from bot.store.lock import sole_use
from bot.store.memberships import Memberships
from tests.hosting.test_backups import query

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows guards open files, and has no modes")
SECRET = "Rumpelstiltskin"


async def write(database, key):
    async with database.transaction() as transaction:
        transaction.run(
            "INSERT INTO records (server, kind, key, body, public, expires) "
            "VALUES (1, 'note', ?, '{}', 0, 5)",
            [key],
        )


async def erase(database):
    async with database.transaction() as transaction:
        transaction.run("DELETE FROM records")
    await database.scrub()


def on_disk(path):
    return any(SECRET.encode() in part.read_bytes() for part in parts_of(path)[:2])


@pytest.fixture
async def database(home):
    database = Database(home / "test.sqlite3")
    await database.open()
    await write(database, SECRET)
    yield database
    await database.close()


async def test_a_command_is_refused_once_the_database_is_gone(server, gm, hero, errors, tenagain):
    await gm("damage", target="Hero", amount="2")
    server.path.unlink()
    result = await gm.actor.slash(gm.channel, "damage", target="Hero", amount="1")
    assert "nothing was changed" in result.response.embeds[0].description
    [rescued] = backups.existing(server.path, "rescue")
    assert f"tenagain restore {rescued.name}" in errors()[0]

    await server.env.bot.play.database.close()
    assert tenagain("restore", rescued.name)[0] == 0
    await server.restart()
    assert hero() == 2


@pytest.mark.parametrize(
    "mishap",
    [
        lambda path, _: path.unlink(),
        lambda path, _: path.rename(path.with_name("elsewhere")),
        lambda path, _: parts_of(path)[1].unlink(),
        lambda path, _: [part.unlink() for part in parts_of(path)],
        lambda path, backup: backup.replace(path),
    ],
)
async def test_what_was_saved_outlives_the_file(database, mishap):
    backup = backups.take(database.path, "manual")
    await write(database, "saved")
    mishap(database.path, backup)
    with pytest.raises(StorageError, match="deleted or replaced"):
        await write(database, "refused")
    await database.close()
    [rescued] = backups.existing(database.path, "rescue")
    backups.restore(database.path, rescued)
    assert query(database.path, "SELECT key FROM records ORDER BY key") == [(SECRET,), ("saved",)]


async def test_a_backup_moved_into_place_is_not_mixed_with_the_old_log(database):
    backup = backups.take(database.path, "manual")
    await write(database, "later")
    backup.replace(database.path)
    await database.close()
    assert query(database.path, "SELECT key FROM records") == [(SECRET,)]


@pytest.mark.parametrize("mishap", [shutil.copyfile, lambda _, path: path.write_bytes(b"")])
async def test_a_file_overwritten_in_place_takes_no_writes(database, mishap):
    mishap(backups.take(database.path, "manual"), database.path)
    with pytest.raises(StorageError, match="deleted or replaced"):
        await write(database, "refused")


@pytest.mark.parametrize("state", ["missing", "empty"])
async def test_a_lost_database_beside_its_backups_is_no_first_run(database, home, tenagain, state):
    path, backup = database.path, backups.take(database.path, "daily")
    await database.close()
    path.unlink() if state == "missing" else path.write_bytes(b"")
    with pytest.raises(HostingError, match=f"(?s)is {state}.*restore {backup.name}.*afresh"):
        backups.upgrade(path)
    assert f"PROBLEM  Database  {path} is {state}" in tenagain("doctor")[1]

    backups.folder_of(path).rename(home / "old")
    backups.upgrade(path)
    assert query(path, "SELECT key FROM records") == []


async def test_an_empty_copy_never_displaces_a_full_one(database, tenagain):
    def daily(day, kept):
        copy = backups.take_daily(database.path, kept)
        return copy.rename(copy.with_name(f"test-2020-01-0{day}-120000.000-daily.sqlite3"))

    full = daily(1, kept=1)
    await erase(database)
    empty = [daily(day, kept=1) for day in (2, 3)]
    assert backups.existing(database.path) == [full, empty[-1]]
    assert f"restore {full.name}" in tenagain("doctor")[1]
    await write(database, "new")
    newest = daily(4, kept=2)
    assert backups.existing(database.path) == [full, newest]


@pytest.mark.parametrize("install", ["new", "existing", "restored"])
async def test_only_the_owner_can_read_the_live_files(home, request, install):
    umask = os.umask(0o022)
    request.addfinalizer(lambda: os.umask(umask))
    path = home / "test.sqlite3"
    files = [*parts_of(path), home / "test.sqlite3.lock"]
    if install == "existing":
        backups.upgrade(path)
        for file in files:
            file.touch()
            file.chmod(0o644)
    elif install == "restored":
        backups.upgrade(home / "other")
        backups.restore(path, home / "other")
        assert path.stat().st_mode & 0o777 == 0o600
    database = Database(path)
    with sole_use(path):
        await database.open()
        modes = [file.stat().st_mode & 0o777 for file in files]
        await database.close()
    assert modes == [0o600] * 4


async def test_a_write_that_is_cancelled_midway_is_not_kept_by_the_next(database):
    begun, cancelled = threading.Event(), threading.Event()

    def keys():
        yield ["half"]
        begun.set()
        cancelled.wait(10)

    async def slow_write():
        async with database.transaction() as transaction:
            transaction.run_for_each("UPDATE records SET key = ?", keys())

    writing = asyncio.create_task(slow_write())
    await asyncio.to_thread(begun.wait, 10)
    writing.cancel()
    await asyncio.sleep(0)
    cancelled.set()
    with pytest.raises(asyncio.CancelledError):
        await writing
    await write(database, "next")
    assert query(database.path, "SELECT key FROM records ORDER BY key") == [(SECRET,), ("next",)]


async def test_a_purge_spares_a_server_that_the_bot_is_back_in(database):
    await Memberships(database).note([1], left_at=None)
    assert not await Memberships(database).purge(1, left_by=2)
    assert query(database.path, "SELECT key FROM records") == [(SECRET,)]


async def test_a_purge_leaves_nothing_on_disk(database):
    await Memberships(database).note([1], left_at=1)
    assert on_disk(database.path)
    assert await Memberships(database).purge(1, left_by=2)
    assert not on_disk(database.path)


async def test_pruning_leaves_nothing_on_disk(database):
    assert await pruning.drop_expired(database, now=6) == 1
    assert not on_disk(database.path)


async def test_a_scrub_outlasts_a_busy_reader(database, monkeypatch):
    monkeypatch.setattr(database_module, "_SCRUB_RETRY_SECONDS", 0.01)
    with closing(sqlite3.connect(database.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM records")
        await erase(database)
        assert on_disk(database.path)
        await write(database, "play goes on")
    await asyncio.wait_for(database._scrubbing, 10)
    assert not on_disk(database.path)


async def test_an_erasure_is_reported_as_done_though_its_scrub_fails(server, gm, hero, monkeypatch, caplog):
    async def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(database_module, "_SCRUB_RETRY_SECONDS", 3600)  # simcord sits out shorter sleeps.
    monkeypatch.setattr(Database, "_empty_log", fail)
    seen = await gm.click(await gm("data delete", scope="server"), "Delete everything")
    assert seen.public.title == "Server data deleted"
    assert "disk I/O error" in caplog.text
