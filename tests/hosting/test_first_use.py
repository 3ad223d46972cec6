"""What the bot leaves until it is first needed."""

import subprocess
import sys
import threading
from dataclasses import replace

from bot.games import GAMES
from bot.play.shelf import Shelf
from bot.store.records import Row
from tests.standin.process import ROOT

START = """
import asyncio, lark, pathlib, sys
lark.Lark.__init__ = lambda *_, **__: sys.exit("A grammar was built")
sys.addaudithook(lambda event, details: event == "open" and print(details[0]))
from bot.client import create_bot
asyncio.run(create_bot(pathlib.Path("unopened")).load_cogs())
"""


def test_starting_reads_no_rulebook_no_help_and_no_grammar():
    started = subprocess.run(
        [sys.executable, "-c", START], cwd=ROOT, capture_output=True, text=True, check=True
    )
    opened = {line.replace("\\", "/").rpartition("/")[2] for line in started.stdout.splitlines()}
    assert "labels.toml" in opened
    assert opened.isdisjoint({"traits.toml", "help.toml", "front.toml"})


async def test_a_game_that_a_record_names_is_read_once_and_off_the_event_loop():
    readers = []
    game = replace(GAMES[0], book=lambda: readers.append(threading.current_thread()))
    shelf = Shelf({"named": game, "unnamed": game})
    for _ in range(2):
        await shelf.fetch_for([Row("settings", "server", "{}"), Row("character", "1", "{}", game="named")])
    assert len(readers) == 1
    assert readers[0] is not threading.current_thread()
