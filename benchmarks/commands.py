"""What single commands cost, against the floor and against themselves at a larger size."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from statistics import mean

from benchmarks.rig import FLOOR, HOSTED, UNPAUSED, Row, Side, Workload, by_turns, ratio_row, running
from benchmarks.stock import NAMES, stock
from tests.standin import Answer, Seat

PLAYER = Seat(user=12, gm=False)
SELENA = (
    "kind=mage, str 3, dex 4, sta 3, cha 2, man 2, app 2, per 3, int 3, wits 2, alertness 2, athletics 2, "
    "brawl 2, dodge 3, melee 3, stealth 2, occult 3, arete 2, forces 2, prime 2, willpower 5"
)
DUELLIST = "ps 15, md 18, ag 15, en 30, ft 24, dagger 4"
SPELL = "Web of Fire"
ADEPT = f"college=fire, ma 20, wp 20, ft 24, {SPELL} 10"


def floor_work(side: Side) -> Workload:
    return Workload(side, lambda _: side.slash("fixed", PLAYER, text="dex+melee"))


async def roll_work(side: Side) -> Workload:
    await side.slash("sheet new", PLAYER, name="Selena", game="wod", traits=SELENA)
    return Workload(side, lambda _: side.slash("wod roll", PLAYER, pool="dex+melee"))


async def start_fight(side: Side, seat: Seat, game: str, size: int, **foes: str) -> None:
    await side.slash("init start", seat, game=game)
    await side.slash("init add", seat, name="Ogre", count=size, **foes)
    await side.slash("init next", seat)


async def _duel(side: Side, seat: Seat, size: int) -> Callable[[], Awaitable[None]]:
    """Player characters, since the tracker shows their every wound, with daggers, which can't stun them."""
    names = [f"Duellist {number}" for number in range(size)]
    # A grievous injury could stun one all the same.
    await side.slash("settings rule", seat, game="dq", name="injury-tables", value="off")
    await side.slash("init start", seat, game="dq")
    for name in names:
        await side.slash("sheet new", seat, name=name, game="dq", traits=DUELLIST)
        for item in ("dagger", "padded"):
            await side.slash("gear add", seat, item=item)
        await side.slash("init join", seat)

    async def reset() -> None:
        for name in names:
            await side.slash("adjust", seat, resource="endurance", amount="30", character=name)
            await side.slash("adjust", seat, resource="fatigue", amount="24", character=name)

    return reset


async def attack_work(side: Side) -> Workload:
    seat, names = Seat(channel=30), [f"Duellist {number}" for number in range(10)]
    reset = await _duel(side, seat, len(names))
    await side.slash("init next", seat)

    def attack(number: int) -> Awaitable[Answer]:
        return side.slash(
            "dq attack", seat, character=names[number % 10], target=names[number % 10 - 1], modifier=30
        )

    return Workload(side, attack, reset)


async def next_with_its_edit(side: Side, seat: Seat) -> Answer:
    """Waiting for the edit keeps a slow tracker from folding two into one."""
    edits = side.discord.calls["edit"]
    answer = await side.slash("init next", seat)
    await side.discord.until(lambda: side.discord.calls["edit"] > edits)
    return answer


async def rolls_and_attacks() -> AsyncIterator[Row]:
    async with (
        running(FLOOR) as floor,
        running(HOSTED, partial(stock, servers=100, sheets_each=10)) as hosted,
        running(UNPAUSED, partial(stock, servers=100, sheets_each=10)) as small,
        running(UNPAUSED, partial(stock, servers=10_000, sheets_each=10)) as large,
    ):
        bare, few, many = await by_turns(floor_work(floor), await roll_work(small), await roll_work(large))
        yield ratio_row("`/wod roll dex+melee`: CPU, against the floor", few.cpu, bare.cpu, 2)
        yield ratio_row("`/wod roll dex+melee`: latency, against the floor", few.latency, bare.latency, 2)
        yield ratio_row("That roll with 100,000 sheets against 1,000: CPU", many.cpu, few.cpu, 1.2)
        works = [floor_work(floor), *[await attack_work(side) for side in (hosted, small, large)]]
        bare, folded, few, many = await by_turns(*works, each_round=30)
        yield ratio_row(
            "`/dq attack`, tracker edits folded: CPU, against the floor", folded.cpu, bare.cpu, 3.5
        )
        yield ratio_row("`/dq attack` with an edit of its own: CPU, against the floor", few.cpu, bare.cpu, 4)
        yield ratio_row("That attack with 100,000 sheets against 1,000: CPU", many.cpu, few.cpu, 1.2)


