"""The bot with no pause between tracker edits, so that every change pays for its own edit."""

import os
from pathlib import Path

from bot.client import create_bot


def main() -> None:
    create_bot(Path(os.environ["TENAGAIN_DATABASE"]), tracker_pause=0).run(os.environ["DISCORD_TOKEN"])
