"""The odds of a whole World of Darkness attack, from cold, against icepool."""

import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from statistics import median

import icepool

from benchmarks.rig import Row
from bot.dice.source import secure_die
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.figure import Figure
from bot.rules.moves import Table
from bot.rules.switches import HouseRules
from bot.rules.wod import GAME
from bot.rules.wod.attack import Attack

RUNS = 7
TOLERANCE = 1e-9
Timed = tuple[float, dict[int, float]]


def ours() -> Timed:
    """All that `/odds` works out, the comparison with a split included."""

    def figure(traits: str) -> Figure:
        made = Figure(blank_sheet(GAME, "Anyone"), GAME.turn(), GAME.book, HouseRules())
        with editing(GAME, made, new=True):
            set_traits(made, traits)
        return made

    attacker, defender = figure("str 4, dex 4, brawl 4"), figure("dex 3, dodge 2, sta 3")
    table = Table(GAME.health, HouseRules(), secure_die, attacker, defender)
    # Classes are built on first use. Like icepool's, that is left out. No odds are cached between calls.
    Attack().odds(table)
    start = time.perf_counter()
    spread = Attack().odds(table).spread
    return time.perf_counter() - start, dict(spread.items())


def theirs(depth: int) -> Timed:
    start = time.perf_counter()
    die = icepool.Die([0] * 6 + [1] * 3 + [1 + icepool.Again], again_depth=depth, again_end=0)
    damage = (8 @ die - 5 @ die).map(lambda net: max(1, 4 + net - 1 - 3) @ die if net > 0 else 0)
    spread = dict(zip(damage.outcomes(), map(float, damage.probabilities()), strict=True))
    return time.perf_counter() - start, spread


def cold(work: Callable[..., Timed], *arguments: int) -> Timed:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(work, *arguments).result()


async def attack_odds() -> AsyncIterator[Row]:
    _, spread = ours()

    def agrees(depth: int) -> bool:
        _, exact = theirs(depth)
        return all(abs(spread.get(key, 0) - exact.get(key, 0)) < TOLERANCE for key in spread | exact)

    depth = next(filter(agrees, count(5)))
    runs = [(cold(ours)[0], cold(theirs, depth)[0]) for _ in range(RUNS)]
    our_time, their_time = map(median, zip(*runs, strict=True))
    ratio = their_time / our_time
    measured = (
        f"{ratio:.0f}× faster ({our_time * 1000:.1f} against {their_time * 1000:.0f} ms, at depth {depth})"
    )
    yield Row("Odds of a whole `wod` attack, cold, against icepool", measured, "100× faster", ratio >= 100)