async def turn_by_button() -> AsyncIterator[Row]:
    """A tap attacks, the card tells of it, the next turn is posted, and the tracker is edited."""
    async with running(FLOOR) as floor, running(UNPAUSED) as ours:
        seat, discord = Seat(channel=30), ours.discord
        reset = await _duel(ours, seat, 2)
        await ours.slash("init set", seat, character="Duellist 1", side="foes")
        discord.follow_ups[seat.channel] = (await ours.slash("init next", seat)).message
        requests = []

        async def turn(_: int) -> Answer:
            card, before = discord.follow_ups[seat.channel], discord.calls.copy()
            answer = await ours.send(discord.click(card, "Attack", seat))
            await discord.until(
                lambda: (
                    discord.follow_ups[seat.channel] is not card and discord.calls["edit"] > before["edit"]
                )
            )
            requests.append((discord.calls - before).total())
            return answer

        bare, whole = await by_turns(floor_work(floor), Workload(ours, turn, reset), each_round=10)
        work = f"A `dq` turn by button: CPU, against the floor for its {mean(requests):.1f} requests"
        yield ratio_row(work, whole.cpu, bare.cpu * mean(requests), 3)


async def ten_targets() -> AsyncIterator[Row]:
    async with running(HOSTED) as ours:
        works = []
        await ours.slash("sheet new", Seat(), name="Adept", game="dq", traits=ADEPT)
        for count in (1, 10):
            seat, names = Seat(channel=count), ", ".join(f"Ogre {n + 1}" for n in range(count))
            await start_fight(ours, seat, "dq", 10, traits="en 60, ft 60")
            await ours.slash("init add", seat, name="Caster", sheet="Adept")

            async def reset(seat: Seat = seat, names: str = names) -> None:
                await ours.slash("adjust", seat, resource="fatigue", amount="24", character="Caster")
                await ours.slash("heal", seat, target=names, amount="60", type="fatigue")

            def cast(_: int, seat: Seat = seat, names: str = names) -> Awaitable[Answer]:
                return ours.slash(
                    "dq cast", seat, spell=SPELL, character="Caster", target=names, modifier=100
                )

            works.append(Workload(ours, cast, reset))
        one, ten = await by_turns(*works, each_round=4)
        yield ratio_row(f"{SPELL} on 10 targets, against one: CPU", ten.cpu, one.cpu, 4)


async def autocomplete() -> AsyncIterator[Row]:
    def typing(side: Side, path: str, option: str) -> Workload:
        def keystroke(number: int) -> dict[str, object]:
            return side.discord.autocomplete(
                path, option, PLAYER, **{option: NAMES[number % 10][: number % 4]}
            )

        return Workload(side, lambda number: side.send(keystroke(number)))

    async with (
        running(FLOOR) as floor,
        running(UNPAUSED, partial(stock, servers=1, sheets_each=5000)) as ours,
    ):
        bare, found = await by_turns(typing(floor, "fixed", "text"), typing(ours, "damage", "target"))
        yield ratio_row(
            "Autocomplete among 5,000 sheets: latency, against the floor", found.latency, bare.latency, 2
        )


async def next_turn() -> AsyncIterator[Row]:
    async with running(UNPAUSED) as ours:
        works = []
        for size in (10, 100):
            seat = Seat(channel=size)
            await start_fight(ours, seat, "wod", size, gear="knife")
            works.append(Workload(ours, lambda _, seat=seat: next_with_its_edit(ours, seat)))
        ten, hundred = await by_turns(*works, each_round=25)
        yield ratio_row(
            "`/init next` and its tracker edit, 100 combatants against 10: CPU", hundred.cpu, ten.cpu, 5
        )
