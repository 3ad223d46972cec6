"""Databases full of sheets."""

from itertools import cycle, islice
from pathlib import Path

from bot.games import GAMES
from bot.play.records.characters import character_type
from bot.rules.editing import blank_sheet
from bot.store.database import Database
from bot.store.records import Records
from tests.standin import Seat

NAMES = ("Selena", "Kyla", "Matt", "Vic", "Kenneth", "Aldo", "Bryn", "Cass", "Dara", "Eryk")


async def stock(path: Path, *, servers: int, sheets_each: int) -> None:
    """The first server is the stand-in's own. Each player has five sheets."""
    database = Database(path)
    await database.open()
    blanks = [(game, blank_sheet(game, "Blank", average=True)) for game in GAMES]
    rows = [
        character_type(game.state)(
            id=f"{number:018x}",
            owner=1000 + number // 5,
            sheet=sheet.model_copy(update={"name": f"{NAMES[number % len(NAMES)]} {number}"}),
        ).row()
        for number, (game, sheet) in enumerate(islice(cycle(blanks), sheets_each))
    ]
    try:
        async with database.transaction() as transaction:
            for server in range(servers):
                Records(database, Seat().server + server).write(transaction, rows, [])
    finally:
        await database.close()
