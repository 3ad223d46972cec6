"""Kills the real bot at random moments during concurrent damage, and checks what the next start finds.

    python -m benchmarks.crashes [kills]

Each blow takes one point from each of two characters, so half an action would show between them.
"""

import argparse
import asyncio
import json
import random
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from bot.store import schema
from tests.standin import Answer, BotProcess, Seat, StandIn

TABLES = 4
BLOWS = 15
PAIR = ("Castor", "Pollux")


@dataclass
class Table:
    seat: Seat
    fatigue: int = 0
    blows: dict[int, Answer] = field(default_factory=dict)

    @property
    def answered(self) -> set[int]:
        return {request for request, answer in self.blows.items() if answer.done.is_set()}


async def fatigue_of(discord: StandIn, table: Table, name: str) -> int:
    exported = await discord.send(discord.slash("sheet export", table.seat, character=name))
    return json.loads(exported.body["file"])["state"]["fatigue"]


async def lay_table(discord: StandIn, number: int) -> Table:
    table = Table(Seat(server=number << 22, channel=number))
    for name in PAIR:
        await discord.send(discord.slash("sheet new", table.seat, name=name, game="dq", traits="en 25"))
    table.fatigue = await fatigue_of(discord, table, PAIR[0])
    assert table.fatigue > BLOWS, "every blow must leave a mark"
    return table


async def kill_during_damage(
    discord: StandIn, bot: BotProcess, tables: list[Table], luck: random.Random
) -> None:
    for _ in range(BLOWS):
        for table in tables:
            blow = discord.slash("damage", table.seat, target=", ".join(PAIR), amount="1", exact=True)
            table.blows[int(blow["id"])] = await discord.deliver(blow)
    await luck.choice(list(luck.choice(tables).blows.values())[:-2]).done.wait()
    await asyncio.sleep(luck.uniform(0, 0.005))
    bot.process.kill()
    await bot.exited()


async def verify(discord: StandIn, bot: BotProcess, table: Table) -> Counter[str]:
    with closing(sqlite3.connect(bot.database)) as connection:
        rows = connection.execute(
            "SELECT request, (SELECT count(*) FROM changes WHERE entry = id) FROM journal WHERE server = ?",
            [table.seat.server],
        )
        saved = {request: changes for request, changes in rows if request in table.blows}
    assert table.answered <= saved.keys(), "an answered blow was lost"
    assert set(saved.values()) <= {len(PAIR)}, "a journal entry is partial"
    for name in PAIR:
        assert await fatigue_of(discord, table, name) == table.fatigue - len(saved), "a blow is partial"
    return Counter(
        {
            "answered": len(table.answered),
            "saved but unanswered": len(saved) - len(table.answered),
            "never begun or rolled back": BLOWS - len(saved),
        }
    )


async def crash(folder: Path, kills: int, seed: int = 0) -> Counter[str]:
    """Raises AssertionError at the first loss. Gives what became of the blows."""
    luck, tally, tables = random.Random(seed), Counter[str](), []
    async with StandIn() as discord:
        for life in range(kills + 1):
            async with BotProcess(discord, folder) as bot:
                await bot.printed("has connected to Gateway")
                await discord.connected()
                schema.check_integrity(bot.database)
                for table in tables:
                    tally += await verify(discord, bot, table)
                if life < kills:
                    tables = [await lay_table(discord, 100 + life * TABLES + n) for n in range(TABLES)]
                    await kill_during_damage(discord, bot, tables, luck)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(crash(Path(folder), kills))
    print(f"{kills} kills: nothing answered was lost, nothing was partial, every integrity check passed.")
    for fate, blows in tally.items():
        print(f"{blows:>8,} blows {fate}")


if __name__ == "__main__":
    main()
