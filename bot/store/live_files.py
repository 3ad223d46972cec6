"""The files that make up a database in use: keeping them private, and noticing when they go."""

import os
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600
_FORMAT_OFFSET, _WRITE_AHEAD_FORMAT = 18, b"\x02\x02"


def parts_of(database: Path) -> list[Path]:
    return [Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]


def make_private(database: Path) -> None:
    """Creates the file if need be. SQLite gives the parts that it adds later the same permissions."""
    if not database.exists():
        database.touch(OWNER_ONLY)
    for part in (*parts_of(database), Path(f"{database}.lock")):
        # Another user's file, or one on a disk without permissions, is still usable.
        with suppress(OSError):
            part.chmod(part.stat().st_mode & OWNER_ONLY)


class Watch:
    """Notices a deleted or replaced database. SQLite would go on writing to it, and report success."""

    def __init__(self, database: Path) -> None:
        self._parts = {part: part.stat() for part in parts_of(database) if part.exists()}
        # Held open, because closing any handle on a file drops all of this process's locks on it.
        self._file = database.open("rb", buffering=0)

    def moved(self) -> bool:
        """A part has been deleted, renamed, or replaced by another file."""
        try:
            return not all(os.path.samestat(part.stat(), was) for part, was in self._parts.items())
        except OSError:
            return True

    def overwritten(self) -> bool:
        """The file was emptied, or a backup was copied over it: backups aren't in write-ahead mode."""
        self._file.seek(_FORMAT_OFFSET)
        return self._file.read(len(_WRITE_AHEAD_FORMAT)) != _WRITE_AHEAD_FORMAT

    def close(self) -> None:
        self._file.close()
