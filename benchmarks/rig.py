"""Bot processes on the loopback stand-in, and timing two of them by turns."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from tests.standin import Answer, BotProcess, Seat, StandIn

FLOOR = ("benchmarks.floor:main",)
UNPAUSED = ("benchmarks.unpaused:main",)
HOSTED = ("bot.cli:main", "run")
ROUNDS = 20


class Row(NamedTuple):
    work: str
    measured: str
    reach: str
    met: bool

    def __str__(self) -> str:
        return f"| {self.work} | {self.measured} | {self.reach} | {'met' if self.met else 'MISSED'} |"


@dataclass
class Side:
    discord: StandIn
    process: psutil.Process

    async def send(self, interaction: dict[str, Any]) -> Answer:
        answer = await self.discord.send(interaction)
        assert "Can't do that" not in answer.text, answer.text
        return answer

    async def slash(self, path: str, seat: Seat, /, **options: object) -> Answer:
        return await self.send(self.discord.slash(path, seat, **options))

    async def idle(self) -> float:
        """Waits until the bot has finished its follow-up work, and gives its CPU seconds so far."""
        while True:
            spent = sum(self.process.cpu_times()[:2])
            await asyncio.sleep(0.06)
            if spent == sum(self.process.cpu_times()[:2]):
                return spent


@asynccontextmanager
async def running(
    command: Sequence[str], stock: Callable[[Path], Awaitable[None]] | None = None, **variables: str
) -> AsyncIterator[Side]:
    """`stock` fills the database first. It is on the checkout's disk, since /tmp may not really sync."""
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent, prefix=".run-") as folder:
        async with StandIn() as discord:
            bot = BotProcess(discord, Path(folder), command=command, PYTHONDONTWRITEBYTECODE="", **variables)
            if stock:
                await stock(bot.database)
            async with bot:
                await discord.connected()
                yield Side(discord, psutil.Process(bot.process.pid))


@dataclass
class Workload:
    side: Side
    once: Callable[[int], Awaitable[Answer]]
    reset: Callable[[], Awaitable[None]] | None = None
    """Before each round, and not timed."""


class Cost(NamedTuple):
    cpu: float
    latency: float
    """Milliseconds each: the mean of CPU time, and the median wait for the answer."""


async def by_turns(*works: Workload, each_round: int = 150) -> list[Cost]:
    """One command at a time. The first round warms up and isn't counted."""
    cpu: list[list[float]] = [[] for _ in works]
    waits: list[list[float]] = [[] for _ in works]
    for counted in range(ROUNDS + 1):
        for index, work in enumerate(works):
            if work.reset:
                await work.reset()
            before = await work.side.idle()
            answers = [await work.once(number) for number in range(each_round)]
            if counted:
                cpu[index].append(await work.side.idle() - before)
                waits[index] += (answer.seconds for answer in answers)
    return [
        Cost(sum(spent) / (ROUNDS * each_round) * 1000, median(waited) * 1000)
        for spent, waited in zip(cpu, waits, strict=True)
    ]


def ratio_row(work: str, ours: float, theirs: float, most: float, unit: str = "ms") -> Row:
    ratio = ours / theirs
    return Row(
        work, f"{ratio:.2f}× ({ours:.2f} against {theirs:.2f} {unit})", f"at most {most:g}×", ratio <= most
    )
