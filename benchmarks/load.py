"""The real `tenagain run` under crowds, bursts and a long run."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.commands import PLAYER, SELENA, start_fight
from benchmarks.rig import FLOOR, HOSTED, Row, Side, ratio_row, running
from bot.text import counted
from cogs.ui import map_pictures
from tests.standin import Seat

CHANNELS = 200
OGRE = "ps 20, md 18, ag 15, en 60, ft 60, broadsword 4"
_DISCORDS_PATIENCE = 3
_LONGER_THAN_ANY_PAUSE = 7


async def _seat_tables(side: Side) -> list[Seat]:
    """200 channels on 50 servers, each with a player character and a fight of four."""
    seats = [Seat(100 + number, Seat().server + number % 50, 1000 + number) for number in range(CHANNELS)]
    for seat in seats:
        await side.slash("sheet new", seat, name=f"Selena {seat.user}", game="wod", traits=SELENA)
        await start_fight(side, seat, "dq", 4, traits=OGRE, gear="broadsword")
    await asyncio.sleep(_LONGER_THAN_ANY_PAUSE)
    return seats


def _mixed(side: Side, seat: Seat) -> list[dict[str, Any]]:
    slash = side.discord.slash
    return [
        slash("roll", seat, dice="2d6+3"),
        slash("wod roll", seat, pool="dex+melee"),
        slash("dq attack", seat, character="Ogre 1", target="Ogre 2"),
        slash("damage", seat, target="Ogre 3", amount="1", exact=True),
        slash("init next", seat),
    ]


async def crowd() -> AsyncIterator[Row]:
    async with running(HOSTED) as ours:
        seats = await _seat_tables(ours)
        interactions = [
            each for batch in zip(*(_mixed(ours, seat) for seat in seats), strict=True) for each in batch
        ]
        answers = await asyncio.gather(*map(ours.send, interactions))
        with closing(sqlite3.connect(Path(ours.process.cwd(), "tenagain.sqlite3"))) as database:
            journaled = {request for (request,) in database.execute("SELECT request FROM journal")}
        wounds = {int(each["id"]) for each in interactions if each["data"]["name"] == "damage"}
        saved = len(wounds & journaled)
        slowest, deferred = max(answer.seconds for answer in answers), sum(each.deferred for each in answers)
        yield Row(
            f"{len(answers):,} mixed commands at once from {CHANNELS} channels",
            f"slowest in {slowest:.2f} s, {deferred} deferred; {saved} of {CHANNELS} wounds saved",
            "all within 3 s, none lost",
            slowest < _DISCORDS_PATIENCE and saved == CHANNELS,
        )


async def burst() -> AsyncIterator[Row]:
    async with running(HOSTED) as ours:
        seat = Seat()
        await start_fight(ours, seat, "dq", 10, traits=OGRE)
        await asyncio.sleep(_LONGER_THAN_ANY_PAUSE)
        before = ours.discord.calls["edit"]
        await asyncio.gather(*(ours.slash("damage", seat, target="Ogre 1", amount="1") for _ in range(20)))
        await asyncio.sleep(_LONGER_THAN_ANY_PAUSE)
        edits = ours.discord.calls["edit"] - before
        yield Row(
            "A burst of 20 changes in one fight", counted(edits, "tracker edit"), "at most 2", 0 < edits <= 2
        )


async def _draw_maps(side: Side, seats: list[Seat]) -> None:
    """A map under every fight, of many sizes, redrawn for each turn of a round."""
    for number, seat in enumerate(seats):
        await side.slash("map start", seat, size=f"{12 + number % 20}x{10 + number % 15}")
    for _ in range(4):
        for seat in seats:
            await side.slash("init next", seat)
    await asyncio.sleep(_LONGER_THAN_ANY_PAUSE)
    pictured = sum(map_pictures.NAME in str(message) for message in side.discord.messages.values())
    assert pictured >= len(seats), pictured


async def memory() -> AsyncIterator[Row]:
    async def megabytes(side: Side) -> float:
        await side.idle()
        return side.process.memory_info().rss / 1e6

    async def play(seats: list[Seat], interactions: int) -> None:
        for number in range(interactions // 10):
            seat = seats[number % CHANNELS]
            upkeep = [
                ours.discord.slash("heal", seat, target=f"Ogre {ogre}", amount="60", type=kind)
                for ogre in (2, 3)
                for kind in ("fatigue", "endurance")
            ]
            typing = ours.discord.autocomplete("damage", "target", seat, target=f"O{number}")
            await asyncio.gather(*map(ours.discord.send, [*_mixed(ours, seat), *upkeep, typing]))
            await asyncio.gather(*(floor.slash("fixed", PLAYER, text="x") for _ in range(10)))

    async with running(FLOOR) as floor, running(HOSTED) as ours:
        seats = await _seat_tables(ours)
        # The tables play two of the games. This has the bot read the third's tables, and the help.
        await ours.slash("sheet new", PLAYER, name="Bryn", game="dnd")
        await ours.slash("help", PLAYER, topic="initiative")
        await play(seats, 5_000)
        early = await megabytes(ours)
        await play(seats, 45_000)
        late, bare = await megabytes(ours), await megabytes(floor)
        yield ratio_row("Memory after 50,000 interactions, against the floor", late, bare, 1.9, "MB")
        yield ratio_row("The same, against itself after 5,000", late, early, 1.05, "MB")
        await _draw_maps(ours, seats)
        work = f"Memory once {CHANNELS} maps have been drawn too, against the floor"
        yield ratio_row(work, await megabytes(ours), bare, 2.5, "MB")
