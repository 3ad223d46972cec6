"""What a simulated turn costs against the floor's reply, and what a forecast does to other servers."""

import asyncio
import time
from collections.abc import AsyncIterator
from itertools import cycle, islice
from statistics import median

from benchmarks.commands import floor_work, roll_work
from benchmarks.rig import FLOOR, UNPAUSED, Row, by_turns, ratio_row, running
from bot.games import GAMES
from bot.rules.fight.autoplay import Step
from bot.rules.fight.forecast import FIGHTS, Tally
from bot.rules.fight.simulation import Fighter, Setup, fight_out, seeded_die
from bot.rules.game import AnyGame
from bot.rules.rulebook import read_data
from bot.rules.switches import HouseRules
from tests.pure import figure
from tests.standin import Seat


def four_against_six(game: AnyGame) -> Setup:
    """Two of each sample hero, against six of the first sample foe."""
    samples = read_data(game.key, "samples.toml")["characters"]
    heroes = islice(cycle(each for each in samples if each["seat"] != "gm"), 4)
    foe = next(each for each in samples if each["seat"] == "gm")
    fighters = [
        Fighter.of(
            figure(game, f"{each['name']} {n}", each["traits"], ", ".join(each["gear"]), npc=each is foe)
        )
        for n, each in enumerate([*heroes, *[foe] * 6])
    ]
    return Setup(HouseRules(), fighters[:4], fighters[4:])


def cost(game: AnyGame) -> tuple[float, int]:
    """The CPU seconds of a forecast's fights, and the turns in them."""
    setup, tally = four_against_six(game), Tally()
    party = [each.id for each in setup.party]
    fights = (fight_out(setup.stage(game, seeded_die(seed)), party) for seed in range(FIGHTS))
    turns = sum(not isinstance(event, Step) for fight in fights for event in fight)
    start = time.process_time()
    for _ in range(FIGHTS):
        tally.play(game, setup, len(setup.foes))
    return time.process_time() - start, turns


async def simulated_turns() -> AsyncIterator[Row]:
    async with running(FLOOR) as floor:
        [bare] = await by_turns(floor_work(floor))
    for game in GAMES:
        seconds, turns = cost(game)
        work = f"A simulated `{game.key}` turn: CPU, against the floor"
        yield ratio_row(work, seconds / turns * 1000, bare.cpu, 0.2)
        work = f"{FIGHTS} `{game.key}` fights of 4 against 6: CPU"
        yield Row(work, f"{seconds:.1f} s ({turns / FIGHTS:.0f} turns each)", "about 5 s", seconds < 5.5)


async def beside_a_forecast() -> AsyncIterator[Row]:
    async with running(UNPAUSED) as ours:
        roll, seat = await roll_work(ours), Seat(server=77 << 22, channel=78)
        await ours.slash("init start", seat, game="wod")
        await ours.slash("sheet new", seat, name="Hero", game="wod", traits="dex 5, brawl 5, str 5")
        await ours.slash("init join", seat)
        await ours.slash("init add", seat, name="Thug", count=40)

        async def wait() -> float:
            return median([(await roll.once(number)).seconds for number in range(500)]) * 1000

        await wait()
        alone = await wait()
        asking = asyncio.create_task(ours.slash("forecast", seat))
        await asyncio.sleep(2)
        beside = await wait()
        await asking
    yield ratio_row("Another server's roll during a forecast, against before: latency", beside, alone, 1.2)
