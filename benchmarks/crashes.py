"""Kills the real bot at random moments during concurrent play, and checks what the next start finds.

    python -m benchmarks.crashes [kills]

Each table deals blows, casts spells, pays, moves on a map and lets an NPC play its turns. Each of those
changes two things that must agree, so half an action would show between them.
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
from typing import Any

from bot.rules.hexes import Hex
from bot.store import schema
from tests.standin import Answer, BotProcess, Seat, StandIn

TABLES = 4
ROUNDS = 3
KINDS = ("blows", "spells", "payments", "moves", "NPC turns")
STRUCK, BURNT = ("Castor", "Pollux"), ("Romulus", "Remus")
FATIGUE = 23
"""At EN 25. It outlasts all the blows, and all the spells at triple strength."""
SPELL_COST, PURSE, PAYMENT = 2, 100, 7


@dataclass
class Table:
    """One server. Its first channel has no fight, its second a map to walk on, and its third an NPC."""

    number: int
    sent: dict[int, tuple[str, Answer]] = field(default_factory=dict)
    """By request: the kind of action, and its answer."""

    def seat(self, channel: int = 0) -> Seat:
        return Seat(server=self.number << 22, channel=3 * self.number + channel)


async def lay_table(discord: StandIn, number: int) -> Table:
    table = Table(number)

    async def send(path: str, channel: int = 0, /, **options: object) -> None:
        answer = await discord.send(discord.slash(path, table.seat(channel), **options))
        assert "Can't do that" not in answer.text, answer.text

    for name in (*STRUCK, *BURNT, "Scout", "Guard"):
        await send("sheet new", name=name, game="dq", traits="en 25, ag 25")
    await send("sheet new", name="Ember", game="dq", traits="en 25, ma 25, college=fire, S-3 20")
    await send("money", character=STRUCK[0], amount=str(PURSE))
    for channel, name in ((1, "Scout"), (2, "Guard")):
        await send("init start", channel, game="dq")
        await send("init join", channel, character=name, initiative=99)
        await send("map start", channel, size="8x8")
        await send("init next", channel)
    await send("map place", 1, character="Scout", hex="A1")
    await send("init add", 2, name="Orc", initiative=1)
    await send("init auto", 2)
    return table


def one_of_each(discord: StandIn, table: Table, destination: str) -> list[dict[str, Any]]:
    """In the order of `KINDS`."""
    spell = {"spell": "Ball of Fire", "damage": "1", "resist": False}
    return [
        discord.slash("damage", table.seat(), target=", ".join(STRUCK), amount="1", exact=True),
        discord.slash("dq cast", table.seat(), character="Ember", target=", ".join(BURNT), **spell),
        discord.slash("money", table.seat(), character=STRUCK[0], amount=str(PAYMENT), to=STRUCK[1]),
        discord.slash("move", table.seat(1), character="Scout", to=destination),
        discord.slash("init next", table.seat(2)),
    ]


async def kill_during_play(
    discord: StandIn, bot: BotProcess, tables: list[Table], luck: random.Random
) -> None:
    for row in range(2, 2 + ROUNDS):
        for table in tables:
            actions = list(zip(KINDS, one_of_each(discord, table, f"A{row}"), strict=True))
            for kind, action in luck.sample(actions, len(actions)):
                table.sent[int(action["id"])] = kind, await discord.deliver(action)
    _, awaited = luck.choice(list(luck.choice(tables).sent.values())[:-2])
    await awaited.done.wait()
    await asyncio.sleep(luck.uniform(0, 0.005))
    bot.process.kill()
    await bot.exited()


async def verify(discord: StandIn, bot: BotProcess, table: Table) -> Counter[str]:
    with closing(sqlite3.connect(bot.database)) as connection:
        server = [table.seat().server]
        journal = {
            each for (each,) in connection.execute("SELECT request FROM journal WHERE server = ?", server)
        }
        rows = connection.execute("SELECT kind, key, body FROM records WHERE server = ?", server)
        records = {(kind, key): json.loads(body) for kind, key, body in rows}
        changes = connection.execute(
            "SELECT kind, key, after FROM changes JOIN journal ON entry = id WHERE server = ? ORDER BY id",
            server,
        )
        journaled = {(kind, key): after and json.loads(after) for kind, key, after in changes}
    saved = journal & table.sent.keys()
    answered = {request for request, (_, answer) in table.sent.items() if answer.done.is_set()}
    assert answered <= saved, "an answered action was lost"
    assert all(records.get(key) == after for key, after in journaled.items()), "the journal is partial"
    done = Counter(table.sent[request][0] for request in saved)
    await verify_sheets(discord, table, done)
    verify_fights(records, table, done)
    return Counter(
        {
            "answered": len(answered),
            "saved but unanswered": len(saved) - len(answered),
            "never begun or rolled back": len(table.sent) - len(saved),
        }
    )


async def verify_sheets(discord: StandIn, table: Table, done: Counter[str]) -> None:
    fatigue, money = {}, {}
    for name in (*STRUCK, *BURNT, "Ember"):
        exported = await discord.send(discord.slash("sheet export", table.seat(), character=name))
        sheet = json.loads(exported.body["file"])
        fatigue[name], money[name] = sheet["state"]["fatigue"], sheet.get("money", 0)
    assert {fatigue[name] for name in STRUCK} == {FATIGUE - done["blows"]}, "a blow is partial"
    assert fatigue["Ember"] == FATIGUE - SPELL_COST * done["spells"], "a spell's cost is partial"
    assert fatigue[BURNT[0]] == fatigue[BURNT[1]] >= FATIGUE - 3 * done["spells"], "a spell is partial"
    paid = PAYMENT * done["payments"]
    assert [money[name] for name in STRUCK] == [PURSE - paid, paid], "a coin was made or lost"


def verify_fights(records: dict[tuple[str, str], Any], table: Table, done: Counter[str]) -> None:
    ids = {record["sheet"]["name"]: key for (kind, key), record in records.items() if kind == "sheet"}
    spot = records["combatant", ids["Scout"]]["spot"]
    assert (str(Hex(*spot["hex"])), spot.get("moved", 0)) == (f"A{1 + done['moves']}", done["moves"]), (
        "a move is partial"
    )
    fight = records["fight", str(table.seat(2).channel)]
    assert (fight["round"], fight["current"]) == (1 + done["NPC turns"], [ids["Guard"]]), "a run is partial"


async def crash(folder: Path, kills: int, seed: int = 0) -> Counter[str]:
    """Raises AssertionError at the first loss. Gives what became of the actions."""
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
                    await kill_during_play(discord, bot, tables, luck)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(crash(Path(folder), kills))
    print(f"{kills} kills: nothing answered was lost, nothing was partial, every integrity check passed.")
    for fate, actions in tally.items():
        print(f"{actions:>8,} actions {fate}")


if __name__ == "__main__":
    main()
