"""The people of the house rules' examples, and ways to put them in a fight."""

from tests.characters import new_character

SELENA = "str 3, dex 4, sta 2, wits 2, melee 3, dodge 2, willpower 5"
KYLA = "str 2, dex 3, sta 4, wits 2, brawl 3, dodge 3"
MAGE = "kind=mage, specialty sphere=forces, arete 3, forces 3, prime 2, life 1, avatar 3"
ARCHMAGE = (
    "kind=mage, arete 5, avatar 5, correspondence 3, entropy 3, forces 3, life 3, matter 3, mind 3, prime 3, "
    "spirit 3, time 3"
)


def dice(size, successes=0):
    """Faces with so many successes, and no 1 or 10."""
    return [8] * successes + [3] * (size - successes)


async def make(person, name, traits="", *gear, npc=False):
    return await new_character(person, "wod", name, traits or "str 1", gear, npc)


async def switch(server, name, value):
    await server.gm("settings rule", game="wod", name=name, value=value)


async def begin_fight(server):
    """Round 1: Selena's turn at 11, with Kyla to come at 8."""
    await server.gm("init start", game="wod")
    await server.ann("init join", rolls=[5])
    await server.bob("init join", rolls=[3])
    return await server.gm("init next")


def answers(seen):
    return [label for label in seen.buttons if label in ("Dodge", "Split and dodge", "Take it", "Free dodge")]
