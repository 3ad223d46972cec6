"""The database file's version, and the numbered SQL that raises it. All of this blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from bot.errors import HostingError
from bot.store.live_files import make_private

_RESTORE = "Put a backup in its place with `tenagain restore`; `tenagain doctor` names the newest."


class DamagedDatabaseError(HostingError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is damaged, or is no database: {cause}.", _RESTORE)


def migrations() -> list[str]:
    """The script at index n turns version n into version n + 1."""
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the file into advice for the host."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise HostingError(
            f"Can't use {path}: {getattr(error, 'strerror', None) or error}.",
            "See that this user may write to its folder, the disk has room, and no other program holds it.",
        ) from error
    except sqlite3.DatabaseError as error:
        raise DamagedDatabaseError(path, error) from error


@contextmanager
def connected(path: Path, mode: str = "rwc") -> Iterator[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    with explained(path), closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
        yield connection


def version_of(path: Path) -> int:
    """0 if there is nothing there yet. Refuses, without writing, a file that this version can't use."""
    with explained(path):
        if not path.exists():
            return 0
    with connected(path, "ro") as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > (known := len(migrations())):
        raise HostingError(
            f"{path} is from a newer Ten Again (format {version}; this one knows {known}), and is untouched.",
            "Upgrade Ten Again, or move that file away and restore the backup taken before the upgrade.",
        )
    if tables and not (version and "journal" in tables):
        raise HostingError(f"{path} is another program's database, and is untouched.", "Name another file.")
    return version


def check_integrity(path: Path) -> None:
    with connected(path, "ro") as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
    if verdict != "ok":
        raise DamagedDatabaseError(path, " ".join(verdict.split()))
    if orphan:
        raise DamagedDatabaseError(path, f"a row of {orphan[0]} has lost its parent")


def migrate(path: Path) -> None:
    """Creates the file or brings it up to date: all the way, or not at all."""
    version = version_of(path)
    scripts = migrations()
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        make_private(path)
    with connected(path) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        if version < len(scripts):
            steps = ["BEGIN IMMEDIATE", *scripts[version:], f"PRAGMA user_version = {len(scripts)}", "COMMIT"]
            connection.executescript("\n;\n".join(steps))
