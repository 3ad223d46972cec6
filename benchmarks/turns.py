"""What `/init next` costs with 10 combatants and with 100, the tracker's edit included.

Run it with `python -m benchmarks.turns`. It times the bot's own work on a real SQLite file: the action,
its commit, and the reply and the tracker made ready for Discord. Whole rounds are timed, so the turns
that roll a new order count too.
"""

import asyncio
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from bot.dice.source import secure_die
from bot.games import GAMES
from bot.play.caller import Caller
from bot.play.combat import fights, roster, tracker, turns
from bot.play.engine import Action, Play
from bot.store.database import Database
from cogs.ui.messages import messages

TURNS = 100
REPEATS = 5


async def milliseconds_a_turn(path: Path, game: str, combatants: int) -> float:
    database = Database(path)
    await database.open()
    play, requests = Play(database, {each.key: each for each in GAMES}, secure_die), count(1)

    async def act(action: Action) -> None:
        gm = Caller(1, 2, 2, user=3, manages_server=True, request=next(requests))
        [reply] = (await play.act(gm, action)).replies
        assert reply.card.title != "Can't do that", reply.card.lines
        messages(reply)
        messages((await play.read(gm, tracker.view)).reply)

    plain = {"sheet": None, "traits": None, "items": None, "initiative": None, "hidden": False}
    try:
        await act(partial(fights.start, game=game))
        await act(partial(roster.add, name="Foe", count=combatants, share_turn=False, **plain))
        started = time.perf_counter()
        for _ in range(TURNS):
            await act(turns.next_turn)
        return (time.perf_counter() - started) * 1000 / TURNS
    finally:
        await database.close()


async def main() -> None:
    print("| Game | 10 combatants | 100 combatants | Ratio |\n|---|---|---|---|")
    for game in GAMES:
        times: dict[int, list[float]] = {10: [], 100: []}
        for _ in range(REPEATS):
            for combatants, taken in times.items():
                with tempfile.TemporaryDirectory() as folder:
                    taken.append(
                        await milliseconds_a_turn(Path(folder, "turns.sqlite3"), game.key, combatants)
                    )
        few, many = map(median, times.values())
        print(f"| {game.key} | {few:.1f} ms | {many:.1f} ms | {many / few:.1f} |")


if __name__ == "__main__":
    asyncio.run(main())
