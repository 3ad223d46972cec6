"""Copies of the database, made and put back with SQLite's backup API, which is safe beside a running bot.

All of this blocks: the bot calls it in a thread.
"""

import glob
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from bot.errors import HostingError
from bot.store import schema
from bot.store.live_files import OWNER_ONLY, make_private
from bot.store.lock import sole_use

Occasion = Literal["daily", "manual", "upgrade", "restore", "rescue"]
_UNFINISHED = ".unfinished-"


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def existing(database: Path, occasion: Occasion | None = None) -> list[Path]:
    """Oldest first."""
    pattern = f"{glob.escape(database.stem)}-????-??-??-??????.???-{occasion or '*'}.sqlite3"
    return sorted(folder_of(database).glob(pattern))


def holds_records(file: Path) -> bool:
    try:
        with schema.connected(file, "ro") as connection:
            return connection.execute("SELECT 1 FROM records LIMIT 1").fetchone() is not None
    except HostingError:
        return False


def newest_full(database: Path) -> Path | None:
    return next(filter(holds_records, reversed(existing(database))), None)


def refuse_if_lost(database: Path) -> None:
    """If there are backups, a missing or empty database is an accident and not a first run."""
    if not schema.version_of(database) and (copy := newest_full(database)):
        raise HostingError(
            f"{database} is {'empty' if database.exists() else 'missing'}, but there are backups of it.",
            f"Put the file back, or run `tenagain restore {copy.name}`. "
            f"To start afresh on purpose, move {folder_of(database)} somewhere else.",
        )


@contextmanager
def new_copy(database: Path, occasion: Occasion, target: Path | None = None) -> Iterator[tuple[Path, Path]]:
    """A scratch file to fill, and the name that it gets once it has passed its check."""
    with schema.explained(target or folder_of(database)):
        if target is None or target.is_dir():
            target = (target or folder_of(database)) / _name(database, occasion)
        if target.exists():
            raise HostingError(f"{target} exists already.", "Choose a name that is not taken.")
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=target.parent) as scratch:
            copy = Path(scratch, target.name)
            yield copy, target
            with schema.connected(copy) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
            try:
                schema.check_integrity(copy)
            except schema.DamagedDatabaseError as error:
                raise schema.DamagedDatabaseError(database, "a copy of it fails its check") from error
            copy.chmod(OWNER_ONLY)
            copy.replace(target)


def take(database: Path, occasion: Occasion, target: Path | None = None) -> Path:
    """Writes one checked, self-contained file, which gets its name only once it is whole."""
    refuse_if_lost(database)
    if not schema.version_of(database):
        raise HostingError(
            f"There is no database at {database}.",
            "Run this as the bot's user and with its settings; TENAGAIN_DATABASE names the file.",
        )
    with new_copy(database, occasion, target) as (copy, finished):
        _copy(database, copy)
    return finished


def take_daily(database: Path, kept: int) -> Path | None:
    """Today's copy, unless there is one. Old ones go only after a new one has passed its check.

    An empty copy never displaces a full one.
    """
    today = f"{database.stem}-{datetime.now(UTC):%Y-%m-%d}"
    if not kept or any(copy.name.startswith(today) for copy in existing(database, "daily")):
        return None
    _sweep(folder_of(database))
    taken = take(database, "daily")
    older = [copy for copy in existing(database, "daily") if copy != taken]
    if holds_records(taken):
        full_and_new_first = sorted(older, key=lambda copy: (holds_records(copy), copy), reverse=True)
        surplus = full_and_new_first[kept - 1 :]
    else:
        surplus = [copy for copy in older if not holds_records(copy)]
    for copy in surplus:
        copy.unlink()
    return taken


def upgrade(database: Path) -> None:
    """Makes the file ready for this version, keeping a copy of it first if its format must change."""
    refuse_if_lost(database)
    if 0 < schema.version_of(database) < len(schema.migrations()):
        take(database, "upgrade")
    schema.migrate(database)


def restore(database: Path, backup: Path) -> Path | None:
    """Replaces the database's content in one transaction, and says where the old content was put."""
    source = backup if backup.exists() else folder_of(database) / backup
    elsewhere = f"The bot's own are in {folder_of(database)}."
    try:
        if not source.is_file() or not schema.version_of(source):
            raise HostingError(f"There is no backup at {backup}.", elsewhere)
        schema.check_integrity(source)
    except schema.DamagedDatabaseError as error:
        raise HostingError(
            f"{source} is damaged, or is no backup.", f"Choose another. {elsewhere}"
        ) from error
    with schema.explained(database):
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=database.parent) as scratch:
            ready = Path(scratch, database.name)
            _copy(source, ready)
            schema.migrate(ready)
            return _replace(database, ready)


def _replace(database: Path, ready: Path) -> Path | None:
    try:
        version = schema.version_of(database)
        replaced = take(database, "restore") if version else None
    except schema.DamagedDatabaseError:
        with sole_use(database):
            replaced = _set_aside(database)
            _copy(ready, database)
        return replaced
    if version == len(schema.migrations()):
        _copy(ready, database)
    else:
        with sole_use(database):  # An older bot, still running, must not be handed a newer format.
            _copy(ready, database)
    return replaced


def _sweep(folder: Path) -> None:
    """Removes what a crash in the middle of a copy left behind."""
    yesterday = (datetime.now(UTC) - timedelta(days=1)).timestamp()
    for scratch in folder.glob(f"{_UNFINISHED}*"):
        if scratch.stat().st_mtime < yesterday:
            shutil.rmtree(scratch, ignore_errors=True)


def _set_aside(database: Path) -> Path:
    """A damaged file can't be copied by SQLite, but may still be worth an expert's time."""
    aside = database.with_name(_name(database, "damaged"))
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    return aside


def _copy(source: Path, target: Path) -> None:
    def give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
        # Each try has already waited five seconds, and Python would go on trying for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")

    with schema.explained(target):
        make_private(target)
    with schema.connected(source, "ro") as reading, schema.connected(target) as writing:
        reading.backup(writing, progress=give_up_if_locked)


def _name(database: Path, occasion: str) -> str:
    moment = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}"[:-3]
    return f"{database.stem}-{moment}-{occasion}.sqlite3"
