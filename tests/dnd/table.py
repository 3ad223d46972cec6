"""Shorthand for this game's tests."""

from tests.characters import new_character

AVERAGE = "str 2, dex 2, sta 2, int 2, wits 2, res 2, pre 2, man 2, com 2, treasure 3"
"""Health 7, Willpower 4, Defense 2, Speed 9."""


async def make(person, name, traits="", *gear, npc=False):
    return await new_character(person, "dnd", name, f"{AVERAGE}, {traits}", gear, npc)


async def upgrade(person, name, detail="", **options):
    return await person("sheet add", category="upgrade", name=name, detail=detail, **options)


async def begin_fight(gm, *names):
    """Round 1 of a fight, in this order."""
    await gm("init start", game="dnd")
    for place, name in enumerate(names):
        await gm("init join", character=name, initiative=20 - place)
    await gm("init next")


async def next_round(gm, fighters=2):
    for _ in range(fighters):
        await gm("init next")


def dice(pool, hits=0):
    """A pool with so many successes, no 10 and no 1."""
    return [8] * hits + [2] * (pool - hits)


def wounds(server, name):
    state = server.sheet(name).state
    return state.bashing, state.lethal, state.aggravated


async def damage_of(gm, pool, **options):
    """What one success does to the dummy."""
    before = gm.server.sheet("Dummy").state.marked
    await gm("dnd attack", character="Hild", target="Dummy", rolls=dice(pool, 1), **options)
    return gm.server.sheet("Dummy").state.marked - before
