"""`python -m benchmarks [name ...]` prints the table of docs/performance.md."""

import asyncio
import sys
from collections.abc import AsyncIterator

from benchmarks import commands, expressions, forecast, load, maps, odds, start, taps, transfers
from benchmarks.rig import Row


async def dice() -> AsyncIterator[Row]:
    for each in expressions.compare():
        work = f"`{each.expression}`, {'first seen' if each.first_seen else 'repeated'}, against d20"
        measured = f"{each.ratio:.2f}× faster ({each.ours * 1e6:.0f} against {each.theirs * 1e6:.0f} µs)"
        yield Row(work, measured, "faster", each.ratio > 1)


BENCHMARKS = (
    commands.rolls_and_attacks,
    commands.turn_by_button,
    commands.ten_targets,
    commands.autocomplete,
    commands.next_turn,
    taps.taps,
    load.crowd,
    load.burst,
    load.memory,
    start.start_up,
    transfers.transfers,
    maps.maps,
    dice,
    odds.attack_odds,
    forecast.simulated_turns,
    forecast.beside_a_forecast,
)


async def main(wanted: list[str]) -> None:
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    if unknown := set(wanted) - set(by_name):
        sys.exit(f"No benchmark called {', '.join(unknown)}. There are: {', '.join(by_name)}.")
    print("| Work | Measured | Reach | |\n|---|---|---|---|")
    for name in wanted or by_name:
        async for row in by_name[name]():
            print(row, flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
