"""Characters for these tests. Every stat is 15 unless a test says otherwise, which makes FT 20."""

from bot.rules.dq import GAME
from bot.rules.dq.book import BOOK
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.figure import Figure
from bot.rules.switches import HouseRules
from tests.characters import new_character

AVERAGE = "ps 15, md 15, ag 15, en 15, ma 15, wp 15"
FIRE_GENERALS = ", ".join(f"G-{number} 4" for number in range(1, 9))


def figure_with(traits, book=BOOK):
    figure = Figure(blank_sheet(GAME, "Wren", average=True), GAME.turn(), book, HouseRules())
    with editing(GAME, figure, new=True):
        set_traits(figure, traits)
    return figure


async def make(person, name, traits="", *gear, npc=False):
    return await new_character(person, "dq", name, f"{AVERAGE}, {traits}", gear, npc)


async def learn(person, technique, weapon=""):
    return await person(
        "sheet add", category="technique", name=technique, **({"detail": weapon} if weapon else {})
    )


async def begin_fight(gm, *players):
    await gm("init start", game="dq")
    for player in players:
        await player("init join")
    return await gm("init next")


async def next_pulse(gm, turns=2):
    for _ in range(turns):
        seen = await gm("init next")
    return seen


def pools(server, name):
    state = server.sheet(name).state
    return state.fatigue, state.endurance
