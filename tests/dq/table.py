"""Characters for these tests. Every stat is 15 unless a test says otherwise, which makes FT 20."""

from functools import partial

from bot.rules.dq import GAME
from bot.rules.dq.book import read_book
from bot.rules.dq.facts import Chance
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.facts.shared import Damaged
from bot.rules.figure import Figure
from bot.rules.sheet import Entry
from bot.rules.switches import HouseRules
from bot.rules.terms import total
from tests import pure
from tests.characters import new_character

BOOK = read_book()
AVERAGE = "ps 15, md 15, ag 15, en 15, ma 15, wp 15"
FIRE_GENERALS = ", ".join(f"G-{number} 4" for number in range(1, 9))

play, refused = partial(pure.play, GAME), partial(pure.refused, GAME)


def person(name, traits="", gear="", *, knows=None, **standing):
    """`knows` maps each technique to its weapon."""
    made = pure.figure(GAME, name, traits, gear, **standing)
    for technique, weapon in (knows or {}).items():
        made.sheet.entries.append(Entry(category="technique", name=technique, detail=weapon))
    return made


def terms(played):
    return {term.name: term.value for term in played[Chance].terms}


def chance(played):
    return total(played[Chance].terms)


def taken(played):
    return played[Damaged].amounts["fatigue"], played[Damaged].amounts["endurance"]


def figure_with(traits, book=BOOK):
    figure = Figure(blank_sheet(GAME, "Wren", average=True), GAME.turn(), book, HouseRules())
    with editing(GAME, figure, new=True):
        set_traits(figure, traits)
    return figure


async def make(player, name, traits="", *gear, npc=False):
    given = {clause.split()[0] for clause in traits.split(",") if clause.strip()}
    usual = [clause for clause in AVERAGE.split(", ") if clause.split()[0] not in given]
    return await new_character(player, "dq", name, ", ".join([*usual, traits]), gear, npc)


async def learn(player, technique, weapon=""):
    return await player(
        "sheet add", category="technique", name=technique, **({"detail": weapon} if weapon else {})
    )


async def rolls_at(player, typed, chance):
    """Whether the command succeeds on that roll and fails on the next."""
    titles = [(await player("dq roll", chance=typed, rolls=[roll])).title for roll in (chance, chance + 1)]
    return titles == ["Success", "Failure"]


async def begin_fight(gm, *players):
    await gm("init start", game="dq")
    for player in players:
        await player("init join")
    return await gm("init next")


async def next_pulse(gm, turns=2):
    for _ in range(turns):
        seen = await gm("init next")
    return seen


def held(sheet):
    return [item.base for item in sheet.gear if item.place]


def pools(server, name):
    state = server.sheet(name).state
    return state.fatigue, state.endurance
