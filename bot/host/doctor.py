"""`tenagain doctor`: what would stop the bot, found without going online or changing the database."""

import base64
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from typing import NamedTuple

from bot.config import ENV_FILE, NAMES, PREFIX, TOKEN_SOURCE, Settings, load_settings
from bot.errors import HostingError
from bot.games import GAMES
from bot.host.env_file import check_lines, nearest
from bot.store import backups, schema
from bot.text import counted
from bot.words.manual import game_manual, general_manual

_TOKEN_FORM = re.compile(r"([\w-]{20,})=*\.[\w-]{5,}\.[\w-]{25,}")
# What else the developer portal offers to copy, close by.
_LOOKALIKES = {
    r"\d{17,20}": "an application id",
    r"[0-9a-f]{64}": "a public key",
    r"[\w-]{32}": "a client secret",
}
_MIB = 1 << 20
_SPARE_BYTES = 50 * _MIB


class Finding(NamedTuple):
    subject: str
    healthy: bool
    text: str

    def __str__(self) -> str:
        verdict = "ok" if self.healthy else "PROBLEM"
        return f"{verdict:<9}{self.subject:<10}{self.text}".replace("\n", "\n" + " " * 19)


def examine() -> list[Finding]:
    try:
        settings = load_settings()
    except HostingError as error:
        return [Finding("Settings", False, str(error))]
    checks = {
        "Settings": _names,
        "Token": _token,
        "Database": _database,
        "Disk": _disk,
        "Backups": _backups,
        "Rules": _rules,
    }
    return [_finding(subject, check, settings) for subject, check in checks.items()]


def _finding(subject: str, check: Callable[[Settings], str], settings: Settings) -> Finding:
    try:
        return Finding(subject, True, check(settings))
    except HostingError as error:
        return Finding(subject, False, str(error))


def _names(_: Settings) -> str:
    """A stray name in the environment doesn't stop the bot, since a container may have set it."""
    check_lines(ENV_FILE, NAMES)
    for name in map(str.upper, os.environ):
        if name.startswith(PREFIX) and name not in NAMES:
            raise HostingError(
                f"{name} is not a setting.", f"Remove it, or did you mean {nearest(name, NAMES)}?"
            )
    if ENV_FILE.is_file():
        return f"From the environment and {ENV_FILE.resolve()}"
    return "From the environment; this folder has no .env"


def _token(settings: Settings) -> str:
    token = settings.require_token()
    if form := _TOKEN_FORM.fullmatch(token):
        try:
            application = int(base64.urlsafe_b64decode(form[1] + "=="))
        except ValueError:
            pass
        else:
            return f"Has the form of a token for bot {application}; only Discord can tell if it is current"
    mistaken = next((what for pattern, what in _LOOKALIKES.items() if re.fullmatch(pattern, token)), None)
    raise HostingError(
        f"DISCORD_TOKEN looks like {mistaken or 'something else'}: a token has three parts, with dots.",
        f"Copy all of it from {TOKEN_SOURCE}.",
    )


def _database(settings: Settings) -> str:
    path = settings.database
    backups.refuse_if_lost(path)
    version = schema.version_of(path)
    if not version:
        return f"{path} will be created at the first run"
    schema.check_integrity(path)
    if not os.access(path, os.W_OK):
        raise HostingError(f"{path} is read-only.", "Give it to the user that runs the bot.")
    if not backups.holds_records(path) and (full := backups.newest_full(path)):
        return f"{path} is sound but holds nothing; if that is a surprise, restore {full.name}"
    outdated = version < len(schema.migrations())
    return f"{path} is sound" + ("; the next run will back it up and upgrade it" if outdated else "")


def _disk(settings: Settings) -> str:
    path = settings.database
    with schema.explained(path):
        folder = next(parent for parent in path.parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
        free = shutil.disk_usage(folder).free
        needed = _SPARE_BYTES + (2 * path.stat().st_size if path.exists() else 0)
    if free < needed:
        raise HostingError(
            f"Only {free // _MIB:,} MiB are free in {folder}.",
            f"Make room for {needed // _MIB:,} MiB: play and the next backup need that much.",
        )
    return f"{folder} is writable, with {free // _MIB:,} MiB free"


def _backups(settings: Settings) -> str:
    copies = backups.existing(settings.database)
    if not copies:
        return (
            "None yet" if settings.backups_kept else f"None, and {PREFIX}BACKUPS_KEPT=0 turns daily ones off"
        )
    try:
        schema.check_integrity(copies[-1])
    except schema.DamagedDatabaseError as error:
        raise HostingError(f"{copies[-1]} is damaged.", "Delete it, and run `tenagain backup`.") from error
    return f"{counted(len(copies), 'copy', 'copies')}; the newest is {copies[-1]}"


def _rules(_: Settings) -> str:
    """The bot reads these only when somebody first needs them."""
    try:
        general_manual()
        entries = 0
        for game in GAMES:
            game_manual(game.key)
            entries += sum(len(table.root) for table in game.book.tables.values())
    except (ValueError, OSError) as error:
        raise HostingError(
            f"A file in data/ can't be read: {error}", "Undo any edit to it, or reinstall Ten Again."
        ) from error
    return f"The help and {entries:,} entries in the games' tables are sound"
