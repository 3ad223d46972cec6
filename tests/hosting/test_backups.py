"""Backups, restores, upgrades and pruning, beside a running bot."""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostingError
from bot.store import backups, pruning, schema
from bot.store.journal import Journal
from bot.store.lock import sole_use

DAY = 86_400


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def database(home):
    path = home / "test.sqlite3"
    backups.upgrade(path)
    query(path, "INSERT INTO records (server, kind, key, body, public) VALUES (1, 'note', 'a', '{}', 0)")
    return path


@pytest.fixture
def next_version(monkeypatch):
    def release(*scripts):
        known = schema.migrations()
        monkeypatch.setattr(schema, "migrations", lambda: [*known, *scripts])

    return release


async def test_backup_and_restore_beside_a_running_bot(gm, hero, home, tenagain):
    await gm("damage", target="Hero", amount="2")
    assert tenagain("backup", "before the dragon #1.db")[0] == 0
    lost = await gm("damage", target="Hero", amount="50")

    assert tenagain("restore", "before the dragon #1.db")[0] == 0
    assert hero() == 2
    await gm.click(lost, "Undo", refusal=True)
    await gm("damage", target="Hero", amount="1")
    assert hero() == 3

    [regret] = backups.existing(home / "test.sqlite3", "restore")
    assert tenagain("restore", regret.name)[0] == 0
    assert hero() == 52


async def test_an_action_caught_by_a_restore_is_refused(server, gm, hero, monkeypatch, errors):
    backup = backups.take(server.path, "manual")
    await gm("damage", target="Hero", amount="50")
    write = Journal.write

    def restore_first(*arguments):
        backups.restore(server.path, backup)
        write(*arguments)

    monkeypatch.setattr(Journal, "write", restore_first)
    result = await gm.actor.slash(gm.channel, "damage", target="Hero", amount="1")
    assert "nothing was changed" in result.response.embeds[0].description
    assert hero() == 0
    assert "replaced" in errors()[0]


def test_a_backup_is_one_file_and_never_overwrites(database, home, tenagain):
    (home / "stick").mkdir()
    assert tenagain("backup", "stick")[0] == 0
    [copy] = (home / "stick").iterdir()
    assert query(copy, "SELECT key FROM records") == [("a",)]
    code, output = tenagain("backup", database)
    assert (code, "exists already" in output) == (1, True)


def test_there_is_nothing_to_back_up_before_the_first_run(home, tenagain):
    code, output = tenagain("backup")
    assert (code, "There is no database" in output) == (1, True)
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "There is no backup"),
        (lambda path: path.write_bytes(b""), "There is no backup"),
        (lambda path: path.write_text("Dear diary" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "is damaged"),
        (lambda path: query(path, "PRAGMA user_version = 999"), "newer Ten Again"),
        (lambda path: query(path, "DROP TABLE journal"), "another program's"),
    ],
)
def test_a_bad_backup_is_not_restored(database, tenagain, spoil, cause):
    backup = backups.take(database, "manual")
    spoil(backup)
    before = database.read_bytes()
    code, output = tenagain("restore", backup)
    assert (code, len(output.splitlines())) == (1, 2)
    assert cause in output
    assert database.read_bytes() == before


@pytest.mark.parametrize("ruin", [None, b"rubbish" * 1000])
def test_restore_replaces_a_lost_or_ruined_database(database, home, tenagain, ruin):
    backup = backups.take(database, "manual")
    database.write_bytes(ruin) if ruin else database.unlink()
    assert tenagain("restore", backup)[0] == 0
    assert query(database, "SELECT key FROM records") == [("a",)]
    assert [path.read_bytes() for path in home.glob("*-damaged.sqlite3")] == ([ruin] if ruin else [])


def test_daily_copies_rotate_and_others_stay(database):
    manual = backups.take(database, "manual")
    old = [manual.with_name(f"test-2020-01-0{day}-120000.000-daily.sqlite3") for day in range(1, 6)]
    for path in old:
        path.touch()
    crashed = manual.with_name(".unfinished-1")
    crashed.mkdir()
    os.utime(crashed, (0, 0))
    assert backups.take_daily(database, 0) is None
    today = backups.take_daily(database, 3)
    assert backups.take_daily(database, 3) is None
    assert set(backups.folder_of(database).iterdir()) == {manual, *old[-2:], today}


def test_an_upgrade_is_preceded_by_a_backup(database, next_version):
    version = schema.version_of(database)
    backups.upgrade(database)
    assert backups.existing(database) == []
    next_version("UPDATE records SET key = 'b' -- and no semicolon")
    backups.upgrade(database)
    [copy] = backups.existing(database, "upgrade")
    assert (schema.version_of(copy), query(copy, "SELECT key FROM records")) == (version, [("a",)])
    assert (schema.version_of(database), query(database, "SELECT key FROM records")) == (
        version + 1,
        [("b",)],
    )


def test_an_upgrade_that_fails_leaves_nothing_half_done(database, next_version):
    version = schema.version_of(database)
    next_version("DELETE FROM records;", "DELETE FROM nowhere;")
    with pytest.raises(HostingError, match="nowhere"):
        backups.upgrade(database)
    assert (schema.version_of(database), query(database, "SELECT key FROM records")) == (version, [("a",)])


def test_an_old_backup_is_upgraded_but_not_under_an_old_bot(database, next_version):
    backup = backups.take(database, "manual")
    next_version("UPDATE records SET key = 'b';")
    with sole_use(database), pytest.raises(HostingError, match="already running"):
        backups.restore(database, backup)
    backups.restore(database, backup)
    assert query(database, "SELECT key FROM records") == [("b",)]
    assert query(backup, "SELECT key FROM records") == [("a",)]


async def test_pruning_takes_old_journal_entries_and_leaves_the_xp_log(server, gm, hero, monkeypatch):
    monkeypatch.setattr(pruning, "_BATCH", 2)
    await gm("xp award", amount=3, character="Hero", reason="Slew the gazebo")
    old = await gm("damage", target="Hero", amount="2")
    await server.env.advance_time(100 * DAY)
    await gm("damage", target="Hero", amount="1")

    before = int(server.env.now().timestamp()) - 90 * DAY
    assert await pruning.prune_journal(server.env.bot.play.database, before) == 3
    assert query(server.path, "SELECT count(DISTINCT entry) FROM changes") == [(1,)]
    assert "Slew the gazebo" in await gm("xp log", character="Hero")
    await gm("undo")
    assert "too old" in await gm.click(old, "Undo", refusal=True)
    assert hero() == 2
