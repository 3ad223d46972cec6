"""The `tenagain` command. Each subcommand imports what it needs, so that the light ones start at once."""

# ruff: noqa: PLC0415

import argparse
import asyncio
import io
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from bot.config import load_settings
from bot.errors import HostingError
from bot.host.garbage import pause_while_loading, share_one_heap
from bot.host.logs import start_logging
from bot.store import backups


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe must get each line at once, and a legacy console must survive a name that it can't show.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.command(arguments))
    except HostingError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tenagain", description="A Discord bot that runs the fight for three house-ruled d10 games."
    )
    commands = parser.add_subparsers(required=True, metavar="command")
    commands.add_parser("run", help="connect to Discord and play").set_defaults(command=_run)

    demo = commands.add_parser("demo", help="play in a browser, with no token and a scratch database")
    demo.add_argument("--game", type=str.lower, help="the game that the channel starts with")
    demo.set_defaults(command=_demo)

    doctor = commands.add_parser("doctor", help="check the settings, token and database, offline")
    doctor.set_defaults(command=_doctor)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="a new file or a folder (default: with the rest)")
    backup.set_defaults(command=_backup)

    restore = commands.add_parser("restore", help="put a backup in place, even while the bot runs")
    restore.add_argument("file", type=Path, help="a path, or the name of a file in the backup folder")
    restore.set_defaults(command=_restore)
    return parser


def _run(_: argparse.Namespace) -> int:
    settings = load_settings()
    start_logging(settings.log_level, token=settings.require_token())
    pause_while_loading()
    share_one_heap()
    from bot.host.serving import serve

    asyncio.run(serve(settings))
    return 0


def _demo(arguments: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise HostingError(
            "The demo needs the `demo` extra, which is not installed.",
            'Run `make demo` in a clone, or install again with the extra: pip install ".[demo]"',
        )
    start_logging("ERROR")
    from bot.demo.table import run_demo

    asyncio.run(run_demo(arguments.game, say=print))
    return 0


def _doctor(_: argparse.Namespace) -> int:
    from bot.host.doctor import examine

    findings = examine()
    for finding in findings:
        print(finding)
    return 0 if all(finding.healthy for finding in findings) else 1


def _backup(arguments: argparse.Namespace) -> int:
    print(f"Saved {backups.take(load_settings().database, 'manual', arguments.file)}")
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    database = load_settings().database
    replaced = backups.restore(database, arguments.file)
    print(f"Restored {arguments.file} to {database}")
    if replaced:
        print(f"What was there before is in {replaced}")
    return 0
